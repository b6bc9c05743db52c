from collections import Counter
from math import sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srstylo.features.style.tokens import bare_text
from srstylo.features.style.vectors import BLOCKS, StyleVectorizer, shared_words
from srstylo.text.line_ends import rejoin_words
from srstylo.text.typesetting import drop_page_furniture

SLICES = ["on je , ali je on dosao kuci .", "ona je dosla , ali ne kuci , ne .", "je li on ?"]
FRAME = ["je", "ali", "on"]


def ngrams(text, block):
    words = text.split()
    frame = " ".join(word if word in FRAME or not word.isalpha() else "*" for word in words)
    units = {"characters": f" {text} ", "frame": f" {frame} ", "words": tuple(words)}[block.view]
    return Counter(units[at : at + block.n] for at in range(len(units) - block.n + 1))


def plain_vector(text, block):
    counted = [ngrams(one, block) for one in SLICES]
    vector = {}
    for gram, count in ngrams(text, block).items():
        if roots := [sqrt(one[gram]) for one in counted if gram in one]:
            vector[gram] = sqrt(count) / np.mean(roots) / (len(roots) + 1) ** block.rarity
    length = sqrt(sum(value**2 for value in vector.values()) / block.share)
    return {gram: value / length for gram, value in vector.items()}


@settings(max_examples=25)
@given(
    st.lists(
        st.lists(st.sampled_from(" ".join(SLICES).split()), max_size=12).map(" ".join),
        min_size=1,
        max_size=4,
    )
)
def test_products_are_those_of_the_plain_formula(texts):
    [matrices] = StyleVectorizer.learn(SLICES, FRAME)[0].vectors(texts)
    for block, matrix in zip(BLOCKS, matrices, strict=True):
        plain = [plain_vector(text, block) for text in texts]
        products = [
            [sum(v * b.get(gram, 0) for gram, v in a.items()) for b in plain] for a in plain
        ]
        assert (matrix @ matrix.T).toarray() == pytest.approx(np.array(products), abs=1e-3)


def test_a_word_is_shared_only_as_far_as_others_than_its_keenest_user_use_it():
    writers = [["more more more more i da"], ["more i i da njiva"], ["i da da kuca"]]
    assert shared_words(writers)[2:] == ["more"]


@pytest.mark.parametrize(
    "printed",
    [
        "„Ne-što — ĐAČKO“... (12)",
        '"Nešto--djačko" . . . ( 7 )',
        "»Ne-\nšto – đačko«… (1999)",
        ",,Ne- što - đačko''.. (3)",
    ],
)
def test_typography_leaves_no_trace(printed):
    assert bare_text(printed) == '" nesto - dacko " ~ ( 0 )'


def test_furniture_goes_and_verse_stays():
    page = "Bio je lep dan, i svi su izašli na polje da vide šta se to do-\n"
    rest = "godilo sa starim hrastom koji je rastao na samoj međi sela.\n" * 2
    assert rejoin_words(drop_page_furniture(f"{page}- 12 -\nDva idola\n{rest}")) == page[:-2] + rest
    verse = "Vino pije Kraljeviću Marko\nsa staricom Jevrosimom majkom\nkad su\nse napili vina"
    assert drop_page_furniture(verse) == verse
