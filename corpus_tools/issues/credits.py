"""Bylines and signatures in printed lines, where no markup sets them off."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from corpus_tools.bylines.classification import names_in
from corpus_tools.bylines.names import (
    PARTICLES,
    Name,
    Role,
    has_surname_ending,
    is_publisher,
    is_title,
    outlet_key,
)
from srstylo.text.marks import CLOSING_QUOTES, DASHES, DOUBLE_QUOTES
from srstylo.text.transliteration.latin import to_latin
from srstylo.text.wording import phrases, plain

LONGEST = 70
_LABEL = re.compile(
    r"\W*(?:pi[sš][eu]|autor(?:ka|i)?|napisa\w+|pri(?:prem[ai]|redi)\w*|razgovara\w+"
    r"|(?:razgovor vodi|zabele[zž]i)\w+|tekst(?: i \w+)?|za \w+ iz [\w ]+?(?= ?:))"
    r"(?: ?[:;] ?| (?=(?-i:[A-ZČĆŠŽĐ]))|$)",
    re.IGNORECASE,
)
_CORRESPONDENT = re.compile(r"\W*(?:od )?nas\w+ (?:\w+ )?(?:dopisni|izvestac|saradni)\w*\W*")
_SENTENCE_END = re.compile(
    rf"(\w*)(?:[{CLOSING_QUOTES})]*[.!?…]+[{CLOSING_QUOTES})]*|[{DOUBLE_QUOTES}])[ _·-]*"
)
_SPECKS = f" _|·•*~'`,:;=■{DASHES}-"
_INITIALS = re.compile(r"(?:(?:[A-ZČĆŠŽĐ][a-zčćšžđ]{0,2})(?:\. ?| |-|$)){2,4}")
_IN_BRACKETS = re.compile(r"[(\[{]([^()\[\]{}]{2,40}?)[)\]}jJ1]\.?$")


def labelled_byline(line: str) -> str | None:
    """What follows `Piše:`, if that is a name or nothing."""
    if len(line) > 2 * LONGEST or (line[0].islower() and ":" not in line[:8]):
        return None
    if not (label := _LABEL.match(to_latin(line))):
        return None
    name = line.split(None, len(label[0].split()))[-1] if label[0].endswith(" ") else ""
    name = name or re.split("[:;]|$", line, maxsplit=1)[1].strip()
    if not name:
        return "" if line.endswith((":", ";")) else None
    names = names_in(name)
    is_marked = ":" in label[0] and name.istitle() and name.count(" ") < 3
    is_named = bool(names) and names[0].role in (Role.PERSON, Role.INITIALS, Role.NEWSROOM)
    return name if is_marked or (is_named and (":" in label[0] or credit_in(name))) else None


def is_correspondents_line(line: str) -> bool:
    return len(line) < LONGEST and bool(_CORRESPONDENT.fullmatch(plain(line)))


def tails(text: str) -> Iterator[int]:
    """Each place near the end of a text where a signature could start, the earliest first."""
    for end in _SENTENCE_END.finditer(text, max(len(text) - LONGEST, 0)):
        word, rest = end[1], text[end.end() :]
        is_short_for = end[0].rstrip() == f"{word}." and (
            (len(word) < 3 and word[:1].isupper() and not word.isupper())
            or (len(word) == 1 and word.isupper())
            or (len(word) < 5 and is_title(word))
        )
        if rest and not is_short_for and (rest[0].isupper() or rest[0] in "([{"):
            yield end.end()


@lru_cache(maxsize=1 << 14)
def credit_in(text: str) -> str | None:
    """The text without a scanner's specks, if it is nothing but a signature."""
    text = re.sub(r"(?<=[a-z]ić)[A-Z]\w+$", "", text)  # the logo that closes a page
    if text.endswith(",") or not 1 < len(text := text.strip(_SPECKS)) <= LONGEST:
        return None
    if bracketed := _IN_BRACKETS.match(text):
        inside = _agency_like(bracketed[1]) or bracketed[1]
        return f"({inside})" if _are_credits(inside, is_bracketed=True) else None
    return text if text[0].isupper() and _are_credits(text, is_bracketed=False) else None


def writer_in(credit: str) -> str | None:
    """The one person whom a credit names by more than initials."""
    people = [it.text for it in names_in(credit) if it.role is Role.PERSON]
    return people[0] if len(people) == 1 else None


def _are_credits(text: str, is_bracketed: bool) -> bool:
    if re.search(rf"[\d!?:{DOUBLE_QUOTES}]", text) or re.search(r"[^\W\d]{4}\.$", text):
        return False
    names = names_in(text)
    named = [name for name in names if name.role is not Role.REMARK]
    if not named or names[0].role is Role.REMARK:
        return False
    # `names_in` passes over what follows a name, and here that may be the rest of a sentence.
    words = re.findall(r"[^\W\d]{2,}", text)
    small = [it for it in words if it.islower() and it not in "".join(n.text for n in named)]
    if not all(is_title(it) or plain(it) in ("iz", "za") for it in small):
        return False
    if any(it.role is Role.REMARK and not _is_place_or_title(it.text) for it in names):
        return False
    is_signed = any(name.role is Role.PERSON for name in names)
    if is_signed and text.endswith(".") and len(words[-1]) > 2:
        return False
    return all(_is_credit(name, is_bracketed or is_signed, text) for name in named)


def _is_place_or_title(text: str) -> bool:
    key = plain(text)
    return key in phrases("places.txt") or bool(re.match(r"iz |(?:\w+ )?(?:dopisni|novinar)", key))


def _is_credit(name: Name, is_backed: bool, text: str) -> bool:
    match name.role:
        case Role.PERSON:
            # A table may say `Filip, Recimo`, but in a column that is the start of a sentence.
            is_turned = to_latin(text).partition(",")[0].strip() == name.text.split()[-1]
            return not is_turned and _is_set_as_a_name(name.text)
        case Role.INITIALS:
            latin = to_latin(name.text)
            is_dotted = "." in latin and bool(_INITIALS.fullmatch(latin))
            return is_dotted or bool(re.fullmatch(r"\w{3,} [A-ZČĆŠŽĐ]\.", latin))
        case Role.AGENCY:
            return is_publisher(name.text) and (is_backed or not text.endswith("."))
        case Role.OUTLET:
            return is_backed and is_publisher(name.text)
        case Role.NEWSROOM:
            return bool(re.fullmatch(r"(?:ekipa|redakcija) \w+|\w+ redakcija", plain(name.text)))
    return False


def _is_set_as_a_name(name: str) -> bool:
    """Not `U senci`, with which a sentence starts, nor rubble such as `DO. n Evro`."""
    words = re.findall(r"[^\W\d_]+", name)
    if len(words) < 2:
        return False
    has_capitals = all(it[0].isupper() or it in PARTICLES for it in words)
    is_word = re.match(r"[AIOUSK] ", name) and not has_surname_ending(words[-1])
    has_stray = not words[-1].isupper() and any(it.isupper() and len(it) > 3 for it in words)
    is_sentence = re.search(r"[a-zčćšžđ]{3}\. | (?:Je|Su|Za|Da) |_", name) or is_title(words[-2])
    return has_capitals and not (is_word or has_stray or (is_sentence and len(words[-2]) > 1))


def _agency_like(text: str) -> str | None:
    """`Bcta` is Beta."""
    if is_publisher(text) or not text.isalpha() or len(text) < 4 or not text[0].isupper():
        return None
    alike = [it for it in phrases("agencies.txt") if len(it) == len(text)]
    close = get_close_matches(outlet_key(text), alike, 2, 0.75)
    return close[0].title() if len(close) == 1 else None
