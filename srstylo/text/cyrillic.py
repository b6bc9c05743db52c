"""Latin into Cyrillic."""

from srstylo.text.latin import _C, _L
from srstylo.text.words import letters

_TABLE = dict(zip([*_L, "lj", "nj", "dž"], _C + "љњџ", strict=True))


def to_cyrillic(text: str) -> str:
    return "".join(
        _TABLE.get(x.lower(), x).upper() if x[0].isupper() else _TABLE.get(x, x)
        for x in letters(text)
    )
