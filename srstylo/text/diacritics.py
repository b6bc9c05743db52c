"""Text that was typed without diacritics, or lost them."""

from enum import IntEnum


class Damage(IntEnum):
    NONE = 0
    STRIPPED = 1
    LOST = 2


def damage(text: str) -> Damage:
    plain = not any(letter in text for letter in "čćšžđ")
    return Damage.STRIPPED if plain and len(text) > 400 and " je " in text else Damage.NONE


def fold(text: str, level: Damage) -> str:
    if level:
        for marked, plain in zip([*"čćšžđČĆŠŽĐ", "dj", "Dj", "DJ"], "ccszdCCSZDdDD", strict=True):
            text = text.replace(marked, plain)
    return text
