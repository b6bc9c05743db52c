"""A file on the desktop that starts the page with a double click."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_desktop_path

from srstylo.files import whole_output


def make_shortcut(folder: Path) -> Path:
    """Write the shortcut for this Python and this folder, and return where it is."""
    # With -P, a folder named srstylo beside the shortcut is not taken for the program.
    command = [sys.executable, "-P", "-m", "srstylo", "ui", "--folder", str(folder)]
    name, content = launcher(command, sys.platform)
    path = user_desktop_path() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with whole_output(path) as draft:
        draft.write_bytes(content.encode())
    path.chmod(0o755)
    return path


def launcher(command: Sequence[str], platform: str) -> tuple[str, str]:
    """The name and the content of a file that runs the command in a window of its own."""
    if platform == "win32":
        line = " ".join(map(_batch_argument, command))
        # Code page 65001 is UTF-8, for a folder named Beleške.
        lines = ["@echo off", "chcp 65001 >nul", "title srstylo", f"{line} || pause", ""]
        return "srstylo.cmd", "\r\n".join(lines)
    if platform == "darwin":
        return "srstylo.command", f"#!/bin/sh\nexec {shlex.join(command)}\n"
    line = " ".join(map(_desktop_entry_argument, command))
    icon = Path(__file__).parent / "static" / "icon.svg"
    entry = ["Type=Application", "Name=srstylo", f"Exec={line}", f"Icon={icon}", "Terminal=true"]
    return "srstylo.desktop", "\n".join(["[Desktop Entry]", *entry, ""])


def _batch_argument(word: str) -> str:
    """The user's own folder goes by its variable, so that no code page has to spell their name."""
    home = os.environ.get("USERPROFILE")
    if home and word.startswith(f"{home}\\"):
        return '"%USERPROFILE%{}"'.format(word.removeprefix(home).replace("%", "%%"))
    return '"{}"'.format(word.replace("%", "%%"))


def _desktop_entry_argument(word: str) -> str:
    """Escaped twice: once as an argument, and once as a value of the file."""
    argument = re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%")
    return '"{}"'.format(argument.replace("\\", "\\\\"))
