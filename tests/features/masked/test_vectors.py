"""The masked features against docs/methods.md, on texts small enough to count on paper."""

from itertools import product
from math import log

import numpy as np
import pytest

from srstylo.features.masked.vectors import StyleFeatures
from srstylo.features.masked.views import Masks

# "a" is in six slices, "b" in four and "c" in two; each is a word of both authors.
AUTHORS = [["a a a b", "a b", "a c"], ["a b", "a b", "a c"]]


def word_values(text, most):
    features = StyleFeatures.learn(AUTHORS, most)
    [(columns, values)] = features.rows([text])
    names = features.names(text)
    return {names[at]: value for at, value in zip(columns.tolist(), values, strict=True)}


def test_counts_are_damped_and_divided_by_their_mean_where_they_occur():
    a, b = (1 + log(2)) / ((1 + log(3) + 5) / 6), 1
    length = np.hypot(a, b) / 0.5**0.5
    assert word_values("b c a c a", 100) == pytest.approx({"a": a / length, "b": b / length})


def test_the_ngrams_in_most_slices_are_kept():
    assert [*word_values("b c a", 1)] == ["a"]


def test_words_rank_by_the_roots_of_their_shares_without_the_keenest_user():
    # even: 2 √(1/10), topic: √(5/10), rare: √(1/10). An author's length counts for nothing.
    authors = [
        ["even " + "topic " * 5 + "a a a a"],
        ["even rare " + "topic " * 7 + "b"] * 50,
        ["even rare c c c c c c c c"] * 50,
    ]
    assert Masks.learn(authors).shared == ["topic", "even", "rare"]
    authors[0] = ["even " + "topic " * 3 + "a a a a a a"]
    assert Masks.learn(authors).shared == ["even", "topic", "rare"]


def test_the_frame_keeps_200_words_and_the_word_view_2000():
    words = ["".join(letters) for letters in product("abcdefghijklm", repeat=3)]
    masks = Masks.learn([words, words])
    _, frame, kept = masks.views(" ".join(words))
    assert (len(words) - frame.count("*"), len({*kept} & {*words})) == (200, 2000)
