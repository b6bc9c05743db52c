"""How well log10 likelihood ratios tell the trials with one author from those with two."""

import numpy as np

from srstylo.arrays import Floats


def auc(same: Floats, different: Floats) -> float:
    """How often a same-author trial outranks a different-author one. A tie is half."""
    from sklearn.metrics import roc_auc_score

    is_same = np.repeat([True, False], [len(same), len(different)])
    return float(roc_auc_score(is_same, np.append(same, different)))


def equal_error_rate(same: Floats, different: Floats) -> float:
    """The rate of error at the threshold where both kinds are as common."""
    thresholds = np.append(np.unique([*same, *different]), np.inf)
    missed = np.sort(same).searchsorted(thresholds) / len(same)
    accepted = 1 - np.sort(different).searchsorted(thresholds) / len(different)
    return float(np.interp(0, missed - accepted, missed))


def cllr(same: Floats, different: Floats) -> float:
    """Brümmer and du Preez 2006: 0 is perfect, and always answering "no evidence" costs 1."""
    return float(np.log2(1 + 10.0**-same).mean() + np.log2(1 + 10.0**different).mean()) / 2
