"""What a sweep found, as tables and JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from srstylo.evaluation.metrics import ACCURACY, Predictions
from srstylo.evaluation.significance import INTERVAL
from srstylo.messages import as_sentences, joined, tr
from srstylo.tables import Column, Result, Table, filled

# Shown wherever a method has them, and swept innermost, in this order.
NGRAM_OPTIONS = ("measure", "n", "size")

_METRICS = {
    "accuracy": (tr("Texts given the right author"), ".1%"),
    "paper_accuracy": (tr("The paper's accuracy"), ".2f"),
}


@dataclass(frozen=True)
class Trial:
    """One setting of a method's options, which are also its attributes, and its predictions."""

    settings: dict[str, Any]
    predictions: Predictions

    def __getattr__(self, name: str) -> Any:
        try:
            return vars(self)["settings"][name]
        except KeyError:
            raise AttributeError(tr("this trial has no option '{name}'", name=name)) from None

    def values(self, options: Sequence[str]) -> tuple[Any, ...]:
        return tuple(self.settings[name] for name in options)

    def to_dict(self, options: Sequence[str] = NGRAM_OPTIONS) -> dict[str, Any]:
        return {
            **{name: self.settings[name] for name in sorted(options, key="measure".__eq__)},
            "accuracy": self.predictions.accuracy,
            "paper_accuracy": self.predictions.paper_accuracy,
            "macro_f1": self.predictions.macro_f1,
        }


@dataclass(frozen=True)
class Sweep(Result):
    """A method's accuracy at each setting. `options` names those that the results show."""

    method: str
    options: list[str]
    trials: list[Trial]
    notes: list[str]
    signature: str = ""

    @property
    def best(self) -> Trial:
        return max(self.trials, key=lambda trial: trial.predictions.accuracy)

    @property
    def swept(self) -> list[str]:
        """The options that take more than one value."""
        return [name for name in self.options if len({t.settings[name] for t in self.trials}) > 1]

    @property
    def summary(self) -> str:
        shares = [trial.predictions.accuracy for trial in self.trials]
        return tr(
            "Accuracy runs from {low:.1%} to {high:.1%} over these settings, and the best figure "
            "is flattered by having been picked from {n:,}.",
            low=min(shares),
            high=max(shares),
            n=len(shares),
        )

    def contents(self) -> dict[str, Any]:
        return {
            "documents": len(self.best.predictions.truth),
            "results": [trial.to_dict(self.options) for trial in self.trials],
        }

    def to_frame(self) -> Any:
        rows = self.to_dict()["results"]
        return Table("", list(rows[0]), [list(row.values()) for row in rows]).to_frame()

    def tables(self) -> list[Table]:
        # The profile method is laid out as in the paper: n by size, or for one n as its Table 4.
        options = self.options if self.method == "profile" else self.swept or self.options
        if len(options) > 1 and options[-2] in self.swept:
            pairs = zip(*(self.pivots(options, metric) for metric in _METRICS), strict=True)
            return filled([*(table for pair in pairs for table in pair), self._best_table()])
        return [self._long_table(options), self._best_table()]

    def pivots(self, options: Sequence[str], metric: str = "accuracy") -> list[Table]:
        """The last two options as rows and columns, in a table for each setting of the others."""
        *others, down, across = options
        panels: dict[tuple[Any, ...], dict[Any, dict[str, float]]] = {}
        for trial in self.trials:
            row = panels.setdefault(trial.values(others), {}).setdefault(trial.settings[down], {})
            row[str(trial.settings[across])] = getattr(trial.predictions, metric)
        tables = []
        for values, rows in panels.items():
            columns = [*dict.fromkeys(column for row in rows.values() for column in row)]
            fixed = dict(zip(others, values, strict=True))
            tables.append(
                Table(
                    self._title(metric, fixed, [down, across]),
                    [down, *Column.each(columns, _METRICS[metric][1])],
                    [[_shown(key), *map(row.get, columns)] for key, row in rows.items()],
                    name=metric,
                )
            )
        return tables

    def _long_table(self, options: Sequence[str]) -> Table:
        fixed = {"n": self.best.n} if self.method == "profile" else {}
        options = [name for name in options if name not in fixed]
        rows = [
            [*map(_shown, one.values(options)), *(getattr(one.predictions, m) for m in _METRICS)]
            for one in self.trials
        ]
        paper_accuracy = Column("paper_accuracy", tr("Paper accuracy"), ".2f")
        columns = [*map(_column, options), ACCURACY, paper_accuracy]
        return Table(self._title("accuracy", fixed, options[-1:]), columns, rows, name="accuracy")

    def _best_table(self) -> Table:
        setting, found = map(_shown, self.best.values(self.options)), self.best.predictions
        warning = tr("the best of many is flattered by chance: confirm it on other texts")
        return Table(
            tr("Best setting"),
            [*map(_column, self.options), Column("texts", tr("Texts")), ACCURACY, *INTERVAL],
            [[*setting, len(found.truth), found.accuracy, *found.interval]],
            caption=as_sentences([*self.notes, warning]),
            name="best",
        )

    def _title(self, metric: str, fixed: dict[str, Any], by: Sequence[str]) -> str:
        about = [self.method]
        if self.method == "profile":
            about = [] if "features" in self.swept else [self.best.features]
            by = [tr("profile size") if name == "size" else name for name in by]
        by = [tr("size") if name == "size" else name for name in by]
        about += [
            value if isinstance(value, str) else f"{name} = {value}"
            for name, value in fixed.items()
            if value is not None
        ]
        return tr(
            "{metrics}: {names}, by {names2}",
            metrics=_METRICS[metric][0],
            names=", ".join(about or [self.method]),
            names2=joined(by, tr(" and ")),
        )


def option_heading(option: str) -> str:
    """What a table or an axis calls an option of a method."""
    return option if option == "n" else tr(option.replace("_", " ").capitalize())


def _column(option: str) -> Column:
    return Column(option, option_heading(option))


def _shown(value: Any) -> Any:
    """A table would round an option such as 0.0001 to three places."""
    return str(value) if isinstance(value, float) else value
