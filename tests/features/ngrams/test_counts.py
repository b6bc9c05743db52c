import numpy as np
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo.features.ngrams.counts import count_ngrams
from srstylo.features.ngrams.keys import ABSENT, CHUNK, KeyIndex, window_keys

texts = st.lists(st.text("ab č\0ж😀", max_size=30), min_size=1, max_size=4)
AS_UNITS = {"bytes": str.encode, "chars": str, "tokens": lambda text: tuple(text.split())}


def expected(sequences, n):
    return sorted(plain.count(sequences, n).items(), key=lambda item: (-item[1], item[0]))


def spelt(gram):
    if isinstance(gram, bytes):
        return gram.decode(errors="backslashreplace")
    return gram if isinstance(gram, str) else " ".join(gram)


@pytest.mark.parametrize("unit", AS_UNITS)
@given(texts, st.integers(1, 11), st.integers(0, 3))
def test_counts_and_order_match_a_counter_for_every_n_up_to_the_window(unit, texts, n, spare):
    sequences = [AS_UNITS[unit](text) for text in texts]
    counted = count_ngrams(sequences, n + spare)
    grams, counts, total = counted.ranked(n)
    answer = expected(sequences, n)
    assert counted.alphabet.spell(grams) == [spelt(gram) for gram, _ in answer]
    assert counts.tolist() == [times for _, times in answer]
    assert total == sum(counts)


@pytest.mark.parametrize("length", [CHUNK - 4, CHUNK, CHUNK + 1, CHUNK + 5, 3 * CHUNK + 7])
def test_no_ngram_is_lost_or_doubled_where_chunks_meet(length):
    random = np.random.default_rng(length)
    sequences = [random.integers(97, 105, size, np.uint8).tobytes() for size in (length, 3, 900)]
    grams, counts, _ = count_ngrams(sequences, 5).ranked(5)
    assert [*zip(map(bytes, grams), counts, strict=True)] == expected(sequences, 5)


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
