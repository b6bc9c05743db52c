"""Training and attributing in one call each, as the commands of the same names do."""

import os
from copy import copy
from pathlib import Path
from typing import Any

from srstylo.attribution.base import Attributor
from srstylo.attribution.methods import attributors
from srstylo.attribution.saved import load_model
from srstylo.attribution.verdicts import Attribution
from srstylo.corpus.loading import CorpusLike, documents_of
from srstylo.errors import listed, note
from srstylo.files import is_model

SAMPLE = Path(__file__).parents[1] / "sample"


def train(
    known: CorpusLike | Attributor, *, method: str | Attributor | None = None, **options: Any
) -> Attributor:
    """A model of the authors in `known`. A trained or saved model is returned as it is."""
    if isinstance(known, str | os.PathLike) and is_model(known):
        return load_model(known, **options, **({"method": method} if method else {}))
    if isinstance(known, Attributor):
        return copy(known).set_params(**options)
    [model] = attributors([method], options)
    return model.fit_corpus(documents_of(known))


def attribute(known: CorpusLike | Attributor, unknown: CorpusLike, **options: Any) -> Attribution:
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
