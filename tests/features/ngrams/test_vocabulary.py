import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo.features.ngrams.encoding import encode
from srstylo.features.ngrams.vocabulary import Vocabulary

texts = st.lists(st.text("abč", max_size=15), min_size=1, max_size=4)


@given(texts, texts, st.integers(1, 4), st.integers(1, 9))
def test_frequencies_are_shares_of_all_a_texts_ngrams(known, unknown, n, size):
    [vocabulary] = Vocabulary.commonest(encode(known, str), {n: size})
    assert vocabulary.names == [gram for gram, _ in plain.ranked(plain.count(known, n))[:size]]
    for row, text in zip(vocabulary.frequencies(encode(unknown, str)), unknown, strict=True):
        shares = dict(plain.ranked(plain.count([text], n)))
        assert row == pytest.approx([shares.get(gram, 0) for gram in vocabulary.names])
