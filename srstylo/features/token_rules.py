"""The rules by which a model cuts texts into tokens, which are those that it was trained with.

To change what a token is, keep the old rules here under a new name, raise the format of saved
models, and have the migration of the older formats put that name into their states.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from srstylo.features.ngrams.units import Splitter, splitter
from srstylo.features.style.tokens import bare_characters, bare_text
from srstylo.syllables.strategy import StrategyLike
from srstylo.text.codepage import MARKS
from srstylo.text.marks import APOSTROPHE, LETTER_APOSTROPHE
from srstylo.text.typesetting import drop_page_furniture, without_typesetting
from srstylo.text.words import spaced_words, words


class TokenRules(NamedTuple):
    words: Callable[[str], list[str]]
    splitter: Callable[[str | Splitter, StrategyLike | None], Splitter]
    without_typesetting: Callable[[str], str]
    bare_text: Callable[[str, bool], str]


CURRENT = TokenRules(words, splitter, without_typesetting, bare_text)
# What the states of formats 1 and 2 are given when they are read.
UNTIL_FORMAT_2 = {"tokens": "0.2"}


def token_rules(state: Mapping[str, Any]) -> TokenRules:
    return _EARLIER[state["tokens"]] if "tokens" in state else CURRENT


# Until 0.2 an apostrophe ended a word, and a hyphen at a line end was always the printer's.
_LETTER = r"[^\W\d_\xb2\xb3\xb9\xbc-\xbe]"
_WORD = rf"{_LETTER}+(?:[{MARKS}]+{_LETTER}*)*"
_BROKEN_WORD = r"[-‐‑¬](?<=[^\W\d_].)[ \t]*\n\s*(?=[^\W\d_])"
_PLAIN = {" ": "\n\t\f", '"': "„“”«»", "'": "‚‘’‹›", "-": "–—―", "...": "…"}


def _words(text: str) -> list[str]:
    if LETTER_APOSTROPHE in text:
        return [word.lower() for word in re.findall(_WORD, text)]
    return spaced_words(text).replace(APOSTROPHE, " ").split()


def _splitter(unit: str | Splitter, strategy: StrategyLike | None) -> Splitter:
    split: Callable[..., Any] = splitter(unit, strategy)
    if unit == "lemmas":
        return partial(split, words=_words, with_paradigms=False)
    if unit in ("syllables", "stems"):
        return partial(split, words=_words)
    return _words if unit == "words" else _plain_characters if unit == "plain" else split


def _plain_characters(text: str) -> str:
    text = re.sub(_BROKEN_WORD, "", text)
    for plain, printed in _PLAIN.items():
        for mark in printed:
            text = text.replace(mark, plain)
    return re.sub("  +", " ", text)


def _without_typesetting(text: str) -> str:
    return re.sub(_BROKEN_WORD, "", drop_page_furniture(text))


def _bare_text(text: str, fold_diacritics: bool) -> str:
    return bare_characters(_without_typesetting(text), fold_diacritics)


_EARLIER = {"0.2": TokenRules(_words, _splitter, _without_typesetting, _bare_text)}
