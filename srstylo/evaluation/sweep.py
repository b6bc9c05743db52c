"""A method evaluated at every combination of the values given for its options."""

import os
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from copy import copy
from itertools import product
from numbers import Real
from typing import Any

import numpy as np

from srstylo.attribution.background import Background
from srstylo.attribution.base import Attributor
from srstylo.attribution.choosing import attributors
from srstylo.corpus.documents import Corpus
from srstylo.corpus.loading import CorpusLike, pop_reading_options
from srstylo.errors import SrstyloError, option
from srstylo.evaluation.evaluate import evaluate_experiment
from srstylo.evaluation.grids import evaluate_grids
from srstylo.evaluation.metrics import Predictions
from srstylo.evaluation.splits import Experiment, plan
from srstylo.evaluation.sweep_results import NGRAM_OPTIONS, Sweep, Trial
from srstylo.messages import tr
from srstylo.names import shown_name
from srstylo.progress import track
from srstylo.signature import name_of, signature
from srstylo.syllables.selection import strategies_from
from srstylo.tables import keeps_notes

# For each option, its values by the labels that results show.
Grid = dict[str, dict[Any, Any]]
# The predictions of each of some models, and the notes on them.
_Outcome = tuple[list[Predictions], list[str]]

# The grids of Zečević and Utvić 2012, section 8.
_CHARACTER_GRID = {"n": range(1, 11), "size": (20, 100, 500, 1000, 2000, 3000, 4000, 5000)}
_TOKEN_GRID = {"n": 1, "size": range(100, 1201, 100)}
_DELTA_GRID = {"size": range(100, 1001, 100)}


@keeps_notes
def sweep(
    known: CorpusLike,
    test: CorpusLike | None = None,
    *,
    method: str | Attributor = "profile",
    folds: int | None = None,
    **options: Any,
) -> Sweep:
    """Evaluate a method at every combination of its options' values, on the same texts.

    Args:
        known: The corpus to train on.
        test: The corpus to test on. Without it, `known` is cross-validated.
        method: A method's name, or a model whose other options stay as they are.
        folds: The number of folds in cross-validation; 5 by default.
        **options: The method's options, and those of `read_corpus`. One given as a list, tuple
            or range is swept. By default `profile` sweeps `n` and `size` as the 2012 paper
            does, and `delta` sweeps `size` from 100 to 1,000.

    Returns:
        The accuracy at each setting, with the `best` of them.
    """
    reading = pop_reading_options(options)
    return sweep_experiment(plan(known, test, folds, **reading), options, method)


def sweep_experiment(
    experiment: Experiment,
    options: Mapping[str, Any],
    method: str | Attributor = "profile",
) -> Sweep:
    """`sweep` on splits that are already planned, so that several sweeps can share them."""
    given = {name: value for name, value in options.items() if value is not None}
    # One corpus for every setting, though it may be given as a list.
    fixed = (
        {"background": Background.read(given.pop("background"))} if "background" in given else {}
    )
    grids = _grids(method, given)
    if not grids[0]:
        raise SrstyloError("there is nothing to sweep; give an option of the method several values")
    is_closed = not any(True in grid.get("open_set", ()) for grid in grids)
    is_closed_profile = method == "profile" and is_closed
    if is_closed_profile and (idle := [*fixed, *given.keys() & {"outsider_rate"}]):
        raise SrstyloError(
            "{option} changes no answer of this sweep; add {option2}",
            option=option(idle[0]),
            option2=option("open_set", True),
        )
    # Every model is built first, so that a wrong value is refused before any work.
    models = [[_model(method, grid, labels, fixed) for labels in _settings(grid)] for grid in grids]
    count_once = method in ("profile", "delta") and is_closed and not fixed
    trials, notes = [], list[str]()
    for grid, own in zip(grids, models, strict=True):
        predictions, own_notes = (_together if count_once else _singly)(experiment, own)
        notes += own_notes
        for model, labels, answers in zip(own, _settings(grid), predictions, strict=True):
            defaults = {name: _label(value) for name, value in model.settings().items()}
            trials.append(Trial(defaults | labels, answers))

    values = {
        name: dict.fromkeys(t.settings.get(name) for t in trials) for name in defaults | given
    }
    swept = [name for name in given if len(values[name]) > 1 and name not in NGRAM_OPTIONS]
    shown = [*swept, *(name for name in NGRAM_OPTIONS if name in values)] or [*given]
    signed = {name: [v for v in own if v is not None] or None for name, own in values.items()}
    if "strategy" in given:
        signed["strategy"] = list(map(str, strategies_from(given["strategy"])))
    signed |= {"open_set": None} if is_closed_profile else {}
    name = models[0][0].method_name
    line = signature({"method": name, **signed, **experiment.settings})
    return Sweep(shown_name(name), shown, trials, [*dict.fromkeys(notes)], line)


def as_list(name: str, given: Any) -> list[Any]:
    """The distinct values of an option that may be one value or several."""
    if isinstance(given, str | os.PathLike | Mapping | Corpus) or not isinstance(given, Iterable):
        return [given]
    if not (values := list(given)):
        raise SrstyloError(
            "{option} is an empty list; give it at least one value", option=option(name)
        )
    return [*{one if isinstance(one, Hashable) else repr(one): one for one in values}.values()]


def unique_labels(labels: Iterable[Any]) -> Iterator[Any]:
    """The labels with repeats numbered, as for two lambdas or two versions of one function."""
    seen: Counter[Any] = Counter()
    for label in labels:
        seen[label] += 1
        yield f"{label} ({seen[label]})" if seen[label] > 1 else label


def _grids(method: str | Attributor, given: Mapping[str, Any]) -> list[Grid]:
    """One grid of `NGRAM_OPTIONS` for each setting of the other options."""
    whole = {name: _by_label(name, values) for name, values in given.items()}
    others = {name: values for name, values in whole.items() if name not in NGRAM_OPTIONS}
    grids: list[Grid] = []
    for labels in _settings(others):
        grid = {name: {label: others[name][label]} for name, label in labels.items()}
        features = labels.get("features", "bytes")
        if features != "syllables" and "syllables" in whole.get("features", ()):
            grid.pop("strategy", None)  # it is meant for the syllables among the features
        defaults: Mapping[str, Any] = _DELTA_GRID if method == "delta" else {}
        if method == "profile":
            defaults = _CHARACTER_GRID if features in ("bytes", "chars") else _TOKEN_GRID
        inner = {name: _by_label(name, values) for name, values in defaults.items()} | whole
        grid |= {name: inner[name] for name in NGRAM_OPTIONS if name in inner}
        if grid not in grids:
            grids.append(grid)
    return grids


def _by_label(name: str, given: Any) -> dict[Any, Any]:
    if name == "strategy":
        return {strategy.name: strategy for strategy in strategies_from(given)}
    values = [one.item() if isinstance(one, np.generic) else one for one in as_list(name, given)]
    if all(isinstance(value, Real) for value in values):
        values.sort()
    return dict(zip(unique_labels(map(_label, values)), values, strict=True))


def _label(value: Any) -> Any:
    """An option's value as JSON and tables show it."""
    if isinstance(value, list | tuple):
        return "+".join(map(name_of, value))
    return value if isinstance(value, int | float | None) else name_of(value)


def _settings(grid: Grid) -> Iterator[dict[str, Any]]:
    return (dict(zip(grid, labels, strict=True)) for labels in product(*grid.values()))


def _model(
    method: str | Attributor, grid: Grid, labels: Mapping[str, Any], fixed: dict[str, Any]
) -> Attributor:
    options = fixed | {name: grid[name][label] for name, label in labels.items()}
    if isinstance(method, str):
        return attributors([method], options)[0]
    return attributors([copy(method).set_params(**options)], {})[0]


def _singly(experiment: Experiment, models: list[Attributor]) -> _Outcome:
    predictions, notes = [], []
    for model in track(models, tr("Sweeping")):
        evaluation = evaluate_experiment(experiment, model)
        predictions.append(evaluation.predictions)
        notes += evaluation.notes
    return predictions, notes


def _together(experiment: Experiment, models: list[Any]) -> _Outcome:
    """The models are the product of some measures, ns and sizes, and alike in all else."""
    cells = [model.grid() for model in models]
    ns, sizes = (
        {value for one in cells for value in getattr(one, name)} for name in ("ns", "sizes")
    )
    measures = [one.measures[0] for one in cells[:: len(ns) * len(sizes)]]
    grid = cells[0]._replace(measures=measures, ns=sorted(ns), sizes=sorted(sizes))
    [predictions], notes = evaluate_grids(experiment, models[0], [grid])
    return predictions, notes
