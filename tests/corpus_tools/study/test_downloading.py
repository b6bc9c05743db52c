from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from corpus_tools import download
from corpus_tools.study.downloading import CORPORA, PublicCorpus
from srstylo import SrstyloError

pytest.importorskip("pooch")

ELTEC = CORPORA["eltec-srp"]


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The folder that a server on loopback holds as eltec-srp, with two made-up novels."""
    (folder := tmp_path / "served" / "level1").mkdir(parents=True)
    for name in "ab":
        (folder / f"{name}.xml").write_text(name)
    lines = [f"{sha256(name.encode()).hexdigest()}  level1/{name}.xml\n" for name in "ab"]
    (tmp_path / "checksums").write_text("".join(lines))
    handler = partial(SimpleHTTPRequestHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setitem(CORPORA, "eltec-srp", PublicCorpus(address, tmp_path / "checksums", ""))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.chdir(tmp_path)
        yield folder
        server.shutdown()


def test_a_download_appears_whole_and_goes_on_after_a_failure(served, tmp_path):
    (served / "b.xml").unlink()
    with pytest.raises(SrstyloError, match=r"b.xml: could not fetch it \(404\)"):
        download("eltec-srp")
    assert not (tmp_path / "eltec-srp").exists()
    (served / "a.xml").unlink()
    (served / "b.xml").write_text("b")
    assert download("eltec-srp").files == download("ELTeC-srp").files == 2
    assert sorted(it.read_text() for it in (tmp_path / "eltec-srp").iterdir()) == ["a", "b"]
    assert not [*tmp_path.glob(".*")]


def test_a_changed_file_is_thrown_away(served, tmp_path):
    (served / "b.xml").write_text("changed")
    with pytest.raises(SrstyloError, match=r"b\.xml: the download has the wrong checksum"):
        download("eltec-srp", "novels")
    assert not (tmp_path / "novels").exists()


def test_a_novel_that_the_user_has_edited_is_not_replaced(served):
    novel = download("eltec-srp").output / "a.xml"
    novel.write_text("edited")
    with pytest.raises(SrstyloError, match="a folder with files in it"):
        download("eltec-srp")
    assert novel.read_text() == "edited"


def test_the_checksums_are_those_of_the_real_novels(data):
    pinned = ELTEC.checksums.read_text().splitlines()
    novels = [*(data / "eltec-srp").glob("*.xml")]
    own = {f"{sha256(it.read_bytes()).hexdigest()}  level1/{it.name}" for it in novels}
    assert len(pinned) == 100
    assert len(own & set(pinned)) == 30
