"""Page numbers and running heads. They are known by coming back from page to page."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from srstylo.corpus.readers.page_lines import SMALL_PRINT, Line, Page, Type
from srstylo.text.marks import DASHES

_TOP_MARGIN = 42  # 1.5 cm: word processors put a header there, and no text
_PAGE_NUMBER = re.compile(
    rf"[-{DASHES}\s\[(|]*(?P<word>(?i:str\w*|стр\w*|page)\W*)?(?P<number>\d{{1,4}}|[ivx]{{1,6}})"
    rf"(?:\W*(?:od|од|of|/) ?\d+)?[-{DASHES}\s\])|.]*"
)

Placed = tuple[int, Line]  # with the index of its page


def is_page_number(line: Line) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(line.text))


def find_furniture(pages: list[Page], type: Type) -> set[Placed]:
    """Furniture stands at the edge, at one height from page to page, and mostly repeats itself."""
    at_height: defaultdict[int, list[Placed]] = defaultdict(list)
    apart: set[Placed] = set()
    for index, page in enumerate(pages):
        for line, is_apart in _edge_lines(page, type):
            at_height[round(line.top / 2)].append((index, line))
            apart |= {(index, line)} if is_apart else set()
    everywhere = Counter(it for index, line in apart for it in _wordings(index, line))
    furniture: set[Placed] = set()
    for level, found in at_height.items():
        row = [*at_height.get(level - 1, ()), *found, *at_height.get(level + 1, ())]
        repeats = Counter(it for _, it in {(n, it) for n, line in row for it in _wordings(n, line)})
        plain = {
            (index, line)
            for index, line in row
            if _is_a_head(
                line,
                max(map(repeats.__getitem__, _wordings(index, line))),
                (index, line) in apart,
                type,
            )
        }
        plain &= {*apart, *(it for it in row if _is_unlike_the_text(it[1], pages[it[0]], type))}
        plain |= {it for it in apart.intersection(row) if _is_furniture_alone(*it, pages)}
        if 2 * len(plain) >= len(row):
            # The head of a short chapter comes only once, but is set like the others.
            heights = {round(line.height) for _, line in plain}
            alike = {(n, it) for n, it in row if n and round(it.height) in heights}
            furniture |= plain | {it for it in alike & apart if not it[1].ends_sentence}
        # The first page of a chapter may have its number in a place of its own.
        furniture |= {
            it
            for it in apart.intersection(found)
            if is_page_number(it[1]) and any(everywhere[one] > 1 for one in _wordings(*it))
        }
    return furniture


def _edge_lines(page: Page, type: Type) -> Iterator[tuple[Line, bool]]:
    """The lines in the outermost rows, and whether space parts each from the rest of the page."""
    rows: list[Page] = []
    for line in sorted(page, key=lambda it: it.top):
        if not rows or line.top > rows[-1][0].top + type.height / 2:
            rows.append([])
        rows[-1].append(line)
    edge: dict[Line, bool] = {}
    for inwards in rows, rows[::-1]:
        tops = [row[0].top for row in inwards[:3]]
        gaps = [abs(b - a) > 1.3 * type.leading for a, b in pairwise(tops)]
        for line in inwards[0] if rows else []:
            is_clear = len(tops) > 1 and abs(tops[1] - tops[0]) > 1.6 * type.height
            is_apart = all(gaps[:1]) or (is_clear and is_page_number(line))
            edge[line] = edge.get(line, False) or is_apart
        for line in inwards[1] if any(gaps[1:]) else []:  # the second row of a head
            edge.setdefault(line, False)
    return iter(edge.items())


def _wordings(index: int, line: Line) -> set[tuple[str, int | None]]:
    """What a head shares with its kind: all its text, but for a number that counts the pages."""
    if found := _PAGE_NUMBER.fullmatch(line.text):
        return {("", int(found["number"]) - index) if found["number"].isdigit() else ("i", None)}
    numbers = list(re.finditer(r"\d{1,4}", line.text))
    return (
        {(line.text, None)}
        | {
            ((line.text[: it.start()] + line.text[it.end() :]).strip(), int(it[0]) - index)
            for it in numbers
        }
        | {
            ("", int(it[0]) - index)
            for it in numbers
            if it.start() == 0 or it.end() == len(line.text)
        }
    )


def _is_a_head(line: Line, repeats: int, is_apart: bool, type: Type) -> bool:
    """A chapter's title is in large type, and a refrain or a reply stands among its fellows."""
    if repeats < 2 or line.height > 1.15 * type.height:
        return is_page_number(line) and repeats > 2
    if is_page_number(line):
        return True
    is_small = line.height < SMALL_PRINT * type.height
    is_sentence = line.ends_sentence or line.text[-1] in ",;:"
    return line.text[0].isalnum() and not line.raised and (is_apart or is_small or not is_sentence)


def _is_unlike_the_text(line: Line, page: Page, type: Type) -> bool:
    """Whether it is anything but a full line of the running text, which may repeat by chance."""
    is_full = line.right - line.left > 0.8 * max(it.right - it.left for it in page)
    return not is_full or abs(line.height - type.height) > 0.1 or is_page_number(line)


def _is_furniture_alone(index: int, line: Line, pages: list[Page]) -> bool:
    """What shows a line at the edge to be furniture though nothing repeats it."""
    below = [it for it in pages[index] if it.top > line.top + line.height / 2]
    if found := _PAGE_NUMBER.fullmatch(line.text):
        return bool(found["word"]) or (
            found["number"] == str(index + 1) and bool(index or not below)
        )
    if not below or line.runs_on or line.ends_sentence or line.text[-1] in ",-:":
        return False
    if not below[0].runs_on:
        return line.top < _TOP_MARGIN and line.height <= below[0].height * 1.1
    # It interrupts a sentence that the page before has left open.
    before = [it for it in pages[index - 1] if not is_page_number(it)] if index else []
    before = [it for it in before if abs(it.height - below[0].height) < 0.1]
    return bool(before) and not before[-1].ends_sentence
