"""Ctrl-C, a closed pipe and a full disk end cleanly."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and devices")

SRSTYLO = [sys.executable, "-m", "srstylo"]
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


def test_a_closed_pipe_is_silent():
    with subprocess.Popen([*SRSTYLO, "demo"], **PIPES) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_full_disk_is_one_line_and_keeps_the_old_file(cli, sample, tmp_path):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    model = tmp_path / "model"
    model.write_text("old")
    assert "model: " in cli("train", sample / "known", "-o", model, preexec_fn=small_disk).error
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
