"""Telling proper names by how the corpus itself writes them."""

import re
from collections import Counter
from collections.abc import Sequence

from srstylo.features.ngrams.units import Splitter
from srstylo.features.term_counts import word_counts
from srstylo.text.codepage import LOWER, UPPER

_CAPITALISED = re.compile(rf"[{UPPER}][^\W\d_]*")
_INSIDE_A_SENTENCE = re.compile(rf"[{UPPER}](?<=[{LOWER},;] .)[^\W\d_]+")
# A word that only ever opens sentences is a name if it does so this often, as a speaker's does.
_ALWAYS_CAPITALISED = 20


def proper_names(texts: Sequence[str], split: Splitter) -> set[str]:
    """The units, one to a word, that stand for a name in most of their uses.

    A name has a capital inside a sentence more often than it is written without one.
    """
    uses = word_counts(texts)
    capitalised = word_counts(" ".join(_CAPITALISED.findall(text)) for text in texts)
    inside = word_counts(" ".join(_INSIDE_A_SENTENCE.findall(text)) for text in texts)
    lead = Counter[object]()
    for (word, count), unit in zip(uses.items(), split(" ".join(uses)), strict=True):
        small = max(count - capitalised[word], 0)
        is_name = inside[word] > small or (not small and count >= _ALWAYS_CAPITALISED)
        lead[unit] += count if is_name else -count
    return {str(unit) for unit, margin in lead.items() if margin > 0}
