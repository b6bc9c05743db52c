"""What `contrast` found, as lists of terms, tables and JSON."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from srstylo.arrays import Floats
from srstylo.exploration import keyness
from srstylo.exploration.keyness import SIGNIFICANT, Side
from srstylo.messages import joined, spelt, tr
from srstylo.tables import Column, Result, Table, filled

if TYPE_CHECKING:
    import pandas

RATE_PER = 10_000

_TERMS_IN_JSON = 1000
_PREFERRED_BY = Column("side", tr("Preferred by"))
_TERM, _WORKS = Column("term", tr("Term"), spelt=True), Column("works", tr("Works"))


class Preferred(NamedTuple):
    """The terms that a side prefers, as their places in the vocabulary, strongest first.

    `set_aside` would have been listed, but are names or rest on few sources.
    """

    by_zeta: list[int]
    by_log_likelihood: list[int]
    set_aside: list[int]


@dataclass(frozen=True)
class Opposition:
    """Two sides. What one prefers, the other avoids; a positive score is for the first."""

    first: Side
    second: Side
    terms: list[str]
    is_name: np.ndarray
    top: int
    keep_all: bool

    @cached_property
    def zeta(self) -> Floats:
        return keyness.zeta(self.first, self.second)

    @cached_property
    def log_likelihood(self) -> Floats:
        return keyness.log_likelihood(self.first, self.second)

    @cached_property
    def log_ratio(self) -> Floats:
        return keyness.log_ratio(self.first, self.second)

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.first, self.second

    @cached_property
    def preferred(self) -> tuple[Preferred, Preferred]:
        return self._preferred(self.first, self.second), self._preferred(self.second, self.first)

    def spelt(self, terms: list[int]) -> list[str]:
        return [self.terms[at] for at in terms]

    def _preferred(self, one: Side, other: Side) -> Preferred:
        doubtful = (self.is_name | keyness.rests_on_few_sources(one, other)) & (not self.keep_all)
        is_key = (one.rates > other.rates) & (self.log_likelihood >= SIGNIFICANT)
        lists, aside = [], list[int]()
        for scores in [self.log_likelihood * is_key, keyness.zeta(one, other)]:
            # Rounded, so that of equal scores the commoner term comes first.
            scores = scores.round(9)
            ranked = (-scores).argsort(kind="stable")[: np.count_nonzero(scores > 0)]
            lists.append(ranked[~doubtful[ranked]][: self.top].tolist())
            aside += ranked[: self.top][doubtful[ranked[: self.top]]].tolist()
        return Preferred(lists[1], lists[0], list(dict.fromkeys(aside)))

    def zeta_table(self) -> Table:
        shares = [
            Column(f"segments_{letter}", tr("Segments of {name}", name=side.name), ".0%")
            for letter, side in zip("ab", self.sides, strict=True)
        ]
        rows = [
            [side.name, self.terms[at], float(self.zeta[at])]
            + [float(one.segment_shares[at]) for one in self.sides]
            for side, preferred in zip(self.sides, self.preferred, strict=True)
            for at in preferred.by_zeta
        ]
        return Table(
            tr("Zeta: {name} against {name2}", name=self.first.name, name2=self.second.name),
            [_PREFERRED_BY, _TERM, Column("zeta", tr("Zeta"), ".2f"), *shares],
            rows,
            name="zeta",
            caption=tr(
                "Zeta is the difference between the shares of the segments that have the term."
            ),
        )

    def log_likelihood_table(self) -> Table:
        columns = [
            *(_PREFERRED_BY, _TERM, Column("log_likelihood", "G²", ",.1f")),
            Column("log_ratio", tr("Log ratio"), ".2f"),
            Column("rate_a", tr("Rate in {name}", name=self.first.name), ",.1f"),
            Column("rate_b", tr("Rate in {name}", name=self.second.name), ",.1f"),
            *(Column("dispersion", "DP", ".2f"), _WORKS),
        ]
        rows = [
            [side.name, self.terms[at], float(self.log_likelihood[at]), float(self.log_ratio[at])]
            + [RATE_PER * float(one.totals[at]) / one.size for one in self.sides]
            + [float(side.dispersion[at]), int(side.work_counts[at])]
            for side, preferred in zip(self.sides, self.preferred, strict=True)
            for at in preferred.by_log_likelihood
        ]
        return Table(
            tr(
                "Log-likelihood: {name} against {name2}",
                name=self.first.name,
                name2=self.second.name,
            ),
            columns,
            rows,
            name="log_likelihood",
            caption=tr(
                "A log ratio of 1 is twice the rate, and rates are per 10,000. DP is 0 for a term "
                "that is spread evenly over the works of the side that prefers it, and nears 1 "
                "for one that is in a single spot."
            ),
        )

    def set_aside_table(self) -> Table:
        rows = [
            [side.name, self.terms[at], self._reason(at)]
            + [int(column[at]) for column in (side.totals, side.work_counts)]
            for side, preferred in zip(self.sides, self.preferred, strict=True)
            for at in preferred.set_aside
        ]
        side_column = Column("side", tr("Commoner in"))
        return Table(
            tr("Set aside: {name} against {name2}", name=self.first.name, name2=self.second.name),
            [side_column, _TERM, Column("why", tr("Why")), Column("uses", tr("Uses")), _WORKS],
            rows,
            name="set_aside",
            caption=tr("These would have been listed, but are no habit of the whole group."),
        )

    def every_term(self) -> Table:
        """The figures of all the terms, commonest first, with nothing set aside."""
        figures = self._figures()
        columns = zip(self.terms, *(column.tolist() for column in figures.values()), strict=True)
        return Table(tr("All terms"), ["term", *figures], list(columns), name="terms")

    def to_dict(self) -> dict[str, Any]:
        shown = {at for preferred in self.preferred for terms in preferred for at in terms}
        shown.update(range(min(_TERMS_IN_JSON, len(self.terms))))
        figures = self._figures()
        return {
            "sides": [
                {
                    "name": side.name,
                    "size": side.size,
                    "works": len(set(side.works)),
                    "segments": int(side.is_segment.sum()),
                    "zeta": self.spelt(preferred.by_zeta),
                    "log_likelihood": self.spelt(preferred.by_log_likelihood),
                    "set_aside": {self.terms[at]: self._reason(at) for at in preferred.set_aside},
                }
                for side, preferred in zip(self.sides, self.preferred, strict=True)
            ],
            "terms": {
                self.terms[at]: {name: column[at].item() for name, column in figures.items()}
                for at in sorted(shown)
            },
        }

    def _figures(self) -> dict[str, np.ndarray]:
        figures = {name: getattr(self, name) for name in ("zeta", "log_likelihood", "log_ratio")}
        for letter, side in zip("ab", self.sides, strict=True):
            figures[f"count_{letter}"] = side.totals.astype(int)
            figures[f"segments_{letter}"] = side.segment_shares
            figures[f"dispersion_{letter}"] = side.dispersion
        return figures

    def _reason(self, term: int) -> str:
        return tr("a name") if self.is_name[term] else tr("too few authors or works")


@dataclass(frozen=True, repr=False)
class Contrast(Result):
    """One opposition for two sides, or one for each group against the rest."""

    oppositions: list[Opposition]
    segment: int
    signature: str = field()

    def __repr__(self) -> str:
        return f"<Contrast: {self.summary}>"

    @property
    def summary(self) -> str:
        """The findings in plain sentences."""
        return joined(self._sentences(), " ")

    def tables(self) -> list[Table]:
        tables = [self.overview()]
        for pair in self.oppositions:
            tables += pair.zeta_table(), pair.log_likelihood_table(), pair.set_aside_table()
        return filled(tables)

    def summary_tables(self) -> list[Table]:
        return [self.overview()]

    def overview(self) -> Table:
        """Each side's first terms: side by side for two sides, and a row for each of more."""
        if len(self.oppositions) > 1:
            rows = [
                [pair.first.name]
                + [", ".join(pair.spelt(terms.by_zeta[:8])) for terms in pair.preferred]
                for pair in self.oppositions
            ]
            columns = [
                Column("group", tr("Group")),
                Column("prefers", tr("Prefers"), spelt=True),
                Column("avoids", tr("Avoids"), spelt=True),
            ]
            return Table(tr("Preferred and avoided, by Zeta"), columns, rows, name="overview")
        [pair] = self.oppositions
        columns, lists = [], list[list[Any]]()
        for letter, side, preferred in zip("ab", pair.sides, pair.preferred, strict=True):
            columns.append(
                Column(f"zeta_{letter}", tr("{name}, by Zeta", name=side.name), spelt=True)
            )
            columns.append(
                Column(f"log_likelihood_{letter}", tr("{name}, by G²", name=side.name), spelt=True)
            )
            lists += pair.spelt(preferred.by_zeta), pair.spelt(preferred.by_log_likelihood)
        rows = [list(row) for row in zip_longest(*lists, fillvalue="")]
        title = tr("What each side prefers")
        return Table(title, columns, rows, caption=self.method, name="overview")

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each term of the first opposition, with all its figures."""
        return self.oppositions[0].every_term().to_frame()

    def contents(self) -> dict[str, Any]:
        return {
            "summary": self.summary,
            "segment": self.segment,
            "results": [pair.to_dict() for pair in self.oppositions],
        }

    @property
    def method(self) -> str:
        """How the terms were chosen."""
        cut = tr(
            "For Zeta, the texts were cut into segments of length {segment:,}.",
            segment=self.segment,
        )
        if self.oppositions[0].keep_all:
            return cut
        return tr(
            "{cut} Names, and terms that come from too few authors or works, are set aside.",
            cut=cut,
        )

    def _sentences(self) -> Iterator[str]:
        pair, *others = self.oppositions
        if others:
            yield tr("Each of {n} groups was set against the rest.", n=len(self.oppositions))
        for side, preferred in [] if others else zip(pair.sides, pair.preferred, strict=True):
            if terms := ", ".join(pair.spelt(preferred.by_zeta[:5])):
                yield tr(
                    "The strongest markers of {name} are: {terms}.",
                    name=side.name,
                    terms=spelt(terms),
                )
            else:
                yield tr("Nothing marks {name} out.", name=side.name)
        yield self.method
