"""A list of words is divided as its words are one by one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srstylo import read_corpus
from srstylo.syllables.divisions import Divisions
from srstylo.syllables.selection import strategies_from
from srstylo.syllables.sounds import find_syllable
from srstylo.syllables.spelling import plain
from srstylo.syllables.word_list import WordList
from srstylo.text.words import words

STRATEGIES = strategies_from(
    [
        *("sonorant", "morphemic", "max-onset", "sonority", "naive", "naive-syllabic-r", "pyphen"),
        lambda word: list(word),
    ]
)
PIECES = [*"aeiouyrlnjdžstvmλ", "lj", "nj", "dž", "za", "rđa", "iz", "nad", "živ", "injek", "je"]
every_strategy = pytest.mark.parametrize("strategy", STRATEGIES, ids=str)


def check(found, strategy):
    found = sorted(set(filter(find_syllable, found))) or ["a"]
    divisions = Divisions.of(WordList(found), strategy)
    expected = list(map(strategy.divide, found))
    assert [divisions[at] for at in range(len(found))] == expected
    distinct, numbers = divisions.syllables
    assert len(set(distinct)) == len(distinct)
    assert [distinct[at] for at in numbers] == [one for own in expected for one in own]
    assert divisions.lengths.tolist() == list(map(len, expected))


@every_strategy
@settings(max_examples=30)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=25))
def test_any_words(strategy, found):
    check(found, strategy)


@every_strategy
def test_the_words_of_the_news(strategy, data):
    texts = read_corpus(data / "treebank" / "sr_set-ud-dev.conllu").texts
    check(map(plain, words(" ".join(texts))), strategy)


def test_words_in_hundreds_of_letters():
    check([f"ma{chr(0x4E00 + at)}ta" for at in range(300)], STRATEGIES[0])
