import pytest

from srstylo import SrstyloError
from srstylo.corpus.sizes import parse_size


@pytest.mark.parametrize("typed", [1500, "1500", "1,5 kB", "1.5k", "1.500", "1 500 B"])
def test_sizes_as_people_type_them(typed):
    assert parse_size(typed) == 1500


def test_a_megabyte_is_a_million_bytes():
    assert parse_size("2,25 MB") == 2_250_000


@pytest.mark.parametrize("typed", [199, -500, "", "5 words", "1.5"])
def test_what_is_no_size_is_refused(typed):
    with pytest.raises(SrstyloError, match="no size"):
        parse_size(typed)
