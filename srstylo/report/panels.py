"""Fits a table to the width of a terminal or a page, so that no column is ever clipped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from srstylo.errors import printable
from srstylo.tables import Table

GAP = 2
_NARROWEST = 7


@dataclass(frozen=True)
class Panel:
    """Some columns of a table, as they are shown. Widths are in characters."""

    heads: list[str]
    rows: list[list[str]]
    numeric: list[bool]
    widths: list[int]
    marked: list[bool]


def panels(table: Table, room: int) -> list[Panel]:
    """The table whole if wrapping its cells makes it fit, or else in parts, to stand one under
    another. Each part repeats the first column, which names the rows.
    """
    lines = [[*map(printable, row)] for row in [table.headings, *table.cells()]]
    columns = list(zip(*lines, strict=True))
    numeric = table.numeric()
    widths = [max(1, *map(len, column)) for column in columns]
    # A column may narrow to its longest word, but a long text is not squeezed into a ribbon.
    # A head may also break at a hyphen, which in a cell would look like a syllable boundary.
    pieces = (" ".join([head.replace("-", "- "), *rest]).split(" ") for head, *rest in columns)
    words = [max(map(len, some), default=1) for some in pieces]
    cells = [max(map(len, column[1:]), default=0) for column in columns]
    floors = [
        min(max(word, min(cell // 3, room // 5)), max(room // 2 - GAP, 12))
        for word, cell in zip(words, cells, strict=True)
    ]
    parts, found = _parts(floors, room), []
    if table.undivided and parts[1:]:
        parts, widths = [[*range(len(floors))]], _narrowed(widths, floors, room)
        floors = [
            min(width, max(cell, _NARROWEST) if is_number else _NARROWEST)
            for width, cell, is_number in zip(widths, cells, _numbers(table), strict=True)
        ]
    for part in parts:
        heads, *rows = ([line[at] for at in part] for line in lines)
        narrowed = _narrowed([widths[at] for at in part], [floors[at] for at in part], room)
        marked = [table.columns[at].marked for at in part]
        found.append(Panel(heads, rows, [numeric[at] for at in part], narrowed, marked))
    return found


def _numbers(table: Table) -> list[bool]:
    return [
        right and not one.right for right, one in zip(table.numeric(), table.columns, strict=True)
    ]


def _parts(floors: Sequence[int], room: int) -> list[list[int]]:
    """As few parts as fit, and as even as they can be, so that no column is left by itself."""

    def filled(most: int) -> Iterator[list[int]]:
        part = [0]
        for at in range(1, len(floors)):
            needed = sum(floors[column] + GAP for column in part) + floors[at]
            if len(part) > 1 and (needed > room or len(part) > most):
                yield part
                part = [0]
            part.append(at)
        yield part

    if not floors:
        return []
    fewest = list(filled(len(floors)))
    even = list(filled(-(-(len(floors) - 1) // len(fewest))))
    return even if len(even) == len(fewest) else fewest


def _narrowed(widths: list[int], floors: list[int], room: int) -> list[int]:
    widths = [max(floor, min(width, room)) for width, floor in zip(widths, floors, strict=True)]
    while sum(widths) + GAP * (len(widths) - 1) > room:
        loosest = max(range(len(widths)), key=lambda at: widths[at] - floors[at])
        if widths[loosest] <= floors[loosest]:
            break
        widths[loosest] -= 1
    return widths
