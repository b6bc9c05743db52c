"""An issue as its printed lines, from plain text, TEI or PDF."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from srstylo.corpus.readers.formats import format_of
from srstylo.corpus.readers.sources import Source
from srstylo.corpus.readers.xml import Element, name_of

_LARGER_TYPE = 1.15  # times the height of the running text


class Kind(Enum):
    TEXT = auto()
    HEADING = auto()
    CREDIT = auto()  # a byline or a signature
    CAPTION = auto()
    PAGE_HEAD = auto()
    JUMP = auto()  # Nastavak na strani 5
    LISTING = auto()
    RUBBLE = auto()


class Line(NamedTuple):
    """`kind` is what the markup or the size of the type says, and TEXT if they say nothing."""

    text: str
    number: int
    page: int | None = None
    gap: int = 0  # empty lines above it
    kind: Kind = Kind.TEXT
    is_divided: bool = False  # whether the markup starts a division here


_TEI_KINDS = {
    "head": Kind.HEADING,
    "fw": Kind.PAGE_HEAD,
    "table": Kind.LISTING,
    **dict.fromkeys(["byline", "signed", "docAuthor"], Kind.CREDIT),
    **dict.fromkeys(["figure", "note"], Kind.CAPTION),
}
_TEI_BLOCKS = {"p", "ab", "lg", "list", "opener", "closer", "trailer", "argument", *_TEI_KINDS}
_TEI_DIVISION = re.compile(r"div\d?|text|body")


def issue_lines(file: Source) -> list[Line]:
    """The lines of a file that might be an issue, and none of any other."""
    match format_of(file):
        case "txt":
            return text_lines(file.read_text())
        case "tei":
            return _tei_lines(file)
        case "print":
            return _pdf_lines(file)
    return []


def text_lines(text: str) -> list[Line]:
    """A form feed starts a page, as pdftotext and Tesseract write it."""
    lines, gap, page = [], 0, 1 if "\f" in text else None
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        page = page and page + line.count("\f")
        if line := " ".join(line.split()):
            lines.append(Line(line, number, page, gap))
        gap = 0 if line else gap + 1
    return lines


def _tei_lines(file: Source) -> list[Line]:
    from srstylo.corpus.readers.tei import parse_tei

    root = parse_tei(file)
    # An edition that names its author is no newspaper.
    if root is None or any(
        "".join(it.itertext()).strip() for it in root.iterfind(".//{*}titleStmt/{*}author")
    ):
        return []
    writer = _TeiLines()
    for text in root.iter("{*}text"):
        if not [*text.iterancestors("{*}text")]:
            writer.walk(text, Kind.TEXT)
    return writer.lines


class _TeiLines:
    """Line ends count as they stand, since loose TEI is a scanner's text between a few tags."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._open, self._number, self._gap = "", 1, 0
        self._page: int | None = None
        self._is_divided = False

    def walk(self, element: Element, outer: Kind) -> None:
        name = name_of(element)
        kind = _TEI_KINDS.get(name, Kind.TEXT) if outer is Kind.TEXT else outer
        self._edge(name, outer)
        self._number = element.sourceline or self._number
        if name == "pb":
            number = element.get("n", "")
            self._page = int(number) if number.isdecimal() else (self._page or 0) + 1
        elif name == "lb" and element.get("break") == "no":
            self._open = self._open.rstrip("-¬ ") + "-"
        if name in ("lb", "br", "l", "item", "row"):
            self._end_line(outer)
        self._write(element.text, kind)
        for child in element:
            self.walk(child, kind)
            self._write(child.tail, kind)
        self._edge(name, kind)

    def _edge(self, name: str, kind: Kind) -> None:
        is_division = bool(_TEI_DIVISION.fullmatch(name))
        if is_division or name in _TEI_BLOCKS:
            self._end_line(kind)
            self._gap = 1
            self._is_divided |= is_division

    def _write(self, text: str | None, kind: Kind) -> None:
        first, *rest = (text or "").split("\n")
        self._open += first
        for at, line in enumerate(rest):
            if at and not self._open.strip():
                self._gap = 1
            self._end_line(kind)
            self._open, self._number = line, self._number + 1

    def _end_line(self, kind: Kind) -> None:
        if text := " ".join(self._open.split()):
            place = self._number, self._page, self._gap
            self.lines.append(Line(text, *place, kind, self._is_divided))
            self._gap, self._is_divided = 0, False
        self._open = ""


def _pdf_lines(file: Source) -> list[Line]:
    from srstylo.corpus.readers.pdf import pdf_pages

    pages = pdf_pages(file)
    heights: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        heights[round(line.height, 1)] += len(line.text)
    usual = max(heights, key=heights.__getitem__, default=0)

    def lines() -> Iterator[Line]:
        for page, printed in enumerate(pages, 1):
            for at, line in enumerate(printed):
                step = line.top - printed[at - 1].top if at else -1
                is_apart = not -usual / 2 < step < 1.7 * max(usual, line.height) or not at
                # In a scan's text layer the heights waver, so a line must look the part too.
                is_large = line.height > _LARGER_TYPE * usual and not line.text.endswith((".", "-"))
                kind = Kind.HEADING if is_large and not line.runs_on else Kind.TEXT
                if is_large and at and printed[at - 1].height > _LARGER_TYPE * usual:
                    kind = Kind.HEADING
                yield Line(" ".join(line.text.split()), at + 1, page, int(is_apart), kind)

    return [line for line in lines() if line.text]
