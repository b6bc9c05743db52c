"""A corpus's syllables, their parts and shapes, and the lengths of its words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from srstylo.corpus.documents import Document
from srstylo.corpus.fields import field_values
from srstylo.corpus.loading import CorpusLike, documents_of, pop_reading_options
from srstylo.errors import SrstyloError, option
from srstylo.messages import plural, spelt, tr
from srstylo.parallel import parallel_map
from srstylo.signature import signature
from srstylo.syllable_studies import inventory_tables
from srstylo.syllable_studies.syllable_counts import UNITS, Analysis, SyllableCounts
from srstylo.syllable_studies.word_counts import WordCounts
from srstylo.syllables.divisions import Divisions
from srstylo.syllables.selection import Strategies, strategies_from
from srstylo.tables import Result, Table, keeps_notes


@dataclass(frozen=True)
class Inventory(inventory_tables.InventoryCounts, Result):
    signature: str = ""

    @property
    def summary(self) -> str:
        name, first = next(iter(self.whole.items()))
        return plural(
            "In {n:,} running word, the {name} strategy finds {per_word:.2f} syllables to a word, "
            "and the commonest syllables are {commonest}.",
            "In {n:,} running words, the {name} strategy finds {per_word:.2f} syllables to a word, "
            "and the commonest syllables are {commonest}.",
            first.words,
            name=name,
            per_word=first.syllables / first.words,
            commonest=spelt(", ".join(islice(first.counts("syllables"), 3))),
        )

    def tables(self) -> list[Table]:
        return inventory_tables.every_table(self)

    def sheets(self) -> list[Table]:
        return inventory_tables.every_table(self, paged=False)

    def summary_tables(self) -> list[Table]:
        return inventory_tables.summary(self)

    def to_frame(self) -> Any:
        """A row for each strategy, group and unit, with its tokens and types."""
        rows = [
            [name, group, unit, item, count, types[item]]
            for name, whole in self.whole.items()
            for group, counts in (self.groups[name] or {"": whole}).items()
            for unit in (*UNITS, "word_lengths")
            for types in [counts.of_types().counts(unit)]
            for item, count in counts.counts(unit).items()
        ]
        return Table("", ["strategy", "group", "unit", "item", "tokens", "types"], rows).to_frame()

    def contents(self) -> dict[str, Any]:
        """The first strategy's figures are at the top, and with several all are in `strategies`."""
        each = {name: self._figures(name) for name in self.whole}
        return {
            "strategy": next(iter(each)),
            **next(iter(each.values())),
            "counted_apart": self.word_counts.apart,
            **({"strategies": each} if len(each) > 1 else {}),
        }

    def _figures(self, strategy: str) -> dict[str, Any]:
        def both(counts: SyllableCounts) -> dict[str, Any]:
            return counts.to_dict() | {"types": counts.of_types().to_dict()}

        whole, groups = self.whole[strategy], self.groups[strategy]
        return {
            **both(whole),
            "examples": {unit: whole.analysis.examples(unit) for unit in UNITS},
            "syllabic_words": self.syllabic_words(strategy),
            **({"groups": {name: both(own) for name, own in groups.items()}} if groups else {}),
        }


@keeps_notes
def inventory(
    corpus: CorpusLike,
    *,
    strategy: Strategies = "sonorant",
    by: str | None = None,
    types: bool = False,
    **options: Any,
) -> Inventory:
    """Count a corpus's syllables, onsets, nuclei, codas, shapes and word lengths.

    Args:
        corpus: The texts, in either script.
        strategy: One strategy, or several to set side by side.
        by: Also count each group of texts: "author", "text" or the name of any field.
        types: Count every distinct word once, in the tables that do not give both counts.
        **options: Those of `read_corpus`.

    Returns:
        The tables. Its `to_dict()` has every count, by running words and by distinct ones.
    """
    reading = pop_reading_options(options)
    for name in options:
        raise SrstyloError("{option} means nothing to inventory; leave it out", option=option(name))
    strategies = strategies_from(strategy)
    counted = WordCounts.of(_grouped(documents_of(corpus, **reading), by))
    divided = parallel_map(partial(Divisions.of, counted.words), strategies, tr("Dividing"))
    analyses = {one.name: Analysis(own) for one, own in zip(strategies, divided, strict=True)}
    settings = {"strategy": strategies, "by": by, "types": types or None, "corpus": counted.digest}
    return Inventory(
        counted,
        {name: SyllableCounts(one, counted.whole) for name, one in analyses.items()},
        {
            name: {group: SyllableCounts(one, uses) for group, uses in counted.groups.items()}
            for name, one in analyses.items()
        },
        by,
        types,
        signature(settings),
    )


def _grouped(documents: Iterable[Document], by: str | None) -> Iterator[tuple[str, str]]:
    if by is None:
        return (("", document.text) for document in documents)
    listed = list(documents)
    groups = (value or tr("(none)") for value in field_values(listed, by))
    return zip(groups, (document.text for document in listed), strict=True)
