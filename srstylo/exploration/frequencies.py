"""Tables of frequencies and of distances between texts, in the format that stylo reads."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from srstylo.arrays import Floats
from srstylo.attribution.methods.delta.measures import (
    Distance,
    delta_measures,
    distances_between,
    scaling,
)
from srstylo.attribution.verdicts import FOLDED
from srstylo.corpus.documents import Document
from srstylo.corpus.loading import CorpusLike, documents_of, pop_reading_options
from srstylo.errors import CorpusError, SrstyloError, listed, note, option
from srstylo.exploration.counting import Counting, refuse_other_options, unfolded_notes
from srstylo.exploration.samples import Sample, digest_of_samples, samples_of
from srstylo.files import PathLike, whole_output
from srstylo.messages import plural, tr
from srstylo.signature import signature
from srstylo.syllables.strategy import StrategyLike
from srstylo.tables import ArrayRows, Column, Result, Table, keeps_notes
from srstylo.text.diacritics import DiacriticLoss

MOST_TEXTS_FOR_DISTANCES = 5000

_SUMMARY_ROWS = 20


@dataclass(frozen=True)
class StyloTable(Result):
    """One table of numbers, whose first column names its rows."""

    matrix: Table = field(repr=False)
    signature: str = ""

    def tables(self) -> list[Table]:
        return [self.matrix]

    def summary_tables(self) -> list[Table]:
        return [self.matrix.head(_SUMMARY_ROWS)]

    def contents(self) -> dict[str, Any]:
        return {self.matrix.name: self.matrix.indexed()}

    def to_csv(self, path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
        """Save the table unrounded, never over one of the `inputs`."""
        self.matrix.to_csv(path, inputs)

    def to_stylo(self, path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
        """As R's `write.table` does: quoted names, spaces between, a header one cell short."""
        with (
            whole_output(path, inputs) as draft,
            draft.open("w", encoding="utf-8", newline="\n") as file,
        ):
            print(*map(_quoted, self.matrix.headings[1:]), file=file)
            line = "%s" + " %.10g" * (len(self.matrix.columns) - 1) + "\n"
            file.writelines(line % (_quoted(name), *numbers) for name, *numbers in self.matrix.rows)


def _quoted(name: str) -> str:
    # R reads \" as a quotation mark but has no way to read a backslash before one.
    return '"{}"'.format(name.replace("\\", "⧵").replace('"', '\\"').replace("\n", "¶"))


@keeps_notes
def frequencies(
    corpus: CorpusLike,
    *,
    features: str = "words",
    n: int = 1,
    size: int = 100,
    strategy: StrategyLike | None = None,
    culling: float = 0,
    slice_size: int | str | None = None,
    fold: bool = False,
    **reading: Any,
) -> StyloTable:
    """The commonest features in rows, texts in columns, and percentages in the cells.

    Args:
        corpus: The texts.
        features, n, size, strategy, culling, slice_size: As for `explore`.
        fold: Fold the diacritics of all the texts if some have lost theirs.
        **reading: The options of `read_corpus`.

    Returns:
        The result, with its `to_stylo`, `to_csv` and `to_frame`.
    """
    if "measure" in reading:
        raise SrstyloError(
            "{option} cannot change the frequencies; leave it out", option=option("measure")
        )
    counting = Counting(features, n, size, strategy, culling)
    samples = _read(corpus, slice_size, reading)
    names, shares = _tabulate(counting, samples, fold)
    corner, texts = Column("feature", tr("Feature")), _stylo_names(samples)
    table = Table(
        tr("Frequencies, %"),
        [corner, *texts],
        ArrayRows([*zip(names)], 100 * shares.T),
        name="frequencies",
    )
    return StyloTable(table, _signed(counting, samples, slice_size=slice_size, fold=fold))


@keeps_notes
def distances(
    corpus: CorpusLike,
    *,
    features: str = "words",
    n: int = 1,
    size: int = 100,
    strategy: StrategyLike | None = None,
    culling: float = 0,
    slice_size: int | str | None = None,
    measure: str | Distance = "burrows",
    fold: bool = True,
    **reading: Any,
) -> StyloTable:
    """The distance between every two texts.

    Args:
        corpus: The texts.
        features, n, size, strategy, culling, slice_size: As for `explore`.
        measure: burrows, cosine, eder, minmax or a plug-in.
        fold: Fold the diacritics of all the texts if some have lost theirs.
        **reading: The options of `read_corpus`.

    Returns:
        The result, with its `to_stylo`, `to_csv` and `to_frame`.
    """
    distance = delta_measures.resolve(measure)
    counting = Counting(features, n, size, strategy, culling)
    samples = _read(corpus, slice_size, reading)
    if len(samples) > MOST_TEXTS_FOR_DISTANCES:
        raise CorpusError(
            plural(
                "a table of distances holds at most {n:,} texts; select fewer",
                "a table of distances holds at most {n:,} texts; select fewer",
                MOST_TEXTS_FOR_DISTANCES,
            )
        )
    _, shares = _tabulate(counting, samples, fold)
    means, deviations = scaling(shares, distance)
    cells, names = distances_between((shares - means) / deviations, distance), _stylo_names(samples)
    columns = [Column("text", tr("Text")), *Column.each(names)]
    table = Table(tr("Delta"), columns, ArrayRows([*zip(names)], cells), name="distances")
    signed = _signed(counting, samples, measure=measure, slice_size=slice_size, fold=fold)
    return StyloTable(table, signed)


def _read(
    corpus: CorpusLike, slice_size: int | str | None, reading: dict[str, Any]
) -> list[Sample]:
    documents = documents_of(corpus, **pop_reading_options(reading))
    refuse_other_options(reading)
    return samples_of(documents, slice_size)


def _signed(counting: Counting, samples: list[Sample], **settings: Any) -> str:
    return signature(counting.settings() | settings | {"corpus": digest_of_samples(samples)})


def _tabulate(counting: Counting, samples: list[Sample], fold: bool) -> tuple[list[str], Floats]:
    folding = max((one.damage for one in samples if fold), default=DiacriticLoss.NONE)
    if folding:
        note("the texts were {folded}", folded=FOLDED)
    for message in unfolded_notes(samples, folding):
        note(message)
    vocabulary, shares = counting.matrix(samples, folding)
    if empty := [samples[at].id for at in np.flatnonzero(shares.sum(axis=1) == 0)]:
        raise CorpusError(
            "none of the commonest features is in {names}; leave them out", names=listed(empty)
        )
    return vocabulary.names, shares


def _stylo_names(samples: list[Sample]) -> list[str]:
    names = [_stylo_name(one.document) + (f"_{one.part}" if one.part else "") for one in samples]
    if len(set(names)) < len(names):  # R refuses two rows of one name
        names = [f"{name}_{at}" for at, name in enumerate(names, 1)]
    return names


def _stylo_name(document: Document) -> str:
    """stylo takes whatever comes before the first underscore for the author."""
    if document.author is None:
        return document.id
    title = re.sub(f"^{re.escape(document.author)}[/_]", "", document.id).removesuffix(".txt")
    return f"{document.author.replace('_', '-')}_{title}"
