"""What `reuse` returns: the passages, and how much of each text they make."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from srstylo.corpus.fields import date_or_year
from srstylo.exploration.samples import Sample
from srstylo.messages import joined, plural, tr
from srstylo.tables import Column, Result, Table, filled
from srstylo.text.spans import Span
from srstylo.text.words import words

_SUMMARY_ROWS = 20
_OPENING_WORDS = 6


class Excerpt(NamedTuple):
    """Characters `start` to `end` of a text as it was given, and their `span` once normalised."""

    sample: Sample
    start: int
    end: int
    span: Span

    @property
    def id(self) -> str:
        return self.sample.id

    @property
    def text(self) -> str:
        return self.sample.document.text[self.start : self.end]


class Borrowing(NamedTuple):
    """`is_dated` if dates show that the source is the earlier.

    `is_reversed` if they show that one of the given sources took it from the corpus.
    """

    copy: Excerpt
    source: Excerpt
    is_dated: bool
    is_reversed: bool = False

    @property
    def words(self) -> int:
        return words_in([self])


@dataclass(frozen=True, repr=False)
class Reuse(Result):
    """`passages` are in the order of `samples`, which are the texts of the corpus."""

    samples: list[Sample]
    passages: list[Borrowing]
    signature: str = field()

    def __repr__(self) -> str:
        return f"<Reuse: {self.summary}>"

    @property
    def borrowed(self) -> dict[str, float]:
        """The share of each text's words that lie in passages from another."""
        return {row["id"]: row["borrowed"] for row in self._texts.records()}

    @cached_property
    def pairs(self) -> list[list[Borrowing]]:
        """The passages that one text has from one source, most words first."""
        pairs = defaultdict(list)
        for one in self.passages:
            pairs[one.copy.id, one.source.id, one.is_reversed].append(one)
        return sorted(pairs.values(), key=words_in, reverse=True)

    @property
    def summary(self) -> str:
        """The finding in one sentence."""
        if not self.passages:
            return tr("No shared passage was found.")
        taken = self._texts.column("borrowed_words")
        return plural(
            "Passages from another text were found in {found:,} of {n:,} text, and make "
            "{share:.1%} of all the words.",
            "Passages from another text were found in {found:,} of {n:,} texts, and make "
            "{share:.1%} of all the words.",
            len(taken),
            found=sum(map(bool, taken)),
            share=sum(taken) / max(sum(self._texts.column("words")), 1),
        )

    @cached_property
    def _texts(self) -> Table:
        taken, main = defaultdict[str, list[Borrowing]](list), dict[str, str]()
        for pair in self.pairs:
            if not pair[0].is_reversed:
                taken[pair[0].copy.id] += pair
                main.setdefault(pair[0].copy.id, pair[0].source.id)
        rows = []
        for one in self.samples:
            total, count = len(words(one.text)), words_in(taken[one.id])
            facts = [one.id, one.author, date_or_year(one.document)]
            rows.append([*facts, total, count, count / max(total, 1), main.get(one.id)])
        columns = [
            Column("id", tr("Text")),
            Column("author", tr("Author")),
            Column("date", tr("Date")),
            *_amounts(),
            Column("source", tr("Main source")),
        ]
        return Table(tr("Every text"), columns, rows, name="results")

    def most_borrowed_table(self) -> Table:
        at = self._texts.keys.index("borrowed")
        rows = sorted((row for row in self._texts.rows if row[at]), key=lambda row: -row[at])
        title = tr("Texts with most borrowed")
        return Table(title, self._texts.columns, rows, name="most_borrowed").head(_SUMMARY_ROWS)

    def authors_table(self) -> Table:
        counts = defaultdict(list)
        for author, *own in self._texts.only("author", "words", "borrowed_words").rows:
            counts[author].append((1, *own))
        sums = ([author, *map(sum, zip(*own, strict=True))] for author, own in counts.items())
        rows = [[*row, row[-1] / max(row[-2], 1)] for row in sums if any(counts)]
        columns = [Column("author", tr("Author")), Column("texts", tr("Texts")), *_amounts()]
        return Table(tr("By author"), columns, sorted(rows, key=lambda r: -r[-1]), name="authors")

    def passages_table(self) -> Table:
        columns = [
            Column("id", tr("Text")),
            Column("start", tr("From character")),
            Column("end", tr("To character")),
            Column("source", tr("Source")),
            Column("source_start", tr("From character in the source")),
            Column("source_end", tr("To character in the source")),
            Column("words", tr("Words")),
            Column("dated", tr("The source is known to be earlier")),
            Column("opening", tr("Opening words")),
        ]
        rows = [
            [
                *(it for side in (one.copy, one.source) for it in (side.id, side.start, side.end)),
                one.words,
                tr("yes") if one.is_dated else tr("no"),
                " ".join(one.copy.text.split(maxsplit=_OPENING_WORDS)[:_OPENING_WORDS]),
            ]
            for one in self.passages
        ]
        return Table(tr("Passages"), columns, rows, name="passages")

    def tables(self) -> list[Table]:
        return [self._texts, self.passages_table(), self.authors_table()]

    def summary_tables(self) -> list[Table]:
        most = self.most_borrowed_table()
        most = replace(most, caption=joined(filter(None, [self.summary, most.caption]), " "))
        passages = self.passages_table().only("id", "source", "words", "opening")
        return [most, *filled([passages.head(_SUMMARY_ROWS)])]

    def contents(self) -> dict[str, Any]:
        contents = super().contents()
        for record, one in zip(contents["passages"], self.passages, strict=True):
            record.update(dated=one.is_dated, reversed=one.is_reversed)
        return contents


def words_in(passages: Iterable[Borrowing]) -> int:
    """The words that these passages of one text cover, each counted once."""
    count = done = 0
    for one in sorted(passages, key=lambda it: it.copy.span):
        start, end = one.copy.span
        count += len(words(one.copy.sample.text[max(start, done) : end]))
        done = max(done, end)
    return count


def _amounts() -> list[Column]:
    return [
        Column("words", tr("Words")),
        Column("borrowed_words", tr("Borrowed words")),
        Column("borrowed", tr("Borrowed share"), ".1%"),
    ]
