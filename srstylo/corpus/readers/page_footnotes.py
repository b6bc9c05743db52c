"""Footnotes. One is known by its number, which stands raised in the text above it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from srstylo.corpus.readers.page_lines import SMALL_PRINT, Line, Page, Type
from srstylo.text.marks import OPENING_QUOTES

_NUMBER = re.compile(r"\d{1,3}(?!\d)|[*∗]+|[†‡]")
# Without a mark to go by: not "1. Petrović" in a list, nor "12 15 30" in a table.
_UNMISTAKABLE = re.compile(rf"(?:\d{{1,3}}|[*∗]+|[†‡])\)? ?[{OPENING_QUOTES}]?[^\W\d_]")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_POWER = re.compile(r"(?:\b[kcdmкцдм]?[mм]|\b[^\W\d_]|\b10)\Z")  # m², x², 10²

Mark = tuple[int, int, int]  # the line, and the span in its text


class Footnoted(NamedTuple):
    """The `text` of a page, without the marks of notes, and the lines of each of its `notes`."""

    text: Page
    notes: list[Page]


def split_footnotes(pages: list[Page], type: Type) -> Iterator[Footnoted]:
    marks = list(map(_marks, pages))
    before: Page = []
    for page, own in zip(pages, marks, strict=True):
        starts = _marked_notes(page, own) or ({} if any(marks) else _unmarked_notes(page, type))
        taken = _lines_of_notes(page, starts)
        for column in _columns(page):
            if before:
                taken |= _continuation(page, column, taken, before, type)
            before = [page[at] for at in column if at in taken]
        notes: list[Page] = []
        for at in sorted(taken):
            if at in starts or not notes:
                notes.append([])
            notes[-1].append(page[at])
        cuts = [mark for mark in starts.values() if mark]
        text = (_without_marks(line, at, cuts) for at, line in enumerate(page) if at not in taken)
        yield Footnoted([line for line in text if line.text], notes)


def _raised_runs(line: Line) -> list[tuple[int, int]]:
    if not line.raised:
        return []
    shown = "".join("^" if at in line.raised else " " for at in range(len(line.text)))
    return [it.span() for it in re.finditer(r"\^+", shown)]


def _marks(page: Page) -> dict[str, list[Mark]]:
    """What may be a note's mark, by its number. A power comes after any likelier one."""
    marks: dict[str, list[Mark]] = {}
    for at, line in enumerate(page):
        spans = [it.span() for it in re.finditer(r"[⁰¹²³⁴-⁹]+|(?<=\S)(?:[*∗]+|[†‡])", line.text)]
        for start, end in [*spans, *_raised_runs(line)]:
            if start:
                marks.setdefault(line.text[start:end].translate(_PLAIN), []).append(
                    (at, start, end)
                )
    for own in marks.values():
        own.sort(key=lambda mark: bool(_POWER.search(page[mark[0]].text[: mark[1]])))
    return marks


def _marked_notes(page: Page, marks: dict[str, list[Mark]]) -> dict[int, Mark | None]:
    """The first line of each note, with its mark."""
    starts: dict[str, tuple[int, Mark]] = {}
    for at, line in enumerate(page):
        is_raised = 0 in line.raised or line.text[0] in "¹²³⁴⁵⁶⁷⁸⁹"
        runs = _raised_runs(line) if 0 in line.raised else []
        opening = line.text[: runs[0][1]] if runs else line.text.translate(_PLAIN)
        if not (number := _NUMBER.match(opening)) or number[0] in starts:
            continue
        if not any(map(str.isalpha, line.text)):  # a page number
            continue
        for mark in marks.get(number[0], []):
            text = page[mark[0]]
            is_small = line.height < SMALL_PRINT * text.height
            if text.top < line.top and (is_small or is_raised) and _is_at_the_foot(line, page):
                starts[number[0]] = at, mark
                break
    return dict(starts.values())


def _is_below(line: Line, note: Line) -> bool:
    """Whether a line is level with a note's first line or under it, in the same column."""
    reach = max(note.right, note.left + line.page_width / 4)
    is_to_the_left = line.right < note.left and line.left < note.left - 4 * note.height
    return line.top > note.top - note.height / 2 and line.left <= reach and not is_to_the_left


def _is_at_the_foot(note: Line, page: Page) -> bool:
    """No larger text follows it, except for a lone line, which may be a footer."""
    below = [line for line in page if _is_below(line, note)]
    larger = [line for line in below if line.height * SMALL_PRINT > note.height]
    return not larger or (larger == [max(below, key=lambda it: it.top)] and not larger[0].runs_on)


def _unmarked_notes(page: Page, type: Type) -> dict[int, Mark | None]:
    """OCR raises nothing. There a note is small print at the foot that opens with a number."""
    tops = [line.top for line in page if line.height >= 0.92 * type.height]
    lowest = max(tops, default=float("inf")) + type.height / 2
    return {
        at: None for at, it in enumerate(page) if it.top > lowest and _UNMISTAKABLE.match(it.text)
    }


def _lines_of_notes(page: Page, starts: dict[int, Mark | None]) -> set[int]:
    return {
        at
        for note in (page[start] for start in starts)
        for at, line in enumerate(page)
        if _is_below(line, note) and line.height * SMALL_PRINT <= note.height
    }


def _columns(page: Page) -> Iterator[range]:
    start = 0
    for at, (above, line) in enumerate(pairwise(page), 1):
        if line.top < above.top - 5 * above.height and line.left > above.right:
            yield range(start, at)
            start = at
    yield range(start, len(page))


def _continuation(page: Page, column: range, taken: set[int], before: Page, type: Type) -> set[int]:
    """The rest of a note that the column `before` broke off: small print under the running text."""
    last = before[-1]
    rest = sorted(set(column) - taken, key=lambda at: page[at].top)
    found: list[int] = []
    while rest and abs(page[rest[-1]].height - last.height) < 0.02 * last.height:
        found.append(at := rest.pop())
        if rest and page[at].top - page[rest[-1]].top > 1.5 * last.height:
            break
    if not found or last.height > SMALL_PRINT * max(
        type.height, *(page[at].height for at in column)
    ):
        return set()
    # A quotation in small print may end a page too, but stands clear of the notes.
    steps = [page[at].top - page[found[0]].top for at in taken.intersection(column)]
    if steps:
        return set(found) if min(steps) < 1.5 * last.height else set()
    is_full = last.right > max(line.right for line in before) - 3 * last.height
    signs = page[found[-1]].runs_on, not last.ends_sentence, is_full and len(before) > 1
    return set(found) if sum(signs) > 1 else set()


def _without_marks(line: Line, at: int, marks: list[Mark]) -> Line:
    """Any other raised digits stay. After a digit they stay raised, or 10³ would become 103."""
    pieces = list(line.text)
    for start, end in _raised_runs(line):
        if line.text[start - 1 : start].isdigit():
            pieces[start:end] = line.text[start:end].translate(_SUPERSCRIPTS)
    for _, start, end in (mark for mark in marks if mark[0] == at):
        end += line.text[end : end + 1] == ")" and "(" not in line.text[:start]
        pieces[start:end] = [""] * (end - start)
    return line._replace(text="".join(pieces).replace("  ", " ").strip())
