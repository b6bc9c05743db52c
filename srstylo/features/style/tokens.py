"""A text as bare tokens, so that nothing which a printer or a keyboard decides is left in it.

„Ne-što — ĐAČKO“... (12)    becomes    " nesto - dacko " ~ ( 0 )
"""

import re
from collections.abc import Mapping
from functools import partial
from itertools import islice

from srstylo.syllables.cache import BoundedCache
from srstylo.text.diacritics import Damage, fold
from srstylo.text.typesetting import without_typesetting

DASH, QUOTE, ELLIPSIS, NUMBER = "-", '"', "~", "0"

_FEWEST_LETTERS = 20
_LETTER = r"[^\W\d_]"
_MARKS = str.maketrans(
    dict.fromkeys("–—―‒−", f" {DASH} ")
    | dict.fromkeys("‐‑", DASH)
    | dict.fromkeys("“”„‟»«‘’‚‹›`´′″'", QUOTE)
    | {"…": ELLIPSIS}
)
_HYPHEN = re.compile(rf"(?<={_LETTER})-(?={_LETTER}|$)")
_TOKEN = re.compile(rf"{_LETTER}+|\d+|\S")
# Each pattern opens with a fixed character, which is many times quicker to search for.
_BEFORE = [(re.compile(rf"- (?<={_LETTER}..)(?={_LETTER})"), "")]  # a line end, flowed away
_AFTER = [
    (re.compile(r"\.(?: [.~])+"), ELLIPSIS),
    (re.compile(r"~(?: [.~])+"), ELLIPSIS),
    (re.compile(r", ,"), QUOTE),
    (re.compile(r'"(?: ")+'), QUOTE),
    (re.compile(r"-(?: -)+"), DASH),
]
_LOST_LETTER = re.compile(
    rf"[?\ufffd](?={_LETTER}|[?\ufffd]{_LETTER})|(?<={_LETTER})[?\ufffd](?=[,.;:]| \??[a-z])"
)
_LOST_WORD = re.compile(r"[^\W\d_]*\0[^\W\d_\0]*(?:\0[^\W\d_]*)*")


def _spaced(fold_diacritics: bool, run: str) -> str:
    """The tokens of what stands between two spaces."""
    run = fold(run.lower(), Damage.STRIPPED) if fold_diacritics else run.lower()
    if run.isalpha():
        return run
    tokens = _TOKEN.findall(_HYPHEN.sub("", run.translate(_MARKS)))
    return " ".join([NUMBER if token.isdigit() else token for token in tokens])


_RUNS = {choice: BoundedCache(partial(_spaced, choice)) for choice in (False, True)}


def bare_text(text: str, fold_diacritics: bool = True) -> str:
    """The tokens of a normalised text, one space apart."""
    text = without_typesetting(text)
    for pattern, replacement in _BEFORE:
        text = pattern.sub(replacement, text)
    text = " ".join(map(_RUNS[fold_diacritics].__getitem__, text.split()))
    for pattern, replacement in _AFTER:
        text = pattern.sub(replacement, text)
    return text


def has_enough_letters(text: str) -> bool:
    """Whether a text is long enough to be any evidence."""
    return len([*islice(filter(str.isalpha, text), _FEWEST_LETTERS)]) == _FEWEST_LETTERS


def with_lost_letters_guessed(text: str, words: Mapping[str, str]) -> str:
    """`ku?a` as `kuca`. `words` gives common bare words by their `lost_form`; else ? is c."""

    def guessed(found: re.Match[str]) -> str:
        word = fold(found[0].lower(), Damage.STRIPPED)
        guess = words.get(lost_form(word), word.replace("\0", "c"))
        return "".join(new if old == "\0" else old for old, new in zip(word, guess, strict=True))

    return _LOST_WORD.sub(guessed, _LOST_LETTER.sub("\0", text))


def lost_form(word: str) -> str:
    """What a bare word shares with all its forms that have lost letters."""
    return re.sub("[szd\0]", "c", word)
