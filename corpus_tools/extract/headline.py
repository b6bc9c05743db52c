"""Finding the article's headline, near which its text, byline and date stand."""

import re
from collections.abc import Iterable

from corpus_tools.extract.outline import CLUTTER, Box, Outline

_NAMED_A_TITLE = re.compile("title|headline|naslov", re.IGNORECASE)
_SHORTEST_MATCH = 12  # letters; a section's name is in the declared title too


def find_headline(outline: Outline, declared_titles: Iterable[str]) -> Box | None:
    """The heading that repeats a title that the page declares, or else the first <h1>."""
    titles = [_letters(title) for title in declared_titles if title]

    def rank(box: Box) -> tuple[bool, bool, bool, bool]:
        lines = outline.lines_in(box)
        text = _letters("".join(line.text for line in lines))
        is_declared = len(text) > _SHORTEST_MATCH and any(
            title.startswith(text) or (text in title and 2 * len(text) > len(title))
            for title in titles
        )
        if not (is_declared or box.tag == "h1") or _is_logo(box):
            return False, False, False, False
        is_apart = any(outer.part in CLUTTER for outer in box.upwards())
        return (
            True,
            is_declared and (box.tag == "h1" or not is_apart),
            box.tag == "h1",
            not is_apart,
        )

    ranks = {
        box: rank(box)
        for box in outline.boxes
        if 0 < box.end - box.start < 4
        and (box.tag == "h1" or not outline.lines[box.start].linked or box.tag == "h2")
        and (box.tag in ("h1", "h2", "h3") or _NAMED_A_TITLE.search(box.classes))
    }
    return max((box for box in ranks if ranks[box][0]), key=ranks.__getitem__, default=None)


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text).lower()


def _is_logo(box: Box) -> bool:
    names = f"{box.classes} {box.node.id} {box.parent and box.parent.classes}"
    return "logo" in names or "site-title" in names
