"""The lines of printed pages, and how their running text is set."""

from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from srstylo.text.marks import CLOSING_QUOTES, OPENING_QUOTES

SMALL_PRINT = 0.95  # of the height of the running text


class Line(NamedTuple):
    """Distances are in points, from the top left corner of the page."""

    text: str
    left: float
    right: float
    top: float
    height: float
    first_word_width: float
    raised: tuple[int, ...] = ()  # the places in the text of digits above the baseline
    page_width: float = 0

    @property
    def runs_on(self) -> bool:
        """Whether it begins in the middle of a sentence."""
        return self.text.lstrip(f"({OPENING_QUOTES}")[:1].islower()

    @property
    def ends_sentence(self) -> bool:
        return self.text.rstrip(f"){CLOSING_QUOTES}").endswith((".", "!", "?", "…"))


Page = list[Line]


class Type(NamedTuple):
    """How the running text is set."""

    height: float
    leading: float  # from one line to the next


def usual_type(pages: list[Page]) -> Type:
    heights: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        heights[round(line.height, 1)] += len(line.text)
    height = max(heights, key=heights.__getitem__, default=0) or 1
    # The last line of a paragraph may have space below it, and a line that runs on has none.
    steps = [
        below.top - line.top
        for page in pages
        for line, below in pairwise(page)
        if below.top > line.top + height / 2 and below.runs_on
    ]
    return Type(height, median(steps) if steps else 1.2 * height)
