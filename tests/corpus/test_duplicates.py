from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srstylo.corpus.duplicates import Duplicate, find_duplicates


def words(seed, count):
    """Words of four letters, none of which is dropped."""
    random = Random(seed)
    return ["".join(random.choices("abefghiklmnoprtuv", k=4)) for _ in range(count)]


def duplicates(*texts):
    return find_duplicates(len(texts), lambda at: " ".join(texts[at]).encode())


def originals(*texts):
    return {at: duplicate.original for at, duplicate in duplicates(*texts).items()}


def test_exact_duplicates_point_to_the_first_and_empty_texts_to_nothing():
    assert duplicates([], ["da"], ["ne"], ["da"], [], ["da"]) == {
        3: Duplicate(1, 1.0, True),
        5: Duplicate(1, 1.0, True),
    }


def test_a_near_duplicate_has_two_thirds_of_its_words_in_another_text():
    story = words("story", 300)
    assert duplicates(story, story[:210] + words("more", 90)) == {
        1: Duplicate(0, pytest.approx(0.7, abs=0.02), False)
    }
    assert duplicates(story, story[:195] + words("more", 105)) == {}


def test_a_brief_goes_even_if_the_article_that_takes_it_in_is_later():
    assert originals(words(0, 40), words(0, 100)) == {0: 1}


def test_texts_under_twelve_words_are_duplicates_only_if_exact():
    assert originals(words(0, 100), words(0, 11), words(0, 25)) == {2: 0}


def test_paragraphs_in_another_order_make_a_duplicate():
    first, second, third = (words(seed, 50) for seed in range(3))
    assert originals(first + second + third, third + first + second) == {1: 0}


def test_a_chain_of_rewrites_leads_to_the_text_that_stays():
    story = words(0, 400)
    assert originals(story[:240], story[60:300], story[120:360]) == {1: 0, 2: 0}


def test_a_duplicate_is_found_among_many_texts_with_the_same_stock_phrases():
    texts = [words("stock", 48) + words(n, 72) for n in range(300)]
    assert originals(*texts, texts[150][1:]) == {300: 150}


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 50)), max_size=25))
def test_one_of_each_story_stays(versions):
    found = originals(*(words(story, 150) + words(100 + edit, 10) for story, edit in versions))
    stories = [story for story, _ in versions]
    assert found == {
        at: stories.index(story) for at, story in enumerate(stories) if stories.index(story) != at
    }
