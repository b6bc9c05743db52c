import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo import find_sentences
from srstylo.text.sentences import sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Došao je 5. marta. |Otišao je sutradan.",
        "Rođen je 5. 3. 1921. godine u Nišu. |Umro je 1999. |Niko ga ne pamti.",
        "Učila je u 5. Beogradskoj gimnaziji.",
        "To je rekao dr. Marić, tj. Petar. |Dr Ilić ćuti.",
        "Pišu Lj. Marić i V. S. Karadžić. |Čitamo ih.",
        "Kupi hleb, mleko itd. |Posle dođi.",
        "Košta 3.500 dinara na www.primer.rs danas. |Skupo!",
        "— Dođi! — reče on.\n|— Neću... |Zašto bih?",
        "„Ko je?“ upita ona. |„Ja.“ |Vrata se otvoriše.",
        "Reče: »Idi.« |Ode… pa se vrati.",
        "Majka povika:\n|- Ručak!",
        "Naslov\n\n|Prvi red je prelomljen kod\nBeograda i ide dalje.",
    ],
)
def test_serbian_sentences_end_at_the_bars(marked):
    assert sentences(marked.replace("|", "")) == marked.split("|")


@pytest.mark.parametrize(
    "marked",
    [
        "Mr. Brown met J. R. Smith. |They talked.",
        "She was 12. |So was I. |We didn't. |Nobody did.",
        '"Why?" he asked. |"Because." |He left, i.e. Tom did.',
    ],
)
def test_english_sentences_end_at_the_bars(marked):
    assert sentences(marked.replace("|", ""), "en") == marked.split("|")


@given(st.text("aB5 .!…\n„“—"), st.sampled_from(["sr", "en"]))
def test_sentences_join_back_and_none_is_empty(text, language):
    found = sentences(text, language)
    assert "".join(found) == text
    assert all(found)


def test_sentences_agree_with_the_treebank(data):
    treebank = (data / "treebank" / "sr_set-ud-dev.conllu").read_text("utf-8")
    gold = re.findall(r'# text = (.*[.!?"])\n', treebank)
    found = {sentence.strip() for sentence in sentences(" ".join(gold))}
    assert len(found & set(gold)) > 0.98 * len(gold)


@pytest.mark.parametrize(
    "parts",
    [
        ["Bilo je 39 °C. ", "Vrućina traje."],
        ["Uzmi vitamin C. ", "Lekar tako kaže."],
        ["Vladao je Petar I. ", "On ode."],
        ["Piše M. Petrović."],
    ],
)
def test_a_lone_capital_need_not_be_an_initial(parts):
    assert sentences("".join(parts)) == parts


def test_sentences_come_with_their_places_in_the_text_as_written():
    found = find_sentences(" Љуба и проф. Његован иду.\r\n\r\nКуда? ")
    assert found == [("Љуба и проф. Његован иду.", 1, 26), ("Куда?", 30, 35)]
