"""What each feature group adds to the ruseti method."""

from copy import copy
from dataclasses import dataclass
from typing import Any

from srstylo.attribution.ruseti.method import RusetiAttributor
from srstylo.corpus.loading import CorpusLike, documents_of
from srstylo.errors import SrstyloError
from srstylo.evaluation.evaluate import evaluate_experiment
from srstylo.evaluation.results import Evaluation
from srstylo.evaluation.splits import plan
from srstylo.evaluation.statistics import mcnemar
from srstylo.tables import Result, Table, said


@dataclass(frozen=True)
class Ablation(Result):
    """The method with all its groups, and for each group with it `alone` and `without` it."""

    whole: Evaluation
    alone: dict[str, Evaluation]
    without: dict[str, Evaluation]
    signature: str = ""

    def groups(self) -> list[dict[str, Any]]:
        return [
            {
                "group": group,
                "alone": self.alone[group].accuracy,
                "without": rest.accuracy,
                "adds": self.whole.accuracy - rest.accuracy,
                "p": min(
                    mcnemar(self.whole.predictions.hits, rest.predictions.hits) * len(self.without),
                    1.0,
                ),
            }
            for group, rest in self.without.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "signature": self.signature,
            "documents": len(self.whole.results),
            "accuracy": self.whole.accuracy,
            "groups": self.groups(),
            "notes": self.whole.notes,
        }

    def tables(self) -> list[Table]:
        caption = (
            f"All the groups together: {self.whole.accuracy:.1%} of {len(self.whole.results):,} "
            "texts. A gain with p over 0.05 may be noise (McNemar's test, Bonferroni's correction)."
        )
        return [
            Table(
                "What each feature group adds",
                ["Group", "Alone", "Without it", "It adds", "p"],
                [list(group.values()) for group in self.groups()],
                {"Alone": ".1%", "Without it": ".1%", "It adds": "+.1%", "p": ".2g"},
                f"{caption} {said(self.whole.notes)}".rstrip(),
            )
        ]


def ablate(
    known: CorpusLike, test: CorpusLike | None = None, *, folds: int | None = None, **options: Any
) -> Ablation:
    """`evaluate` the ruseti method on the same texts with each of its groups alone and left out."""
    model = RusetiAttributor(**options)
    groups = model.settings()["feature_groups"]
    if len(groups) < 2:
        raise SrstyloError("there is only one feature group to compare; use evaluate")
    known, test = [*documents_of(known)], None if test is None else [*documents_of(test)]
    experiment = plan(known, test, folds)
    model.receive([*known, *(test or [])])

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
        whole.signature,
    )
