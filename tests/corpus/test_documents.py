import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo import Corpus, Document
from srstylo.corpus.documents import author_key

SPELLINGS = ["Petrović", "PETROVIĆ", "Петровић", "ПЕТРОВИЋ", "petrović"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("Petrović", name) for name in SPELLINGS),
        ("Petrović", unicodedata.normalize("NFD", " Petrović")),
        ("Илић, Драгутин Ј.", "Dragutin J. Ilić"),
        ("Ćipiko-Ivo", "IVO ĆIPIKO"),
        ("ЉУБИША", "Ljubiša"),
    ],
)
def test_spellings_of_one_name_are_one_author(one, other):
    assert author_key(one) == author_key(other)


@pytest.mark.parametrize(
    ("one", "other"), [("Šarić", "Sarić"), ("M. I.", "I. M."), ("A-1-2", "A-2-1"), ("-", "_")]
)
def test_other_names_are_other_authors(one, other):
    assert author_key(one) != author_key(other)


@given(st.permutations([*SPELLINGS, "PETROVIĆ", "Петровић"]))
def test_the_shown_spelling_does_not_depend_on_order(names):
    corpus = Corpus(Document(str(at), "tekst", name) for at, name in enumerate(names))
    assert set(corpus.authors) == {"Petrović"}


def test_a_name_with_one_spelling_stays_as_written():
    corpus = Corpus([Document("1", "a", "ЈОВИЋ", {"work": 7}), Document("2", "b")])
    assert (corpus.authors, corpus.works) == (["ЈОВИЋ", None], ["7", None])
    assert (corpus[1:].ids, corpus[1:].texts) == (["2"], ["b"])


def test_labels_without_letters_stay_apart():
    assert len(set(map(author_key, ["1", "-1", "1.5", "1-5"]))) == 4
