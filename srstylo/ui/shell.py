"""A command as one line of this system's terminal."""

import os
import re
import shlex
from collections.abc import Sequence


def shell_line(words: Sequence[str], windows: bool = os.name == "nt") -> str:
    """The words as one line for this system's terminal, in which each stays text."""
    return " ".join(map(_for_command_prompt, words)) if windows else shlex.join(words)


def _for_command_prompt(word: str) -> str:
    if re.fullmatch(r"[\w./:\\-]+", word):
        return word
    # A doubled quotation mark keeps the quotes open. Only outside them can % be escaped.
    quoted = re.sub(r'(\\*)("|%|$)', lambda it: it[1] * 2 + _ESCAPES[it[2]], word)
    return f'"{quoted}"'


_ESCAPES = {'"': '""', "%": '"^%"', "": ""}
