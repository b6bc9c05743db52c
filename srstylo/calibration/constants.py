"""Calibration priors that are set by hand, because no corpus can show them of itself.

`python -m benchmarks constants` shows what happens without each.
"""

from typing import NamedTuple


class Constants(NamedTuple):
    # The share of a writer's lead within their only known work that is left in another work.
    carry_over: float = 0.5
    # What such a writer's own trials weigh beside those of a writer with several works.
    one_work_weight: float = 0.1
    # Nameless texts may be by fewer people than it seems, so each is this much of a writer.
    nameless_share: float = 0.25
    # A nameless text with such a likelihood ratio for a candidate is taken for the candidate's.
    suspect_ratio: float = 30
    # A collection is another kind of writing if this share of its texts seem so.
    other_kind_share: float = 1 / 3


CONSTANTS = Constants()
