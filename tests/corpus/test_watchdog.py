"""Small files that ask for much, and jobs that are told to end."""

import os
import signal
import subprocess
import sys
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from document_kinds import saved
from systems import UNDER_WINE

from srstylo import SrstyloError, convert_file, read_corpus
from srstylo.corpus import limits
from srstylo.corpus.watchdog import within_limits
from srstylo.progress import progress_hook

ENDLESS = partial(sum, range(10**15))  # in C, and never letting go of the interpreter


@pytest.mark.skipif(UNDER_WINE, reason="Wine does not tell another process's processor time")
def test_a_call_that_takes_too_long_is_ended_and_the_next_one_runs(monkeypatch):
    monkeypatch.setattr(limits, "READING_SECONDS", 0.2)
    with pytest.raises(limits.LimitError, match=r"a\.pdf: .* over the limit"):
        within_limits(ENDLESS, "a.pdf", 1)
    assert within_limits(partial(max, 1, 2), "b.pdf", 1) == 2


def test_a_crash_is_an_error_that_names_the_file():
    with pytest.raises(SrstyloError, match=r"a\.pdf: its reader broke down"):
        within_limits(partial(os._exit, 3), "a.pdf", 1)


def test_a_cancelled_job_does_not_wait_for_its_reader():
    def cancel(items, label, total):
        yield next(iter(items))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), progress_hook(cancel):
        within_limits(ENDLESS, "a.pdf", 1)


def test_a_document_that_swells_in_memory_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "READING_BYTES", 200 * limits.MB)
    root = 'office:document-content xmlns:office="o" xmlns:text="urn:text:1"'
    body = 1_000_000 * 'a<text:s text:c="1000"/>'
    with ZipFile(tmp_path / "a.odt", "w", ZIP_DEFLATED) as archive:
        archive.writestr(
            "content.xml", f"<{root}><text:p>{body}</text:p></office:document-content>"
        )
    with pytest.raises(limits.LimitError):
        read_corpus(tmp_path / "a.odt")
    with pytest.raises(limits.LimitError):
        convert_file(tmp_path / "a.odt", tmp_path / "b.odt", str.upper)


def test_so_is_a_small_page_whose_emphasis_is_never_closed(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "READING_BYTES", 200 * limits.MB)
    opened = "".join(f"<b id={n}>" for n in range(4000))
    (tmp_path / "a.html").write_text(f"<p>{opened}" + 4000 * "<p>a")
    with pytest.raises(limits.LimitError):
        read_corpus(tmp_path / "a.html")


@pytest.mark.parametrize("end", ["", "</div>"])
def test_boxes_nested_without_end_are_refused(tmp_path, end):
    (tmp_path / "a.html").write_text(100_000 * "<div>" + "Tekst." + 100_000 * end)
    with pytest.raises(limits.LimitError, match=r"a\.html: .* nested"):
        read_corpus(tmp_path / "a.html")


def test_a_relative_path_is_read_from_the_present_folder(tmp_path, monkeypatch):
    for name in "Prvi", "Drugi":
        (tmp_path / name).mkdir()
        saved(tmp_path / name, "odt", name)
        monkeypatch.chdir(tmp_path / name)
        with pytest.warns(UserWarning, match=r"a\.odt: read without footnotes \(1\)"):
            assert read_corpus("a.odt").texts == [name]


@pytest.mark.skipif(os.name != "posix", reason="POSIX only: Windows ends a process unasked")
def test_sigterm_ends_a_job_that_is_deep_in_a_library():
    job = (
        "import hashlib; from srstylo.cli import main; main._GRACE_SECONDS = 0.1\n"
        "main._clean_up_when_terminated()\n"
        "from threading import Timer; Timer(0.2, print, ['busy'], {'flush': True}).start()\n"
        "hashlib.pbkdf2_hmac('sha512', b'', b'', 2**31 - 1)"
    )
    with subprocess.Popen([sys.executable, "-c", job], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.terminate()
        try:
            assert process.wait(30) == 128 + signal.SIGTERM
        finally:
            process.kill()
