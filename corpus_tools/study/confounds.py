"""What, other than style, would tell the authors of a corpus apart."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from statistics import median
from typing import NamedTuple

from corpus_tools.dates import day_of
from corpus_tools.extract.metadata import host_of
from corpus_tools.study.corpora import date_of
from srstylo.corpus.documents import Document
from srstylo.corpus.traits import script_name, section_of
from srstylo.messages import plural, tr
from srstylo.text.diacritics import damage
from srstylo.text.ijekavian import EKAVIAN, IJEKAVIAN, pronunciation

_MOST = 1 / 2  # of an author's texts
_ALMOST_ALL = 0.9  # of all the texts that have a trait
_IMBALANCE = 3  # times the median author's size, either way
_NEAR_DAYS = 30


class Confound(NamedTuple):
    author: str
    kind: str
    detail: str


@dataclass
class AuthorCounts:
    """One author's texts, counted."""

    texts: int = 0
    size: int = 0
    words: int = 0
    unknown: int = 0
    dates: Counter[str] = field(default_factory=Counter)
    traits: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, document: Document, normalized: str) -> None:
        self.texts += 1
        self.size += len(normalized.encode())
        if date := date_of(document):
            self.dates[date] += 1
        traits = {
            tr("section"): section_of(document),
            tr("site"): host_of(str(document.fields.get("url") or "")),
            tr("script"): script_name(document),
            tr("spelling"): tr("no diacritics") if damage(normalized) else None,
            tr("pronunciation"): pronunciation(normalized),
            tr("work"): document.work,
        }
        self.traits.update((kind, value) for kind, value in traits.items() if value)

    def of(self, kind: str) -> dict[str, int]:
        return {value: n for (its_kind, value), n in self.traits.most_common() if its_kind == kind}


def confounds(authors: dict[str, AuthorCounts], sections: dict[str, str]) -> list[Confound]:
    found = chain(
        _own_traits(authors, sections),
        _pronunciations(authors),
        _own_periods(authors),
        _odd_sizes(authors),
    )
    return list(found) if len(authors) > 1 else []


def _own_traits(authors: dict[str, AuthorCounts], sections: dict[str, str]) -> Iterator[Confound]:
    """A section, site, script or spelling that one author mostly uses and others hardly do."""
    everyone = Counter(trait for counts in authors.values() for trait in counts.traits.elements())
    for author, counts in authors.items():
        for (kind, value), n in counts.traits.most_common():
            if kind == "work":
                if n == counts.texts:
                    yield Confound(author, kind, tr("all texts are from {value}", value=value))
            elif kind == "pronunciation":
                continue
            elif n >= _MOST * counts.texts and n >= _ALMOST_ALL * everyone[kind, value]:
                others = everyone[kind, value] - n
                name = sections[value] if kind == "section" else value
                detail = plural(
                    "{name}: {count} of {n} text, and {value} by others",
                    "{name}: {count} of {n} texts, and {value} by others",
                    counts.texts,
                    name=name,
                    count=n,
                    value=others or tr("none"),
                )
                yield Confound(author, kind, detail)


def _pronunciations(authors: dict[str, AuthorCounts]) -> Iterator[Confound]:
    """Where some authors write ekavian and some ijekavian, those who are the fewer."""
    camps: dict[str, list[tuple[str, int]]] = {IJEKAVIAN: [], EKAVIAN: []}
    for author, counts in authors.items():
        for spoken, n in [*counts.of("pronunciation").items()][:1]:
            camps[spoken].append((author, n))
    fewer, more = sorted(camps, key=lambda spoken: len(camps[spoken]))
    for author, n in camps[fewer]:
        texts, others = authors[author].texts, len(camps[more])
        detail = (
            plural(
                "ijekavian: {count} of {n} text; authors who write ekavian: {others}",
                "ijekavian: {count} of {n} texts; authors who write ekavian: {others}",
                texts,
                count=n,
                others=others,
            )
            if fewer == IJEKAVIAN
            else plural(
                "ekavian: {count} of {n} text; authors who write ijekavian: {others}",
                "ekavian: {count} of {n} texts; authors who write ijekavian: {others}",
                texts,
                count=n,
                others=others,
            )
        )
        yield Confound(author, tr("pronunciation"), detail)


def _own_periods(authors: dict[str, AuthorCounts]) -> Iterator[Confound]:
    """An author most of whose texts have nobody else's within a month or so."""
    spans = {
        author: Counter(_span(date) for date in counts.dates.elements())
        for author, counts in authors.items()
        if counts.dates
    }
    nearby = ({span + step for span in own for step in (-1, 0, 1)} for own in spans.values())
    writers = Counter(chain.from_iterable(nearby))
    for author, own in spans.items() if len(spans) > 1 else ():
        alone = sum(n for span, n in own.items() if writers[span] == 1)
        if alone > _MOST * own.total():
            dates = [date for date in authors[author].dates if writers[_span(date)] == 1]
            detail = plural(
                "{alone} of {n} text, {dates} to {dates2}, have no peers",
                "{alone} of {n} texts, {dates} to {dates2}, have no peers",
                own.total(),
                alone=alone,
                dates=min(dates),
                dates2=max(dates),
            )
            yield Confound(author, tr("period"), detail)


def _span(date: str) -> int:
    return day_of(date) // _NEAR_DAYS


def _odd_sizes(authors: dict[str, AuthorCounts]) -> Iterator[Confound]:
    usual = median(counts.size for counts in authors.values())
    for author, counts in authors.items():
        if not usual / _IMBALANCE <= counts.size <= usual * _IMBALANCE:
            yield Confound(
                author,
                tr("size"),
                plural(
                    "{n:,} byte; the median is {usual:,.0f}",
                    "{n:,} bytes; the median is {usual:,.0f}",
                    counts.size,
                    usual=usual,
                ),
            )
