"""Packed trees, and the features read from them, against a walk from each word to its root."""

from collections import Counter
from itertools import product
from statistics import mean

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from srstylo import SrstyloError
from srstylo.features.annotated import annotated
from srstylo.features.linguistic.groups import Slice
from srstylo.features.linguistic.parses import Parse
from srstylo.features.linguistic.ruseti_groups import pos, syntax


@st.composite
def trees(draw):
    """The head of each word. Words join the tree in any order, under one that is in it."""
    order = draw(st.permutations(range(1, draw(st.integers(1, 12)) + 1)))
    heads = {word: draw(st.sampled_from(order[:at] or [0])) for at, word in enumerate(order)}
    return [heads[word] for word in sorted(heads)]


def parsed(sentences):
    """Each word is `reč`."""
    tables = (
        "".join(f"{at}\treč\t_\tNOUN\t_\t_\t{head}\tdep\t_\t_\n" for at, head in enumerate(own, 1))
        for own in sentences
    )
    return Parse.of_annotated(annotated("", "\n".join(tables)))


def steps_to_root(heads, word):
    return 1 + steps_to_root(heads, heads[word - 1]) if heads[word - 1] else 0


@given(st.lists(trees(), min_size=1, max_size=4))
@example([[0], [2, 0], [*range(40)]])
def test_depths_and_distances_are_those_of_a_walk(sentences):
    depths = [max(steps_to_root(own, at + 1) for at in range(len(own))) for own in sentences]
    distances = [abs(head - at) for own in sentences for at, head in enumerate(own, 1) if head]
    assert syntax.read(Slice("", "sr", "", 0, parsed(sentences))) == pytest.approx(
        {
            "mean sentence length": mean(map(len, sentences)),
            "mean tree depth": mean(depths),
            "greatest tree depth": max(depths),
            "mean dependency distance": mean(distances or [0]),
            "greatest dependency distance": max(distances, default=0),
            "dep": 1,
        }
    )


def test_a_sentence_without_words_counts_for_nothing():
    parse = parsed([[0, 1, 2], [0, 1]])
    with_empty = parse._replace(lengths=parse.lengths.repeat(2) * [1, 0, 1, 0])
    found, expected = (syntax.read(Slice("", "sr", "", 0, one)) for one in (with_empty, parse))
    assert found == expected


@pytest.mark.parametrize("word", ["reč ", "rečenica "], ids=["same text", "longer text"])
@pytest.mark.parametrize(("cut", "expected"), [(4, [[2], [5, 3]]), (5, [[2, 5], [3]])])
def test_a_sentence_goes_to_the_slice_that_holds_its_middle(word, cut, expected):
    parts = parsed([range(2), range(5), range(3)]).divide([word * cut, word * (10 - cut)])
    assert [part.lengths.tolist() for part in parts] == expected


def test_the_papers_50_tag_bigrams_and_100_trigrams_are_kept():
    every_trigram = ["".join(tags).encode() for tags in product("NVARMPSCQ", repeat=3)]
    assert Counter(map(len, pos.choose(every_trigram))) == {2: 50, 3: 100}


def test_white_space_moves_no_sentence_to_another_slice():
    parts = parsed([range(2), range(2)]).divide(["reč reč" + " \n" * 50, "reč reč"])
    assert [part.lengths.tolist() for part in parts] == [[2], [2]]


def test_a_head_cannot_be_the_first_word_of_the_next_sentence():
    with pytest.raises(SrstyloError, match="outside its sentence"):
        parsed([[0, 3], [0]])
