"""Dates as Serbian pages and people write them: the day first, the month often in the genitive."""

import re
from datetime import date, timedelta
from functools import cache, lru_cache

from srstylo.text.lexicon import entries
from srstylo.text.wording import plain

# Not dateparser: it is some 50 times slower, and misses spellings as common as "5. marta 2021."
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
_YEAR = r"(?P<year>[12]\d{3})"
_DAY = r"(?P<day>\d\d?)"
_LONGEST_DATELINE = 160
_WEEKDAY = r"poned(?:j?elj[ao]k)?|utorak|srij?ed[au]|sred[au]|cetvrtak|petak|subot[au]|nedj?elj[au]"
_HOUR_OR_WEEKDAY = re.compile(rf"(?<!\d)[012]?\d[:.h][0-5]\d(?!\d)|\b(?:{_WEEKDAY})\b")
_DATELINE_WORD = re.compile(
    rf"{_WEEKDAY}|pon|uto|sre|cet|pet|sub|ned|u|h|g|god(?:ine)?|cas(?:ova)?|sati|min(?:uta)?|citanja"
    r"|objavljeno|azurirano|izvor|autor|pise|komentara?|rs|at|on|by|[ap]m"
)
_UPDATE = re.compile(
    r"\b(?:azurira|izme?j?en[ja]|izmij?enj|dopunjen|osvj?ezen|promj?enjen|korigovan|edited|updat|modifi)\w*"
)
_SLASHED = re.compile(r"\s*(\d\d?)/(\d\d?)(/\d\d.*)")


def parse_date(text: str) -> str | None:
    """Return the first date as `2021-03-05`, `2021-03` or `2021`, as exact as it is given.

    Args:
        text: Any text. "Pre dva sata" and dates that cannot be, such as 3/25/2021, give None.
    """
    found = _first_date(plain(text).strip())
    if found is None:
        return None
    parts = found.groupdict()
    year, month, day = int(parts["year"]), parts.get("month"), parts.get("day")
    if year < 100:
        year += 2000 if year < 69 else 1900  # as POSIX reads two digits
    try:
        whole = date(year, int(_months().get(month, month) if month else 1), int(day or 1))
    except ValueError:
        return None
    return whole.isoformat()[: 10 if day else 7 if month else 4]


def publication_date(shown: str) -> str | None:
    """The date that a page shows. Of `Ažurirano: … | Objavljeno: …`, the second counts."""
    text = plain(shown)
    if (update := _UPDATE.search(text)) and (changed := _first_date(text[update.end() :])):
        other = f"{text[: update.start()]} | {text[update.end() + changed.end() :]}"
        return parse_date(other) or parse_date(text)
    return parse_date(text)


def is_update(shown: str) -> bool:
    """Whether a text has a label such as `Ažurirano`, and none such as `Objavljeno`."""
    text = plain(shown)
    return bool(_UPDATE.search(text)) and "objav" not in text and "publish" not in text


def is_dateline(line: str, needs_time: bool = False) -> bool:
    """Whether a line gives a date as a page's header does, and is no sentence with a date in it.

    With `needs_time`, there must be an hour or a weekday beside the date.
    """
    if len(line) > _LONGEST_DATELINE or not re.search(r"\d\d", line):
        return False
    if not (found := _first_date(text := plain(line))) or not found.groupdict().get("day"):
        return False
    rest = f"{text[: found.start()]} {text[found.end() :]}"
    has_time = bool(_HOUR_OR_WEEKDAY.search(rest))
    small_words = [plain(word) for word in re.findall(r"[^\W\d]+", line) if word.islower()]
    others = [it for it in small_words if it not in found[0] and not _DATELINE_WORD.fullmatch(it)]
    if needs_time:
        return has_time and not others
    return len(others) <= (2 if has_time and not line.endswith(".") else 1)


def day_month_order(written: str) -> str | None:
    """Which comes first in a date with slashes, "day" or "month", if the date itself shows it."""
    if not (found := _SLASHED.match(written)):
        return None
    if int(found[1]) > 12:
        return "day" if int(found[2]) <= 12 else None
    return "month" if int(found[2]) > 12 or written.rstrip().endswith(("AM", "PM")) else None


@lru_cache(maxsize=1 << 14)
def cell_date(written: str, orders: frozenset[str | None] = frozenset()) -> str | None:
    """The date in a table's cell. `orders` is what `day_month_order` says of the cells around it.

    One 3/25/2021 shows that the 3/5/2021 beside it is not the 3rd of May. With a 25/3/2021 as
    well, nothing can be said of it.
    """
    if re.fullmatch(r"[1-5]\d{4}(?:[.,]\d+)?", written):  # a spreadsheet's count of days
        return (date(1899, 12, 30) + timedelta(int(written[:5]))).isoformat()
    if re.fullmatch(r"1\d{9}(?:\d{3}|\.\d+)?", written):  # Unix time, or pandas's milliseconds
        return (date(1970, 1, 1) + timedelta(seconds=int(written[:10]))).isoformat()
    if "month" in orders and (found := _SLASHED.match(written)):
        order = day_month_order(written)
        if order is None and "day" in orders and int(found[1]) != int(found[2]):
            return None
        if order != "day":
            return parse_date(found.expand(r"\2/\1\3"))
    return parse_date(written)


def day_of(iso: str) -> int:
    """A date as a number of days. A month or a year counts from its first day."""
    return date.fromisoformat(f"{iso}-01-01"[:10]).toordinal()


def date_start(plain_text: str) -> int | None:
    """Where the first date starts in plain text, even if it is glued to a word."""
    found = _first_date(plain_text)
    return found.start() if found else None


def _first_date(text: str) -> re.Match[str] | None:
    if iso := _date_patterns()[0].match(text):
        return iso
    found = filter(None, (pattern.search(text) for pattern in _date_patterns()))
    return min(found, key=re.Match.start, default=None)


@cache
def _months() -> dict[str, int]:
    lines = enumerate(zip(entries("months.txt"), _ROMAN, strict=True), 1)
    return {name: number for number, (line, roman) in lines for name in [*line.split(), roman]}


@cache
def _date_patterns() -> list[re.Pattern[str]]:
    names = "|".join(name for name in _months() if name not in _ROMAN)
    month = rf"(?P<month>{names})[aeu]?(?![a-z])"
    # Two digits are no year in "5. mart 14:30" or "5. mart 12 komentara".
    short_year = r"'?(?P<year>[12]\d{3}|\d\d(?![\d:]|\.\d| (?!u |god)[a-z]))"
    number, roman = r"(?P<month>\d\d?)", f"(?P<month>{'|'.join(_ROMAN)})"
    start = r"(?:(?<!\d)|(?<=\d:\d\d))"  # an hour may be glued to the front
    patterns = [
        rf"(?<!\d){_YEAR}[-./] ?{number}[-./] ?{_DAY}(?![\d:]|\.\s?\d{{4}})",  # 2021-03-05
        rf"{start}{_DAY}\s*([-./])\s*{number}\s*\2\s*{short_year}",  # 5. 3. 21.
        rf"(?<!\d){_DAY}[ .]+{number}[ .]+{_YEAR}(?!\d)",  # 5. 3 2021
        rf"{start}{_DAY}(?:-?og)?[-./\s]*{month}[-./,\s]*{short_year}",  # 5. marta 2021.
        rf"(?<!\d){_DAY}[-./\s]+{roman}[-./\s]+{_YEAR}",  # 5. III 2021.
        rf"(?<![a-z]){month}\.?\s+{_DAY}(?:st|nd|rd|th)?[.,\s]+{_YEAR}",  # mart 5, 2021
        rf"(?<![a-z]){month}[.,\s]+{_YEAR}",  # mart 2021.
        rf"^{_YEAR}(?P<month>[01]\d)(?P<day>[0-3]\d)(?:t?\d{{6}})?$",  # 20210305
        rf"^{_YEAR}-(?P<month>\d\d)$",  # 2021-03
        rf"^{number}[./] ?{_YEAR}\.?$",  # 03/2021
        rf"^{_YEAR}\.?(?: g(?:od(?:ine|ina)?)?\.?)?$",  # 2021. godine
    ]
    return list(map(re.compile, patterns))
