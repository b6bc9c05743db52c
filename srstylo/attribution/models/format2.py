"""Migrating a model of format 2, whose calibration took a shared subject for a shared author."""

from srstylo.attribution.contract import State
from srstylo.calibration.domain import OutOfDomainCheck


def migrated(state: State) -> State:
    """The state with only the norms left of its calibration, since `style` ranks by them."""
    old = state.get("calibration")
    return {key: value for key, value in state.items() if key != "prose"} | {
        "norms": old and (old["log_lengths"], old["centres"], old["deviations"]),
        "calibration": None,
        "domain": OutOfDomainCheck.learn([], []).state(),
        "is_migrated": True,
    }
