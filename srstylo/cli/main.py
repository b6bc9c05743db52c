"""The `srstylo` command: finds the sub-command, and turns every mistake into one line."""

import atexit
import errno
import gc
import io
import os
import signal
import stat
import sys
import time
import warnings
from threading import Thread
from typing import NoReturn

import click

from srstylo import __version__
from srstylo.cli.commands import commands
from srstylo.cli.output import as_flag, chosen_locale, locale_option
from srstylo.errors import SrstyloError, SrstyloNote, printable, system_error
from srstylo.messages import tr
from srstylo.report.locales import options_spelt

_GRACE_SECONDS = 2  # for cleaning up after SIGTERM


class _PluggedGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(commands.working())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        return commands[cmd_name]


@click.group(cls=_PluggedGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="srstylo %(version)s")
@locale_option
def srstylo() -> None:
    """Authorship, syllables and corpora for Serbian text, in Cyrillic and Latin."""


def main() -> NoReturn:
    # Jobs make millions of small lists and few cycles, so looking for cycles is mostly wasted.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # OpenBLAS's idle threads would spin for a while, and keep a core from our own.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    _replace_closed_streams()
    _speak_utf8()
    _clean_up_when_terminated()
    warnings.simplefilter("default", SrstyloNote)
    warnings.simplefilter("ignore", FutureWarning, append=True)  # these are for programmers
    warnings.showwarning = lambda message, *_, **__: _say(tr("note: {message}", message=message))
    try:
        # On Windows Click would take any word for a pattern of files. Jobs expand only their paths.
        status = srstylo.main(prog_name="srstylo", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        print(error.format_message())
        status = 0
    except click.ClickException as error:
        with options_spelt(as_flag):
            # Click puts words around it, after which it would be plain text.
            vars(error)["message"] = chosen_locale().text(error.message)
        _fail(error.format_message(), error.exit_code)
    except SrstyloError as error:
        _fail(str(error))
    except (click.Abort, KeyboardInterrupt):
        _fail(tr("interrupted"), 130)
    except OSError as error:
        if _is_closed_pipe(error):
            _stop(1)
        _fail(_explained(error))
    except MemoryError:
        _fail(tr("out of memory; try a smaller corpus"))
    sys.exit(status or 0)


def _is_closed_pipe(error: OSError) -> bool:
    """Whoever read the output has seen enough. Windows calls that an invalid argument."""
    if os.name == "nt" and error.errno == errno.EINVAL and not error.filename:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _explained(error: OSError) -> str:
    if error.errno == errno.EBADF and not error.filename:
        return tr("standard output is closed; leave it open, or write to a file")
    message = system_error(error, "output")
    if isinstance(error, PermissionError):
        return tr("{cause}; is it open in another program?", cause=message)
    return message


def _replace_closed_streams() -> None:
    """Writing a result to a closed output then fails like any other write, and notes are lost."""
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")


def _clean_up_when_terminated() -> None:
    """Exit by an exception, which removes drafts and stops workers on its way out."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # nohup has its own wish
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    if os.name == "posix":  # Windows ends a process without asking it
        signals, wakeup = os.pipe()
        os.set_blocking(wakeup, False)
        signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
        Thread(target=_end_if_deaf, args=[signals], daemon=True).start()


def _end_if_deaf(signals: int) -> None:
    """Python handles a signal only once a library's call returns, which may be never."""
    while (received := os.read(signals, 1)[0]) not in (signal.SIGTERM, signal.SIGHUP):
        pass
    time.sleep(_GRACE_SECONDS)
    os._exit(128 + received)


def _speak_utf8() -> None:
    if sys.getfilesystemencoding() == "ascii":  # no argument or file name could hold a č
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def _say(message: str) -> None:
    with options_spelt(as_flag):
        print("srstylo:", printable(chosen_locale().text(message)), file=sys.stderr)


def _fail(message: str, status: int = 1) -> NoReturn:
    _say(message)
    _stop(status)


def _stop(status: int) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes again as it exits, and would print that second failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)
