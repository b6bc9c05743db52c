import re
import unicodedata
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from srstylo import SrstyloError, to_cyrillic, to_latin
from srstylo.text.lexicon import terms
from srstylo.text.transliteration.foreign import is_foreign
from srstylo.text.transliteration.latin import script_of

CYRILLIC = "а б в г д ђ е ж з и ј к л љ м н њ о п р с т ћ у ф х ц ч џ ш"
LATIN = "a b v g d đ e ž z i j k l lj m n nj o p r s t ć u f h c č dž š"


@pytest.mark.parametrize(
    ("cyrillic", "latin"),
    [
        (CYRILLIC, LATIN),
        (CYRILLIC.upper().replace(" ", ""), LATIN.upper().replace(" ", "")),
        ("ЉУБАВ", "LJUBAV"),
        ("Љубав", "Ljubav"),
        ("КОЊ", "KONJ"),
        ("Љ. Марић и Џ. Њутн", "Lj. Marić i Dž. Njutn"),
        ("сѐ", "sè"),
        ("Зашто? 20 €, 中 😊\r\n\u00ad?", "Zašto? 20 €, 中 😊\r\n\u00ad?"),
        ("", ""),
    ],
)
def test_both_directions(cyrillic, latin):
    for padding in ("", " " * 40):
        assert to_latin(cyrillic + padding) == latin + padding
        assert to_cyrillic(latin + padding) == cyrillic + padding


@pytest.mark.parametrize(
    ("cyrillic", "latin"),
    [
        ("Види https://a.rs/wiki/Ниш, пример.срб", "Vidi https://a.rs/wiki/Ниш, пример.срб"),
        ("Рече: „Я не знаю, что он сказал“.", "Reče: „Я не знаю, что он сказал“."),
        ("Реч язык значи језик. Это был сон.", "Reč язык znači jezik. Это был сон."),
        ("С\u0070бија", "Srbija"),
    ],
)
def test_to_latin_leaves_what_is_not_serbian(cyrillic, latin):
    assert to_latin(cyrillic) == latin


def test_to_latin_repairs_nothing():
    text = "LjUBAV veæ c\u030casa\u00a0Ðak\r\n\ud800 ы " * 2
    assert to_latin(text) == text


@given(st.text(st.sampled_from(CYRILLIC + "ЉЊЏАѐ?ы.c") | st.characters(), max_size=20))
def test_a_word_converts_as_it_does_in_a_text(word):
    assert to_latin(word + " " * 40) == to_latin(word) + " " * 40


@pytest.mark.parametrize(
    ("latin", "cyrillic"),
    [
        ("Konj je nadživeo (injekciju).", "Коњ је надживео (инјекцију)."),
        ("Tanjug, konjugacija, odžaliti", "Танјуг, конјугација, оджалити"),
        ("TANJUG: NADŽIVETI, Injekcija", "ТАНЈУГ: НАДЖИВЕТИ, Инјекција"),
        ("odžak, nadžak, vanjski, binjektaš, tanjir", "оџак, наџак, вањски, бињекташ, тањир"),
        ("nenadživljen podžanr, vanjezički", "ненадживљен поджанр, ванјезички"),
        ("odžeđati, polianjon, Sinjani", "оджеђати, полианјон, Сињани"),
        ("u XIX veku", "у XIX веку"),
        ("3. I 2020, I–III, VI-VIII, V gimnazija", "3. I 2020, I–III, VI-VIII, V гимназија"),
        ("120 mmHg, 4 mmol/l, 7 kN, 2 bar", "120 mmHg, 4 mmol/l, 7 kN, 2 бар"),
        ("na ftp://a.b/c, vlada.me, slika.png", "на ftp://a.b/c, vlada.me, slika.png"),
        ("pothvat, aparthejd, Gothard", "потхват, апартхејд, Готхард"),
        ("Petar II", "Петар II"),
        ("I on je došao", "И он је дошао"),
        ("Petar I Karađorđević, Karlo V i Pije VI.", "Петар I Карађорђевић, Карло V и Пије VI."),
        ("Došao je. I svetski rat", "Дошао је. I светски рат"),
        ("I\nGLAVA VI\nMCMIV", "I\nГЛАВА VI\nMCMIV"),
        ("DA LI STE VI I MI CIVILI?", "ДА ЛИ СТЕ ВИ И МИ ЦИВИЛИ?"),
        ("Jovan V. Petrović, M. I. Ilić", "Јован В. Петровић, М. И. Илић"),
        ("Ana V. i M.V. (14), Luj V.", "Ана В. и М.В. (14), Луј V."),
        ("hleb od 2 kg", "хлеб од 2 kg"),
        ("80 km/h, 5m2, 20 °C, 3 kWh, 10 g.", "80 km/h, 5m2, 20 °C, 3 kWh, 10 g."),
        ("1914 g. bilo ih je 2 s njim, 5 miliona", "1914 г. било их је 2 с њим, 5 милиона"),
        ("Koristi Linux, a Washington ne.", "Користи Linux, а Washington не."),
        ("na Linux-u, BMW-om, Wi-Fi, web-sajt", "на Linux-у, BMW-ом, Wi-Fi, web-сајт"),
        ("iz SAD-a i MUP-u", "из САД-а и МУП-у"),
        ("Kupio je Bank of America i McDonald's", "Купио је Bank of America и McDonald's"),
        (
            "prethodni ishod, kocka, najjači, pooštriti",
            "претходни исход, коцка, најјачи, пооштрити",
        ),
        ("vannastavni, shvatiti, ophođenje, ssst", "ваннаставни, схватити, опхођење, ссст"),
        (
            "(vidi https://primer.rs/a?b=c) i primer.co.rs.",
            "(види https://primer.rs/a?b=c) и primer.co.rs.",
        ),
        ("piši na ime.prezime@primer.rs ili @nalog", "пиши на ime.prezime@primer.rs или @nalog"),
        ("Kraj.Onda je došao", "Крај.Онда је дошао"),
        ("bio je tu I otišao iz I gimnazije", "био је ту И отишао из I гимназије"),
        ("\u00d0orđe ǉuǉa", "Ђорђе љуља"),
        ("sâm", "са\u0302м"),
        ("c\u030cas\u030ca, dz\u030cep", "чаша, џеп"),
        ("Medjutim, DJAK i Djordje takodje", "Међутим, ЂАК и Ђорђе такође"),
        ("odjednom ovdje vidjeti djecu, odjava", "одједном овдје видјети дјецу, одјава"),
        ("N\u0458egova zeml\u0458a, nĳe ﬁlm", "Његова земља, није филм"),
        ("dva DJ-a, USB, online, e-mail, Live", "два DJ-а, USB, online, e-mail, Live"),
    ],
)
def test_to_cyrillic(latin, cyrillic):
    assert to_cyrillic(latin) == cyrillic


@pytest.mark.parametrize(
    "word",
    [
        "Microsoft",
        "Facebook",
        "Google",
        "iPhone",
        "Chelsea",
        "Müller",
        "Molière",
        "café",
        "Shakespeare",
        "Apple",
        "the",
        "www.primer.org",
        "Microsoftu",
        "Nissan",
        "Black",
        "Street",
        "Goethe",
        "fashion",
    ],
)
def test_foreign_words_stay(word):
    assert to_cyrillic(f"Kod {word} je") == f"Код {word} је"


def test_every_listed_name_is_found():
    names = " ".join(terms("foreign-words.txt") + terms("foreign-terms.txt"))
    assert to_cyrillic(names) == names


@given(st.text("acefghiklmnoprstxjdž", min_size=1, max_size=7), st.sampled_from([str, str.title]))
def test_the_quick_search_misses_no_foreign_word(word, case):
    word = case(word)
    assert not is_foreign(word) or to_cyrillic(f"a {word}") == f"а {word}"


@given(
    st.text(
        st.sampled_from(LATIN + "IVX2?.-@éLNDJŽ")
        | st.characters(max_codepoint=0x1C3, exclude_characters="ÐĲĳ")
    )
)
def test_nothing_but_the_script_changes(text):
    back = unicodedata.normalize("NFC", to_latin(to_cyrillic(text)))
    expected = unicodedata.normalize("NFC", text).lower()
    assert back.lower().replace("đ", "dj") == expected.replace("đ", "dj")


def test_own_exceptions():
    own = ["Nokia", "intel*", "Бенјамин*", "Тањуг", "Ролла  # a comment"]
    assert (
        to_cyrillic("Nokia, Nokiaj, INTELOM, Intel-u, Benjaminovanje, Tanjug, Rolla", own)
        == "Nokia, Нокиај, INTELOM, Intel-у, Бенјаминовање, Тањуг, Ролла"
    )


def test_exceptions_from_a_file(tmp_path):
    path = tmp_path / "izuzeci.txt"
    path.write_bytes("Nokia\r\n\r\nБенјамин\r\n".encode("utf-16"))
    assert to_cyrillic("Benjamin i Nokia", exceptions=path) == "Бенјамин и Nokia"


@pytest.mark.parametrize("entry", ["Nokia=Нокија", "Nok\u0438a", "*"])
def test_a_malformed_exception_is_refused(entry):
    with pytest.raises(SrstyloError, match="not a word in one script"):
        to_cyrillic("reč", [entry])


@pytest.mark.parametrize(
    ("text", "script"),
    [("Ђак", "cyrillic"), ("Đak", "latin"), ("Ђак đak", "mixed"), ("2 + 2?", None)],
)
def test_script_of(text, script):
    assert script_of(text) == script


def test_false_digraphs_of_the_dictionary(data):
    rows = [line.split("\t") for line in (data / "digraphs.tsv").read_text("utf-8").splitlines()]
    assert fmean(to_cyrillic(latin) == cyrillic for cyrillic, latin in rows[1:]) >= 0.99


def test_round_trip_of_the_novels(data):
    word, cyrillic = re.compile(r"[\w\u0300-\u036f]+"), re.compile("[Ѐ-ӿ]+")
    kept = []
    for path in (data / "eltec-srp").rglob("*.xml"):
        novel = "".join(etree.parse(path).find(".//{*}body").itertext())
        pairs = zip(word.findall(novel), word.findall(to_cyrillic(to_latin(novel))), strict=True)
        kept += [before == after for before, after in pairs if cyrillic.fullmatch(before)]
    assert fmean(kept) >= 0.9998
