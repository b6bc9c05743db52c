"""The text as the engine sees it: Latin NFC."""

import unicodedata

from srstylo.text.latin import to_latin


def normalize(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    return unicodedata.normalize("NFC", to_latin(text))


def explain_normalization(text: str) -> dict[str, int]:
    return {"line ends": text.count("\r")}
