"""What a text has besides its style, and might be told apart by.

Texts are put into classes here for every check of confounds. `corpus stats` then asks whether the
authors follow the classes, and `explore` whether the distances do.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from srstylo.corpus.documents import Document
from srstylo.corpus.fields import field_value
from srstylo.messages import tr
from srstylo.text.transliteration.latin import script_of
from srstylo.text.wording import wording

_SMALLEST_CLASS = 0.15
_SCRIPTS = {"cyrillic": tr("cyrillic"), "latin": tr("latin"), "mixed": tr("mixed")}


def script_name(document: Document) -> str | None:
    """The script of the text as it was written, or None if it has no letters."""
    script = script_of(document.text)
    return _SCRIPTS[script] if script else None


def section_name(document: Document) -> str:
    """The section as it is spelt, or "" if there is none."""
    return field_value(document, "section") or ""


def section_of(document: Document) -> str:
    """The section as a key, so that ДРУШТВО, Društvo and drustvo count together."""
    return section_key(section_name(document))


@lru_cache(maxsize=1 << 12)
def section_key(section: str) -> str:
    return wording(section).decode()


def low_or_high(numbers: Sequence[float | None]) -> list[bool | None]:
    """Two classes, parted where their means differ most for their sizes (Otsu 1979)."""
    known = np.sort([one for one in numbers if one is not None])
    below = np.arange(1, len(known))
    spread = (known - known.mean()).cumsum()[:-1] ** 2 / (below * below[::-1])
    # A few stray numbers are no class.
    spread[np.minimum(below, below[::-1]) < _SMALLEST_CLASS * len(known)] = 0
    bound = known[spread.argmax() if len(spread) else 0]
    return [None if one is None else bool(one > bound) for one in numbers]
