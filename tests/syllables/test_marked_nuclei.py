import pytest

from srstylo import syllabify


@pytest.mark.parametrize(
    "divided",
    [
        *("tr-o", "mr-o", "dr-o", "ju-tro", "pro", "tro-je"),
        *("tȑ-o", "тр̏-о", "za-ȑ-đa-ti", "gr̥-o-ce", "sȑ-ce"),
        *("au̯-to", "Eu̯-ro-pa", "mai̯-ka"),
    ],
)
def test_a_mark_or_a_stem_shows_what_carries_a_syllable(divided):
    assert syllabify(divided.replace("-", "")) == divided.split("-")
