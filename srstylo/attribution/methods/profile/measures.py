"""How far an unknown text's profile is from an author's (Zečević and Utvić 2012, section 5).

A plug-in takes a `Pairing` and builds its result from the pairing's sums. The lowest value
wins, unless the measure is marked as a `similarity`.
"""

from collections.abc import Callable

import numpy as np

from srstylo.arrays import Floats
from srstylo.attribution.methods.profile.profiles import Pairing
from srstylo.messages import tr
from srstylo.plugins import Registry

Measure = Callable[[Pairing], Floats]

measures: Registry[Measure] = Registry(
    tr("measure"),
    {
        name: f"srstylo.attribution.methods.profile.measures:{name}"
        for name in ("stamatatos", "cng", "scap")
    },
)


def similarity(measure: Measure) -> Measure:
    """Mark a measure for which the highest value wins."""
    vars(measure)["highest_wins"] = True
    return measure


def relative_difference(known: Floats, unknown: Floats) -> Floats:
    return (2 * (known - unknown) / (known + unknown)) ** 2


def stamatatos(pairing: Pairing) -> Floats:
    """Stamatatos 2007: over the unknown profile alone, so a short author profile gains nothing."""
    return pairing.sum_over_unknown(relative_difference)


def cng(pairing: Pairing) -> Floats:
    """Kešelj et al. 2003: over the features of either profile."""
    return pairing.sum_over_union(relative_difference)


@similarity
def scap(pairing: Pairing) -> Floats:
    """Frantzeskou et al. 2007: how many features the profiles share."""
    return pairing.sum_over_shared(lambda known, unknown: 1)


def is_built_in(measure: Measure) -> bool:
    return measure in (stamatatos, cng, scap)


def lowest_wins(measure: Measure) -> bool:
    return not getattr(measure, "highest_wins", False)


def measured(measure: Measure, pairing: Pairing) -> Floats:
    """The measure by size and author; NaN at the sizes that give no evidence."""
    return np.where(pairing.has_evidence(), measure(pairing), np.nan)
