"""Calibration priors that are set by hand, because no corpus can show them of itself.

docs/calibration.md says what happens without each.
"""

from typing import NamedTuple


class Constants(NamedTuple):
    # The share of a writer's lead within their only known work that is left in another work.
    carry_over: float = 0.5
    # The same for their lead in subject, which a new work changes more.
    subject_carry_over: float = 0.25
    # Nameless texts may be by fewer people than it seems, so each is this much of a writer.
    nameless_share: float = 0.25
    # A nameless text is taken for a candidate's if outsiders score as high this seldom.
    suspect_rate: float = 0.05
    # Most writers of a background's own genre are no more remote from it than this.
    usual_remoteness: float = 1.3
    # The same for one text, which strays further than all of a writer's do.
    usual_text_remoteness: float = 1.7
    # The remoteness from a background that is assumed for texts too short to measure it.
    unchecked_remoteness: float = 2
    # A collection is another kind of writing if this share of its texts seem so.
    other_kind_share: float = 1 / 3
    # The odds that a window is by the same hand as the one before it.
    odds_against_a_change: float = 100
    # A stretch is a candidate's only if it beats the middling outsider on its subject.
    stretch_outsider_rate: float = 0.5


CONSTANTS = Constants()
