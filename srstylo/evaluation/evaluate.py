"""How often a method is right, on a test corpus or by cross-validation."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, overload

import numpy as np

from srstylo.attribution.base import Attributor
from srstylo.attribution.calibrated import CalibratedAttributor
from srstylo.attribution.choosing import attributors
from srstylo.attribution.model import Model
from srstylo.attribution.verdicts import REASONS, Verdict
from srstylo.corpus.documents import author_key
from srstylo.corpus.loading import CorpusLike, pop_reading_options
from srstylo.errors import collected_notes
from srstylo.evaluation.metrics import Predictions
from srstylo.evaluation.results import Evaluation, MethodComparison
from srstylo.evaluation.splits import Experiment, Split, plan
from srstylo.names import shown_name
from srstylo.signature import signature
from srstylo.tables import keeps_notes

MethodLike = str | Attributor


@overload
def evaluate(
    known: CorpusLike,
    test: CorpusLike | None = None,
    *,
    method: MethodLike | None = None,
    folds: int | None = None,
    **options: Any,
) -> Evaluation: ...
@overload
def evaluate(
    known: CorpusLike,
    test: CorpusLike | None = None,
    *,
    method: list[MethodLike],
    folds: int | None = None,
    **options: Any,
) -> MethodComparison: ...
@keeps_notes
def evaluate(
    known: CorpusLike,
    test: CorpusLike | None = None,
    *,
    method: MethodLike | list[MethodLike] | None = None,
    folds: int | None = None,
    **options: Any,
) -> Evaluation | MethodComparison:
    """Measure how often a method is right.

    Args:
        known: The training texts.
        test: The texts to test on. Without them, `known` is cross-validated.
        method: A name or an untrained method. A list of them is compared side by side.
        folds: The number of folds in cross-validation (default 5).
        **options: Those of `attribute`.
    """
    reading = pop_reading_options(options)
    models = attributors(method if isinstance(method, list | tuple) else [method], options)
    experiment = plan(known, test, folds, **reading)
    evaluations = [evaluate_experiment(experiment, model) for model in models]
    if not isinstance(method, list | tuple):
        return evaluations[0]
    if len({model.method_name for model in models}) < len(models):
        numbered = enumerate(evaluations, 1)
        evaluations = [replace(one, method=f"{one.method} ({at})") for at, one in numbered]
    return MethodComparison(evaluations)


def evaluate_experiment(experiment: Experiment, model: Attributor) -> Evaluation:
    """`evaluate` on splits that are already planned, so that several models can share them."""
    fair = model
    if isinstance(model, CalibratedAttributor) and (background := model.read_background()):
        fair = copy(model).set_params(background=experiment.fair_background(background))
    job = partial(_run, fair.for_workers(experiment.texts()))
    splits = experiment.map(job, model.sharing)
    authors = splits[0][0]
    in_splits = [verdict for _, verdicts in splits for verdict in verdicts]
    verdicts = [in_splits[at] for at in experiment.input_order()]
    if experiment.by_real_authors:
        verdicts = [one.without_outsiders() for one in verdicts]
    truth, choices = experiment.truth(), _choices(verdicts, authors)
    return Evaluation(
        shown_name(model.method_name),
        authors,
        verdicts,
        [sample.author for sample in experiment.tested],
        Predictions.of(truth, choices, len(authors), experiment.works()),
        experiment.left_out,
        experiment.closing_notes(any(one.folded for one in verdicts)),
        signature({"method": model.method_name, **model.settings(), **experiment.settings}),
        experiment.flattered(),
        experiment.by_real_authors,
    )


def _run(model: Attributor, split: Split) -> tuple[list[str], list[Verdict]]:
    trained = Model.learn(model, split.known(model.folds_diacritics))
    texts, ids = [one.prepared for one in split.test], [one.id for one in split.test]
    with collected_notes(quiet=True):  # each verdict has its borrowed passages
        verdicts = trained.verdicts(texts, ids)
    # Nothing here looks for a change of hands, and a large corpus's parts would fill the memory.
    return trained.authors, [replace(one, parts=None) for one in verdicts]


def _choices(verdicts: Sequence[Verdict], authors: Sequence[str]) -> np.ndarray:
    number = {author_key(author): at for at, author in enumerate(authors)}
    code = {reason: code for code, reason in REASONS.items()}
    return np.array(
        [
            code[one.reason] if one.reason else number[author_key(str(one.author))]
            for one in verdicts
        ]
    )
