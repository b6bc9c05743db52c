"""Sizes of text as people type them."""

import re

from srstylo.errors import SrstyloError

_SMALLEST = 200  # bytes. A size of 100 has surely lost its kB.


def parse_size(size: int | str) -> int:
    """The number of bytes in a size such as 5000, `5kB`, `1,5 MB` or `100.000`."""
    typed = str(size).lower().replace(" ", "").removesuffix("b")
    if found := re.fullmatch(r"(\d+(?:[.,]\d\d?)?)([km])", typed):
        count = round(float(found[1].replace(",", ".")) * {"k": 10**3, "m": 10**6}[found[2]])
    else:
        is_whole = re.fullmatch(r"\d+|\d{1,3}(?:[.,_]\d{3})+", typed)
        count = int(re.sub(r"\D", "", typed)) if is_whole else 0
    if count < _SMALLEST:
        raise SrstyloError(
            "{size} is no size for a text; give one such as 5kB or 5000 (bytes)", size=size
        )
    return count
