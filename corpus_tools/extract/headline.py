"""Finding the article's headline, near which its text, byline and date stand."""

import re
from collections.abc import Iterable
from functools import lru_cache

from corpus_tools.extract.outline import CLUTTER, Box, Outline

_SHORTEST_MATCH = 12  # letters; a section's name is in the declared title too


def find_headline(outline: Outline, declared_titles: Iterable[str]) -> Box | None:
    """The heading that repeats a title that the page declares, or else the first <h1>.

    Old pages have no headings, so last of all any line will do that repeats the title.
    """
    titles = [_letters(title) for title in declared_titles if title]
    ranks = {}
    for box in filter(_is_heading, outline.boxes):
        lines = outline.lines_in(box)
        if lines[0].linked and box.tag not in ("h1", "h2"):
            continue
        is_declared = _is_among(" ".join(line.text for line in lines), titles)
        if (is_declared or box.tag == "h1") and not _is_logo(box):
            is_own = not any(outer.part in CLUTTER for outer in box.upwards())
            ranks[box] = is_declared and (box.tag == "h1" or is_own), box.tag == "h1", is_own
    if ranks:
        return max(ranks, key=ranks.__getitem__)
    for at, line in enumerate(outline.lines):
        if not line.linked and not line.text.endswith(".") and _is_among(line.text, titles):
            return Box(line.box.node, "", "", None, line.box, at, at + 1)
    return None


def _is_heading(box: Box) -> bool:
    return 0 < box.end - box.start < 4 and (box.tag in ("h1", "h2", "h3") or _is_title(box.classes))


@lru_cache(maxsize=1 << 12)
def _is_title(classes: str) -> bool:
    return bool(re.search("title|headline|naslov", classes.lower()))


def _is_among(text: str, titles: list[str]) -> bool:
    """A declared title may have the site's name before or after the headline."""
    letters = _letters(text)
    return len(letters) > _SHORTEST_MATCH and any(
        title.startswith(letters) or (letters in title and 2 * len(letters) > len(title))
        for title in titles
    )


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text).lower()


def _is_logo(box: Box) -> bool:
    names = f"{box.classes} {box.node.id} {box.parent and box.parent.classes}"
    return "logo" in names or "site-title" in names
