"""What each feature group adds to the ruseti method."""

from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from srstylo.attribution.methods.ruseti.method import RusetiAttributor
from srstylo.corpus.loading import CorpusLike, pop_reading_options
from srstylo.errors import SrstyloError
from srstylo.evaluation.evaluate import evaluate_experiment
from srstylo.evaluation.results import Evaluation
from srstylo.evaluation.significance import holm
from srstylo.evaluation.splits import plan
from srstylo.messages import as_sentences, plural, tr
from srstylo.spool import Spool
from srstylo.tables import Column, Result, Table, keeps_notes


@dataclass(frozen=True)
class Ablation(Result):
    """The method with all its groups, and for each group with it `alone` and `without` it."""

    whole: Evaluation
    alone: dict[str, Evaluation]
    without: dict[str, Evaluation]
    notes: list[str]
    signature: str = ""

    @property
    def summary(self) -> str:
        best = max(self.groups(), key=lambda group: group["adds"])
        if best["adds"] <= 0:
            return tr("No feature group adds anything to the others.")
        return tr(
            "The feature group that adds most is {group}, with {adds:+.1%} (p = {p:.2g}).", **best
        )

    def groups(self) -> list[dict[str, Any]]:
        return self.table("groups").records()

    def contents(self) -> dict[str, Any]:
        whole = self.whole
        return {"documents": len(whole.results), "accuracy": whole.accuracy, **super().contents()}

    def tables(self) -> list[Table]:
        whole = self.whole.predictions
        p_values = holm([whole.p_against(rest.predictions) for rest in self.without.values()])
        rows = [
            [group, self.alone[group].accuracy, rest.accuracy, whole.accuracy - rest.accuracy, p]
            for (group, rest), p in zip(self.without.items(), p_values, strict=True)
        ]
        columns = [
            Column("group", tr("Group")),
            Column("alone", tr("Alone"), ".1%"),
            Column("without", tr("Without it"), ".1%"),
            Column("adds", tr("It adds"), "+.1%"),
            Column("p", "p", ".2g"),
        ]
        caption = plural(
            "All the groups together: {accuracy:.1%} of {n:,} text. A gain with p over 0.05 may "
            "be noise (McNemar's test, Holm's correction).",
            "All the groups together: {accuracy:.1%} of {n:,} texts. A gain with p over 0.05 may "
            "be noise (McNemar's test, Holm's correction).",
            len(self.whole.results),
            accuracy=self.whole.accuracy,
        )
        title, caption = tr("What each feature group adds"), as_sentences([caption, *self.notes])
        return [Table(title, columns, rows, caption=caption, name="groups")]


@keeps_notes
def ablate(
    known: CorpusLike, test: CorpusLike | None = None, *, folds: int | None = None, **options: Any
) -> Ablation:
    """Evaluate the ruseti method with each of its feature groups alone, and left out.

    Args:
        known, test, folds: As for `evaluate`.
        **options: Those of `RusetiAttributor` and of `read_corpus`.
    """
    reading = pop_reading_options(options)
    model = RusetiAttributor(**options)
    model.calibrates = False
    groups = model.settings()["feature_groups"]
    if len(groups) < 2:
        raise SrstyloError("there is only one feature group to compare; use evaluate")
    experiment = plan(known, test, folds, **reading)

    def using(chosen: list[str]) -> Evaluation:
        variant = copy(model).set_params(feature_groups=chosen)
        if not any(model.extractor.group(name).syntactic for name in chosen):
            variant.annotator = None
        found = evaluate_experiment(experiment, variant)
        # So many evaluations of a large corpus would fill the memory with their verdicts.
        return replace(found, results=Spool(found.results)) if experiment.memo.is_large else found

    whole = using(groups)
    return Ablation(
        whole,
        {group: using([group]) for group in groups},
        {group: using([other for other in groups if other != group]) for group in groups},
        whole.notes,
        whole.signature,
    )
