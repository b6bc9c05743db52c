"""Words that a hyphen divides at the end of a line, and the one rule for rejoining them."""

import re
from collections.abc import Iterable, Iterator, Set

from srstylo.text import codepage
from srstylo.text.codepage import DIACRITICS, LOWER
from srstylo.text.marks import DIVIDING_HYPHENS, SOFT_HYPHEN
from srstylo.text.spans import between_spaces, edited, offsets_of

_GAP = re.compile(rf"[{DIVIDING_HYPHENS}](?<=[^\W\d_].)[ \t]*\n\s*(?=([^\W\d_]+))")
_GAP_IN_LOWER_CASE = rf"[-¬](?<=[{LOWER}]{{2}}.) ?\n[ \t]*(?=([{LOWER}]{{2,}}))"
# Serbian repeats a compound's hyphen on the next line. Before a capital it may open a speech.
_REPEATED_HYPHEN = r"-(?<=\w-) ?\n[ \t]*-(?=[^\W_])"
_LONGEST_WORD = 30


def keeps_hyphen(start: str, end: str, seen: Set[str]) -> bool:
    """Whether the hyphen between the halves of a divided word is the author's, not the printer's.

    `seen` has what is written inside lines, in lower case: `crno-beli` speaks for the hyphen, as do
    `crno-` and `-beli`, and `crnobeli` overrules them.
    """
    changes_case = len(start) > 1 and end[:1].isupper() != start[-1].isupper()
    if changes_case or not (start[-1:] + end[:1]).isalpha():
        return True
    start, end = start.lower(), end.lower()
    hyphenated = f"{start}-{end}", f"{start}-", f"-{end}"
    return start + end not in seen and not seen.isdisjoint(hyphenated)


def rejoin_words(text: str) -> str:
    """Undo `pri-⏎povetka` wherever a line ends in a letter and a hyphen."""
    return _rejoined(text, _GAP.finditer(text))[0]


def rejoin_soft(text: str) -> tuple[str, int]:
    """A soft hyphen is never the author's."""
    return re.subn(rf"{SOFT_HYPHEN}[ \t]*\n[ \t]*", "", text)


def rejoin_in_prose(text: str) -> tuple[str, int]:
    """`rejoin_words` only where it is safe to show the result, and the number of words."""
    ends = [end - 1 - (text[end - 1] == " ") for end in offsets_of("\n", text) if end]
    hyphens = [at for at in ends if text[at] in "-¬"]
    if repeated := [(*it.span(), "-") for it in _gaps(_REPEATED_HYPHEN, text, hyphens)]:
        return edited(text, repeated)
    # English has too many hyphens of its own to tell them from the printer's.
    if not any(map(text.__contains__, DIACRITICS)):
        return text, 0
    return _rejoined(
        text, (it for it in _gaps(_GAP_IN_LOWER_CASE, text, hyphens) if it[1] != "ili")
    )


def _gaps(pattern: str, text: str, hyphens: list[int]) -> Iterator[re.Match[str]]:
    """The gaps in lines of running text, and not in a list of prefixes."""
    for at in hyphens:
        if gap := re.compile(pattern).match(text, at):
            line = _line_before(gap)
            opens_speech = text[gap.end()].isupper() and line.rpartition(" ")[2].islower()
            if " " in line.strip() and "\t" not in line and not opens_speech:
                yield gap


def _rejoined(text: str, found: Iterable[re.Match[str]]) -> tuple[str, int]:
    if not (gaps := list(found)):
        return text, 0
    seen = _compounds(text)
    halves = ((gap, re.split(r"\W", _line_before(gap))[-1], gap[1]) for gap in gaps)
    return edited(text, ((*gap.span(), "-" * keeps_hyphen(a, b, seen)) for gap, a, b in halves))


def _line_before(gap: re.Match[str]) -> str:
    return gap.string[max(gap.start() - _LONGEST_WORD, 0) : gap.start()].rpartition("\n")[2]


def _compounds(text: str) -> set[str]:
    spans = between_spaces(codepage.encode(text), offsets_of("-", text))
    hyphenated = " ".join([text[start:end] for start, end in spans])
    return set(re.findall(r"(?<!\w)\w++-\w+", hyphenated.lower()))
