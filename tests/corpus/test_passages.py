from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from invented import prose, story

import srstylo
from srstylo.corpus.passages import shared_passages
from srstylo.text.diacritics import stripped

QUOTE = story("quote", 3)
SOURCE = f"{story('before')} {QUOTE} {story('after')}"


@pytest.mark.parametrize(
    "typed",
    [str, str.upper, stripped, lambda text: srstylo.normalize(srstylo.to_cyrillic(text))],
    ids=["same", "capitals", "stripped", "cyrillic"],
)
def test_a_passage_is_placed_in_both_texts_however_it_is_typed(typed):
    text = f"{story(1, 5)} {typed(QUOTE)} {story(2, 5)}"
    [found] = shared_passages([story(0), text], [story(3), story(4), SOURCE])
    assert (found.text, found.source) == (1, 2)
    assert text[found.start : found.end].strip() == typed(QUOTE)
    assert SOURCE[found.source_start : found.source_end].strip() == QUOTE


def test_edited_passages_are_found_whole_and_nothing_else():
    random, sources, texts = Random(0), [story(seed) for seed in range(100)], []
    for source in sources:
        words = source.split()[(first := random.randrange(300)) : first + 60]
        words[7::15] = prose(random.random(), 4).split()
        texts.append(" ".join([prose(random.random(), 100), *words, prose(random.random(), 100)]))
    found = shared_passages(texts, sources)
    assert [(one.text, one.source) for one in found] == [(at, at) for at in range(100)]
    sizes = [len(texts[one.text][one.start : one.end].split()) for one in found]
    assert 45 <= min(sizes) <= max(sizes) <= 64


def test_phrases_in_common_are_no_passage():
    phrases = [prose(seed, 7) for seed in range(30)]
    texts = [" ".join(f"{one} {prose(one + side, 40)}" for one in phrases) for side in "ab"]
    assert shared_passages(texts) == []


def test_a_passage_in_very_many_texts_is_traced_to_the_first():
    found = shared_passages([f"{story(seed, 4)} {QUOTE}" for seed in range(200)])
    assert {one.text for one in found if one.source == 0} == set(range(1, 200))
    assert all(one.source < one.text for one in found)
    assert len(found) < 20 * 200


def test_a_text_that_repeats_itself_shares_nothing_and_hides_nothing():
    assert shared_passages([QUOTE * 50]) == []
    assert {one.source for one in shared_passages([SOURCE], [QUOTE * 50, QUOTE])} == {0, 1}


@settings(max_examples=40)
@given(st.lists(st.text(max_size=300), min_size=1, max_size=3))
@example(["\U00010000\U00031642\U00010000\U00010000"] * 3)
def test_any_passage_lies_within_its_texts(parts):
    texts = [*parts, "".join(parts), "".join(parts) + QUOTE]
    for one in shared_passages(texts):
        assert 0 <= one.start < one.end <= len(texts[one.text])
        assert 0 <= one.source_start < one.source_end <= len(texts[one.source])


def test_no_texts_share_nothing():
    assert shared_passages([]) == shared_passages([""], []) == shared_passages([], [QUOTE]) == []
