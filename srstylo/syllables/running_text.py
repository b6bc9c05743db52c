"""Applying a function to every word of a long text, at a dictionary look-up a word."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from srstylo.syllables.cache import BoundedCache
from srstylo.text import codepage
from srstylo.text.spans import Edit, Runs, between_spaces, edited
from srstylo.text.words import WORD

_around_words = re.compile(f"({WORD.pattern})").split

# The ASCII that no word holds. % is left out, for the separators go into a %-template.
_SEPARATORS = bytes(code for code in range(128) if not WORD.fullmatch(f"a{chr(code)}a")).replace(
    b"%", b""
)
_NOT_SEPARATORS = bytes(code for code in range(256) if code not in _SEPARATORS)
_SEPARATORS_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_WHITE_AS_SPACE = bytes.maketrans(b"\n\r\t", b"   ")
_ERRORS = "surrogatepass"


class WordRewriter:
    """Does what `WORD.sub` would, several times faster, and remembers each word.

    Splitting UTF-8 at its ASCII separators leaves tokens that are nearly all bare words, so the
    regular expression sees only the few new ones that are not.
    """

    def __init__(self, rewrite: Callable[[str], str]) -> None:
        self._rewrite = rewrite
        self._rewritten = BoundedCache(self._token).__getitem__

    def __call__(self, text: str) -> str:
        data = text.encode("utf-8", _ERRORS)
        tokens = data.translate(_SEPARATORS_TO_SPACES).split(b" ")
        template = bytearray(b"%s " * len(tokens))[:-1]
        template[2::3] = data.translate(None, _NOT_SEPARATORS)
        return (template % tuple(map(self._rewritten, tokens))).decode("utf-8", _ERRORS)

    def _token(self, data: bytes) -> bytes:
        token = data.decode("utf-8", _ERRORS)
        if token.isalpha():
            return self._rewrite(token).encode("utf-8", _ERRORS)
        stretches = _around_words(token)
        stretches[1::2] = map(self._rewrite, stretches[1::2])
        return "".join(stretches).encode("utf-8", _ERRORS)


class WordDivider:
    """Puts a separator between the pieces of every word."""

    def __init__(self, divide: Callable[[str], Sequence[str]], separator: str) -> None:
        self._divide, self._separator = BoundedCache(divide).__getitem__, separator
        self._divided = WordRewriter(lambda word: separator.join(divide(word)) or word)

    def __call__(self, text: str) -> str:
        return edited(text, self._edits(text))[0] if isinstance(text, Runs) else self._divided(text)

    def _edits(self, text: Runs) -> Iterator[Edit]:
        """Each separator by itself near a change of formatting, and elsewhere many at once."""
        spaced, done = codepage.encode(text).translate(_WHITE_AS_SPACE), 0
        for start, end in dict.fromkeys(between_spaces(spaced, text.cuts)):
            if start > done:
                yield done, start, self._divided(text[done:start])
            for word in WORD.finditer(text, start, end):
                for at in accumulate(map(len, self._divide(word[0])[:-1])):
                    yield word.start() + at, word.start() + at, self._separator
            done = end
        if done < len(text):
            yield done, len(text), self._divided(text[done:])
