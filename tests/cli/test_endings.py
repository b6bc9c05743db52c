"""Ctrl-C, a request to end, a closed output and a full disk end cleanly."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import joblib
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="POSIX only: Linux's signals")

SRSTYLO = [sys.executable, "-m", "srstylo"]
BUSY_JOB = Path(__file__).parents[1] / "busy_job.py"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def test_ctrl_c_leaves_no_output(tmp_path):
    def listen():  # a background job starts with the signal ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [*SRSTYLO, "normalize", "-o", tmp_path / "out.txt"]
    with subprocess.Popen(command, preexec_fn=listen, **PIPES) as process:
        process.stdin.write("реч\n".encode() * 1_000_000)  # returns once the command is reading
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1].strip() == b"srstylo: interrupted"
    assert (process.returncode, os.listdir(tmp_path)) == (130, [])  # noqa: PTH208


@pytest.mark.skipif(joblib.cpu_count() < 2, reason="needs two cores to start workers")
def test_a_request_to_end_leaves_no_worker_and_no_draft(tmp_path):
    with subprocess.Popen([sys.executable, BUSY_JOB, tmp_path / "out"], **PIPES) as process:
        worker = int(process.stdout.readline())
        process.terminate()
        assert process.communicate(timeout=60)[1] == b""
    assert (process.returncode, list(tmp_path.iterdir())) == (143, [])
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


def test_a_closed_output_is_one_line_and_matters_only_if_used(cli, tmp_path):
    closed = {"stdin": "реч", "preexec_fn": lambda: os.close(1)}
    assert "standard output is closed" in cli("normalize", **closed).error
    assert cli("normalize", "-o", tmp_path / "a.txt", **closed).status == 0


def test_a_closed_pipe_is_silent():
    with subprocess.Popen([*SRSTYLO, "demo"], **PIPES) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("job", "name"), [(["train"], "model"), (["corpus", "export", "--to", "xlsx"], "texts.xlsx")]
)
def test_a_full_disk_is_one_line_and_keeps_the_old_file(
    cli, sample, tmp_path, monkeypatch, job, name
):
    import resource

    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # or Python would leave its caches cut short

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    output = tmp_path / name
    output.write_text("old")
    assert f"{name}: " in cli(*job, sample / "known", "-o", output, preexec_fn=small_disk).error
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
