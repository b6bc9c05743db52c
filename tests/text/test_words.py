import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import srstylo
from srstylo.features.ngrams.units import splitter
from srstylo.features.style.tokens import bare_text
from srstylo.text.line_ends import rejoin_words
from srstylo.text.transliteration.digraphs import false_digraphs
from srstylo.text.words import WORD, letters, spaced_words, words


def test_words_are_letters_with_their_accents():
    text = "„Čuj, SÂM-si?“ — pr\u0304st, 25 m², Molière_a"
    assert words(text) == ["čuj", "sâm", "si", "pr\u0304st", "m", "molière", "a"]


@pytest.mark.parametrize("mark", "’'‘`´′ʼ")
def test_a_word_goes_on_through_an_apostrophe_between_letters(mark):
    text = "'Vr'jeme' je, al' 'oće k'o kad''i l'été 2'a".replace("'", mark)
    assert words(text) == ["vr’jeme", "je", "al", "oće", "k’o", "kad", "i", "l’été", "a"]


_CHARACTERS = st.characters(max_codepoint=0x36F, exclude_characters="\xad")


@given(st.text(st.sampled_from("asSсČж ?.-2²é\u0301\u030f€İ’'´ʼ") | _CHARACTERS))
def test_words_are_what_the_pattern_finds(text):
    found = [re.sub("['‘`´′ʼ]", "’", word) for word in WORD.findall(text)]
    assert words(text) == [word.lower() for word in found]
    assert spaced_words(text, as_written=True).replace(".", " ").split() == found


def test_words_are_found_in_the_text_as_written():
    assert WORD.findall("„Љу\xadбав“, вр'јеме-то") == ["Љу\xadбав", "вр'јеме", "то"]


def test_a_final_s_after_an_apostrophe_is_a_word_by_itself():
    text = "The bank's, IT’S nj'sam don't"
    assert words(text) == ["the", "bank", "s", "it", "s", "nj’sam", "don’t"]
    corpus = [srstylo.Document(id="a", text=text)]
    assert [srstylo.concordance(corpus, it).hits for it in ("bank", "bank's", "nj")] == [1, 1, 0]
    assert srstylo.syllabify("Marika's") == ["Ma", "ri", "ka's"]


def test_every_job_takes_a_word_with_an_apostrophe_for_one():
    text = "Vr’jeme, vr'jeme i vrʼjeme."
    corpus = [srstylo.Document(id="a", text=text)]
    assert srstylo.inventory(corpus).to_dict()["words"] == 4
    assert srstylo.concordance(corpus, "vr'jeme").hits == 3
    assert srstylo.concordance(corpus, "v*me").hits == 3
    assert srstylo.concordance(corpus, "jeme|vr").hits == 0
    assert splitter("words")(text) == ["vr’jeme", "vr’jeme", "i", "vr’jeme"]
    assert splitter("syllables")(text)[:2] == ["vr’je", "me"]
    assert bare_text(f"‘{text}’") == '" vrʼjeme , vrʼjeme i vrʼjeme . "'


@pytest.mark.parametrize(
    ("printed", "rejoined"),
    [
        ("pri-\n\npovetka", "pripovetka"),
        ("PRI¬\nPOVETKA", "PRIPOVETKA"),
        ("Beograd-\nNiš", "Beograd-Niš"),
        ("well-known, well-\nknown", "well-known, well-known"),
        ("reče -\nidi", "reče -\nidi"),
    ],
)
def test_a_divided_word_keeps_only_its_authors_hyphen(printed, rejoined):
    assert rejoin_words(printed) == rejoined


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
