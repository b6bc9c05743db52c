from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srstylo.corpus.duplicates import Duplicate, find_duplicates


def words(seed, count):
    """Words of 16 letters, each of which is exactly one shingle."""
    random = Random(seed)
    return ["".join(random.choices("abcdefghijklmnoprstuvz", k=16)) for _ in range(count)]


def duplicates(*texts):
    return find_duplicates(len(texts), lambda at: " ".join(texts[at]).encode())


def test_exact_duplicates_point_to_the_first_and_empty_texts_to_nothing():
    assert duplicates([], ["da"], ["ne"], ["da"], [], ["da"]) == {
        3: Duplicate(1, 1.0, True),
        5: Duplicate(1, 1.0, True),
    }


@pytest.mark.parametrize(("shared", "found"), [(40, {1: Duplicate(0, 2 / 3, False)}), (39, {})])
def test_a_near_duplicate_has_two_thirds_of_its_shingles_in_another_text(shared, found):
    story = words("story", 60)
    assert duplicates(story, story[:shared] + words("more", 60 - shared)) == found


def test_a_brief_goes_even_if_the_article_that_takes_it_in_is_later():
    assert duplicates(words(0, 20), words(0, 50)) == {0: Duplicate(1, 1.0, False)}


def test_a_repeated_shingle_counts_once():
    assert duplicates(words(0, 30), words(0, 24) + words(1, 6) * 9)[1].share == 0.8


@pytest.mark.parametrize("letter", [0, 7, 8, 15])
def test_every_letter_of_a_shingle_counts(letter):
    changed = [f"{word[:letter]}x{word[letter + 1 :]}" for word in words(0, 30)]
    assert duplicates(words(0, 30), changed) == {}


@pytest.mark.parametrize(("length", "found"), [(11, []), (12, [1])])
def test_texts_under_twelve_words_are_duplicates_only_if_exact(length, found):
    assert list(duplicates(words(0, length), words(0, length)[::-1])) == found


def test_a_chain_of_rewrites_leads_to_the_text_that_stays():
    story = words(0, 100)
    found = duplicates(story[:60], story[15:75], story[30:90])
    assert found == {1: Duplicate(0, 0.75, False), 2: Duplicate(0, 0.75, False)}


def test_a_duplicate_is_found_among_many_texts_with_the_same_stock_phrases():
    texts = [words("stock", 12) + words(n, 18) for n in range(300)]
    found = duplicates(*texts, texts[150][1:])
    assert found == {300: Duplicate(150, 1.0, False)}


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 50)), max_size=25))
def test_one_of_each_story_stays(versions):
    found = duplicates(*(words(story, 150) + words(100 + edit, 10) for story, edit in versions))
    stories = [story for story, _ in versions]
    assert {at: duplicate.original for at, duplicate in found.items()} == {
        at: stories.index(story) for at, story in enumerate(stories) if stories.index(story) != at
    }


def test_duplicates_are_paired_even_if_earlier_texts_had_each_of_their_phrases():
    story = words("story", 30)
    quoting = [[word, *words(word, 11)] for word in story]
    assert duplicates(*quoting, story, story[::-1]) == {31: Duplicate(30, 1.0, False)}
