"""From what a user types, in either script, to a pattern for normalised text."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from srstylo.corpus import limits
from srstylo.errors import SrstyloError
from srstylo.messages import tr
from srstylo.parallel import batches
from srstylo.text.codepage import CYRILLIC
from srstylo.text.marks import TYPED_AS
from srstylo.text.normalization.normalize import normalize
from srstylo.text.spans import Span
from srstylo.text.transliteration.cyrillic import to_cyrillic
from srstylo.text.transliteration.latin import to_latin
from srstylo.text.words import ALPHABETIC, ANY_PART, WORD_END, WORD_START

_ALIKE = ["[cčć]", "[sš]", "[zž]", "(?:đ|dj)"]
_TYPOGRAPHY = [f"[{marks}]" for marks in TYPED_AS.values()]
_PIECE_OF_A_REGEX = re.compile(r"(?s)\[\^?\]?(?:\\.|[^\]\\])*\]|\\.|.")
# Unicode has one character for each of the digraphs, which normalised text never holds.
_AS_ONE = {"lj": "ǉ", "nj": "ǌ", "dž": "ǆ"}
_DIGRAPH = re.compile("(?i)lj|nj|dž")


class Query(NamedTuple):
    """A `pattern` for normalised text. If `by_cyrillic_letters`, lj, nj and dž are one letter."""

    pattern: re.Pattern[str]
    by_cyrillic_letters: bool

    def spans(self, text: str) -> list[Span]:
        """The places of the matches that are more than white space."""
        joined: list[int] = []
        if self.by_cyrillic_letters:
            text = _with_digraphs_as_one(text)
            joined = [found.start() for found in re.finditer("[ǉǌǆ]", text)]
        found = (match.span() for match in self.pattern.finditer(text) if match[0].strip())
        return [(a + bisect_left(joined, a), b + bisect_left(joined, b)) for a, b in found]


def search(query: str, regex: bool, fold: bool) -> Callable[[Iterable[str]], Iterable[list[Span]]]:
    """What finds a query in each of some normalised texts. A bad query is refused at once."""
    is_cyrillic = any(letter in CYRILLIC for letter in query)
    if regex:
        return partial(_within_time, Query(_regex_pattern(query), is_cyrillic), query)
    return partial(map, Query(_phrase_pattern(query, fold, is_cyrillic), is_cyrillic).spans)


def _within_time(query: Query, typed: str, texts: Iterable[str]) -> Iterator[list[Span]]:
    """A pattern such as (a+)+b can take longer than a lifetime on one line."""
    from srstylo.corpus.watchdog import within_limits

    for batch in batches(texts):
        size = sum(map(len, batch))
        seconds = limits.SEARCH_SECONDS + limits.SEARCH_SECONDS_PER_MB * size / limits.MB
        try:
            yield from within_limits(partial(_spans_in_each, query, batch), typed, size, seconds)
        except limits.LimitError:
            raise limits.LimitError(
                tr(
                    "'{query}' is over the limit of {seconds:,.0f} s for this much text; "
                    "simplify it, above all where one + or * is inside another",
                    query=typed,
                    seconds=seconds,
                )
            ) from None


def _spans_in_each(query: Query, texts: list[str]) -> list[list[Span]]:
    return list(map(query.spans, texts))


def _with_digraphs_as_one(text: str) -> str:
    return re.sub(r"\w+", lambda word: _word_with_digraphs_as_one(word[0]), text)


@lru_cache(maxsize=1 << 16)
def _word_with_digraphs_as_one(word: str) -> str:
    """The nj of injekcija stays two letters, as it is in Cyrillic."""
    if not _DIGRAPH.search(word):
        return word
    spelt = iter(re.findall("[љњџ]|[лн]ј|дж", to_cyrillic(word).lower()))
    return _DIGRAPH.sub(lambda it: it[0] if next(spelt, "")[1:] else _AS_ONE[it[0].lower()], word)


def _phrase_pattern(query: str, fold: bool, is_cyrillic: bool) -> re.Pattern[str]:
    """Whole words in any case. `*` stands for any letters, and `|` parts alternatives."""
    query = normalize(query).lower()
    if is_cyrillic:
        query = _DIGRAPH.sub(lambda it: _AS_ONE[it[0]], query)
    phrases = [phrase.split() for phrase in query.split("|")]
    if not all(phrases):
        raise SrstyloError("there is nothing to look for; give a word, a phrase or a pattern")
    # Of alternatives that start alike, the longer must be tried first.
    phrases.sort(key=len, reverse=True)
    pattern = "|".join(_phrase(words, fold) for words in phrases)
    # The text may have a name with two letters there, which no dictionary knows, or no diacritics.
    for two, one in _AS_ONE.items():
        pattern = pattern.replace(one, f"(?:{one}|{two}{'|dz' * (fold and two == 'dž')})")
    return re.compile(pattern, re.IGNORECASE)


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


def _regex_pattern(query: str) -> re.Pattern[str]:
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
        return _latin_letter(piece[-1])
    is_negated = piece[1] == "^"
    members = re.compile(f"[{piece[1 + is_negated :]}", re.IGNORECASE).findall(CYRILLIC.lower())
    letters = "|".join(sorted(set(map(_latin_letter, members))))
    return f"(?:(?!{letters}){piece})" if is_negated else f"(?:{letters}|{piece})"


def _latin_letter(letter: str) -> str:
    latin = to_latin(letter).lower()
    return _AS_ONE.get(latin, latin)
