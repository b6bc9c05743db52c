"""Training and attributing in one call each, as the commands of the same names do."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from srstylo.attribution.base import Attributor
from srstylo.attribution.methods import attributors
from srstylo.attribution.saved import is_model, load_model
from srstylo.attribution.verdicts import Attribution
from srstylo.corpus.documents import Document
from srstylo.corpus.reading import stream_corpus
from srstylo.files import PathLike

SAMPLE = Path(__file__).parents[1] / "sample"

Source = PathLike | Iterable[Document]


def documents_of(source: Source) -> Iterable[Document]:
    return stream_corpus(source) if isinstance(source, str | os.PathLike) else source


def train(known: Source, *, method: str | Attributor | None = None, **options: Any) -> Attributor:
    """A model of the authors in `known`, a corpus or the path of a corpus or a saved model."""
    if isinstance(known, str | os.PathLike) and is_model(known):
        return load_model(known, **options, **({"method": method} if method else {}))
    [model] = attributors([method], options)
    return model.fit_corpus(documents_of(known))


def attribute(known: Source, unknown: Source, **options: Any) -> Attribution:
    """Say which of the authors in `known` wrote each of the `unknown` documents."""
    texts = list(documents_of(unknown))
    return train(known, **options).attribute(texts)


def demo() -> Attribution:
    """The main job on the bundled, model-written sample."""
    return attribute(SAMPLE / "known", SAMPLE / "unknown")
