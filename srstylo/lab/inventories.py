"""Each strategy's inventory of syllables, and the shapes and nuclei in it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

from srstylo.syllables.sounds import SOUND, VOWEL
from srstylo.syllables.words import parts
from srstylo.tables import Table

_NO_NUCLEUS = "none"
_RARE = 0.005


class InventorySummary(NamedTuple):
    """`shapes` and `nuclei` are shares of running syllables, commonest first."""

    syllables: int
    inventory: int
    syllables_per_word: float
    shapes: dict[str, float]
    nuclei: dict[str, float]

    @classmethod
    def of(cls, divisions: Iterable[tuple[str, ...]], word_counts: Counter[str]) -> Self:
        inventory: Counter[str] = Counter()
        for division, count in zip(divisions, word_counts.values(), strict=True):
            for syllable in division:
                inventory[syllable] += count
        shapes: Counter[str] = Counter()
        nuclei: Counter[str] = Counter()
        for syllable, count in inventory.items():
            _, onset, nucleus, coda = parts(syllable)
            shapes[_shape(onset) + "V" * len(nucleus) + _shape(coda)] += count
            nuclei[nucleus or _NO_NUCLEUS] += count
        total = inventory.total()
        return cls(
            total, len(inventory), total / word_counts.total(), _shares(shapes), _shares(nuclei)
        )


def _shape(sounds: str) -> str:
    return "".join("V" if re.match(VOWEL, sound) else "C" for sound in re.findall(SOUND, sounds))


def _shares(counts: Counter[str]) -> dict[str, float]:
    total = counts.total()
    return {key: counts[key] / total for key in sorted(counts, key=lambda k: (-counts[k], k))}


def inventory_table(inventories: Mapping[str, InventorySummary]) -> Table:
    return Table(
        "Syllable inventories",
        ["Strategy", "Syllables", "Distinct", "Per word"],
        [[name, *one[:3]] for name, one in inventories.items()],
    )


def shape_table(inventories: Mapping[str, InventorySummary]) -> Table:
    return _share_table(
        "Syllable shapes",
        "Shape",
        {name: one.shapes for name, one in inventories.items()},
        "Shares of running syllables. V is a vowel or syllabic consonant; lj, nj and dž are one C.",
    )


def nucleus_table(inventories: Mapping[str, InventorySummary]) -> Table:
    shares = {name: one.nuclei for name, one in inventories.items()}
    return _share_table("Nuclei", "Nucleus", shares, "Shares of running syllables.")


def _share_table(title: str, kind: str, shares: dict[str, dict[str, float]], caption: str) -> Table:
    """The keys that reach half a percent under any strategy, and the rest as one row."""
    every = {key for own in shares.values() for key in own}
    rows: list[list[Any]] = [
        [key, *(own.get(key, 0.0) for own in shares.values())] for key in sorted(every)
    ]
    rows.sort(key=lambda row: -sum(row[1:]))
    if rare := [row[1:] for row in rows if max(row[1:]) < _RARE]:
        rows = [row for row in rows if max(row[1:]) >= _RARE]
        rows.append(["other", *map(sum, zip(*rare, strict=True))])
    return Table(title, [kind, *shares], rows, dict.fromkeys(shares, ".1%"), caption)
