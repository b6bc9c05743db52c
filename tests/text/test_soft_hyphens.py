"""A hyphenated text is converted as the same text without its soft hyphens would be."""

import random

import pytest

from srstylo import SrstyloError, restore, to_cyrillic
from srstylo.text.runs import change_runs

TEXT = "Medjutim, ovdje je Djordje nadživeo injekciju u Washingtonu, kaže njegova ljubav."


def soft(text):
    return text.replace("|", "\xad")


def test_a_divided_word_is_spelt_as_a_whole():
    assert to_cyrillic(soft("ov|dje pre|dje|lo Djor|dje")) == soft("ов|дје пре|дје|ло Ђор|ђе")


def test_a_divided_word_is_restored_as_a_whole():
    pytest.importorskip("hunspell")
    try:
        restored = restore(soft("Djak je sta|vio ca|su iz|me|dju ku|ca."))
    except SrstyloError:
        pytest.skip("needs a Hunspell dictionary")
    assert restored == soft("Đak je sta|vio ča|šu iz|me|đu ku|ća.")


@pytest.mark.parametrize("seed", range(20))
def test_hyphens_and_formatting_anywhere_change_no_letter(seed):
    draw = random.Random(seed)
    text = "".join(letter + "\xad" * (draw.random() < 0.2) for letter in TEXT)
    first, second = sorted(draw.sample(range(len(text)), 2))
    runs = change_runs([text[:first], text[first:second], text[second:]], to_cyrillic)
    assert "".join(runs) == to_cyrillic(text)
    assert "".join(runs).replace("\xad", "") == to_cyrillic(TEXT)
    assert "".join(runs).count("\xad") == text.count("\xad")
