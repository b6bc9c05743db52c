"""Where a text gives direct speech, after a dash or between quotation marks."""

import re
from collections.abc import Iterator

from srstylo.text.marks import (
    CLOSING_DOUBLE,
    DASHES,
    QUOTE_PAIRS,
    SPEECH_OPENERS,
    TRUE_APOSTROPHES,
)
from srstylo.text.spans import Span

_DASH = f"[{DASHES}-]"
# A line that stops short of any closing mark was wrapped; after the others a paragraph may start.
_NEXT_PARAGRAPH = rf"\n(?:[ \t]*+\n|(?<=[.!?…:]\n)[ \t]*+[{SPEECH_OPENERS}])"
_INSIDE = "(?:[^\\n{0}]++|(?!" + _NEXT_PARAGRAPH + ")\\n)*+"
_QUOTED = "|".join(
    f"{opening}(?<!\\w.){_INSIDE.format(opening + closing)}[{closing}]?"
    for opening, closing in QUOTE_PAIRS.items()
)
# An apostrophe looks the same, so single marks must open on a capital and close after punctuation.
# Saved models of `ruseti` found speech by just these marks.
_SINGLY_QUOTED = "|".join(
    mark + r"(?<![^\s(—–].)(?=[A-ZČĆŠŽĐ])(?:[^\n]|\n(?!\s)){1,2000}?[,.!?…—–-][’'](?!\w)"
    for mark in "‘'"
)
_DASHED = (
    rf"\n[ \t]*+{_DASH}{{1,2}}+(?!{_DASH}|\d)"
    rf"(?:[^\n]++|(?<![.!?…:{CLOSING_DOUBLE}])\n(?![ \t]*+[\n{DASHES}-]))*+"
)
_TURN = rf"{_DASH}(?:(?<=[\s,.!?…].)-?(?=\s)|(?<=[,.!?…][{DASHES}]))"
_NAME = r"\w ."
_NO_CLAUSE = rf".(?:[\w{TRUE_APOSTROPHES}-]+\s?){{1,3}}+."


def speech_spans(text: str) -> Iterator[Span]:
    """The start and end of each stretch of direct speech in normalised text, in order."""
    padded = "\n" + text
    for found in re.finditer(f"{_QUOTED}|{_SINGLY_QUOTED}|{_DASHED}", padded):
        if found[0].startswith("\n"):
            spans = _turns(found)
        else:
            spans = [] if _is_a_name(found) else [found.span()]
        yield from ((max(start - 1, 0), end - 1) for start, end in spans)


def _turns(paragraph: re.Match[str]) -> list[Span]:
    """In `— Dođi — reče on — odmah!` each dash passes from speaker to narrator or back."""
    first = paragraph.end() - len(paragraph[0].lstrip().lstrip(f"-{DASHES}"))
    dashes = re.compile(_TURN).finditer(paragraph.string, first, paragraph.end())
    edges = [first, *(dash.start() for dash in dashes), paragraph.end()]
    return list(zip(edges[::2], edges[1::2], strict=False))


def _is_a_name(quoted: re.Match[str]) -> bool:
    """A few words quoted in mid-sentence, as in `list „Politika“`, are nobody's speech."""
    before = quoted.string[max(quoted.start() - 2, 0) : quoted.start() + 1]
    return bool(re.fullmatch(_NAME, before) and re.fullmatch(_NO_CLAUSE, quoted[0]))
