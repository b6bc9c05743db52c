import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo import SrstyloError, normalize, read_corpus, restore, unknown_words
from srstylo.text.spelling import context
from srstylo.text.spelling.dictionary import find_dictionary

try:
    find_dictionary()
except SrstyloError as error:
    pytest.skip(str(error), allow_module_level=True)


def strip(text, dj="dj"):
    plain = [*"ccsz", dj, *"CCSZ", dj.title()]
    return text.translate(dict(zip(map(ord, "čćšžđČĆŠŽĐ"), plain, strict=True)))


@pytest.mark.parametrize(
    "text",
    [
        "Đak će odjednom doći, a džep mu je prazan.",
        "Odjek iz podjarmljenog odjeljenja čuje se i ovdje, gdje su djeca.",
        "ČAŠA, Čaša i čaša;\r\n\tMEĐUTIM, Međutim  i međutim",
        "Što je stavio na sto? Sto dinara, što je malo.",
        "Pošto su cene porasle pet posto, više ne kupuje.",
        "Slike vise na zidu.",
        "Svedoci ćute, a Đ. Marić kaže ono što ćete videti.",
        "Naš predsednik je kod nas, a vaš ministar kod vas.",
        "Mora reći te reči na reci Savi.",
        "Dobro veče! Veće je zasedalo.",
        "Na čelu kolone išao je celu noć.",
        "Prvi znaci su tu, što znači da sud mora da odluči o toj odluci.",
        "Došli su Đoković, Zvrkotinović i Đurica, a Kosta je pitao Vučića koliko to košta.",
        "Ćao svima, vidimo se u četvrtak.",
        '<span id="sesir">Nešto</span> je <i>sto</i> posto <a href="/skola">više</a>&nbsp;%s',
        "U tom času govoraše o raščišćavanju.",
        "Piši na nasa.kuca@primer.rs, www.cesce.rs/vise ili #nasakuca, u XC i CC, 5 cm.",
        "Rekao je: in this case the price of the sum is wrong, i otišao.",
    ],
)
def test_stripped_text_comes_back(text):
    assert restore(strip(text)) == text


def test_dj_in_capitals():
    assert restore("DJAK, DJORDJE i Djordje") == "ĐAK, ĐORĐE i Đorđe"


def test_a_bare_d_is_mended_only_where_the_writer_types_so():
    text = "Takođe, između njih će da nađe put, ali nema nade."
    assert restore(strip(text, "d")) == text
    assert restore("Takodje, to da nade nema.") == "Takođe, to da nade nema."


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_text_with_diacritics_is_left_alone(form):
    text = unicodedata.normalize(form, "Pas kuca, a čovek je kupio sto.\nSto.\nI Sasa vise.\n")
    assert restore(text) == text


def test_latin_words_in_cyrillic_text_are_left_alone():
    text = "Рече му: casa mia.\n\nSans cesse.\n"
    assert restore(text) == text


def test_only_the_stripped_passage_of_a_text_is_restored():
    sound, other = "Kupio je sto i čašu.\n", "Juče je rekao da će\ndoći još jednom.\n"
    assert restore(sound + strip(other) + sound) == sound + other + sound


@given(st.lists(st.sampled_from([*"cszdjSDJaiu .,\n_1é", "sto", "nas", "Djurica", "ic", "@"])))
def test_nothing_changes_but_diacritics(pieces):
    text = "".join(pieces)

    def bare(text):
        return re.sub("(?i)(?<=d)j+", "", strip(text, "d"))

    assert bare(restore(text)) == bare(text)


def test_every_context_rule_is_well_formed():
    classes, rules = context._rules()
    for patterns in {patterns for word in rules.values() for _, patterns in word}:
        assert set(re.findall(r"@[\w-]+", patterns)) <= set(classes)
        for pattern in patterns.split(";"):
            assert sum(slot in ("_", "_Name") for slot in pattern.split()) == 1, pattern


def share_right(texts):
    gold, ours = (
        re.findall(r"[^\W\d_]+", " ".join(side))
        for side in (texts, [restore(strip(text)) for text in texts])
    )
    return sum(a == b for a, b in zip(gold, ours, strict=True)) / len(gold)


def test_the_treebank(data):
    texts = read_corpus(data / "treebank").texts
    assert share_right(texts) >= 0.997
    assert list(map(restore, texts)) == texts
    assert 0 < unknown_words(" ".join(texts)).share < 0.03


def test_tabloid_news(data):
    texts = read_corpus(data / "news-sr/alo.jsonl").texts[-200:]
    assert share_right(list(map(normalize, texts))) >= 0.994


def test_the_command_keeps_line_ends_and_reads_any_encoding(cli):
    assert cli("restore", stdin="Sta ces?\r\nNista.".encode("utf-16")).out == "Šta ćeš?\r\nNišta."


def test_the_command_judges_each_file_as_a_whole(cli, tmp_path):
    (tmp_path / "sound.txt").write_bytes("Čaša.\nPas kuca".encode())
    (tmp_path / "stripped.txt").write_bytes(b", kuca")
    done = cli("restore", tmp_path / "sound.txt", tmp_path / "stripped.txt")
    assert done.out == "Čaša.\nPas kuca\n, kuća"
