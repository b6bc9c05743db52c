"""Taking the byline and the sign-off out of a text, where they would give its author away."""

import re
from functools import lru_cache

from corpus_tools.bylines.classification import names_in
from corpus_tools.bylines.names import Name, Role, is_publisher, is_title
from srstylo.text.marks import CLOSING_DOUBLE, DASHES, SPEECH_OPENERS
from srstylo.text.transliteration.latin import to_latin
from srstylo.text.wording import plain

_EDGE = 3  # paragraphs; a closing notice may follow the sign-off
_LONGEST = 120
_PEOPLE = (Role.PERSON, Role.INITIALS)
_LABELLED = re.compile(
    r"\W*(?:(?:pi[sš]e|autor(?:ka|i)?|napisa\w+|pri(?:premi|redi)\w+|razgovara\w+|izvor|tekst)\s*:"
    r"|(?P<bare>pi[sš]e|preuzeto) )",
    re.IGNORECASE,
)
_TAIL = re.compile(
    rf"""(?: (?<=\w[{CLOSING_DOUBLE})\w][.!?…]) | (?<=[.!?…][{CLOSING_DOUBLE}.]) ) \s+
        # After the last sentence,
        ( \([^()]+\)\.?  # a bracket, or words with no stop but that of an initial or a domain
        | (?: \b[^\W\d]{{1,2}}\. | (?<=\w{{3}})\.(?=[a-z]) | [^.!?…(){CLOSING_DOUBLE}] )+ )$""",
    re.VERBOSE,
)
# BEOGRAD, 5. marta (Tanjug) –
_DATELINE = re.compile(
    r"[^().!?]{0,40}(?:\d\.[^().!?]{0,20}(?:\d\.)?)? ?\(([^()]{2,30})\)" f" ?[{DASHES}-] "
)
# Autorka je profesorka prava
_ABOUT = re.compile(r"\W*(?P<who>[^,]{5,40}?) je (?P<what>(?:\w+\W*){1,4})")
# A note on the author is a string of titles. With one of these, it is a sentence about someone.
_CLAUSE = re.compile(r"\b(?:koj\w+|sto|da|ali|jer|zato|ne|nije|kada?|ako|dok|pa|mu|joj|ga|se)\b")
_THE_AUTHOR = re.compile(r"autor\w*(?: teksta)?")


def remove_sign_offs(paragraphs: list[str], byline: str) -> tuple[list[str], list[str]]:
    """The paragraphs, with "" for each that goes, and the names they add to the byline."""
    known = names_in(byline)
    kept, found = list(paragraphs), []
    last = len(kept) - 1
    positions = range(len(kept))
    for at in sorted({*positions[:_EDGE], *positions[-_EDGE:]}):
        paragraph = kept[at]
        # Further in, a name on its own line may be a heading, or one in a list.
        neighbour = kept[min(1, last) if at == 0 else at - 1]
        is_alone = at in (0, last) and len(neighbour) > _LONGEST // 2
        if last and len(paragraph) < _LONGEST and _is_sign_off(paragraph, known, is_alone):
            kept[at] = ""
            found.append(paragraph)
        elif last and at > max(last - _EDGE, 0) and _is_about_the_author(paragraph, known):
            kept[at] = ""
        elif at > last - _EDGE and (tail := _trailing_sign_off(paragraph, known)):
            kept[at] = paragraph[: tail.start()]
            found.append(tail[1])
    for at, paragraph in enumerate(kept[:2]):
        if (dateline := _DATELINE.match(paragraph)) and _are_publishers(names_in(dateline[1])):
            kept[at] = paragraph[dateline.end() :]
            found.append(dateline[1])
    return kept, [text for text in found if _adds_to(known, text)]


@lru_cache(maxsize=1 << 12)
def _is_sign_off(text: str, known: tuple[Name, ...], is_alone: bool) -> bool:
    label = _LABELLED.match(to_latin(text[:20]))
    if not label and (text[-1] in "!?:…" or text[0] in SPEECH_OPENERS or text.count(" ") > 10):
        return False
    names = [name for name in names_in(text) if name.role is not Role.REMARK]
    if label and not label["bare"]:
        return any(name.role is not Role.UNKNOWN for name in names)
    if not names or _has_other_words(text, names):
        return False
    if label or all(_is_among(name, known) for name in names):
        return all(name.role is not Role.UNKNOWN for name in names) or text[-1] != "."
    if any(name.role is Role.PERSON and not _is_among(name, known) for name in names):
        return is_alone and not known and text[-1] != "." and names[0].role is Role.PERSON
    return (is_alone or text[0] == "(") and all(map(_is_credit, names)) and not _is_a_reply(text)


def _has_other_words(text: str, names: list[Name]) -> bool:
    """`Petar Petrović ne odustaje` starts with a name, and is a sentence all the same."""
    rest = plain(text)
    for name in names_in(text):
        rest = rest.replace(plain(name.text), " ")
    words = re.findall(r"[^\W\d]{2,}", _LABELLED.sub("", rest))
    is_a_description = any(map(is_title, words)) and not text.endswith(".")
    return bool(set(words) - {"foto", "godine"}) and not (is_a_description or _is_dated(text))


def _is_dated(text: str) -> bool:
    return bool(re.search(r"\d\d?\.\s?\w+\.?\s?\d{4}", text)) and text.count(" ") < 9


def _is_a_reply(text: str) -> bool:
    """`Danas.` and `Vreme.` are sentences, whatever papers are called."""
    return bool(re.search(r"[^\W\d]{3}\.$", text))


def _is_credit(name: Name) -> bool:
    """Dotted initials, a newsroom, or a source that is listed or has a domain."""
    if name.role is Role.INITIALS:
        return name.text.count(".") > 1 or bool(re.fullmatch(r"\w+\. ?\w", name.text))
    return name.role is Role.NEWSROOM or _are_publishers((name,))


def _are_publishers(names: tuple[Name, ...]) -> bool:
    return bool(names) and all(
        name.role in (Role.AGENCY, Role.OUTLET) and (is_publisher(name.text) or "." in name.text)
        for name in names
    )


def _trailing_sign_off(paragraph: str, known: tuple[Name, ...]) -> re.Match[str] | None:
    if paragraph[-1] in f"!?…{CLOSING_DOUBLE}" or re.fullmatch(r"\w{3}\.", paragraph[-4:]):
        return None
    tail = _TAIL.search(paragraph, max(len(paragraph) - _LONGEST, 0))
    if not tail or not (names := names_in(tail[1])):
        return None
    # Only a bracket, a label or the byline itself shows that these words are not the author's.
    is_marked = tail[1][0] == "(" or any(_is_among(name, known) for name in names)
    is_agency = names[0].role is Role.AGENCY
    return tail if _is_sign_off(tail[1], known, is_marked or is_agency) else None


def _is_about_the_author(paragraph: str, known: tuple[Name, ...]) -> bool:
    """`Autorka je profesorka…`, but not `Autor je u romanu pokazao…`."""
    if len(paragraph) > 2 * _LONGEST or not (" je " in paragraph or " је " in paragraph):
        return False
    about = _ABOUT.match(plain(paragraph))
    if not about or not any(map(is_title, re.findall(r"\w{3,}", about["what"])[:2])):
        return False
    clause = _CLAUSE.search(plain(paragraph))
    if clause and paragraph[0] not in "*(" and (paragraph.count(" ") > 8 or clause[0][:3] != "koj"):
        return False
    people = [plain(name.text) for name in known if name.role is Role.PERSON]
    return about["who"] in people or bool(_THE_AUTHOR.fullmatch(about["who"]))


def _is_among(name: Name, known: tuple[Name, ...]) -> bool:
    """Whether the byline has this name, in full or cut down to initials."""
    words = _words(name)
    return any(
        sorted(words) == sorted(theirs)
        or (
            name.role in _PEOPLE
            and len(words) == len(theirs) > 1
            and all(map(str.startswith, theirs, words))
        )
        for theirs in map(_words, known)
    )


def _words(name: Name) -> list[str]:
    return re.findall(r"\w+", plain(name.text))


def _adds_to(known: tuple[Name, ...], sign_off: str) -> bool:
    """A statistics office named as the source of a table does not make the article a reprint."""
    names = [name for name in names_in(sign_off) if not _is_among(name, known)]
    return any(name.role is Role.PERSON or _is_credit(name) for name in names)
