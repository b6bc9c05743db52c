"""A document's fields: their values, narrowing a corpus by them, and one in the author's place."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from srstylo.corpus.documents import Document, author_key, is_missing, shown_names
from srstylo.corpus.readers.records import column_roles
from srstylo.corpus.readers.sources import ReadContext
from srstylo.errors import CorpusError, SrstyloError, listed, note, option
from srstylo.messages import aside, tr
from srstylo.names import shown_name
from srstylo.text.dates import cell_date, day_month_order
from srstylo.text.wording import plain

# "gender=F", several such strings, or {"gender": "F", "period": ["T1", "T2"]}.
Where = str | Iterable[str] | Mapping[str, Any]

# Where the author is kept while another field stands in.
REAL_AUTHOR = "real_author"

_CONDITION = re.compile(r"(?s)([^=]+?)(!?)==?(.*)")
_RANGE = re.compile(r"(\d[\d.-]*?)? ?\.\. ?(\d[\d.-]*)?")
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_TWO_DOTS = re.compile(r" ?\.\.(?!\.) ?")
_MOST_SHOWN = 20


def field_value(document: Document, field: str) -> str | None:
    """Return a document's value of a field as text, or None if it has none.

    Args:
        document: Any document.
        field: `author`; `text` or `id`, which give the id, so that each text is a group by itself;
            or any of its `fields`, in either script and any case. `year` may come from `date`.
    """
    return "; ".join(_values(document, field)) or None


def field_values(documents: Sequence[Document], field: str) -> list[str | None]:
    """`field_value` for a whole corpus, with one spelling of each value. Some text must have it."""
    values = [field_value(document, field) for document in documents]
    if not any(values):
        raise _no_such_field(field, {name for it in documents for name in it.fields})
    if field_key(field) in ("text", "id"):
        return values
    shown = shown_names(filter(None, values))
    return [value and shown[value] for value in values]


def date_of(document: Document) -> str | None:
    """The document's `date` as `2021-03-05`, `2021-03` or `2021`, however it is written."""
    written = str(document.fields.get("date") or "")
    if day_month_order(written) == "month":
        raise SrstyloError(
            "{id}: {written} has the month first; `corpus build` puts such dates right",
            id=document.id,
            written=written,
        )
    return cell_date(written)


def date_or_year(document: Document) -> str | None:
    """A book has a `year` where an article has a date."""
    return date_of(document) or cell_date(field_value(document, "year") or "")


def real_author(document: Document) -> str | None:
    """Who wrote a text, if another field stands in for the author."""
    name = document.fields.get(REAL_AUTHOR)
    is_other = name and author_key(str(name)) != author_key(document.author or "")
    return str(name) if is_other else None


@lru_cache(maxsize=1 << 12)
def field_key(field: str) -> str:
    """What the spellings of a field's name share. Rubrika is `section`, as it is in a table."""
    return next(iter(column_roles([field], ReadContext({}))), None) or _plain(field)


@lru_cache(maxsize=1 << 16)
def _plain(text: str) -> str:
    return " ".join(plain(text).replace("_", " ").split())


def _values(document: Document, field: str) -> list[str]:
    key, fields = field_key(field), document.fields
    if key in ("text", "id", "author"):
        value: Any = document.author if key == "author" else document.id
    elif field in fields:
        value = fields[field]
    else:
        value = next((it for name, it in fields.items() if field_key(name) == key), None)
    if value is None and key in ("year", "godina"):
        date = field_value(document, "date") or ""
        return re.findall(r"(?<!\d)\d{4}(?!\d)", _as_date(date) or date)[:1]
    items = value if isinstance(value, list | tuple) else [value]
    texts = [str(item).strip() for item in items if not is_missing(item)]
    return texts if key in ("text", "id") else list(map(_without_point, texts))


def _without_point(value: str) -> str:
    """pandas writes the year 1900 as 1900.0 if any other is missing."""
    return value[:-2] if value.endswith(".0") and value[:-2].isdigit() else value


def _no_such_field(field: str, names: Iterable[str]) -> CorpusError:
    others = listed([*map(shown_name, sorted({"author", "id", *names} - {"conllu"}))], _MOST_SHOWN)
    return CorpusError(
        "no text has a value for '{field}', and the fields are {others}; choose one{otherwise}",
        field=shown_name(field),
        others=others,
        otherwise=aside(
            "metadata", tr(", or add a table of fields with {option}", option=option("metadata"))
        ),
    )


class Condition(NamedTuple):
    """A field must have one of these values, or with `is_negated` none of them."""

    field: str
    values: list[str]
    is_negated: bool

    def holds(self, own: list[str]) -> bool:
        key = field_key(self.field)
        matches = (_matches(it, wanted, key) for it in own or [""] for wanted in self.values)
        return any(matches) != self.is_negated

    def __str__(self) -> str:
        return f"{self.field}{'!' * self.is_negated}={'|'.join(self.values)}"


def parse_where(where: Where) -> list[Condition]:
    """One condition for each field, and one more for the values that it must not have."""
    if isinstance(where, Mapping):
        where = [
            f"{field}={'' if value is None else value}"
            for field, given in where.items()
            for value in (given if isinstance(given, list | tuple | set | range) else [given])
        ]
    conditions: dict[tuple[str, str], Condition] = {}
    for typed in [where] if isinstance(where, str) else where:
        if not (parts := _CONDITION.fullmatch(str(typed))) or parts[1].endswith(("<", ">")):
            raise SrstyloError(
                "{option} is no condition; write one such as gender=F, section!=Sport or "
                "year=1880..1900",
                option=option("where", typed),
            )
        field, negation, value = map(str.strip, parts.groups())
        new = Condition(field, [], bool(negation))
        conditions.setdefault((field_key(field), negation), new).values.append(value)
    return list(conditions.values())


@lru_cache(maxsize=1 << 16)
def _matches(value: str, wanted: str, key: str) -> bool:
    if key == "author":
        return author_key(value) == author_key(wanted)
    if _plain(wanted) in (_plain(value), f"{value}.0"):
        return True
    is_date = key == "date" or not _NUMBER.fullmatch(value.rstrip("."))
    if is_date and wanted and (date := _as_date(value, is_whole=key != "date")):
        # 2019 and 2019-05 stand for all their days.
        first, last = (it and (_as_date(it) or "?") for it in (_TWO_DOTS.split(wanted) * 2)[:2])
        return "?" not in (first, last) and first <= date and date[: len(last)] <= last
    low, high = ends.groups() if (ends := _RANGE.fullmatch(wanted)) else (wanted, wanted)
    if ends and all(_NUMBER.fullmatch(it) for it in (value, low or "0", high or "0")):
        return float(low or "-inf") <= float(value.replace(",", ".")) <= float(high or "inf")
    return False


def _as_date(written: str, is_whole: bool = False) -> str | None:
    """With `is_whole`, only if the value opens with the date, which a title seldom does."""
    if is_whole and not written[:1].isdigit():
        return None
    return cell_date(written.strip(), frozenset([day_month_order(written)]))


def narrowed(documents: Iterable[Document], conditions: list[Condition]) -> Iterator[Document]:
    """The documents that meet every condition. A misspelt field or value does not pass unseen."""
    names: set[str] = set()
    seen: list[set[str]] = [set() for _ in conditions]
    is_empty = True
    for document in documents:
        names.update(document.fields)
        values = [_values(document, condition.field) for condition in conditions]
        for earlier, own in zip(seen, values, strict=True):
            earlier.update(own)
        if all(map(Condition.holds, conditions, values)):
            is_empty = False
            yield document
    for condition, found in zip(conditions, seen, strict=True):
        if not found:
            raise _no_such_field(condition.field, names)
        for value in filter(None, condition.values):
            if not Condition(condition.field, [value], False).holds([*found]):
                others = listed(sorted(found), _MOST_SHOWN)
                message = tr(
                    "no text has {field}={value}; its values are {others}",
                    field=shown_name(condition.field),
                    value=value,
                    others=others,
                )
                if is_empty:
                    raise CorpusError(message)
                note(message)
    if is_empty:
        wanted = ", ".join(map(str, conditions))
        raise CorpusError(
            "no text has all of {wanted}; loosen {option}", wanted=wanted, option=option("where")
        )


def with_field_as_author(documents: Iterable[Document], field: str) -> Iterator[Document]:
    """The documents with a field's value for an author. The real one becomes a field."""
    names: set[str] = set()
    is_found = False
    for document in documents:
        names.update(document.fields)
        value = field_value(document, field)
        is_found |= value is not None
        yield replace(
            document, author=value, fields={REAL_AUTHOR: document.author, **document.fields}
        )
    if not is_found:
        raise _no_such_field(field, names)
