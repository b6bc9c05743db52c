"""Run this checkout on the Windows build of CPython, under Wine, on x86-64 Linux.

    python tools/wine.py pytest [ARGUMENTS]    the tests
    python tools/wine.py srstylo demo          the command, or any other Windows program
    python tools/wine.py                       only set up

It needs Debian's wine, wine64, wine64-preloader and binutils, micromamba, and uv from the `dev`
extra. Without the preloader, Linux now and then puts a program's heap on a page that Wine needs,
and the program does not start. What the script sets up is kept in SRSTYLO_WINE, by default in the
user's cache. SRSTYLO_WINE_EXTRAS names the extras.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from threading import Thread

PROJECT = Path(__file__).resolve().parents[1]
RIG = Path(os.environ.get("SRSTYLO_WINE", "~/.cache/srstylo-wine")).expanduser().resolve()
EXTRAS = os.environ.get("SRSTYLO_WINE_EXTRAS", "all,test").split(",")
VERSION = "3.12"
# It has a space, and letters that neither ASCII nor the Western code page can spell.
USER = "Đorđe Ćirić"

PYTHON = RIG / "python"
DRIVE = RIG / "prefix" / "drive_c"
VENV = DRIVE / "users" / USER / "venv"

SITE_CUSTOMIZE = """\
import functools, os, sys, time
# pytest-xdist sends a worker its path in UTF-8, and has it read that in the code page.
if "exec(eval(sys.stdin.readline()))" in sys.orig_argv[-1]:
    sys.stdin.reconfigure(encoding="utf-8")
# Windows's clock ticks 64 times a second, and Dask waits for ever to see a finer one stand still.
time.time = functools.partial(lambda exact: int(exact() * 64) / 64, time.time)
# Wine starts its desktop on demand. Started by a child, it would hold that child's pipes for ever.
if os.environ.pop("START_DESKTOP", None):
    import ctypes
    ctypes.windll.user32.GetDesktopWindow()
"""
# Wheels built with Rust import ProcessPrng. RtlGenRandom takes the same arguments.
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def main(command: list[str]) -> int:
    for program in ("wine", "micromamba", "uv", "ld"):
        if not shutil.which(program):
            sys.exit(f"tools/wine.py needs {program}; see the top of that file")
    RIG.mkdir(parents=True, exist_ok=True)
    once("python", VERSION + SITE_CUSTOMIZE, install_python)
    once("windows", USER + RANDOM_BYTES, install_windows)
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    once("project", f"{PROJECT}{EXTRAS}{project}", install_project)
    if command[:1] == ["pytest"]:
        command = ["python", "-m", *command]
    return windows(*command) if command else 0


def once(name: str, recipe: str, step) -> None:
    """Take the step, unless it has succeeded with the same recipe."""
    stamp, digest = RIG / f"{name}.done", hashlib.sha256(recipe.encode()).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        step()
        stamp.write_text(digest)


def install_python() -> None:
    shutil.rmtree(PYTHON, ignore_errors=True)
    where = ["--root-prefix", RIG / "conda", "--prefix", PYTHON, "--platform", "win-64"]
    run("micromamba", "create", "-qy", *where, "-c", "conda-forge", f"python={VERSION}")
    # Pure packages are laid out for Linux, and Windows cannot tell this lib from Lib.
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)
    # Wine aborts in this module. Without it, `platform` asks the registry.
    (PYTHON / "DLLs" / "_wmi.pyd").unlink()
    # Wine 8 has no CopyFile2. Without it, `shutil` copies by itself.
    source = (module := PYTHON / "Lib" / "shutil.py").read_bytes()
    module.unlink()  # it is a hard link into micromamba's cache
    module.write_bytes(source.replace(b'hasattr(_winapi, "CopyFile2")', b"False"))
    (PYTHON / "Lib" / "sitecustomize.py").write_text(SITE_CUSTOMIZE)


def install_windows() -> None:
    shutil.rmtree(DRIVE.parent, ignore_errors=True)
    (RIG / "project.done").unlink(missing_ok=True)
    must("winecfg", "-v", "win10")
    # Wine links Desktop, Documents and the like to the real ones.
    for link in filter(Path.is_symlink, list(VENV.parent.iterdir())):
        link.unlink()
        link.mkdir()
    (exports := RIG / "bcryptprimitives.def").write_text(RANDOM_BYTES)
    library = DRIVE / "windows" / "system32" / "bcryptprimitives.dll"
    run("ld", "-m", "i386pep", "--shared", "--entry", "0", "-o", library, exports)
    must(as_windows(PYTHON / "python.exe"), "-m", "venv", "--without-pip", as_windows(VENV))


def install_project() -> None:
    """uv goes by Windows's markers, and takes seconds where pip under Wine takes minutes."""
    wanted = ["-r", PROJECT / "pyproject.toml", *(f"--extra={extra}" for extra in EXTRAS)]
    platform = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION]
    target = ["--python", sys.executable, "--target", VENV / "Lib" / "site-packages"]
    run("uv", "pip", "install", "-q", "--only-binary", ":all:", *platform, *target, *wanted)
    editable = ["--no-index", "--no-deps", "--no-build-isolation", "-e", as_windows(PROJECT)]
    must("python", "-m", "pip", "install", "-qq", *editable)


def windows(*command: str) -> int:
    """Run a Windows program with no input, and return its status."""
    # Python for Windows can use a pipe, but not a Unix terminal or file.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen(["wine", *command], env=environment(), bufsize=0, **pipes)
    process.stdin.close()
    output = open(sys.stdout.fileno(), "wb", buffering=0, closefd=False)  # noqa: SIM115
    relay = Thread(target=shutil.copyfileobj, args=[process.stdout, output], daemon=True)
    relay.start()
    status = process.wait()
    relay.join(1)  # Wine's services inherit the pipe, and keep it open for a while
    return status


def environment() -> dict[str, str]:
    folders = [VENV / "Scripts", PYTHON, PYTHON / "Library" / "bin"]
    kept = {name: value for name, value in os.environ.items() if name.startswith("SRSTYLO_")}
    return kept | {
        "PATH": os.environ["PATH"],
        "HOME": str(RIG),
        "USER": USER,
        "LC_ALL": "C.UTF-8",
        "DICPATH": as_windows(Path("/usr/share/hunspell")),
        "START_DESKTOP": "yes",
        "WINEPREFIX": str(DRIVE.parent),
        "WINEPATH": ";".join(map(as_windows, folders)),
        "WINEDEBUG": "-all",
        # Microsoft's C runtime, which comes with Python; no .NET, browser, menus or debugger.
        # Nor a manager of drives: asking it about every file makes `stat` several times slower.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;"
        "mscoree,mshtml,winemenubuilder.exe,winedbg.exe,mountmgr.sys=",
    }


def as_windows(path: Path) -> str:
    spelt = f"C:/{path.relative_to(DRIVE)}" if path.is_relative_to(DRIVE) else f"Z:{path}"
    return spelt.replace("/", "\\")


def must(*command: str) -> None:
    if status := windows(*command):
        sys.exit(f"{' '.join(command)} ended with status {status}")
    # Wine shuts down with its last program, and the next step must not race with that.
    subprocess.run(["wineserver", "--wait"], env=environment(), check=True)


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
