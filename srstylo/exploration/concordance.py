"""A word, a phrase or a pattern in its contexts, and how often each author uses it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from numbers import Integral
from typing import Any, NamedTuple

from srstylo.corpus.loading import CorpusLike, documents_of, pop_reading_options
from srstylo.errors import SrstyloError, note, option
from srstylo.exploration.contrast_results import RATE_PER
from srstylo.exploration.counting import refuse_other_options
from srstylo.exploration.queries import search
from srstylo.exploration.samples import (
    Sample,
    digest_of_samples,
    field_name,
    grouped,
    labels,
    samples_of,
)
from srstylo.messages import joined, plural, tr
from srstylo.progress import track
from srstylo.signature import signature
from srstylo.tables import Column, Result, Table, keeps_notes
from srstylo.text import codepage
from srstylo.text.diacritics import stripped
from srstylo.text.locating import Places
from srstylo.text.normalization.normalize import normalize
from srstylo.text.spans import Span
from srstylo.text.transliteration.latin import count_cyrillic
from srstylo.text.words import words

MOST_CONTEXT = 1000

_SUMMARY_ROWS = 20


class Line(NamedTuple):
    """One use, in the script of its text."""

    sample: Sample
    left: str
    match: str
    right: str


class Rate(NamedTuple):
    group: str | None
    hits: int
    words: int
    texts_with_hits: int
    texts: int

    @property
    def per_10000(self) -> float:
        return RATE_PER * self.hits / max(self.words, 1)


_ORDERS: dict[str, Callable[[Line], Any]] = {
    "text": lambda line: 0,
    "left": lambda line: words(normalize(line.left))[::-1],
    "match": lambda line: words(normalize(f"{line.match} {line.right}")),
    "right": lambda line: words(normalize(line.right)),
}


@dataclass(frozen=True, repr=False)
class Concordance(Result):
    """`spans` has the places of the matches in each of `samples`, and `lines` some of them."""

    query: str
    by: str
    samples: list[Sample]
    spans: list[list[Span]]
    lines: list[Line]
    signature: str = field()

    def __repr__(self) -> str:
        return f"<Concordance: {self.summary}>"

    @property
    def hits(self) -> int:
        return sum(map(len, self.spans))

    @cached_property
    def rates(self) -> list[Rate]:
        """For each author or value of the field, highest first."""
        sums = defaultdict[str | None, list[tuple[int, int, bool, int]]](list)
        for sample, spans in zip(self.samples, self.spans, strict=True):
            sums[sample.group].append((len(spans), len(words(sample.text)), bool(spans), 1))
        rates = [Rate(group, *map(sum, zip(*own, strict=True))) for group, own in sums.items()]
        return sorted(rates, key=lambda rate: -rate.per_10000)

    @cached_property
    def forms(self) -> dict[str, int]:
        """What was matched, in lower-case Latin, commonest first."""
        counts = Counter(
            " ".join(sample.text[start:end].lower().split())
            for sample, spans in zip(self.samples, self.spans, strict=True)
            for start, end in spans
        )
        return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))

    @property
    def summary(self) -> str:
        """The findings in plain sentences."""
        if not self.hits:
            return tr("“{query}” was not found.", query=self.query)
        found, texts = sum(map(bool, self.spans)), len(self.spans)
        summary = plural(
            "“{query}” was found in {found:,} of {n:,} text. Uses: {hits:,}.",
            "“{query}” was found in {found:,} of {n:,} texts. Uses: {hits:,}.",
            texts,
            query=self.query,
            found=found,
            hits=self.hits,
        )
        if len(self.lines) < self.hits:
            summary = joined(
                [summary, tr(" The lines show {n:,} of them, evenly spread.", n=len(self.lines))],
                "",
            )
        return summary

    def lines_table(self) -> Table:
        names = dict(zip((one.id for one in self.samples), labels(self.samples), strict=True))
        rows = [[names[sample.id], *parts] for sample, *parts in self.lines]
        columns = [
            Column("text", tr("Text")),
            Column("left", tr("Before"), right=True),
            Column("match", tr("Match"), marked=True),
            Column("right", tr("After")),
        ]
        return Table(
            tr("In context"), columns, rows, caption=self.summary, name="lines", undivided=True
        )

    def rates_table(self) -> Table:
        columns = [
            Column("group", tr("Author") if self.by == "author" else self.by),
            Column("per_10000", tr("Per 10,000 words"), ",.2f"),
            Column("hits", tr("Uses")),
            Column("words", tr("Words")),
            Column("texts_with_hits", tr("Texts with it")),
            Column("texts", tr("Texts")),
        ]
        rows = [[getattr(rate, column.key) for column in columns] for rate in self.rates]
        return Table(tr("Rates"), columns, rows, name="rates")

    def forms_table(self) -> Table:
        columns = [Column("form", tr("Form"), spelt=True), Column("uses", tr("Uses"))]
        return Table(tr("Forms"), columns, list(self.forms.items()), name="forms")

    def tables(self) -> list[Table]:
        return [self.lines_table(), self.rates_table(), self.forms_table()]

    def summary_tables(self) -> list[Table]:
        counts = [self.rates_table()] * bool(self.hits) + [self.forms_table()] * (
            len(self.forms) > 1
        )
        return [self.lines_table(), *(table.head(_SUMMARY_ROWS) for table in counts)]

    def contents(self) -> dict[str, Any]:
        return {
            "hits": self.hits,
            "forms": self.forms,
            "rates": self.rates_table().only(*Rate._fields, "per_10000").records(),
            "results": [
                {"id": one.id, "author": one.author, "left": left, "match": match, "right": right}
                for one, left, match, right in self.lines
            ],
        }


@keeps_notes
def concordance(
    corpus: CorpusLike,
    query: str,
    *,
    regex: bool = False,
    by: str = "author",
    context: int = 40,
    limit: int = 200,
    sort: str = "text",
    fold: bool = False,
    **reading: Any,
) -> Concordance:
    """Find a word, a phrase or a pattern in texts of either script, whatever its case.

    Args:
        corpus: The texts.
        query: Whole words, in either script. `*` stands for any letters, and `|` for "or".
        regex: Take the query for a regular expression.
        by: The field to give rates by.
        context: The most characters to show on each side.
        limit: The most lines to show, spread evenly over the uses; 0 shows all. All are counted.
        sort: The order of the lines: text, left, match or right.
        fold: Match with or without diacritics.
        **reading: The options of `read_corpus`.

    Returns:
        The result, with its `lines`, `rates` and `forms`.
    """
    documents = documents_of(corpus, **pop_reading_options(reading))
    refuse_other_options(reading)
    if regex and fold:
        raise SrstyloError(
            "{option} is not for regular expressions; write [cčć]", option=option("fold", True)
        )
    if sort not in _ORDERS:
        raise SrstyloError(
            "no order is named '{sort}'; choose {names}", sort=sort, names=", ".join(_ORDERS)
        )
    if not (isinstance(context, Integral) and 0 <= context <= MOST_CONTEXT):
        raise SrstyloError(
            "{option} is a number of characters, up to {most_context:,}",
            option=option("context"),
            most_context=MOST_CONTEXT,
        )
    if not (isinstance(limit, Integral) and limit >= 0):
        raise SrstyloError(
            "{option} is a number of lines, or 0 for all of them", option=option("limit")
        )
    find = search(query, regex, fold)
    by = field_name(by)
    samples = grouped(samples_of(documents, as_written=True), by)
    samples.sort(key=lambda one: (one.group is None, normalize(one.group or ""), one.id))
    spans = list(find(one.text for one in track(samples, tr("Searching"))))
    damaged = sum(bool(one.damage) for one in samples)
    if damaged and not (regex or fold) and stripped(normalize(query)) != normalize(query):
        note(
            "some texts lack diacritics ({damaged:,}); to find the word there too, use {option}",
            damaged=damaged,
            option=option("fold", True),
        )
    lines = sorted(_lines(samples, spans, limit, context), key=_ORDERS[sort])
    settings = {"query": normalize(query), "regex": regex, "fold": fold, "by": by}
    signed = signature(settings | {"corpus": digest_of_samples(samples)})
    return Concordance(query, by, samples, spans, lines, signed)


def _lines(
    samples: Sequence[Sample], spans: Sequence[list[Span]], limit: int, context: int
) -> Iterator[Line]:
    uses = [(at, span) for at, own in enumerate(spans) for span in own]
    if 0 < limit < len(uses):
        uses = [uses[step * len(uses) // limit] for step in range(limit)]
    for at, own in groupby(uses, key=lambda use: use[0]):
        text, place = _as_written(samples[at])
        for _, span in own:
            start, end = map(place, span)
            left = text[max(start - context - 1, 0) : start]
            right = text[end : end + context + 1]
            # A word that the context cuts short is dropped.
            left = re.sub(r"^\S*\s*", "", left) if len(left) > context else left
            right = re.sub(r"\s+\S*$|^\S*$", "", right) if len(right) > context else right
            parts = (re.sub(r"\s+", " ", part) for part in (left, text[start:end], right))
            yield Line(samples[at], *parts)


def _as_written(sample: Sample) -> tuple[str, Callable[[int], int]]:
    """The text in its own script, and the way from a place in the normalised text to one in it.

    A text that needed more repair than a change of script is shown as repaired.
    """
    written, normal = sample.document.text, sample.text
    if written == normal or not count_cyrillic(codepage.encode(written)):
        return normal, int
    is_repaired = len(written.split()) != len(normal.split())
    return (normal, int) if is_repaired else (written, Places(written, normal).of)
