import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo.text.transliteration.digraphs import false_digraphs
from srstylo.text.words import WORD, letters, words


def test_words_are_letters_with_their_accents():
    text = "„Čuj, SÂM-si?“ — pr\u0304st, 25 m², Molière_a"
    assert words(text) == ["čuj", "sâm", "si", "pr\u0304st", "m", "molière", "a"]


@given(st.text(st.sampled_from("aČж ?-2²é\u0301\u030f€İ") | st.characters(max_codepoint=0x36F)))
def test_words_are_what_the_pattern_finds(text):
    assert words(text) == [word.lower() for word in WORD.findall(text)]


@pytest.mark.parametrize(
    "spelt",
    ["lj u lj a", "NJ I V A", "Dž e p", "n a d ž i v e t i", "I n j e k c i j a", "p r\u0304 s t"],
)
def test_letters(spelt):
    assert letters(spelt.replace(" ", "")) == spelt.split()


@pytest.mark.parametrize(
    ("word", "offsets"),
    [
        ("konj", ()),
        ("odžak", ()),
        ("nadžak", ()),
        ("nadživljavanje", (3,)),
        ("nekonjugovanje", (5,)),
        ("izvanjezički", (5,)),
    ],
)
def test_false_digraphs(word, offsets):
    assert false_digraphs(word) == offsets
