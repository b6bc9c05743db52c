from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srstylo.features.ngrams import encoding
from srstylo.features.ngrams.encoding import encode
from srstylo.features.ngrams.syllable_texts import encode_each
from srstylo.features.ngrams.units import splitter

PIECES = ["ma", "str", "č", " ", "nj", "r", "à", "’", "Ѣ", ", ", "dugačkareč", "😀"]
texts = st.lists(st.lists(st.sampled_from(PIECES)).map("".join), min_size=1, max_size=5)


def spelt(encoded):
    own = (encoded[at : at + 1].stream()[:-1, None] for at in range(len(encoded)))
    return [encoded.alphabet.spell(symbols) for symbols in own]


@settings(deadline=None)
@given(texts, st.integers(1, 40))
def test_texts_spell_back_to_their_units_however_they_are_batched(texts, batch):
    splitters = [splitter("syllables", "naive"), *map(splitter, ["syllables", "words", "chars"])]
    with patch.object(encoding, "_CHARACTERS_AT_ONCE", batch):
        for split, shared in zip(splitters, encode_each(texts, splitters), strict=True):
            expected = [list(split(text)) for text in texts]
            assert spelt(encoding.encode(texts, split)) == expected
            assert spelt(shared) == spelt(shared.in_byte_order()) == expected


@pytest.mark.parametrize(
    ("features", "key"),
    [
        ("bytes", 1715124199930876140),
        ("chars", 6082200697172623385),
        ("words", 17955841394509942966),
    ],
)
def test_keys_are_those_that_saved_models_hold(features, key):
    texts = encoding.encode(["čaša vode"], splitter(features))
    assert texts.alphabet.keys(texts.symbols[None, :2]).tolist() == [key]


@given(texts, st.integers(1, 4), st.integers(1, 3))
def test_segments_are_the_slices_that_hold_so_many_ngrams(texts, size, n):
    by_text = [
        [text[at : at + size + n - 1] for at in range(0, len(text) - n + 1, size)] for text in texts
    ]
    segments, counts = encode(texts, str).segments(size, n)
    expected = encode([piece for own in by_text for piece in own], str)
    assert counts.tolist() == [*map(len, by_text)]
    assert segments.stream().tolist() == expected.stream().tolist()
    assert segments.lengths.tolist() == expected.lengths.tolist()
