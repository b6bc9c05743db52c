"""Applying a function to every word of a long text, at a dictionary look-up a word."""

import re
from collections.abc import Callable

from srstylo.syllables.memo import Memo
from srstylo.text.words import WORD

# A word goes on through an apostrophe (vr’jeme), a soft hyphen or a zero-width joiner.
_JOINER = "['’‘`´\u00ad\u200b-\u200d\u2060\ufeff]"
WRITTEN_WORD = re.compile(f"((?:{WORD.pattern})(?:{_JOINER}+(?:{WORD.pattern}))*)")

# The ASCII that no word holds. % is left out, for the gaps go into a %-template.
_GAPS = bytes(code for code in range(128) if not chr(code).isalpha() and code not in b"'`%")
_NOT_GAPS = bytes(code for code in range(256) if code not in _GAPS)
_GAPS_TO_SPACES = bytes.maketrans(_GAPS, b" " * len(_GAPS))
_ANY_STRING = "surrogatepass"


class WordRewriter:
    """Does what `WRITTEN_WORD.sub` would, several times faster, and remembers each word.

    Splitting UTF-8 at its ASCII gaps leaves tokens that are nearly all bare words, so the
    regular expression sees only the few new ones that are not.
    """

    def __init__(self, rewrite: Callable[[str], str]) -> None:
        self._rewrite = rewrite
        self._rewritten = Memo(self._token).__getitem__

    def __call__(self, text: str) -> str:
        data = text.encode("utf-8", _ANY_STRING)
        tokens = data.translate(_GAPS_TO_SPACES).split(b" ")
        template = bytearray(b"%s " * len(tokens))[:-1]
        template[2::3] = data.translate(None, _NOT_GAPS)
        return (template % tuple(map(self._rewritten, tokens))).decode("utf-8", _ANY_STRING)

    def _token(self, data: bytes) -> bytes:
        token = data.decode("utf-8", _ANY_STRING)
        if token.isalpha():
            return self._rewrite(token).encode("utf-8", _ANY_STRING)
        stretches = WRITTEN_WORD.split(token)
        stretches[1::2] = map(self._rewrite, stretches[1::2])
        return "".join(stretches).encode("utf-8", _ANY_STRING)
