"""Each strategy's inventory in a few figures, as `compare` sets them side by side."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from srstylo.messages import tr
from srstylo.syllable_studies.syllable_counts import SyllableCounts
from srstylo.tables import Column, Table

_NO_NUCLEUS = tr("none")
_RARE = 0.005


class InventorySummary(NamedTuple):
    """`shapes` and `nuclei` are shares of running syllables, commonest first."""

    syllables: int
    inventory: int
    syllables_per_word: float
    shapes: dict[str, float]
    nuclei: dict[str, float]

    @classmethod
    def of(cls, counts: SyllableCounts) -> Self:
        total = counts.syllables
        shapes, nuclei = (
            {key or _NO_NUCLEUS: count / total for key, count in counts.counts(unit).items()}
            for unit in ("shapes", "nuclei")
        )
        return cls(total, counts.distinct_syllables, total / counts.words, shapes, nuclei)


def inventory_table(inventories: Mapping[str, InventorySummary]) -> Table:
    columns = [
        Column("strategy", tr("Strategy")),
        Column("syllables", tr("Syllables")),
        Column("inventory", tr("Distinct")),
        Column("syllables_per_word", tr("Per word")),
    ]
    rows = [[name, *one[:3]] for name, one in inventories.items()]
    return Table(tr("Syllable inventories"), columns, rows, name="inventories")


def shape_table(inventories: Mapping[str, InventorySummary]) -> Table:
    shares = {name: one.shapes for name, one in inventories.items()}
    caption = tr(
        "Shares of running syllables. V is a vowel or syllabic consonant; lj, nj and dž are one C."
    )
    return _share_table("shapes", tr("Syllable shapes"), tr("Shape"), shares, caption)


def nucleus_table(inventories: Mapping[str, InventorySummary]) -> Table:
    shares = {name: one.nuclei for name, one in inventories.items()}
    caption = tr("Shares of running syllables.")
    return _share_table("nuclei", tr("Nuclei"), tr("Nucleus"), shares, caption)


def _share_table(
    name: str, title: str, kind: str, shares: dict[str, dict[str, float]], caption: str
) -> Table:
    """The keys that reach half a percent under any strategy, and the rest as one row."""
    every = {key for own in shares.values() for key in own}
    rows: list[list[Any]] = [
        [key, *(own.get(key, 0.0) for own in shares.values())] for key in sorted(every)
    ]
    rows.sort(key=lambda row: -sum(row[1:]))
    if rare := [row[1:] for row in rows if max(row[1:]) < _RARE]:
        rows = [row for row in rows if max(row[1:]) >= _RARE]
        rows.append([tr("other"), *map(sum, zip(*rare, strict=True))])
    columns = [Column("item", kind, spelt=True), *Column.each(shares, ".1%")]
    return Table(title, columns, rows, caption=caption, name=name)
