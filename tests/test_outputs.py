import csv
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo import SrstyloError, Table
from srstylo.files import check_output, whole_output
from srstylo.tables import escape_formula, unescape_formula


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, failure):
    target = tmp_path / "result.txt"
    target.write_text("old")
    with pytest.raises(type(failure)), whole_output(target) as draft:
        draft.write_text("half")
        raise failure
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("given_as", ["corpus", "corpus/a.txt", "corpus/../corpus/a.txt"])
def test_an_input_is_never_overwritten(tmp_path, given_as):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus/a.txt").write_text("text")
    with (
        pytest.raises(SrstyloError, match="overwrite an input"),
        whole_output(tmp_path / "corpus/a.txt", [tmp_path / given_as]),
    ):
        pass


@given(st.text("'=+-@ \tč1", max_size=5))
def test_inert_cells_never_start_a_formula_and_read_back(cell):
    assert not escape_formula(cell).lstrip(" ").startswith(("=", "+", "-", "@"))
    assert unescape_formula(escape_formula(cell)) == cell


def test_users_text_stays_text_in_a_spreadsheet_and_a_page(tmp_path):
    table = Table("<i>", ["Ime", "Broj"], [["=1+1", -2], ["<script>", None]])
    table.to_csv(tmp_path / "table.csv")
    with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[1] == ["'=1+1", "-2"]
    assert "<script>" not in table._repr_html_()
    assert "<i>" not in table._repr_html_()


@pytest.mark.skipif(os.name == "nt", reason="POSIX only: links need special rights on Windows")
@pytest.mark.parametrize("linked", ["texts", "texts/a.txt"])
def test_an_input_behind_a_link_is_not_replaced(tmp_path, linked):
    for folder in ("texts", "corpus/Ana"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "texts/a.txt").write_text("tekst")
    (tmp_path / "corpus/Ana/link").symlink_to(tmp_path / linked)
    (tmp_path / "corpus/Ana/loop").symlink_to(tmp_path / "corpus")
    with pytest.raises(SrstyloError, match="overwrite an input"):
        check_output(tmp_path / "texts/a.txt", [tmp_path / "corpus"])


def test_a_read_only_file_is_not_replaced(tmp_path):
    (tmp_path / "a.txt").write_text("tekst")
    (tmp_path / "a.txt").chmod(0o444)
    with pytest.raises(SrstyloError, match="read-only"):
        check_output(tmp_path / "a.txt")
