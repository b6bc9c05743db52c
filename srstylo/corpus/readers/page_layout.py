"""From the lines of printed pages back to the text that was typeset."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from srstylo.corpus.readers.page_footnotes import split_footnotes
from srstylo.corpus.readers.page_furniture import find_furniture, is_page_number
from srstylo.corpus.readers.page_lines import Line as Line
from srstylo.corpus.readers.page_lines import Page, Type, usual_type
from srstylo.corpus.readers.sources import FOOTNOTES, HEADS
from srstylo.messages import tr
from srstylo.text.line_ends import keeps_hyphen
from srstylo.text.marks import DASHES, DIVIDING_HYPHENS

_LONGEST_VERSE = 45  # characters; prose that has a page to itself is set wider

# Is told of each part that is left out: its kind, its text and its page.
Omit = Callable[[str, str, int], None]


def running_text(pages: list[Page], omit: Omit = lambda *_: None) -> str:
    """A paragraph to a line, with its words whole, and without furniture and footnotes."""
    pages = _text_lines(pages, omit)
    type, vocabulary = usual_type(pages), _vocabulary(pages)
    paragraphs: list[list[str]] = []
    for line, opens_paragraph in _with_openings(pages, type):
        if opens_paragraph:
            paragraphs.append([line.text])
        else:
            paragraphs[-1][-1:] = _joined(paragraphs[-1][-1], line.text, vocabulary)
    return "\n".join(map("".join, paragraphs))


def _text_lines(pages: list[Page], omit: Omit) -> list[Page]:
    # Notes may outweigh the text, and may repeat themselves as furniture does: "Isto."
    rough = list(split_footnotes(pages, usual_type(pages)))
    type = usual_type([page.text for page in rough])
    furniture = find_furniture(pages, type)
    furniture -= {(n, note[0]) for n, page in enumerate(rough) for note in page.notes}
    bare = [[it for it in page if (n, it) not in furniture] for n, page in enumerate(pages)]
    kept = []
    for index, (page, notes) in enumerate(split_footnotes(bare, type)):
        for line in (line for line in pages[index] if (index, line) in furniture):
            omit(tr("page numbers") if is_page_number(line) else HEADS, line.text, index + 1)
        for note in notes:
            omit(FOOTNOTES, " ".join(line.text for line in note), index + 1)
        kept.append(page)
    return kept


class _Column(NamedTuple):
    left: float
    right: float
    is_justified: bool


def _with_openings(pages: list[Page], type: Type) -> Iterator[tuple[Line, bool]]:
    """Each line, and whether it opens a paragraph."""
    widest = max((line.right - line.left for page in pages for line in page), default=0)
    previous = None
    for page in pages:
        columns = {left: _column(left, page, type, widest) for left in {_left(it) for it in page}}
        for line in page:
            placed = line, columns[_left(line)]
            yield line, previous is None or _opens_paragraph(*previous, *placed, type)
            previous = placed


def _left(line: Line) -> int:
    return round(line.left)


def _column(left: float, page: Page, type: Type, widest: float) -> _Column:
    lines = [line for line in page if abs(line.left - left) < 4 * type.height]
    rights = sorted(line.right for line in lines)
    right = rights[-1 - len(rights) // 20]  # a few lines may run into the margin
    full = len({line.text for line in lines if abs(right - line.right) < 1})  # a refrain is one
    left = min(line.left for line in lines)
    is_justified = full > 2 and 4 * full > len(lines)
    if is_justified or any(re.search(r"[^\W\d]-\Z", line.text[-2:]) for line in lines):
        return _Column(left, right, is_justified)
    width = lines[0].page_width
    is_alone = not any(line.left > right or line.right < left for line in page)
    if width and is_alone and max(len(line.text) for line in lines) <= _LONGEST_VERSE:
        return _Column(left, max(right, left + widest, width - min(left, width / 7)), False)
    if _is_wrapped(lines, right, type):
        return _Column(left, right, False)
    # Verse and dialogue never reach the margin. The widest line of all stands for it, or, if
    # the whole is verse, the least that a page of this size is likely to have.
    return _Column(left, max(right, left + widest, left + width / 2), False)


def _is_wrapped(lines: Page, right: float, type: Type) -> bool:
    """Whether lines end in mid-sentence, and only where the next word would not fit."""
    breaks = [(a, b) for a, b in pairwise(lines) if a.text[-1].isalpha()]
    early = sum(right - a.right > b.first_word_width + type.height / 2 for a, b in breaks)
    return 4 * len(breaks) > len(lines) > 8 and 5 * early <= len(breaks)


def _opens_paragraph(
    above: Line, its_column: _Column, line: Line, column: _Column, type: Type
) -> bool:
    step = line.top - above.top
    if abs(step) < type.height / 2 and line.left > above.left:  # two pieces of one line
        return False
    if line.runs_on and re.search(rf"\w[{DIVIDING_HYPHENS}]\Z", above.text[-2:]):
        return False
    room = its_column.right - above.right
    needed = type.height / 8 if its_column.is_justified else line.first_word_width + type.height / 3
    if room > needed:
        return not (line.runs_on and room < line.first_word_width + type.height)
    if line.runs_on:
        return False
    indent = (line.left - column.left) - (above.left - its_column.left)
    is_spaced = step > 1.15 * type.leading
    opens_speech = line.text[0] in DASHES and above.text[-1] == ":"
    return indent > type.height / 2 or is_spaced or opens_speech


def _vocabulary(pages: list[Page]) -> set[str]:
    """The words and compounds inside lines, and each long half of a compound with its hyphen."""
    text = " ".join(line.text for page in pages for line in page).lower()
    pairs = re.findall(r"(?<!\w)(\w++)-(?=(\w+))", text)
    return {
        *re.findall(r"\w+", text),
        *map("-".join, pairs),
        *(f"{start}-" for start, _ in pairs if len(start) > 3),
        *(f"-{end}" for _, end in pairs if len(end) > 4),
    }


def _joined(above: str, below: str, vocabulary: set[str]) -> list[str]:
    if not (broken := re.search(rf"(\w+)[{DIVIDING_HYPHENS}]\Z", above[-40:])):
        is_closed_dash = re.search(rf"\w[{DASHES}/]\Z", above[-2:])
        return [above if is_closed_dash else f"{above} ", below]
    start, end = broken[1], re.split(r"\W", below.lstrip("-"))[0]
    # An author's hyphen may be printed again on the next line.
    if below[0] == "-" or keeps_hyphen(start, end, vocabulary):
        return [above, below.removeprefix("-")]
    return [above[:-1], below]
