import pytest

from srstylo import SrstyloError, SrstyloNote
from srstylo.plugins import Registry


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)

    def install(package, entry):
        folder = tmp_path / f"{package}-1.0.dist-info"
        folder.mkdir()
        (folder / "METADATA").write_text(f"Name: {package}\nVersion: 1.0\n")
        (folder / "entry_points.txt").write_text(f"[srstylo.tools]\n{entry}\n")

    return install


@pytest.fixture
def tools():
    return Registry("tool", {"root": "math:sqrt"})


def test_built_in_registered_and_installed_plug_ins_are_found_alike(tools, install):
    install("extra", "floor = math:floor")
    tools.register("double")(lambda number: 2 * number)
    assert {name: tools[name](6.25) for name in tools} == {"root": 2.5, "double": 12.5, "floor": 6}


def test_an_unknown_name_lists_the_known_ones(tools):
    with pytest.raises(SrstyloError, match="no tool is named 'rot'; choose root"):
        tools["rot"]


def test_a_broken_plug_in_is_named_and_breaks_nothing_else(tools, install):
    install("extra", "bad = no_such_module:bad")
    with pytest.warns(SrstyloNote, match="'bad' from extra is broken"):
        assert list(tools.working()) == ["root"]


def test_a_taken_name_is_an_error_and_the_built_in_stays(tools, install):
    install("extra", "root = math:floor")
    with pytest.raises(SrstyloError, match="taken by srstylo"):
        tools.register("root")(abs)
    with pytest.warns(SrstyloNote, match="taken by srstylo; extra needs another"):
        assert tools.working()["root"](6.25) == 2.5


def test_two_packages_cannot_share_a_name(tools, install):
    install("one", "cut = math:floor")
    install("two", "cut = math:ceil")
    with pytest.raises(SrstyloError, match="one and two both"):
        tools["cut"]
