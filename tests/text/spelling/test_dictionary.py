import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from srstylo import SrstyloError, restore, unknown_words
from srstylo.text.spelling import dictionary as spelling

pytest.importorskip("hunspell")

FILES = {"sr-Latn.aff": b"SET UTF-8\n", "sr-Latn.dic": "2\nkuća\nšćućur\n".encode()}


@pytest.fixture
def tiny(tmp_path):
    (folder := tmp_path / "rečnik").mkdir()
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture
def server(tiny, tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tiny)) as http:
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        checksums = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("DICPATH", raising=False)
        monkeypatch.setattr(spelling, "SOURCE", f"http://127.0.0.1:{http.server_port}/")
        monkeypatch.setattr(spelling, "CHECKSUMS", checksums)
        monkeypatch.setattr(spelling, "_download_folder", lambda: tmp_path / "data")
        yield
        http.shutdown()


@pytest.mark.parametrize("name", ["", "sr-Latn", "sr-Latn.dic", "sr-Latn.aff"])
def test_a_dictionary_is_named_by_any_of_its_paths(tiny, name):
    found = unknown_words("Кућа, KUĆA i 3 kuće i", tiny / name)
    assert (found.words, found.unknown, found.share) == (5, {"i": 2, "kuće": 1}, 0.6)


def test_restore_asks_the_given_dictionary(tiny):
    assert restore("scucur", tiny) == "šćućur"


def test_a_cyrillic_dictionary_serves_too(tiny):
    (tiny / "sr-Latn.dic").write_text("2\nкућа\nљуљашка\n", "utf-8")
    assert unknown_words("ljuljaška kuca", tiny).unknown == {"kuca": 1}


def test_an_empty_text_has_no_unknown_share(tiny):
    assert unknown_words("12.", tiny).share == 0


def test_a_missing_dictionary_names_the_cure(cli, tiny):
    (tiny / "sr-Latn.aff").unlink()
    error = cli("restore", "--dictionary", tiny, stdin="kuca").error
    assert "rečnik" in error
    assert "srstylo dictionary --download" in error


def test_a_downloaded_dictionary_is_found(server):
    downloaded = spelling.download_dictionary()
    assert downloaded.read_bytes() == FILES["sr-Latn.dic"]
    assert spelling.find_dictionary() == downloaded.resolve()


def test_a_download_with_the_wrong_checksum_is_thrown_away(server, tiny, tmp_path):
    (tiny / "sr-Latn.dic").write_bytes(b"1\nx\n")
    with pytest.raises(SrstyloError, match="wrong checksum"):
        spelling.download_dictionary()
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["sr-Latn.aff"]


def test_a_failed_download_says_where_the_file_belongs(server, tiny):
    (tiny / "sr-Latn.aff").unlink()
    with pytest.raises(SrstyloError, match=r"could not fetch.*data"):
        spelling.download_dictionary()
