"""`nlp.add_pipe("srstylo_syllables")`. spaCy imports this whenever it starts, so it is light."""

from collections.abc import Iterable
from functools import partial
from itertools import compress, repeat
from operator import itemgetter
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token

_EXTENSIONS = ("syllables", "syllables_count")


class Syllables:
    """Sets `token._.syllables`, in lower case, and `token._.syllables_count`.

    Both stay None for a token that is no word, as in spacy-syllables.
    """

    def __init__(self, strategy: str) -> None:
        self.__setstate__(strategy)

    def __call__(self, doc: Doc) -> Doc:
        lowers, starts = doc.to_array(["LOWER", "IDX"]).T.tolist()
        divided = {lower: self._divided[doc.vocab.strings[lower]] for lower in set(lowers)}
        is_word = [bool(divided[lower][0]) for lower in lowers]
        starts, words = (
            [*compress(starts, is_word)],
            [*map(divided.__getitem__, compress(lowers, is_word))],
        )
        columns = map(list, map(itemgetter(0), words)), map(itemgetter(1), words)
        for name, values in zip(_EXTENSIONS, columns, strict=True):
            # These are the keys that `token._` uses, which would take several times as long.
            keys: Iterable[Any] = zip(repeat("._."), repeat(name), starts, repeat(None))
            doc.user_data.update(zip(keys, values, strict=True))
        return doc

    def __getstate__(self) -> str:
        return self._strategy

    def __setstate__(self, strategy: str) -> None:
        """A worker process needs the extensions too."""
        from srstylo.syllables.cache import BoundedCache
        from srstylo.syllables.strategy import Strategy
        from srstylo.syllables.tokens import token_syllables

        self._strategy = strategy
        self._divided = BoundedCache(partial(token_syllables, strategy=Strategy(strategy)))
        for name in _EXTENSIONS:
            Token.set_extension(name, default=None, force=True)


@Language.factory(
    "srstylo_syllables",
    default_config={"strategy": "sonorant"},
    assigns=[f"token._.{name}" for name in _EXTENSIONS],
)
def make_syllables(nlp: Language, name: str, strategy: str) -> Syllables:
    return Syllables(strategy)
