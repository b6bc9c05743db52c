"""Which texts belong to one work, whether or not the corpus says so.

Chapters of a book are known by its characters: names that recur, that stand alone as a
newspaper's full names do not, and that other authors hardly use.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from srstylo.corpus.documents import Document, author_key, work_key
from srstylo.corpus.fields import real_author
from srstylo.memo import memoised
from srstylo.messages import tr
from srstylo.progress import track
from srstylo.text.diacritics import DiacriticLoss, fold

_CAPITAL, _SMALL = "A-ZČĆŠŽĐ", "a-zčćšžđ"
# Inside a sentence, with no other capitalised word beside it, and not a place that one is in.
_NAME = re.compile(
    rf"""(?x) [{_CAPITAL}] (?<=[{_SMALL},][ ].) (?<![ ]u[ ].) (?<![ ]i[zn][ ].) [{_SMALL}]{{2,}}+
    (?: (?:[ -][{_CAPITAL}][{_SMALL}]*+)+ | \b )"""
)
_CASE_ENDING = re.compile(r"(?<=...)(?:[oe]m|[aeiou]+)$")
_STEM_LENGTH = 6
_FULL_NAME = ""
_CAST = 6  # the most characters that are taken from one text
# A book's characters are named at least once in so long a stretch. Any two whole novels share
# some names that are dropped in passing.
_STRETCH = 10_000
_RARER = 8  # times, in the texts of other authors
_PER_FULL_NAME = 2.5  # mentions of a book's characters. A reporter's beat has about 1.
_FEWEST_CHAPTERS = 3
_NEARLY_ALL = 3 / 4  # of an author's texts. The rest are taken for chapters that name nobody.
_LEADING = 4

Numbers = NDArray[np.int64]


def stated_work(document: Document) -> str | None:
    """What a text says that it is part of. If a field stands in for the author, a person's all."""
    name = real_author(document)
    return f"by {author_key(name)}" if name else work_key(document.work)


def find_works(
    texts: Sequence[str],
    authors: Sequence[Hashable],
    works: Sequence[Hashable] | None = None,
    is_test: Sequence[bool] | None = None,
) -> Numbers:
    """Return for each text the number of the first text of its work.

    Args:
        texts: Normalised texts, which are read once.
        authors: A label for each text. Texts with different labels are never joined.
        works: A label for each text whose work is stated, and None for the others. A work of one
            text is looked into all the same, since a chapter's file may give its own title.
        is_test: For texts that are already divided, the side of each. An author may use a name
            in two books, so it takes the same leading characters to join the two sides.
    """
    works = [None] * len(authors) if works is None else works
    firsts: dict[Hashable, int] = {}
    groups = np.array(
        [
            at if work is None else firsts.setdefault((author, work), at)
            for at, (author, work) in enumerate(zip(authors, works, strict=True))
        ],
        np.int64,
    )
    alone: dict[Hashable, list[int]] = defaultdict(list)
    for at in np.flatnonzero(np.bincount(groups)[groups] == 1).tolist():
        alone[authors[at]].append(at)
    if any(len(own) >= _FEWEST_CHAPTERS for own in alone.values()):
        names = [memoised(_names, text) for text in track(texts, tr("Looking for works"))]
        casts = _casts(names, authors)
        for own in alone.values():
            books = [it for it in _books({at: casts[at] for at in own}, names) if len(it) > 1]
            if is_test is not None:
                books = [part for it in books for part in _by_side(it, is_test, casts, names)]
            elif len(books) == 1 and len(books[0]) >= _NEARLY_ALL * len(own):
                books = [own]
            for book in books:
                groups[book] = book[0]
    return groups


def _by_side(
    book: list[int], is_test: Sequence[bool], casts: list[list[str]], names: list[Counter[str]]
) -> list[list[int]]:
    sides = [side for flag in (False, True) if (side := [at for at in book if is_test[at] == flag])]
    leading = []
    for side in sides:
        mentions = Counter(
            name for at in side for name in casts[at] for _ in range(names[at][name])
        )
        leading.append(set(sorted(mentions, key=lambda name: (-mentions[name], name))[:_LEADING]))
    return [book] if len(leading[0] & leading[-1]) > 1 else sides


def _names(text: str) -> Counter[str]:
    """The mentions of each recurring lone name, and under `_FULL_NAME` the count of full names."""
    found = _NAME.findall(text)
    lone = Counter(map(_stem, filter(str.isalpha, found)))
    names = Counter({name: n for name, n in lone.items() if n * _STRETCH >= len(text)})
    names[_FULL_NAME] = len({name[:4] for name in found if not name.isalpha()})
    return names


@lru_cache(maxsize=1 << 16)
def _stem(name: str) -> str:
    """What the cases of a name share: Milica, Milice and Milicom give Milic."""
    return _CASE_ENDING.sub("", fold(name, DiacriticLoss.STRIPPED))[:_STEM_LENGTH]


def _casts(names: list[Counter[str]], authors: Sequence[Hashable]) -> list[list[str]]:
    """For each text, its commonest names among those that are rare in other authors' texts."""
    written = Counter(authors)
    everywhere = Counter(name for found in names for name in found)
    own = Counter((by, name) for by, found in zip(authors, names, strict=True) for name in found)

    def is_rare(author: Hashable, name: str, texts: int) -> bool:
        elsewhere = (everywhere[name] - texts) / max(len(names) - written[author], 1)
        return texts / written[author] >= _RARER * elsewhere

    rare = {pair for pair, texts in own.items() if texts > 1 and is_rare(*pair, texts)}
    casts = []
    for author, found in zip(authors, names, strict=True):
        ranked = sorted((-n, name) for name, n in found.items() if name != _FULL_NAME)
        casts.append([name for _, name in ranked if (author, name) in rare][:_CAST])
    return casts


def _books(casts: dict[int, list[str]], names: list[Counter[str]]) -> list[list[int]]:
    """One author's texts that are linked by pairs of characters, with any that mention one."""
    linked = _connected({at: combinations(sorted(cast), 2) for at, cast in casts.items()})
    books_of: dict[str, list[int]] = defaultdict(list)
    chapters: dict[int, list[int]] = {}
    for number, book in enumerate(linked):
        cast = Counter(name for at in book for name in casts[at])
        mentions = sum(n for at in book for name, n in names[at].items() if name in cast)
        full_names = sum(names[at][_FULL_NAME] for at in book)
        if len(book) >= _FEWEST_CHAPTERS and mentions >= _PER_FULL_NAME * full_names:
            chapters |= {at: [number] for at in book}
            for name in cast:
                books_of[name] += [number] * (cast[name] > 1)
    return _connected(
        {
            at: chapters.get(at) or [it for name in names[at] for it in books_of[name]]
            for at in casts
        }
    )


def _connected(keys: Mapping[int, Iterable[Hashable]]) -> list[list[int]]:
    """The groups of texts that are linked by having a key in common."""
    parents = {at: at for at in keys}

    def root(at: int) -> int:
        while parents[at] != at:
            parents[at] = at = parents[parents[at]]
        return at

    firsts: dict[Hashable, int] = {}
    for at, own in keys.items():
        for key in own:
            parents[root(at)] = root(firsts.setdefault(key, at))
    groups = defaultdict(list)
    for at in keys:
        groups[root(at)].append(at)
    return list(groups.values())
