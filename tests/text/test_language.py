import pytest

import srstylo
from srstylo.text.diacritics import DiacriticLoss, fold
from srstylo.text.language import language_code, language_mismatch

SERBIAN = "Kad je voz stao, putnici su izašli da vide šta se desilo, ali niko nije znao ništa. "
ENGLISH = "When the train stopped, they went out to see what had happened, but nobody knew. "
GERMAN = "Als der Zug hielt, stiegen die Leute aus, doch niemand wusste etwas Genaues. "
RUSSIAN = "Когда поезд остановился, пассажиры вышли, но никто ничего не знал и не видел. "


def test_each_language_is_taken_for_itself():
    assert language_mismatch(SERBIAN * 9, "sr") is None
    assert language_mismatch(fold(SERBIAN, DiacriticLoss.STRIPPED) * 9, "sr") is None
    assert language_mismatch(fold(SERBIAN, DiacriticLoss.LOST) * 9, "sr") is None
    assert language_mismatch(ENGLISH * 9, "en") is None


def test_one_sentence_in_the_other_language_gets_its_option():
    assert "use `language='en'`" in language_mismatch(ENGLISH, "sr")
    assert "use `language='sr'`" in language_mismatch(SERBIAN, "en")


@pytest.mark.parametrize("text", [GERMAN, RUSSIAN])
@pytest.mark.parametrize("language", ["sr", "en"])
def test_a_third_language_is_noticed(text, language):
    assert "is not" in language_mismatch(srstylo.normalize(text * 9), language)


@pytest.mark.parametrize("text", ["", "Dobar dan.", SERBIAN * 5 + ENGLISH + SERBIAN * 5])
def test_doubt_is_no_fault(text):
    assert language_mismatch(text, "sr") is None


def test_languages_go_by_code_or_name():
    assert [language_code(name) for name in ("SR", "English")] == ["sr", "en"]
    with pytest.raises(srstylo.SrstyloError, match="choose sr, en"):
        language_code("de")
