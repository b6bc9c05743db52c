"""Training and attributing in one call each, as the commands of the same names do."""

import os
from collections.abc import Iterable, Iterator
from copy import copy
from pathlib import Path
from typing import Any, cast

from srstylo.attribution.base import Attributor
from srstylo.attribution.methods import attributors
from srstylo.attribution.saved import is_model, load_model
from srstylo.attribution.verdicts import Attribution
from srstylo.corpus.documents import Document
from srstylo.corpus.reading import stream_corpus
from srstylo.errors import SrstyloError, listed, note, several
from srstylo.files import PathLike

SAMPLE = Path(__file__).parents[1] / "sample"

Source = PathLike | Iterable[PathLike] | Iterable[Document]


def documents_of(source: Source) -> Iterable[Document]:
    """The documents given, or those at a path or a list of paths."""
    if isinstance(source, Iterator):
        return cast(Iterator[Document], source)
    items: list[Any] = [source] if isinstance(source, str | os.PathLike) else several(source)
    if not items:
        raise SrstyloError("a corpus is empty; give some texts")
    if all(isinstance(item, Document) for item in items):
        return items
    if models := [str(path) for path in items if is_model(path)]:
        raise SrstyloError(f"{models[0]}: this is a model, and the job needs a corpus of texts")
    return stream_corpus(*items)


def train(
    known: Source | Attributor, *, method: str | Attributor | None = None, **options: Any
) -> Attributor:
    """A model of the authors in `known`. A trained or saved model is returned as it is."""
    if isinstance(known, str | os.PathLike) and is_model(known):
        return load_model(known, **options, **({"method": method} if method else {}))
    if isinstance(known, Attributor):
        return copy(known).set_params(**options)
    [model] = attributors([method], options)
    return model.fit_corpus(documents_of(known))


def attribute(known: Source | Attributor, unknown: Source, **options: Any) -> Attribution:
    """Say which of the authors in `known` wrote each of the `unknown` documents."""
    texts = list(documents_of(unknown))
    result = train(known, **options).attribute(texts)
    pairs = zip(texts, result.texts, strict=True)
    if seen := [document.id for document, text in pairs if result.model.has_seen(text)]:
        note(f"the answer proves nothing for a text that is also a known one: {listed(seen)}")
    return result


def demo() -> Attribution:
    """The main job on the bundled, model-written sample."""
    return attribute(SAMPLE / "known", SAMPLE / "unknown")
