"""Tables of frequencies and of distances between texts, in the format that stylo reads."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from srstylo.attribution.delta.measures import delta_measures, distances_from
from srstylo.attribution.delta.method import DeltaAttributor
from srstylo.attribution.known import folded_alike
from srstylo.attribution.methods import attributors
from srstylo.attribution.verdicts import FOLDED, Floats
from srstylo.corpus.documents import Document
from srstylo.corpus.loading import CorpusLike, documents_of, pop_reading_options
from srstylo.errors import CorpusError, SrstyloError, listed, note, option
from srstylo.features.document_term import means_and_deviations
from srstylo.files import PathLike, whole_output
from srstylo.tables import Table

MOST_TEXTS_FOR_DISTANCES = 5000


@dataclass(frozen=True)
class StyloTable(Table):
    """A table whose first column names its rows."""

    def to_stylo(self, path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
        """As R's `write.table` does: quoted names, spaces between, a header one cell short."""
        with (
            whole_output(path, inputs) as draft,
            draft.open("w", encoding="utf-8", newline="\n") as file,
        ):
            print(*map(_quoted, self.columns[1:]), file=file)
            for name, *numbers in self.rows:
                print(_quoted(name), *(f"{number:.10g}" for number in numbers), file=file)


def _quoted(name: str) -> str:
    # R reads \" as a quotation mark but has no way to read a backslash before one.
    return '"{}"'.format(name.replace("\\", "⧵").replace('"', '\\"').replace("\n", "¶"))


def frequencies(corpus: CorpusLike, **options: Any) -> StyloTable:
    """The commonest features in rows, texts in columns, and percentages in the cells.

    Args:
        corpus: The texts.
        **options: features, n, size, strategy and fold, as for `DeltaAttributor`.
    """
    if "measure" in options:
        raise SrstyloError(f"{option('measure')} cannot change the frequencies; leave it out")
    documents = list(documents_of(corpus, **pop_reading_options(options)))
    texts, features, shares = _tabulate(documents, options)
    return _table("Frequencies, %", "Feature", features, texts, 100 * shares.T)


def distances(corpus: CorpusLike, **options: Any) -> StyloTable:
    """Delta between every two texts.

    Args:
        corpus: The texts.
        **options: Those of `DeltaAttributor`.
    """
    documents = list(documents_of(corpus, **pop_reading_options(options)))
    if len(documents) > MOST_TEXTS_FOR_DISTANCES:
        raise CorpusError(
            f"a table of distances holds at most {MOST_TEXTS_FOR_DISTANCES:,} texts; select fewer"
        )
    texts, _, shares = _tabulate(documents, options)
    means, deviations = means_and_deviations(shares)
    z_scores = (shares - means) / deviations
    measure = delta_measures.resolve(options.get("measure", DeltaAttributor.measure))
    cells = np.array([distances_from(z_scores, text, measure) for text in z_scores])
    np.fill_diagonal(cells, 0)
    return _table("Delta", "Text", texts, texts, cells)


def _tabulate(
    documents: list[Document], options: dict[str, Any]
) -> tuple[list[str], list[str], Floats]:
    [delta] = attributors(["delta"], options)
    assert isinstance(delta, DeltaAttributor)
    texts, folding = folded_alike(documents, delta.fold)
    if folding:
        note(f"the texts were {FOLDED}")
    vocabulary, shares = delta.matrix(texts)
    if empty := [one.id for one, row in zip(documents, shares, strict=True) if not row.any()]:
        raise CorpusError(f"none of the commonest features is in {listed(empty)}; leave them out")
    names = [*map(_stylo_name, documents)]
    if len(set(names)) < len(names):  # R refuses two rows of one name
        names = [f"{name}_{at}" for at, name in enumerate(names, 1)]
    return names, vocabulary.names, shares


def _stylo_name(document: Document) -> str:
    """stylo takes whatever comes before the first underscore for the author."""
    if document.author is None:
        return document.id
    title = re.sub(f"^{re.escape(document.author)}[/_]", "", document.id).removesuffix(".txt")
    return f"{document.author.replace('_', '-')}_{title}"


def _table(
    title: str, corner: str, rows: Sequence[str], columns: Sequence[str], cells: Floats
) -> StyloTable:
    named = [[name, *row] for name, row in zip(rows, cells.tolist(), strict=True)]
    return StyloTable(title, [corner, *columns], named)
