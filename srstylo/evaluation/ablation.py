"""What each feature group adds to the ruseti method."""

from copy import copy
from dataclasses import dataclass
from typing import Any

from srstylo.attribution.methods.ruseti.method import RusetiAttributor
from srstylo.corpus.loading import CorpusLike, pop_reading_options
from srstylo.errors import SrstyloError
from srstylo.evaluation.evaluate import evaluate_experiment
from srstylo.evaluation.results import Evaluation
from srstylo.evaluation.splits import plan
from srstylo.evaluation.statistics import holm
from srstylo.messages import as_sentences, plural, tr
from srstylo.tables import Result, Table, keeps_notes


@dataclass(frozen=True)
class Ablation(Result):
    """The method with all its groups, and for each group with it `alone` and `without` it."""

    whole: Evaluation
    alone: dict[str, Evaluation]
    without: dict[str, Evaluation]
    notes: list[str]
    signature: str = ""

    def groups(self) -> list[dict[str, Any]]:
        whole = self.whole.predictions
        p_values = holm([whole.p_against(rest.predictions) for rest in self.without.values()])
        return [
            {
                "group": group,
                "alone": self.alone[group].accuracy,
                "without": rest.accuracy,
                "adds": self.whole.accuracy - rest.accuracy,
                "p": p,
            }
            for (group, rest), p in zip(self.without.items(), p_values, strict=True)
        ]

    def contents(self) -> dict[str, Any]:
        return {
            "documents": len(self.whole.results),
            "accuracy": self.whole.accuracy,
            "groups": self.groups(),
        }

    def tables(self) -> list[Table]:
        caption = plural(
            "All the groups together: {accuracy:.1%} of {n:,} text. A gain with p over 0.05 may "
            "be noise (McNemar's test, Holm's correction).",
            "All the groups together: {accuracy:.1%} of {n:,} texts. A gain with p over 0.05 may "
            "be noise (McNemar's test, Holm's correction).",
            len(self.whole.results),
            accuracy=self.whole.accuracy,
        )
        return [
            Table(
                tr("What each feature group adds"),
                [tr("Group"), tr("Alone"), tr("Without it"), tr("It adds"), "p"],
                [list(group.values()) for group in self.groups()],
                {tr("Alone"): ".1%", tr("Without it"): ".1%", tr("It adds"): "+.1%", "p": ".2g"},
                tr(
                    "{caption} {notes}", caption=caption, notes=as_sentences(self.whole.notes)
                ).rstrip(),
            )
        ]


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
    groups = model.settings()["feature_groups"]
    if len(groups) < 2:
        raise SrstyloError("there is only one feature group to compare; use evaluate")
    experiment = plan(known, test, folds, **reading)

    def using(chosen: list[str]) -> Evaluation:
        variant = copy(model).set_params(feature_groups=chosen)
        if not any(model.extractor.group(name).syntactic for name in chosen):
            variant.annotator = None
        return evaluate_experiment(experiment, variant)

    whole = using(groups)
    return Ablation(
        whole,
        {group: using([group]) for group in groups},
        {group: using([other for other in groups if other != group]) for group in groups},
        whole.notes,
        whole.signature,
    )
