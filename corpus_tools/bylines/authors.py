"""One author for each writer, whatever the spelling of the byline."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from corpus_tools.bylines.aliases import alias_key, read_aliases
from corpus_tools.bylines.classification import Byline, classify_names, names_in
from corpus_tools.bylines.names import Name, Role, identify_names
from srstylo.corpus.documents import author_key, shown_names
from srstylo.errors import listed, note
from srstylo.files import PathLike
from srstylo.text.normalization.normalize import normalize
from srstylo.text.wording import plain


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

    def _classify(self, byline: str, site: str) -> Byline:
        whole = self._aliased(Name(Role.UNKNOWN, byline))
        names = map(self._aliased, names_in(byline)) if whole.role is Role.UNKNOWN else [whole]
        return classify_names(tuple(names), byline, site)

    def _aliased(self, name: Name) -> Name:
        if not self._targets:
            return name
        self._unused.pop(key := alias_key(name.text), None)
        return self._targets.get(key, name)

    def note_unused_aliases(self) -> None:
        if self._unused:
            note("no byline has these aliases: {names}", names=listed(list(self._unused.values())))


def _alias_target(name: str) -> Name:
    """An alias may also say that a seeming person is an agency or the newsroom."""
    text = normalize(name)
    nobody = (Role.AGENCY, Role.OUTLET, Role.NEWSROOM)
    return next((n for n in identify_names(text) if n.role in nobody), Name(Role.PERSON, text))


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
