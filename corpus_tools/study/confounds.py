"""What, other than style, would tell the authors of a corpus apart."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from statistics import median
from typing import NamedTuple, Self

from corpus_tools.extract.metadata import host_of
from srstylo.corpus.documents import Document
from srstylo.corpus.fields import date_of
from srstylo.corpus.traits import low_or_high, script_name, section_of
from srstylo.messages import joined, numeral, plural, tr
from srstylo.text.dates import day_of
from srstylo.text.diacritics import damage
from srstylo.text.ijekavian import EKAVIAN, IJEKAVIAN, pronunciation

_MOST = 1 / 2  # of an author's texts
_ALMOST_ALL = 0.9  # of all the texts that have a trait
_IMBALANCE = 3  # times the median author's size, either way
_NEAR_DAYS = 30
_WORSE_SCAN = 0.015  # more of the words unknown than in the better scans, and twice as many
_FEWEST_TEXTS, _FEWEST_WORDS = 3, 1000  # either is enough to judge an author's scans by


class Confound(NamedTuple):
    author: str  # or several who share it, with commas between
    kind: str
    detail: str


@dataclass
class AuthorCounts:
    """One author's texts, counted."""

    texts: int = 0
    size: int = 0
    words: int = 0
    unknown: int = 0
    misspelt: list[float] = field(default_factory=list)  # each text's share, with names left aside
    dates: Counter[str] = field(default_factory=Counter)
    traits: Counter[tuple[str, str]] = field(default_factory=Counter)

    @classmethod
    def of_text(cls, document: Document, normalized: str) -> Self:
        counts = cls(1, len(normalized.encode()))
        if date := date_of(document):
            counts.dates[date] += 1
        traits = {
            tr("section"): section_of(document),
            tr("site"): host_of(str(document.fields.get("url") or "")),
            tr("script"): script_name(document),
            tr("spelling"): tr("no diacritics") if damage(normalized) else None,
            tr("pronunciation"): pronunciation(normalized),
            tr("work"): document.work,
        }
        counts.traits.update((kind, value) for kind, value in traits.items() if value)
        return counts

    def add(self, more: Self) -> None:
        self.texts += more.texts
        self.size += more.size
        self.words += more.words
        self.unknown += more.unknown
        self.misspelt += more.misspelt
        self.dates.update(more.dates)
        self.traits.update(more.traits)

    def of(self, kind: str) -> dict[str, int]:
        return {value: n for (its_kind, value), n in self.traits.most_common() if its_kind == kind}


def confounds(authors: dict[str, AuthorCounts], sections: dict[str, str]) -> list[Confound]:
    if len(authors) < 2:
        return []
    return [
        *_eras(authors),
        *_own_traits(authors, sections),
        *_pronunciations(authors),
        *_own_periods(authors),
        *_scan_quality(authors),
        *_odd_sizes(authors),
    ]


def _camp(having: dict[str, int], authors: dict[str, AuthorCounts]) -> list[str]:
    """Those who mostly have a trait that the others hardly have, given everyone's texts with it.

    Of two camps only the smaller is set apart.
    """
    mostly = [author for author, n in having.items() if n >= _MOST * authors[author].texts]
    if len(mostly) > len(authors) / 2:
        mostly = [max(mostly, key=having.__getitem__)]
    return (
        mostly if sum(map(having.__getitem__, mostly)) >= _ALMOST_ALL * sum(having.values()) else []
    )


def _set_apart(
    camp: list[str], kind: str, name: str, having: dict[str, int], authors: dict[str, AuthorCounts]
) -> Confound:
    own = sum(having[author] for author in camp)
    detail = plural(
        "{name}: {count} of {n} text, and {value} by others",
        "{name}: {count} of {n} texts, and {value} by others",
        sum(authors[author].texts for author in camp),
        name=name,
        count=own,
        value=sum(having.values()) - own or tr("none"),
    )
    return Confound(", ".join(camp), kind, detail)


def _own_traits(authors: dict[str, AuthorCounts], sections: dict[str, str]) -> Iterator[Confound]:
    """A section, site, script or spelling that some authors mostly use and others hardly do."""
    users: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for author, counts in authors.items():
        for (kind, value), n in counts.traits.most_common():
            if kind not in ("work", "pronunciation"):
                users[kind, value][author] = n
            elif kind == "work" and n == counts.texts:
                yield Confound(author, kind, tr("all texts are from {value}", value=value))
    for (kind, value), having in users.items():
        if camp := _camp(having, authors):
            name = sections[value] if kind == "section" else value
            yield _set_apart(camp, kind, name, having, authors)


def _eras(authors: dict[str, AuthorCounts]) -> Iterator[Confound]:
    """Several authors who are each other's peers in time, and nobody else's."""
    dated = [(date, author) for author, own in authors.items() for date in own.dates.elements()]
    if not dated:
        return
    eras: dict[bool | None, list[tuple[str, str]]] = defaultdict(list)
    for text, is_late in zip(dated, low_or_high([day_of(date) for date, _ in dated]), strict=True):
        eras[is_late].append(text)
    middles = [median(day_of(date) for date, _ in era) for era in eras.values()]
    for era in eras.values() if max(middles) - min(middles) >= 2 * _NEAR_DAYS else ():
        having = Counter(author for _, author in era)
        if len(camp := _camp(having, authors)) > 1:
            dates = joined(dict.fromkeys([min(era)[0], max(era)[0]]), " – ")
            yield _set_apart(camp, tr("period"), dates, having, authors)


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
                "{alone} of {n} text, {dates} to {dates2}, has no peers",
                "{alone} of {n} texts, {dates} to {dates2}, have no peers",
                own.total(),
                alone=alone,
                dates=min(dates),
                dates2=max(dates),
            )
            yield Confound(author, tr("period"), detail)


def _span(date: str) -> int:
    return day_of(date) // _NEAR_DAYS


def _scan_quality(authors: dict[str, AuthorCounts]) -> Iterator[Confound]:
    """Authors nearly all of whose texts have far more unknown words than the soundest half has."""
    shares = {
        author: counts.misspelt
        for author, counts in authors.items()
        if len(counts.misspelt) >= _FEWEST_TEXTS or counts.words >= _FEWEST_WORDS
    }
    if len(shares) < 2:
        return
    usual = median(sorted(map(median, shares.values()))[: len(shares) // 2])
    bound = max(2 * usual, usual + _WORSE_SCAN)
    poor = [it for it, own in shares.items() if sum(n > bound for n in own) >= 3 / 4 * len(own)]
    if poor:
        theirs = [share for author in poor for share in shares[author]]
        others = [share for author in shares.keys() - poor for share in shares[author]]
        detail = tr(
            "{theirs:.1%} of a text's words are unknown, names aside, and {others:.1%} for the "
            "others: a worse scan, or dialect",
            theirs=median(theirs),
            others=median(others),
        )
        yield Confound(", ".join(poor), tr("scan quality"), detail)


def _odd_sizes(authors: dict[str, AuthorCounts]) -> Iterator[Confound]:
    """One row for all who have too much text, and one for all who have too little."""
    sizes = {author: counts.size for author, counts in authors.items()}
    usual = median(sizes.values())
    large = [author for author, size in sizes.items() if size > usual * _IMBALANCE]
    small = [author for author, size in sizes.items() if size < usual / _IMBALANCE]
    for odd in filter(None, [large, small]):
        least, most = min(map(sizes.__getitem__, odd)), max(map(sizes.__getitem__, odd))
        detail = plural(
            "{n:,} byte; the median is {usual:,.0f}",
            "{n:,} bytes; the median is {usual:,.0f}",
            most,
            usual=usual,
        )
        if least < most:
            detail = joined([numeral(least), detail], " – ")
        yield Confound(", ".join(odd), tr("size"), detail)
