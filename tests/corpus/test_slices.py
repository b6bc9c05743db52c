from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo import SrstyloError
from srstylo.corpus.slices import equal_slices, slices

SENTENCE = "Đak čeka 5. marta. "  # 19 characters, 21 bytes


def test_size_is_in_bytes_and_the_last_sentence_is_finished():
    assert slices(SENTENCE * 10, 100) == [SENTENCE * 5] * 2


def test_a_last_slice_under_half_the_mean_joins_the_one_before():
    assert slices(SENTENCE * 12, 100) == [SENTENCE * 5, SENTENCE * 7]
    assert slices(SENTENCE * 13, 100) == [SENTENCE * 5, SENTENCE * 5, SENTENCE * 3]


def test_text_without_sentence_ends_is_cut_at_spaces():
    assert slices("rec " * 2000, 998) == ["rec " * 250] * 8


def test_text_without_spaces_is_cut_all_the_same():
    assert max(map(len, slices("a" * 50_000, 1000))) < 5000


def test_a_size_must_be_positive():
    with pytest.raises(SrstyloError, match="positive"):
        slices(SENTENCE, 0)


@given(st.text("aŽ .\n", max_size=300), st.integers(1, 80))
def test_slices_join_back_and_the_last_is_never_small(text, size):
    pieces = slices(text, size)
    sizes = [len(piece.encode()) for piece in pieces]
    assert "".join(pieces) == text
    assert all(pieces)
    assert len(sizes) < 2 or sizes[-1] >= mean(sizes) / 2


@pytest.mark.parametrize(
    ("text", "lengths"),
    [("", []), ("a" * 199, [199]), ("a" * 330, [110] * 3), ("a" * 109 + " " + "a" * 90, [109, 91])],
)
def test_equal_slices_leave_no_remainder_and_end_at_a_nearby_space(text, lengths):
    assert list(map(len, equal_slices(text, 100))) == lengths
