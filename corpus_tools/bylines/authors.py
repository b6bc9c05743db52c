"""One author for each writer, whatever the spelling of the byline."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from corpus_tools.bylines.aliases import alias_key, read_aliases
from corpus_tools.bylines.classification import Byline, classify_names, initials_in, names_in
from corpus_tools.bylines.names import Name, Role, identify_names, is_publisher
from srstylo.corpus.documents import author_key, shown_names
from srstylo.errors import listed, note
from srstylo.files import PathLike
from srstylo.text.normalization.normalize import normalize
from srstylo.text.wording import phrases, plain


class BylineResolver:
    """Classifies each byline once, with the user's aliases put in."""

    def __init__(self, aliases: PathLike | Mapping[str, str]) -> None:
        pairs = aliases if isinstance(aliases, Mapping) else read_aliases(aliases)
        self.aliases = pairs
        self._targets = {alias_key(alias): _alias_target(name) for alias, name in pairs.items()}
        self._unused = {alias_key(alias): alias for alias in pairs}
        self._cache: dict[tuple[str, str | None, str], Byline] = {}

    def resolve(self, byline: str, author: str | None, site: str) -> Byline:
        """`author` is what a corpus has said already. It stands unless it is plainly no writer."""
        key = (byline, author, site)
        if key not in self._cache:
            found = self._classify(author or byline, site)
            # A corpus may call its authors A, AB or author7.
            is_label = found.kind == "unknown" or (
                found.kind == "initials" and "." not in str(author)
            )
            self._cache[key] = Byline("writer", author) if author and is_label else found
        return self._cache[key]

    def disagree(self, byline: str, author: str | None, site: str) -> bool:
        """Whether a corpus's author is kept although the byline or signature is someone else's."""
        if not (kept := self.resolve(byline, author, site).author) or not author:
            return False
        printed = self.resolve(byline, None, site)
        if printed.kind == "initials":
            return not _may_be(initials_in(byline), kept)
        if printed.author:
            return not _may_be(printed.author, kept)
        return printed.kind not in ("none", "unknown")

    def _classify(self, byline: str, site: str) -> Byline:
        whole = self._aliased(Name(Role.UNKNOWN, byline))
        if whole is not None:
            return _classified(whole, byline, site)
        printed, names = names_in(byline), list[Name]()
        for name in printed:
            names += [name] if (meant := self._aliased(name)) is None else meant
        return (_classified if printed else classify_names)(tuple(names), byline, site)

    def _aliased(self, name: Name) -> tuple[Name, ...] | None:
        if not self._targets:
            return None
        self._unused.pop(key := alias_key(name.text), None)
        return self._targets.get(key)

    def note_unused_aliases(self) -> None:
        if self._unused:
            note("no byline has these aliases: {names}", names=listed(list(self._unused.values())))


def _may_be(name: str, other: str) -> bool:
    """Whether each word of the shorter name is, or starts, a word of the other, or the reverse."""
    short, long = sorted((re.findall(r"\w+", plain(it)) for it in (name, other)), key=len)
    if len(short) == 1 and len(short[0]) == len(long):  # initials without stops, as in MI
        short = list(short[0])
    return all(any(a.startswith(b) or b.startswith(a) for b in long) for a in short)


def meaning_of(name: str) -> Byline:
    """What a byline comes to if an alias gives it this name."""
    return _classified(_alias_target(name), name, "")


def _classified(names: tuple[Name, ...], byline: str, site: str) -> Byline:
    return classify_names(names, byline, site) if names else Byline("none")


def _alias_target(name: str) -> tuple[Name, ...]:
    """An alias may also name several writers, an agency, an outlet, the newsroom, or nobody."""
    text = normalize(name)
    words = re.findall(r"\w+", plain(text))
    said = " ".join(word for word in words if word not in ("autor", "autora", "autorka", "author"))
    if said in phrases("nobody-words.txt") or said == "n n":
        return ()
    writers = [it for it in names_in(text) if it.role in (Role.PERSON, Role.INITIALS)]
    if len(writers) > 1:
        return tuple(writers)
    if len(parts := re.split(r" (?:i|and|&) ", text)) > 1 and not is_publisher(text):
        return tuple(it for part in parts for it in _alias_target(part))
    if text.istitle() and said in phrases("given-names.txt"):  # Ana is not the agency ANA
        return (Name(Role.PERSON, text),)
    found = identify_names(text)
    if publishers := [it for it in found if it.role in (Role.AGENCY, Role.OUTLET, Role.NEWSROOM)]:
        return (publishers[0],)
    # "List Zrenjanin" is otherwise read as a place.
    is_outlet = not writers and not phrases("outlet-words.txt").isdisjoint(words)
    return (Name(Role.OUTLET if is_outlet else Role.PERSON, text),)


def canonical_names(uses: Counter[str]) -> dict[str, str]:
    """For each spelling of a name, the one that stands for its writer.

    A word typed wholly without diacritics joins the word that has them, if only one fits.
    So Saric joins Šarić, but Sarić does not.
    """
    shown = shown_names(uses.elements())
    alike = defaultdict(list)
    for name in dict.fromkeys(shown.values()):
        alike[tuple(map(plain, _words(name)))].append(name)
    fullest = {name: _fullest(name, group) for group in alike.values() for name in group}
    return {name: fullest[shown[name]] for name in uses}


def _words(name: str) -> list[str]:
    return sorted(author_key(name).split(), key=lambda word: plain(word) if word[2:] else "")


def _fullest(name: str, group: list[str]) -> str:
    fuller = [other for other in group if _lacks_diacritics(name, other)]
    tops = [top for top in fuller if not any(_lacks_diacritics(top, other) for other in fuller)]
    return tops[0] if len(tops) == 1 else name


def _lacks_diacritics(name: str, other: str) -> bool:
    """Whether `name` is `other` with some of its words typed without diacritics."""

    def stands_for(word: str, full: str) -> bool:
        if word.replace("đ", "dj") == full.replace("đ", "dj"):
            return word.count("đ") <= full.count("đ")
        # In a name that has diacritics elsewhere, the initial C. is not Č.
        return word.isascii() and not full.isascii() and (len(word) > 2 or name.isascii())

    return name != other and all(map(stands_for, _words(name), _words(other)))
