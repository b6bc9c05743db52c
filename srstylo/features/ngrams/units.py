"""The units that n-grams are made of.

A plug-in takes a normalised text and returns its units in order: bytes, a string of
characters, or a list of strings.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from srstylo.errors import SrstyloError, option
from srstylo.messages import tr
from srstylo.plugins import Registry
from srstylo.syllables.strategy import Strategy, StrategyLike
from srstylo.syllables.words import get_strategy
from srstylo.text.line_ends import rejoin_words
from srstylo.text.marks import TYPED_AS
from srstylo.text.words import words

Units = bytes | Sequence[str]
Splitter = Callable[[str], Units]

CHARACTER_UNITS = ("plain", "chars", "bytes")

_TYPOGRAPHY = {" ": "\n\t\f", "...": "…", **TYPED_AS}

feature_units: Registry[Callable[..., Units]] = Registry(
    tr("feature"),
    {
        "bytes": "srstylo.features.ngrams.units:utf8_bytes",
        "chars": "srstylo.features.ngrams.units:characters",
        "plain": "srstylo.features.ngrams.units:plain_characters",
        "words": "srstylo.text.words:words",
        "syllables": "srstylo.features.ngrams.units:syllables",
        "lemmas": "srstylo.features.word_forms:lemmas",
        "stems": "srstylo.features.word_forms:stems",
        "pos": "srstylo.features.word_forms:parts_of_speech",
    },
)


def utf8_bytes(text: str) -> bytes:
    return text.encode()


def characters(text: str) -> str:
    return text


def plain_characters(text: str) -> str:
    """The characters without an edition's layout: one kind of space, quotation mark and dash."""
    text = rejoin_words(text)
    for plain, printed in _TYPOGRAPHY.items():
        for mark in printed:
            text = text.replace(mark, plain)
    while "  " in text:
        text = text.replace("  ", " ")
    return text


def syllables(
    text: str, strategy: Strategy, words: Callable[[str], list[str]] = words
) -> list[str]:
    return list(chain.from_iterable(map(strategy.syllables, words(text))))


def splitter(unit: str | Splitter, strategy: StrategyLike | None = None) -> Splitter:
    """The function that gives a text's units."""
    if chosen := strategy_for(unit, strategy):
        return partial(syllables, strategy=get_strategy(chosen))
    if isinstance(unit, str) and unit.startswith("pos:"):
        from srstylo.features.word_forms import tagger

        return tagger(unit.removeprefix("pos:"))
    return feature_units.resolve(unit)


def strategy_for(
    unit: str | Splitter, strategy: StrategyLike | None, default: str = "sonorant"
) -> StrategyLike | None:
    """The strategy of syllables, by name if it has one. No other unit takes a strategy."""
    if unit == "syllables":
        chosen = get_strategy(strategy or default)
        return chosen.name if chosen.registered else chosen
    if strategy is not None:
        raise SrstyloError(
            "a strategy applies to syllables only; add {option}",
            option=option("features", "syllables"),
        )
    return None
