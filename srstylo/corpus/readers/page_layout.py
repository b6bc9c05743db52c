"""From the lines of printed pages back to the text that was typeset."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from srstylo.text.line_ends import keeps_hyphen
from srstylo.text.marks import DASHES, DIVIDING_HYPHENS, OPENING_QUOTES

_EDGE_ROWS = 2  # how many rows at the top and at the bottom of a page may be furniture
_SMALL_PRINT = 0.92  # of the height of the running text
_TOP_MARGIN = 42  # 1.5 cm: no text begins so high, and word processors put a header there
_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:(?:str\w*|стр\w*|page)\W*)?(?:\d{1,4}|[ivx]{1,6})(?:\W*(?:od|од|of|/) ?\d+)?\W*"
)
_FOOTNOTE = re.compile(r"\d{1,3}(?!\d)|[*†]")


class Line(NamedTuple):
    """Distances are in points, from the top left corner of the page."""

    text: str
    left: float
    right: float
    top: float
    height: float
    first_word_width: float

    @property
    def runs_on(self) -> bool:
        """Whether it begins in the middle of a sentence."""
        return self.text.lstrip(f"({OPENING_QUOTES}")[:1].islower()


Page = list[Line]


class _Type(NamedTuple):
    """How the running text is set."""

    height: float
    leading: float  # from one line to the next


def running_text(pages: list[Page]) -> str:
    """A paragraph to a line, with its words whole."""
    if not any(pages):
        return ""
    type = _usual_type(pages)
    pages = [_without_footnotes(page, type) for page in _without_furniture(pages, type)]
    vocabulary = _vocabulary(pages)
    paragraphs: list[list[str]] = []
    for line, opens_paragraph in _with_openings(pages, type):
        if opens_paragraph:
            paragraphs.append([line.text])
        else:
            paragraphs[-1][-1:] = _joined(paragraphs[-1][-1], line.text, vocabulary)
    return "\n".join(map("".join, paragraphs))


def _usual_type(pages: list[Page]) -> _Type:
    heights: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        heights[round(line.height, 1)] += len(line.text)
    height = heights.most_common(1)[0][0] or 1
    # The last line of a paragraph may have space below it, and a line that runs on has none.
    steps = [
        below.top - line.top
        for page in pages
        for line, below in pairwise(page)
        if below.top > line.top + height / 2 and below.runs_on
    ]
    return _Type(height, median(steps) if steps else 1.2 * height)


def _without_furniture(pages: list[Page], type: _Type) -> list[Page]:
    """Furniture stands at the edge, at one height from page to page, and mostly repeats itself."""
    at_height: defaultdict[int, list[tuple[int, Line]]] = defaultdict(list)
    for number, page in enumerate(pages):
        for line in _edge_lines(page, type):
            at_height[round(line.top / 2)].append((number, line))
    furniture = set()
    for level, found in at_height.items():
        row = [*at_height.get(level - 1, ()), *found, *at_height.get(level + 1, ())]
        repeats = Counter(wording for _, wording in {(n, _wording(it)) for n, it in row})
        apart = {(n, line) for n, line in row if _stands_apart(line, pages[n], type)}
        plain = {
            (number, line)
            for number, line in row
            if _PAGE_NUMBER.fullmatch(line.text)
            or (repeats[_wording(line)] > 1 and line.text[0].isalnum() and _wording(line))
            or ((number, line) in apart and _interrupts(line, pages[number]))
            or ((number, line) in apart and _looks_like_a_head(line, number, type))
        }
        # The head of a short chapter comes only once, but stands where the others do.
        if 2 * len(plain) >= len(row):
            furniture |= plain | apart
        else:
            furniture |= {it for it in plain & apart if it[1].text.strip(f"-{DASHES} ").isdigit()}
    return [[it for it in page if (n, it) not in furniture] for n, page in enumerate(pages)]


def _edge_lines(page: Page, type: _Type) -> Page:
    rows: list[Page] = []
    for line in sorted(page, key=lambda it: it.top):
        if not rows or line.top > rows[-1][0].top + type.height / 2:
            rows.append([])
        rows[-1].append(line)
    del rows[_EDGE_ROWS:-_EDGE_ROWS]
    return [line for row in rows for line in row]


def _wording(line: Line) -> str:
    return re.sub(r"[\W\d]+", "", line.text)


def _stands_apart(line: Line, page: Page, type: _Type) -> bool:
    """Whether it is the first or last of its page, with space between it and the rest."""
    steps = [it.top - line.top for it in page if abs(it.top - line.top) > type.height / 2]
    is_outermost = not steps or min(steps) > 0 or max(steps) < 0
    return is_outermost and all(abs(step) > 1.3 * type.leading for step in steps)


def _interrupts(line: Line, page: Page) -> bool:
    """Whether the text below it goes on with a sentence from the page before."""
    below = [it for it in page if it.top > line.top + line.height / 2]
    is_open = line.runs_on or line.text[-1] in ",-:"
    return bool(below) and below[0].runs_on and not is_open


def _looks_like_a_head(line: Line, page_index: int, type: _Type) -> bool:
    words = line.text.split()
    is_numbered = str(page_index + 1) in (words[0], words[-1])
    is_small = line.height < _SMALL_PRINT * type.height
    return (is_numbered or is_small or line.top < _TOP_MARGIN) and line.text[-1] not in ".!?,"


def _without_footnotes(page: Page, type: _Type) -> Page:
    """Footnotes are small print below all the running text, with a number or a star in it."""
    tops = [line.top for line in page if line.height >= _SMALL_PRINT * type.height]
    lowest = max(tops, default=float("inf")) + type.height / 2
    if any(line.top > lowest and _FOOTNOTE.match(line.text) for line in page):
        return [line for line in page if line.top <= lowest]
    return page


class _Column(NamedTuple):
    left: float
    right: float
    is_justified: bool


def _with_openings(pages: list[Page], type: _Type) -> Iterator[tuple[Line, bool]]:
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


def _column(left: float, page: Page, type: _Type, widest: float) -> _Column:
    lines = [line for line in page if abs(line.left - left) < 4 * type.height]
    rights = sorted(line.right for line in lines)
    right = rights[-1 - len(rights) // 20]  # a few lines may run into the margin
    full = sum(abs(right - it) < 1 for it in rights)
    left = min(line.left for line in lines)
    is_justified = full > 2 and 4 * full > len(lines)
    # Verse and dialogue never reach the margin, so there the widest line of all stands for it.
    is_prose = (
        is_justified
        or 4 * sum(it.text[-1].isalpha() or it.text[-1] == "-" for it in lines) > len(lines) > 8
    )
    return _Column(left, right if is_prose else max(right, left + widest), is_justified)


def _opens_paragraph(
    above: Line, its_column: _Column, line: Line, column: _Column, type: _Type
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
