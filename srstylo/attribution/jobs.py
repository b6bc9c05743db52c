"""Training and attributing in one call each, as the commands of the same names do."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from srstylo.attribution.background import Background
from srstylo.attribution.base import Attributor
from srstylo.attribution.choosing import attributors, with_options
from srstylo.attribution.known import digest_of
from srstylo.attribution.models.saved import load_model
from srstylo.attribution.results import Attribution
from srstylo.attribution.verdicts import NO_EVIDENCE, REASONS
from srstylo.attribution.windows import Windowing
from srstylo.corpus.loading import CorpusLike, columns_only, documents_of, pop_reading_options
from srstylo.errors import SrstyloError, listed, note
from srstylo.files import is_model
from srstylo.messages import tr
from srstylo.tables import keeps_notes
from srstylo.text.normalization.normalize import normalize

SAMPLE = Path(__file__).parents[1] / "sample"


def train(
    known: CorpusLike | Attributor, *, method: str | Attributor | None = None, **options: Any
) -> Attributor:
    """Learn the authors of a corpus.

    Args:
        known: The candidates' texts. A trained or saved model is returned as it is.
        method: `style` (the default), `profile`, `delta`, `ruseti` or a plug-in.
        **options: Those of `attribute`.

    Returns:
        The trained method, for `attribute` or `save_model`.
    """
    reading = pop_reading_options(options)
    # A trained model refuses what it would ignore. Columns may be meant for the unknown texts.
    chosen = {name: v for name, v in reading.items() if v and name not in columns_only(reading)}
    chosen |= {"method": method} if method else {}
    if isinstance(known, str | os.PathLike) and is_model(known):
        return load_model(known, **options, **chosen)
    if isinstance(known, Attributor):
        return with_options(known, options | chosen)
    if options.get("background") is not None:
        options["background"] = _background(options, reading)
    [untrained] = attributors([method], options)
    return untrained.fit_corpus(documents_of(known, **reading))


@keeps_notes
def attribute(
    known: CorpusLike | Attributor,
    unknown: CorpusLike,
    *,
    method: str | Attributor | None = None,
    window: int | None = None,
    step: int | None = None,
    **options: Any,
) -> Attribution:
    """Say which of the known authors wrote each unknown text.

    Args:
        known: The candidates' texts (a path, paths or documents), or a trained or saved model.
        unknown: The disputed texts.
        method: `style` (the default), `profile`, `delta`, `ruseti` or a plug-in.
        window: The bytes in each window of a long text (default 2500). With this or `step`, the
            windows' scores join the tables and the JSON.
        step: The bytes from the start of one window to the next (default: the window).
        **options: The method's own, which its class explains, and those of `read_corpus`.
            Every method: fold.
            `StyleAttributor`: open_set, outsider_rate, background, fold_ijekavian.
            `ProfileAttributor`, `DeltaAttributor`: those, and features, n, size, measure, strategy.
            `RusetiAttributor`: language, annotator, feature_groups, without, slice_size,
            classifier, open_set.
            Reading tables: author_column, text_column, metadata, where, as_author.

    Returns:
        A verdict for each unknown text in `results`, the `stretches` of any that changes hands,
        and the signature.
    """
    windowing, reading = Windowing(window, step), pop_reading_options(options)
    texts = list(documents_of(unknown, **columns_only(reading)))
    if options.get("background") is not None:
        disputed = (normalize(document.text) for document in texts)
        options["background"] = _background(options, reading).without_disputed(disputed)
    result = train(known, method=method, **options, **reading).attribute(texts)
    if reading.get("as_author"):
        verdicts = [one.without_outsiders() for one in result.results]
        result = replace(result, results=verdicts, is_of_writers=False)
    if result.copies_note:
        note(result.copies_note)
    if blank := [one.id for one in result.results if one.reason == REASONS[NO_EVIDENCE]]:
        message = tr(
            "{names}: too short to say, or with nothing that the known texts have",
            names=listed(blank),
        )
        if len(blank) == len(texts):
            raise SrstyloError(message)
        note(message)
    if windowing.is_chosen:
        signature = result.model.signature(
            digest_of(result.texts), window=windowing.size, step=step or windowing.size
        )
        result = replace(result, windowing=windowing, signature=signature)
    return result


def _background(options: dict[str, Any], reading: dict[str, Any]) -> Background:
    given = options["background"]
    return (
        given if isinstance(given, Background) else Background.read(given, **columns_only(reading))
    )


def demo() -> Attribution:
    """Attribute the bundled, model-written sample."""
    return attribute(SAMPLE / "known", SAMPLE / "unknown")
