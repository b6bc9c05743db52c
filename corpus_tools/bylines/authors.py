"""One author for each writer, whatever the spelling, and the alias file that settles the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import permutations
from pathlib import Path

from corpus_tools.bylines.classification import Byline, classify_names, names_in
from corpus_tools.bylines.names import Name, Role, identify_names
from srstylo.corpus.documents import author_key, shown_names
from srstylo.corpus.readers.sheets import read_rows
from srstylo.errors import SrstyloError, listed, note
from srstylo.files import PathLike
from srstylo.text.decoding import decode
from srstylo.text.normalization.normalize import normalize
from srstylo.text.wording import plain

_HEADINGS = {"alias", "byline", "potpis", "inicijali", "initials"}


class BylineResolver:
    """Classifies each byline once, with the user's aliases put in."""

    def __init__(self, aliases: PathLike | Mapping[str, str]) -> None:
        pairs = aliases if isinstance(aliases, Mapping) else _read_aliases(aliases)
        self._aliases = {_alias_key(alias): _alias_target(name) for alias, name in pairs.items()}
        self._unused = {_alias_key(alias): alias for alias in pairs}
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
        if not self._aliases:
            return name
        self._unused.pop(key := _alias_key(name.text), None)
        return self._aliases.get(key, name)

    def note_unused_aliases(self) -> None:
        if self._unused:
            note(f"no byline has these aliases: {listed(list(self._unused.values()))}")


def _alias_key(name: str) -> str:
    """In initials the diacritics count: M. Č. is not M. C."""
    return " ".join(plain(word) if len(word) > 2 else word for word in author_key(name).split())


def _alias_target(name: str) -> Name:
    """An alias may also say that a seeming person is an agency or the newsroom."""
    text = normalize(name)
    nobody = (Role.AGENCY, Role.OUTLET, Role.NEWSROOM)
    return next((n for n in identify_names(text) if n.role in nobody), Name(Role.PERSON, text))


def _read_aliases(path: PathLike) -> dict[str, str]:
    aliases: dict[str, str] = {}
    meanings: dict[str, str] = {}
    # Line by line, since people add `M. I. = Marko Ilić` under a spreadsheet's rows.
    lines = enumerate(decode(Path(path).read_bytes(), str(path)).splitlines(), 1)
    rows = {number: row for number, line in lines for row in read_rows(line, "=\t;,").values()}
    for number, cells in _pairs(rows).items():
        if len(cells) != 2:
            raise SrstyloError(f"{path}: line {number} is no alias; write it as M. I. = Marko Ilić")
        alias, name = cells
        if name == "?" or " or " in name:  # as `build` drafts the lines that it cannot settle
            continue
        if author_key(meanings.setdefault(_alias_key(alias), name)) != author_key(name):
            raise SrstyloError(f"{path}: line {number} gives {alias} a second name; keep one")
        aliases[alias] = name
    return aliases


def _pairs(rows: dict[int, list[str]]) -> dict[int, list[str]]:
    """Under a header, the alias column and the one beside it. With none, the filled cells."""
    for top, header in rows.items():
        for alias in (at for at, cell in enumerate(header) if plain(cell) in _HEADINGS):
            name = alias + 1 if any(header[alias + 1 :]) else alias - 1
            below = {n: row[alias:][:1] + row[name:][:1] for n, row in rows.items() if n > top}
            return {number: pair for number, pair in below.items() if all(pair)}
    return {number: list(filter(None, cells)) for number, cells in rows.items()}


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


def namesakes(authors: Iterable[str]) -> dict[str, list[str]]:
    """For a name such as M. Ilić, the fuller ones that it may stand for."""
    families = defaultdict(list)
    for author in sorted(authors):
        if len(words := plain(author).replace(".", " ").split()) > 1:
            families[words[-1]].append((words[0], author))
    fuller = defaultdict(list)
    for family in families.values():
        for (first, name), (other_first, other) in permutations(family, 2):
            fits = first == other_first or (len(first) < 3 and other_first.startswith(first))
            if fits and len(name) < len(other):
                fuller[name].append(other)
    return dict(fuller)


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
