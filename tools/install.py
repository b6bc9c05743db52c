"""Install the page in an environment of its own, put a shortcut on the desktop, and start it.

instaliraj.cmd runs this. With `--check` it only says, by its status, whether this Python will do.
Other arguments go to `srstylo ui`. It speaks Serbian, and runs before any library is there.
"""

import os
import struct
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
# Not in AppData, where the Microsoft Store's Python would be given a private copy.
HOME = Path.home() / ".srstylo"
PYTHON = HOME / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def has_wheels() -> bool:
    """Whether every library comes ready-made for this Python."""
    return (
        (3, 11) <= sys.version_info[:2] <= (3, 14)
        and sys.implementation.name == "cpython"
        and struct.calcsize("P") == 8
        and not sysconfig.get_platform().startswith("mingw")
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
    )


def succeeds(*arguments: object, **options) -> bool:
    """Run the environment's Python. With -P, the checkout is not taken for what is installed."""
    try:
        return subprocess.call([PYTHON, "-P", *map(str, arguments)], **options) == 0
    except OSError:
        return False


def install() -> None:
    print(f"Instaliram srstylo u {HOME}", flush=True)
    print("To traje nekoliko minuta, i potreban je internet. Ne zatvarajte prozor.", flush=True)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    # An environment that works is kept, so that an upgrade that fails leaves the old version.
    if not (succeeds(__file__, "--check", **quiet) and succeeds("-m", "pip", "-V", **quiet)):
        try:
            venv.create(HOME, clear=True, with_pip=True)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"{error}\n\nFascikla {HOME} ne može da se napravi. Obrišite je i ponovite.")
    # On an ARM computer this Python is emulated and can have the speller, which `ui` cannot tell.
    extras = "ui,spell" if sysconfig.get_platform() == "win-amd64" else "ui"
    options = ["--quiet", "--disable-pip-version-check", "--only-binary", ":all:"]
    # setuptools would complain of each path that the code page cannot spell.
    utf8 = os.environ | {"PYTHONUTF8": "1"}
    if not succeeds("-m", "pip", "install", *options, f".[{extras}]", cwd=PROJECT, env=utf8):
        sys.exit(
            "\nInstalacija nije uspela; razlog piše iznad, na engleskom. Proverite vezu s "
            "internetom i mesto na disku, zatvorite srstylo ako radi, pa pokušajte ponovo."
        )


def main(arguments: list[str]) -> int:
    if arguments == ["--check"]:
        return 0 if has_wheels() else 1
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8")
    if not has_wheels():
        sys.exit("Potreban je 64-bitni Python, od verzije 3.11 do 3.14.")
    install()
    print("Instalirano. Raspakovana fascikla vam više ne treba.", flush=True)
    return 0 if succeeds("-m", "srstylo", "ui", "--shortcut", *arguments) else 1


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
