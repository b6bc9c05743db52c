"""Names that a scanner has misread, as a corpus's other names show."""

from collections.abc import Mapping
from difflib import SequenceMatcher

from corpus_tools.bylines.names import has_surname_ending
from srstylo.text.spelling.slips import readings
from srstylo.text.wording import phrases, plain

_RARE = 2  # articles. A name that comes more often must be far rarer than the one it resembles.
_ALIKE = 0.65


def misread_names(articles: Mapping[str, int], is_scanned: bool) -> dict[str, list[str]]:
    """For a name such as Zomn Panović, the likelier ones that it may be a misreading of.

    Args:
        articles: How many articles each author has.
        is_scanned: Whether the corpus is known to come from scans. A given name is then mended
            even if the corpus never has it right.
    """
    if is_scanned:
        mended = [it for name in articles for it in _with_given_name_mended(name)]
        articles = {**dict.fromkeys(mended, 0), **articles}
    by_letters = {plain(name): name for name in sorted(articles, key=articles.__getitem__)}
    by_surname: dict[str, list[str]] = {}
    for name in articles:
        by_surname.setdefault(plain(name).rpartition(" ")[2], []).append(name)
    found = {}
    for name, count in articles.items():
        if count > _RARE and not is_scanned:
            continue
        once = {it for it, _ in readings(name)}
        # Two slips would turn too many short names into each other.
        twice = {it for one in once for it, _ in readings(one)} if len(name) > 12 else set()
        spellings = {plain(name), *plain("\n".join(once | twice)).split("\n")}
        alike = {by_letters[it] for it in spellings & by_letters.keys()}
        for spelling in spellings:
            given, _, surname = spelling.rpartition(" ")
            alike.update(it for it in by_surname.get(surname, ()) if _fits(name, given, it))
        if likelier := [it for it in alike if _is_likelier(it, name, articles, is_scanned)]:
            found[name] = sorted(likelier)
    # Each leads straight to a sound name, and to the full one if the corpus has both.
    sound = {name: [it for it in to if it not in found] for name, to in found.items()}
    return {name: [it for it in to if "." not in it] or to for name, to in sound.items() if to}


def _fits(name: str, given: str, other: str) -> bool:
    """`Z. Panouić` fits Zoran Panović, and so does `Zorari Panović`."""
    theirs, _, surname = plain(other).rpartition(" ")
    if given.endswith("."):
        is_misread = not plain(name).endswith(f" {surname}")
        return is_misread and plain(name).startswith(given) and theirs.startswith(given[:-1])
    is_alike = SequenceMatcher(None, given, theirs).ratio() >= _ALIKE and len(theirs) > 3
    return is_alike and not _has_given_name(name) and plain(name).endswith(f" {surname}")


def _is_likelier(other: str, name: str, articles: Mapping[str, int], is_scanned: bool) -> bool:
    if other == name:
        return False
    if _has_given_name(name) and _has_given_name(other) and _given(name) != _given(other):
        return False  # Dragan and Dragana
    if plain(name) == plain(other) and not is_scanned:
        return False  # Sarić and Šarić
    ours, theirs = _soundness(name), _soundness(other)
    if ours == theirs and plain(name) == plain(other) and articles[name] == articles[other]:
        return len(other.encode()) > len(name.encode())  # a scanner drops diacritics, and adds few
    if ours != theirs:
        return theirs > ours
    return articles[other] > articles[name] and articles[name] <= max(_RARE, articles[other] / 5)


def _soundness(name: str) -> tuple[bool, bool, int]:
    words = name.replace("-", " ").split()
    is_given = _has_given_name(name) or words[0].endswith(".")
    ending = 2 if words[-1].endswith(("ović", "ević")) else int(words[-1].endswith("ić"))
    return is_given, has_surname_ending(words[-1]) and name.istitle(), ending


def _given(name: str) -> str:
    return plain(name).partition(" ")[0]


def _has_given_name(name: str) -> bool:
    return not {_given(name), _given(name).removesuffix("a")}.isdisjoint(phrases("given-names.txt"))


def _with_given_name_mended(name: str) -> list[str]:
    given, _, rest = name.partition(" ")
    if _has_given_name(name) or len(given) < 4 or "." in given:
        return []
    listed = {it for it, _ in readings(given) if plain(it) in phrases("given-names.txt")}
    return [f"{listed.pop()} {rest}"] if len(listed) == 1 else []
