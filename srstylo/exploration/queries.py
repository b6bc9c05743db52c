"""From what a user types, in either script, to a pattern for normalised text."""

import re
import unicodedata

from srstylo.errors import SrstyloError
from srstylo.text.codepage import CYRILLIC
from srstylo.text.marks import TYPED_AS
from srstylo.text.normalization.normalize import normalize
from srstylo.text.transliteration.latin import to_latin
from srstylo.text.words import ALPHABETIC, ANY_PART, WORD_END, WORD_START

_ALIKE = ["[cčć]", "[sš]", "[zž]", "(?:đ|dj)"]
_TYPOGRAPHY = [f"[{marks}]" for marks in TYPED_AS.values()]
_PIECE_OF_A_REGEX = re.compile(r"(?s)\[\^?\]?(?:\\.|[^\]\\])*\]|\\.|.")


def phrase_pattern(query: str, fold: bool) -> re.Pattern[str]:
    """Whole words in any case. `*` stands for any letters, and `|` parts alternatives."""
    phrases = [phrase.split() for phrase in normalize(query).lower().split("|")]
    if not all(phrases):
        raise SrstyloError("there is nothing to look for; give a word, a phrase or a pattern")
    # Of alternatives that start alike, the longer must be tried first.
    phrases.sort(key=len, reverse=True)
    return re.compile("|".join(_phrase(words, fold) for words in phrases), re.IGNORECASE)


def _phrase(words: list[str], fold: bool) -> str:
    pattern = r"\s+".join(_word(word, fold) for word in words)
    if words[0][0] == "*" or words[0][0].isalnum():
        pattern = WORD_START + pattern
    if words[-1][-1] == "*" or words[-1][-1].isalnum():
        pattern += WORD_END
    return pattern


def _word(word: str, fold: bool) -> str:
    if not word.strip("*"):
        return f"(?={ALPHABETIC}){ANY_PART}"
    classes = [*_TYPOGRAPHY, *_ALIKE] if fold else _TYPOGRAPHY
    return "".join(
        ANY_PART
        if piece[0] == "*"
        else next((one for one in classes if re.fullmatch(one, piece)), re.escape(piece))
        for piece in re.findall(r"\*+|dj|.", word)
    )


def regex_pattern(query: str) -> re.Pattern[str]:
    """A regular expression in any case, in which љ is one letter though the text has two."""
    try:
        re.compile(query)
        pieces = _PIECE_OF_A_REGEX.findall(unicodedata.normalize("NFC", query))
        return re.compile("".join(map(_in_latin, pieces)), re.IGNORECASE)
    except (re.error, OverflowError) as error:
        raise SrstyloError(
            "'{query}' is no regular expression: {error}", query=query, error=error
        ) from error


def _in_latin(piece: str) -> str:
    if not any(letter in CYRILLIC for letter in piece):
        return piece
    if piece[0] != "[":
        return f"(?:{to_latin(piece[-1])})"
    is_negated = piece[1] == "^"
    members = re.compile(f"[{piece[1 + is_negated :]}", re.IGNORECASE).findall(CYRILLIC.lower())
    letters = "|".join(sorted(set(map(to_latin, members)), key=lambda one: (-len(one), one)))
    return f"(?:(?!{letters}){piece})" if is_negated else f"(?:{letters}|{piece})"
