"""The ruseti method's features as a table, for use in other programs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from srstylo.attribution.methods.ruseti.method import RusetiAttributor
from srstylo.corpus.digest import digest_of
from srstylo.corpus.loading import CorpusLike, documents_of, pop_reading_options
from srstylo.errors import CorpusError, SrstyloError, listed, note
from srstylo.features.linguistic.extraction import column_names
from srstylo.features.linguistic.groups import Matrix
from srstylo.files import PathLike
from srstylo.messages import tr
from srstylo.signature import signature
from srstylo.tables import ArrayRows, Result, Table, keeps_notes

_NO_PART_IN_FEATURES = ("classifier", "threshold", "open_set", "outsider_rate", "background")


@dataclass(frozen=True)
class FeatureTable(Result):
    """`values` has a row for each of `slices` (text, author, number) and a column for each name."""

    slices: list[tuple[str, str | None, int]]
    names: list[str]
    values: Matrix
    signature: str = ""

    def tables(self) -> list[Table]:
        rows = ArrayRows(self.slices, self.values)
        return [Table(tr("Linguistic features"), ["id", "author", "slice", *self.names], rows)]

    def contents(self) -> dict[str, Any]:
        return {"results": self.tables()[0].records()}

    def to_csv(self, path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
        self.tables()[0].to_csv(path, inputs)


@keeps_notes
def feature_table(corpus: CorpusLike, **options: Any) -> FeatureTable:
    """Measure the ruseti features of every slice, before scaling.

    Args:
        corpus: The texts. The commonest n-grams are taken from them.
        **options: Those of `RusetiAttributor` that decide the features, and of `read_corpus`.
    """
    documents = list(documents_of(corpus, **pop_reading_options(options)))
    if ignored := sorted(options.keys() & set(_NO_PART_IN_FEATURES)):
        raise SrstyloError(
            "{names} cannot change the features; leave it out", names=listed(ignored)
        )
    model = RusetiAttributor(**options)
    model.check_language(documents)
    texts, digest = model.measurable(documents), digest_of(documents)
    documents = [replace(one, text="") for one in documents]  # or every text is held twice
    names, values, sizes = model.extractor.measure(texts, model.feature_options())
    counted = list(zip(documents, sizes.tolist(), strict=True))
    if not len(values):
        raise CorpusError("there are no words to measure")
    if skipped := [document.id for document, size in counted if not size]:
        note("left out, being empty or in another language: {names}", names=listed(skipped))
    return FeatureTable(
        [(one.id, one.author, at + 1) for one, size in counted for at in range(size)],
        column_names(names),
        values,
        signature(model.settings() | dict.fromkeys(_NO_PART_IN_FEATURES) | {"corpus": digest}),
    )
