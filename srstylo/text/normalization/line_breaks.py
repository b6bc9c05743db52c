"""Words that a hyphen divides at the end of a line."""

import re
from collections.abc import Iterator

from srstylo.text.codepage import DIACRITICS, LOWER
from srstylo.text.spans import edited, offsets_of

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
    if not any(map(text.__contains__, DIACRITICS)) or not (gaps := list(_gaps(text))):
        return text, 0
    compounds = set(re.findall(r"(?<!\w)\w++-\w+", text.lower()))
    edits = ((*gap.span(), "-" * (word.lower() in compounds)) for gap, word in gaps)
    return edited(text, edits)


def _gaps(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each hyphen and line end inside a word, and that word with the hyphen."""
    for end in filter(None, offsets_of("\n", text)):
        at = end - 1 - (text[end - 1] == " ")
        if text[at] in "-¬" and (gap := re.compile(_PLAIN).match(text, at)) and gap[1] != "ili":
            line = text[max(at - _LONGEST_WORD, 0) : at].rpartition("\n")[2]
            if " " in line.strip() and "\t" not in line:
                yield gap, "-".join([re.split(r"\W", line)[-1], gap[1]])
