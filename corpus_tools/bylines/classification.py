"""Whether a byline names one writer, and if not, what it names."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from corpus_tools.bylines.names import (
    Name,
    Role,
    has_surname_ending,
    identify_names,
    is_caption,
    is_listed_outlet,
    is_publisher,
    outlet_key,
)
from srstylo.corpus.documents import author_key
from srstylo.messages import tr
from srstylo.text.dates import date_start
from srstylo.text.marks import DASHES
from srstylo.text.normalization.normalize import normalize
from srstylo.text.wording import plain

BylineKind = Literal[
    "writer", "initials", "several", "newsroom", "agency", "reprint", "mixed", "unknown", "none"
]
# Corpora hold the kinds as plain words. They are listed for the catalogue of messages.
_KINDS = (
    tr("writer"),
    tr("initials"),
    tr("several"),
    tr("newsroom"),
    tr("agency"),
    tr("reprint"),
    tr("mixed"),
    tr("unknown"),
    tr("none"),
)


class Byline(NamedTuple):
    """`author` is the writer's name in Latin, and None unless `kind` is "writer"."""

    kind: BylineKind
    author: str | None = None


LONGEST_BYLINE = 300

_LABEL = re.compile(
    r"""\b(?: pi[sš][eu] | (?:napisa|objavi)(?:o/la|o|la|li) | authors? | (?:posted\ |written\ )?by
      | autor(?:/?ka|/?ica|i|ke)?(?:\ teksta)?(?!\w*\ foto)
      | (?:pri(?:premi|redi)|razgovara|zabele[zž]i|izve[sš]tava|razgovor\ vodi)(?:o|la|li)?
      | (?:od\ )?na[sš]\w+\ (?:\w+\ )?(?:dopisni|izve[sš]ta[cč])\w*(?:\ iz\ \w+)?
      | tekst(?:\ i\ (?:foto\w*|video))? | izvori? | source | preuzeto(?:\ sa| \ iz)? | prenosi
      | ^od
    )\b(?!-)\s*:?""",
    re.IGNORECASE | re.VERBOSE,
)
# Whoever follows these did not write the text.
_OTHER_CREDIT = re.compile(
    r"""\b(?: (?:foto|photo|video|ilustracij|snim|kamer|monta[zž]|pre[v]od|preve[lo]|lektur)\w*\s*:
      | (?:foto|prevod|preveo|prevela|snimio|snimila)\b ) .*""",
    re.IGNORECASE | re.VERBOSE,
)
_NOISE = re.compile(
    r"""\S+@\S+ | @\w+ | https?:// | \bpre\ \d+\ \w+ | \d\d?:\d\d\w* | \d+\ (?:min|komentar)[\w .]*
      | \b(?:objavljeno|a[zž]urirano|datum|vreme\ [cč]itanja|podeli(?:te)?)\b.*
      | \b(?:(?:pogledaj(?:te)?\ )?(?:sv[ie]|jo[sš]|vi[sš]e|ostal[ie]|drug[ie])\ (?:\w+\ )?
          (?:tekstov|[cč]lan[ack]|vesti|objav|kolumn|autor)|(?:za)?prati(?:te)?\ autor|profil\ autor
          |o\ autor|po[sš]alji(?:te)?\ (?:e-?)?(?:mejl|mail|poruk)|view\ (?:all|more)|all\ posts).*
      | \b(?:ponedeljak|utorak|sreda|[cč]etvrtak|petak|subota|nedelja)\W*$""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
# "i" joins two writers, unless it is an initial.
_SEPARATOR = re.compile(
    rf"([/\\|,;:()\[\]+&•·{DASHES}\n]|\s-|-\s|\s(?:i|and|za)\s|(?<=\w\w)\sI\s(?=\w\w))"
)


def classify_byline(byline: str, site: str = "") -> Byline:
    """Return the kind of a byline, and its author if it names one writer.

    Args:
        byline: The byline as printed, labels and dates included.
        site: The paper's name or host, which tells its own texts from reprints. Without it, the
            first outlet named is taken for the paper itself.
    """
    return classify_names(names_in(byline), byline, site)


def is_labelled(line: str) -> bool:
    """Whether a line opens like `Piše:` or `Izvor:`."""
    label = _LABEL.match(normalize(line))
    return label is not None and label[0].endswith(":")


def initials_in(byline: str) -> str:
    """`M. I.` in `Autor: M.I.`"""
    initials = (name.text for name in names_in(byline) if name.role is Role.INITIALS)
    return re.sub(r"\. *", ". ", next(initials, "")).strip()


def classify_names(names: tuple[Name, ...], byline: str, site: str) -> Byline:
    if not names:
        return Byline("unknown" if byline.strip() else "none")
    roles = {name.role for name in names}
    people = {author_key(n.text): n for n in names if n.role in (Role.PERSON, Role.INITIALS)}
    outside = _names_another_outlet(names, site)
    if Role.AGENCY in roles:
        return Byline("mixed" if people or outside else "agency")
    if outside:
        return Byline("reprint")
    if len(people) > 1 or (people and Role.NEWSROOM in roles and " i " in plain(byline)):
        return Byline("several")
    for person in people.values():
        return Byline("writer", _tidy(person.text)) if Role.PERSON in roles else Byline("initials")
    return Byline("newsroom" if roles & {Role.OUTLET, Role.NEWSROOM} else "unknown")


@lru_cache(maxsize=1 << 14)
def names_in(byline: str) -> tuple[Name, ...]:
    """Each name in a raw byline, without its labels, dates and picture credits."""
    if len(byline) > LONGEST_BYLINE:
        return ()
    text = "\n".join(map(_before_date, normalize(byline).split("\n")))
    text = "\n".join(line for line in text.split("\n") if not is_caption(line))
    text = _NOISE.sub("/", _OTHER_CREDIT.sub("/", _LABEL.sub("\n/", text)))
    if " i " in text and is_listed_outlet(outlet_key(text)):
        return (Name(Role.OUTLET, text),)  # "Lepa i srećna"
    names: list[Name] = []
    pieces = _SEPARATOR.split(text)
    for separator, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        for name in identify_names(piece.strip()):
            names[-1:] = _beside(names[-1], separator, name) if names else [name]
    return _with_surname_first(names, text)


def _beside(before: Name, separator: str, name: Name) -> list[Name]:
    """A name that no list has may be explained by the one before it."""
    mark, is_unknown = separator.strip(" "), name.role is Role.UNKNOWN
    after_person = before.role is Role.PERSON
    if is_unknown and after_person and mark in ("-", *DASHES) and has_surname_ending(name.text):
        return [Name(Role.PERSON, f"{before.text}-{name.text}")]
    is_full_name = " " in name.text and name.text.istitle()
    if is_unknown and after_person and mark in (",", "i") and is_full_name:
        return [before, Name(Role.PERSON, name.text)]
    # A town, a description or an employer after a comma; a button on the next line.
    is_unlisted = name.role is Role.OUTLET and not is_publisher(name.text) and "." not in name.text
    describes = mark in (",", "i") and (after_person or before.role is Role.REMARK)
    if (describes and (is_unknown or is_unlisted)) or (is_unknown and mark == "\n"):
        return [before, Name(Role.REMARK, name.text)]
    return [before, name]


def _before_date(line: str) -> str:
    """A byline can be glued to the date: `Piše: Beta10. marta 2020. 10.59`."""
    if not re.search(r"\d\d", line):
        return line
    # Only "dj" would make the plain text shorter than the line.
    start = date_start(plain(re.sub("(?<=[Dd])[Jj]", "x", line)))
    if start is None:
        return line
    return line[:start] + "/" + re.sub(r"^.*\d\.?(?: godine| g\.| ?h\b)?", "", line[start:])


def _with_surname_first(names: list[Name], text: str) -> tuple[Name, ...]:
    """`Petrović, Petar` is one person."""
    if text.count(",") == 1 and [len(name.text.split()) for name in names] == [1, 1]:
        turned = identify_names(f"{names[1].text} {names[0].text}")
        if [name.role for name in turned] == [Role.PERSON]:
            return turned
    return tuple(names)


def _names_another_outlet(names: tuple[Name, ...], site: str) -> bool:
    outlets = [outlet_key(name.text) for name in names if name.role is Role.OUTLET]
    own = _own_keys(site) or outlets[:1]
    if any(not any(_same_outlet(key, mine) for mine in own) for key in outlets):
        return True
    # Beside a known name, an unknown one is nearly always a small outlet.
    unknown = [name.text for name in names if name.role is Role.UNKNOWN]
    unlisted = [text for text in unknown if not (text[0].islower() and " " in text)]
    unlisted = [t for t in unlisted if not any(_same_outlet(outlet_key(t), mine) for mine in own)]
    return bool(unlisted) and any(name.role not in (Role.UNKNOWN, Role.REMARK) for name in names)


def _own_keys(site: str) -> list[str]:
    """The names in a site's title, and those in its host: `zena.blic.rs` is Žena and Blic."""
    names = re.split(r"[|.]", re.sub(r"\.[a-z]+\b(?!\.)", "", site))
    keys = (outlet_key(name.strip()) for name in names)
    return [key for key in keys if key not in ("", "www", "localhost") and not key.isdigit()]


def _same_outlet(key: str, own: str) -> bool:
    """`Blic Sport` is Blic's own and `N1` is n1info's, but `Dan` is not Danas."""
    short, long = sorted((key, own), key=len)
    return key == own or (len(short) > 1 and long.startswith(short) and not is_listed_outlet(long))


def _tidy(name: str) -> str:
    name = re.sub(r"\b(\w|Lj|Nj|Dž|Dj)\.?(?= )", r"\1.", name)
    return name.title() if name.isupper() or name.islower() else name
