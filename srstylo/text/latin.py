"""Cyrillic into Latin."""

import re
from typing import Literal

_C = "абвгдђежзијклмнопрстћуфхцчш"
_L = "abvgdđežzijklmnoprstćufhcčš"
_TABLE = str.maketrans(
    dict(
        zip(
            _C + _C.upper() + "љњџЉЊЏ",
            [*_L, *_L.upper(), "lj", "nj", "dž", "Lj", "Nj", "Dž"],
            strict=True,
        )
    )
)


def to_latin(text: str) -> str:
    text = re.sub("[ЉЊЏ](?=[Ѐ-Я])|(?<=[Ѐ-Я])[ЉЊЏ]", lambda m: m[0].translate(_TABLE).upper(), text)
    return text.translate(_TABLE)


def script_of(text: str) -> Literal["cyrillic", "latin", "mixed"] | None:
    cyrillic, latin = len(re.findall("[Ѐ-џ]", text)), len(re.findall("[A-Za-zĆ-ž]", text))
    if not cyrillic + latin:
        return None
    return "cyrillic" if cyrillic > 9 * latin else "latin" if latin > 9 * cyrillic else "mixed"
