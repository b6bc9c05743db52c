"""What one name in a byline stands for: a person, initials, an agency, an outlet or a newsroom."""

import re
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from srstylo.text import wording
from srstylo.text.marks import APOSTROPHES
from srstylo.text.wording import phrases

# Each word of a byline is tried in many roles.
plain = lru_cache(maxsize=1 << 14)(wording.plain)


class Role(Enum):
    PERSON = auto()
    INITIALS = auto()
    AGENCY = auto()
    OUTLET = auto()
    NEWSROOM = auto()
    REMARK = auto()  # a job title or a place
    UNKNOWN = auto()


class Name(NamedTuple):
    role: Role
    text: str


_DOMAIN = re.compile(
    r"(?<=\w\w)\. ?(?:rs|com|net|org|info)\b|(?<=\w\w)\.(?:[a-z]{2}|biz|news|media|online|press)\b"
)
_WORD = re.compile(rf"\w+(?:[{APOSTROPHES}-]\w+)*\.?")
_INITIAL = re.compile(r"(?:[a-z]|lj|nj|dz)\.?|[a-z]{2}\.")
_GIVEN_NAME = re.compile(r"\w{2,}(?:slava?|mir|ljub|oje|[aei]nk[ao]|[^n]ica|ijana?|[aeiou]din)")
_SURNAME = re.compile(
    r"\w{2,}(?:ic|[oe]va?|sk[iay]|cki|anin|enko|son|berg|stajn|stein|oglu|esku|iku|iqi|ashi)"
)
# Endings that surnames share with ordinary words.
_LIKELY_SURNAME = re.compile(r"\w{2,}(?:ac|in|an|ar|as|ak|es|us|er|aj|ica|ina|ija|elj|alo|ilo)")
_OUTLET_STEM = re.compile(r"^(?:news|info|sport|portal)|(?:news|press|info|sport|media|vesti)$")
_NOT_A_TEXT = re.compile(
    "izvestaj|izvjestaj|prilog|snimak|fotografij[ae]|crtez|karikatura|ilustracija|izjava|govor"
)
PARTICLES = {"de", "del", "di", "da", "van", "von", "fon", "der", "le", "la", "el", "al", "bin"}
_EDITION = re.compile(
    r"^(?:www|the|la|le|el|il|der|die|dnevni list|list|portal|tv|vecernje) | online$"
)


@lru_cache(maxsize=1 << 14)
def identify_names(text: str) -> tuple[Name, ...]:
    """The names in a normalised stretch of a byline that has no separator in it."""
    words = _WORD.findall(text)
    if not words:
        return ()
    # "Beta-AP" and "Kurir-Alo.rs", but not "Itar-Tass" or a double surname.
    if "-" in text and not is_publisher(text) and any(map(is_publisher, text.split("-"))):
        return tuple(name for side in text.split("-") for name in identify_names(side))
    if name := _recognized(text, words):
        return (name,)
    # "Tanjug M. I." and "Petar Petrović Danas" lack only the slash.
    for cut in range(1, min(len(words), 6)):
        left, right = (_recognized(" ".join(side), side) for side in (words[:cut], words[cut:]))
        if left and right and plain(left.text) not in phrases("given-names.txt"):
            return left, right
    return (Name(_role_from_words(text, words), text),)


@lru_cache(maxsize=1 << 14)
def outlet_key(name: str) -> str:
    """What `Alo.rs`, `ALO!` and `Alo online` share."""
    words = " ".join(re.findall(r"\w+", _DOMAIN.sub("", plain(name))))
    return _EDITION.sub("", words).replace(" ", "")


def is_title(word: str) -> bool:
    key, titles = plain(word).rstrip("."), phrases("job-titles.txt")
    return key in titles or re.sub("(?:ka|ica|kinja)$", "", key) in titles


def is_caption(text: str) -> bool:
    """`Izveštaj Ane Anić` says whose a recording or a picture is. A byline has the nominative."""
    first, *rest = plain(text).split() or [""]
    if not 2 <= len(rest) <= 6 or not first.isalpha() or _is_given_name(first):
        return False
    if _NOT_A_TEXT.fullmatch(first) and rest[0] not in ("i", "pripremio", "pripremila"):
        return True
    given = phrases("given-names.txt")
    stem = rest[0][:-1]
    nominatives = [stem + "a"] if rest[0].endswith("e") else [stem, stem + "o", stem + "e"]
    nominatives.append(f"{stem[:-1]}a{stem[-1:]}")  # Petra, from Petar
    is_genitive = rest[0].endswith(("a", "e")) and not given.isdisjoint(nominatives)
    # Marka Markovića shows the case twice, but Milana Anić may be a woman's name.
    is_plain = rest[0] not in given or rest[1].endswith("ica")
    is_named = is_genitive and is_plain and len(rest) == 2 and not has_surname_ending(first)
    return is_named and first not in ("od", "autor", "autorka", "pise")


def has_surname_ending(word: str) -> bool:
    return bool(_SURNAME.fullmatch(plain(word)))


def is_listed_outlet(key: str) -> bool:
    return key in _keys("outlets.txt")


def is_publisher(text: str) -> bool:
    """Whether this is an agency or an outlet that the dictionaries list."""
    key = outlet_key(text)
    is_listed = key in _keys("agencies.txt") or is_listed_outlet(key)
    return is_listed and key not in phrases("given-names.txt")


def _recognized(text: str, words: list[str]) -> Name | None:
    key = outlet_key(text)
    # "A. P." is somebody; "AP" is the agency.
    if _are_initials(words) and ("." in text or len(words) > 1):
        return Name(Role.INITIALS, text)
    if key in _keys("agencies.txt"):
        return Name(Role.AGENCY, text)
    if is_listed_outlet(key) or (" " not in text and _DOMAIN.search(plain(text))):
        return Name(Role.OUTLET, text)
    if key in _keys("places.txt"):
        return Name(Role.REMARK, text)
    if re.fullmatch(r"[A-ZČĆŠŽĐ]{2}", text) and key not in ("pr", "tv"):
        return Name(Role.INITIALS, text)
    return None if _DOMAIN.search(plain(text)) else _person(_without_titles(words))


def _are_initials(words: list[str]) -> bool:
    keys = [part for word in words for part in plain(word).split("-")]
    short = [key for key in keys if _INITIAL.fullmatch(key) or len(key) <= 2]
    if len(short) == len(keys):
        return True
    # "M. Mil." cuts the surname short.
    return (
        len(keys) > 1 and len(short) == len(keys) - 1 and bool(re.fullmatch(r"\w{3}\.", keys[-1]))
    )


def _without_titles(words: list[str]) -> list[str]:
    """The words of a name, without titles before it and a description after it."""
    if len(words) > 3 and plain(words[0]) == "iz":  # "iz Novog Sada Petar Petrović"
        starts = (at for at in range(2, len(words) - 1) if _starts_a_name(plain(words[at])))
        words = words[next(starts, 0) :]
    while len(words) > 2 and is_title(words[0]) and not _may_be_an_initial(words[0]):
        words = words[1:]
    for at, word in enumerate(words[2:], 2):
        describes = word.islower() and not words[0].islower() and word not in PARTICLES
        if describes or (len(word) > 4 and is_title(word)):
            return words[:at]
    return words


def _starts_a_name(key: str) -> bool:
    return _is_given_name(key) or bool(_INITIAL.fullmatch(key))


def _may_be_an_initial(title: str) -> bool:
    """`G.` may be Goran, but `g.` is gospodin and `Dr` a doctor."""
    return len(title) <= 2 and not title.islower() and plain(title) not in ("dr", "mr")


def _person(words: list[str]) -> Name | None:
    keys = [plain(word) for word in words]
    full = [key.rstrip(".") for key in keys if not _INITIAL.fullmatch(key)]
    if not (full and 2 <= len(words) <= 5) or any(map(_names_nobody, full)):
        return None
    if len({word.islower() for word in words if word not in PARTICLES and len(word) > 2}) > 1:
        return None  # "Zelena učionica"
    given = [key.partition("-")[0] in phrases("given-names.txt") for key in full]
    text = " ".join(word if len(word) < 4 else word.rstrip(".") for word in words)
    surname = any(map(has_surname_ending, full[-1].split("-")))
    if len(full) == 1:
        if _INITIAL.fullmatch(keys[0]):
            return Name(Role.PERSON, text)  # "M. Petrović"
        return Name(Role.PERSON if surname else Role.INITIALS, text)  # "Marko P."
    if len(full) > 3 and given[0] and given[2]:
        return None  # two people and no comma
    if _is_given_name(full[0]) or surname or (given[-1] and _is_surname(full[0])):
        return Name(Role.PERSON, text)
    return None


def _is_given_name(key: str) -> bool:
    """Listed, the feminine of one that is, or shaped like one."""
    forms = {key.partition("-")[0], key.removesuffix("a")}
    is_shaped = _GIVEN_NAME.fullmatch(key) and key not in _keys("places.txt")
    return bool(is_shaped) or not forms.isdisjoint(phrases("given-names.txt"))


def _is_surname(key: str) -> bool:
    return bool(_SURNAME.fullmatch(key) or _LIKELY_SURNAME.fullmatch(key))


def _names_nobody(key: str) -> bool:
    if key in phrases("given-names.txt"):
        return False
    return (
        not re.fullmatch(rf"[^\W\d]+(?:[{APOSTROPHES}-][^\W\d]+)*", key)
        or key in phrases("outlet-words.txt")
        or key in phrases("newsroom-words.txt")
        or is_publisher(key)
    )


def _role_from_words(text: str, words: list[str]) -> Role:
    keys = [plain(word).rstrip(".") for word in words]
    if not phrases("newsroom-words.txt").isdisjoint(keys):
        return Role.NEWSROOM
    if is_title(words[0]) or keys[0] in ("iz", "sa", "za", "u", "specijalno"):
        return Role.REMARK
    if any(key in _keys("agencies.txt") and is_publisher(key) for key in keys):
        return Role.AGENCY
    if (
        _DOMAIN.search(plain(text))
        or any(key in phrases("outlet-words.txt") or is_listed_outlet(key) for key in keys)
        or re.fullmatch(r"[A-Z]{3,5}", text)
        or (len(words) == 1 and _OUTLET_STEM.search(keys[0]))
    ):
        return Role.OUTLET
    return Role.UNKNOWN


@cache
def _keys(name: str) -> frozenset[str]:
    return frozenset(map(outlet_key, phrases(name)))
