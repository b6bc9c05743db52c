"""The profile method's open set: does the nearest author stand out more than for a stranger?

With their own author set aside, training texts are true strangers to the other candidates, so
they show how far the nearest one stands out by chance.
"""

from collections.abc import Callable

import numpy as np

from srstylo.attribution.known import Known
from srstylo.attribution.verdicts import Floats
from srstylo.corpus.slices import slices
from srstylo.errors import CorpusError

_STRANGERS = 300
_STRANGER_BYTES = 5000
_SHARE_TO_REFUSE = 0.8


def standing_out(overlaps: Floats) -> float:
    """The nearest author's overlap with a text, as a share of it and the others' median."""
    *others, best = np.sort(overlaps)
    return float(best / (best + np.median(others))) if best > 0 else 0.0


def threshold(known: Known, overlaps: Callable[[str], Floats]) -> float:
    """What `standing_out` stays under for most strangers."""
    if len(known.authors) < 3:
        raise CorpusError(
            "the profile method's open set needs three authors; add one, or use style"
        )
    each, found = max(_STRANGERS // len(known.authors), 1), []
    for author, texts in enumerate(known.by_author()):
        pieces = sorted(piece for text in texts for piece in slices(text, _STRANGER_BYTES))
        for piece in pieces[:: -(-len(pieces) // each)]:
            found.append(standing_out(np.delete(overlaps(piece), author)))
    return float(np.quantile(found, _SHARE_TO_REFUSE))
