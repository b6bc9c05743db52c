import pytest

from srstylo.features.token_rules import UNTIL_FORMAT_2, token_rules
from srstylo.features.word_forms import lemmas


@pytest.mark.parametrize(
    "forms", ["ja mene mnom", "ti tebe tobom", "ko koga kim", "biti nisi jesam", "hteti hoće ćete"]
)
def test_the_forms_of_a_common_word_have_one_lemma(forms):
    assert set(lemmas(forms)) == {forms.split()[0]}


def test_an_earlier_model_keeps_its_lemmas():
    assert token_rules(UNTIL_FORMAT_2).splitter("lemmas", None)("mnom") == ["mnom"]
