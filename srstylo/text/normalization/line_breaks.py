"""Words that a hyphen divides at the end of a line."""

import re

from srstylo.text.codepage import DIACRITICS, LOWER

# A soft hyphen always divides a word. A plain one does so at the end of a line of running text,
# and not in a list of prefixes.
_SOFT = r"\xad[ \t]*\n[ \t]*"
_PLAIN = rf"[-¬](?<=[{LOWER}]{{2}}.) ?\n[ \t]*(?=([{LOWER}]{{2,}}))"
_LONGEST_WORD = 30


def rejoin_soft(text: str) -> tuple[str, int]:
    return re.subn(_SOFT, "", text)


def rejoin_hyphenated(text: str) -> tuple[str, int]:
    """Undo `pri-⏎povetka`. The hyphen stays in a word that the text also has whole with it."""
    # English has too many hyphens of its own to tell them from the printer's.
    if not (_has_a_broken_line(text) and any(map(text.__contains__, DIACRITICS))):
        return text, 0
    compounds: set[str] = set()
    changes = 0

    def joined(gap: re.Match[str]) -> str:
        nonlocal changes
        line = text[max(gap.start() - _LONGEST_WORD, 0) : gap.start()].rpartition("\n")[2]
        if " " not in line.strip() or "\t" in line or gap[1] == "ili":
            return gap[0]
        if not changes:
            compounds.update(re.findall(r"(?<!\w)\w++-\w+", text.lower()))
        changes += 1
        start = re.split(r"\W", line)[-1]
        return "-" if f"{start}-{gap[1]}".lower() in compounds else ""

    return re.sub(_PLAIN, joined, text), changes


def _has_a_broken_line(text: str) -> bool:
    """Line by line, which in prose is many times as fast as a search for the hyphen."""
    at = -1
    while (at := text.find("\n", at + 1)) >= 0:
        if text.endswith(("-", "¬", "- "), 0, at):
            return True
    return False
