from unittest.mock import patch

import numpy as np
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo.features.ngrams import counts
from srstylo.features.ngrams.counts import count_ngrams
from srstylo.features.ngrams.encoding import encode
from srstylo.features.ngrams.keys import ABSENT, KeyIndex, window_keys

texts = st.lists(st.text("ab č\0ж😀", max_size=30), min_size=1, max_size=4)
AS_UNITS = {"bytes": str.encode, "chars": str, "tokens": lambda text: tuple(text.split())}


def expected(sequences, n):
    return sorted(plain.count(sequences, n).items(), key=lambda item: (-item[1], item[0]))


def spelt(gram):
    if isinstance(gram, bytes):
        return gram.decode(errors="backslashreplace")
    return gram if isinstance(gram, str) else " ".join(gram)


def found(encoded, ns, size):
    """For each n, each text's commonest n-grams with their counts, and the totals."""
    for counted in count_ngrams(encoded, ns):
        best = counted.commonest(size)
        pairs = zip(encoded.alphabet.spell(best.grams(encoded.stream())), best.counts, strict=True)
        yield (
            [[next(pairs) for _ in range(length)] for length in best.lengths],
            best.totals.tolist(),
        )


def answer(groups, n, size):
    own = [expected(group, n) for group in groups]
    spellings = [[(spelt(gram), times) for gram, times in one[:size]] for one in own]
    return spellings, [sum(times for _, times in one) for one in own]


ns = st.sets(st.integers(1, 14), min_size=1, max_size=4).map(sorted)


@pytest.mark.parametrize("unit", AS_UNITS)
@given(texts, ns, st.integers(1, 40))
def test_each_texts_counts_and_order_match_a_counter(unit, texts, ns, size):
    encoded = encode(texts, AS_UNITS[unit]).in_byte_order()
    groups = [[AS_UNITS[unit](text)] for text in texts]
    assert [*found(encoded, ns, size)] == [answer(groups, n, size) for n in ns]


@pytest.mark.parametrize("unit", AS_UNITS)
@given(texts, ns, st.integers(1, 40), st.integers(1, 50))
def test_no_ngram_spans_texts_or_is_lost_where_parts_meet(unit, texts, ns, size, longest):
    encoded = encode(texts, AS_UNITS[unit]).in_byte_order().joined()
    groups = [[*map(AS_UNITS[unit], texts)]]
    with patch.object(counts, "_LONGEST_SORT", longest):
        assert [*found(encoded, ns, size)] == [answer(groups, n, size) for n in ns]


@given(st.lists(st.lists(st.integers(1, 2**64 - 1) | st.integers(1, 40), max_size=40), max_size=6))
def test_the_index_numbers_keys_as_a_dict_would(batches):
    index, seen = KeyIndex(), {}
    for batch in batches:
        keys = np.array(batch, np.uint64)
        assert index.find(keys).tolist() == [seen.get(key, ABSENT) for key in batch]
        for key, number in zip(batch, index.add(keys).tolist(), strict=True):
            assert seen.setdefault(key, number) == number
    assert sorted(seen.values()) == list(range(len(index)))
    assert KeyIndex(index.keys).find(index.keys).tolist() == list(range(len(index)))


def test_long_windows_that_differ_anywhere_get_different_keys():
    symbols = np.random.default_rng(0).integers(0, 2, 200_000).astype("<u4") << 20
    windows = np.lib.stride_tricks.sliding_window_view(symbols, 16)
    assert len(np.unique(window_keys(symbols, 16))) == len(np.unique(windows, axis=0))


def test_a_long_text_of_few_high_characters():
    text = "".join(np.random.default_rng(0).choice([*"aš“ж "], 20_000))
    expected = [answer([[text]], n, 500) for n in (2, 6)]
    assert [*found(encode([text], str), [2, 6], 500)] == expected
