"""The line at the top of each page, and the day of an issue."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches

from corpus_tools.issues.lines import Kind, Line
from srstylo.text.dates import parse_date
from srstylo.text.marks import DASHES
from srstylo.text.wording import plain

_WEEKDAYS = ("ponedeljak", "utorak", "sreda", "cetvrtak", "petak", "subota", "nedelja")
_LONGEST = 90
# 10–11. jun 2000., and after it no more than a few words, such as the paper's name and the page.
_DAY = re.compile(
    rf"(?<!\d)(?P<day>\d\d?)\.?(?: ?[{DASHES}i-] ?\d\d?\.?)?"
    r"(?P<rest>(?: ?[^\W\d]{1,10}\.? ?|(?<=\.) ?\d\d?\. ?)[12]\d{3})(?!\d)\.?"
    r"(?: (?:godine|године)\.?)?(?P<after>.{0,45})$"
)
_WEEKDAY_BEFORE = re.compile(
    rf"(?:\d\d? ?)?(?:[^\W\d]{{5,10}} ?[{DASHES}=i-] ?)?([^\W\d]{{5,11}})\W{{1,3}}(?:\w\w?\W+)?$"
)
_PAGE_NUMBER = re.compile(r"\W*\d{1,3}\W*")


def with_page_heads(lines: list[Line]) -> tuple[list[Line], str | None]:
    """The lines with the page heads marked, and the day that most of those give."""
    dated = {at: found for at, line in enumerate(lines) if (found := _dated(line.text))}
    uses = Counter(day for day, _ in dated.values())
    days: Counter[str] = Counter()
    marked: list[Line] = []
    for at, line in enumerate(lines):
        day, start = dated.get(at, ("", None))
        # With no weekday, only a date that comes back is a page head, or one in the masthead.
        is_alone = len(line.text) < _LONGEST and not line.text[0].islower()
        if day and start is None and is_alone and (uses[day] > 1 or at < 4):
            start = 0 if _is_bare(line.text) else None
        if day and line.kind is Kind.PAGE_HEAD:
            start = 0
        if start is None:
            marked.append(line)
        else:
            days[day] += 1
            marked += _split(line, start)
    return list(_with_page_numbers(marked)), max(days, key=days.__getitem__, default=None)


def day_in_name(path: str) -> str | None:
    """The day in a name such as `danas_19980701.txt` or `1998/07/01.pdf`."""
    name = re.sub(r"(?<!\d)([12]\d{3})([01]\d)([0-3]\d)(?!\d)", r"\1-\2-\3", path)
    name = re.sub(r"(?<=\d)[_/](?=\d)", "-", name).replace("_", " ")
    days = (parse_date(part) for part in (name.rpartition("/")[2], name))
    return next((day for day in days if day and len(day) == 10), None)


def _dated(text: str) -> tuple[str, int | None] | None:
    """The day that a line gives, and where a page head starts, if a weekday shows it to be one."""
    if not (found := _DAY.search(text)):
        return None
    day = parse_date(f"{found['day']}. {found['rest']}")
    if not day or len(day) < 10 or _has_small_words(found["after"]):
        return None
    before = _WEEKDAY_BEFORE.search(text, max(found.start() - 35, 0), found.start())
    if not before or not get_close_matches(plain(before[1]), _WEEKDAYS, 1, 0.75):
        return day, None
    lead = text[: before.start()]
    if re.search(r"\b(?:u|za|od|do|je|у|за|од|до|је) $", lead) or before[1][-1] in "uуeе":
        return None  # u petak, 5. marta
    is_glued = _has_small_words(lead) or bool(re.search(r"\w\. ?\w|\)", lead))
    is_glued |= bool(lead) and not lead.endswith(" ")
    return day, before.start() if is_glued else 0


def _has_small_words(text: str) -> bool:
    return any(
        word.islower() and plain(word) not in ("broj", "godina", "strana", "cena", "dinara", "str")
        for word in re.findall(r"[^\W\d]{3,}", text)
    )


def _is_bare(text: str) -> bool:
    return not _has_small_words(_DAY.sub("", text)) and not re.search(rf"[({DASHES}-] ?$|\(", text)


def _split(line: Line, start: int) -> list[Line]:
    """A scanner glues a page's head to the last line of the page before."""
    head = line._replace(text=line.text[start:], kind=Kind.PAGE_HEAD)
    return [line._replace(text=line.text[:start].rstrip()), head] if start else [head]


def _with_page_numbers(lines: list[Line]) -> Iterator[Line]:
    for at, line in enumerate(lines):
        near = lines[max(at - 1, 0) : at + 2]
        is_at_edge = any(it.kind is Kind.PAGE_HEAD or it.page != line.page for it in near)
        is_number = is_at_edge and _PAGE_NUMBER.fullmatch(line.text)
        yield line._replace(kind=Kind.PAGE_HEAD) if is_number else line
