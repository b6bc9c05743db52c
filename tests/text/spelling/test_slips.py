import pytest

from srstylo import SrstyloError, read_corpus
from srstylo.text.spelling.dictionary import find_dictionary
from srstylo.text.spelling.slips import mend_slips


@pytest.fixture(autouse=True)
def dictionary():
    try:
        find_dictionary()
    except SrstyloError as error:
        pytest.skip(str(error))


def test_what_no_writer_types_is_mended_anywhere():
    text, words = mend_slips("Ijudi, daIje, übijen, koJi, lstina, g0dina ı Ijudi.")
    assert text == "ljudi, dalje, ubijen, koji, Istina, godina i ljudi."
    assert (words["Ijudi", "ljudi"], words.total()) == (2, 8)


@pytest.mark.parametrize(
    "text",
    [
        "Ijan Mekjuan, über, München, iPad, McIntosh, FoNet, H1N1",
        "lako je, a sigumo neće",
        "a.rs/daIje",
    ],
)
def test_doubtful_words_stay(text):
    assert mend_slips(text).text == text


def in_a_long_text(text):
    sound = " ".join(f"reč{n}" for n in range(2000))
    return mend_slips(f"{text}\n{sound}").text.partition("\n")[0]


def test_a_scanners_habit_is_learnt_from_a_long_text():
    scan = "altemative guvemera populamo kultume elementamih freba fačnije sfruju feško falasa"
    printed = (
        "alternative guvernera popularno kulturne elementarnih treba tačnije struju teško talasa"
    )
    doubtful = "kosouskog napaia"  # the only one of its kind; napala or napaja
    assert in_a_long_text(f"{scan} {doubtful}") == f"{printed} {doubtful}"
    assert mend_slips(scan).text == scan


def test_text_typed_without_diacritics_is_no_scan():
    text = "takode dogadaj odredenih izmedu gradanima medutim povecanje mogucnost kucama vecina"
    assert in_a_long_text(text) == text


@pytest.mark.parametrize("task", ["politika", "speeches"])
def test_sound_text_is_not_changed(data, task):
    texts = read_corpus(data / "tasks" / task / "test.jsonl").texts[:100]
    assert [mend_slips(text).text for text in texts] == texts
