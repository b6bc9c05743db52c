import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo import find_sentences, find_words, normalize, to_cyrillic
from srstylo.text.words import words

TEXT = "„Šuma je, čini se, njihova“ – reče Ljuba. Šta će crno-beli džemper u 5. razredu?"
WORDS = [
    "Šuma",
    "je",
    "čini",
    "se",
    "njihova",
    "reče",
    "Ljuba",
    "Šta",
    "će",
    "crno",
    "beli",
    "džemper",
    "u",
    "razredu",
]


@pytest.mark.parametrize(
    "save",
    [
        str,
        to_cyrillic,
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("ho", "\xadho").replace("mp", "m-\r\np"),
        lambda text: text.replace(" ", " \u200b \xa0"),
        lambda text: text.encode().decode("latin-1"),
    ],
)
def test_words_are_found_as_they_were_saved(save):
    text = save(TEXT)
    found = find_words(text)
    assert [word.text for word in found] == [save(word) for word in WORDS]
    assert all(text[start:end] == word for word, start, end in found)


def test_a_number_or_a_row_of_stars_is_no_sentence():
    found = find_sentences("12.\n\nПада киша.\n\n* * *\n\nСтала је.")
    assert found == [("Пада киша.", 5, 15), ("Стала је.", 24, 33)]


@given(st.lists(st.sampled_from([*"aљč.,\n\r \xad\u200b\xa0’-", "pri-\nča ", "Њ", "c\u030c"])))
def test_the_words_are_those_that_are_counted_and_come_in_order(pieces):
    text = "".join(pieces)
    found = find_words(text)
    assert len(found) == len(words(normalize(text)))
    edges = [0, *(edge for word in found for edge in word[1:]), len(text)]
    assert edges == sorted(edges)
