import json
import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from srstylo import explain_normalization, normalize
from srstylo.text.decoding import decode

LATIN = "Đorđe je već juče došao kući, u Ljig. „Šta ćeš, Džone?“ — pita NJEGOVA ŽENA Čarna…"
CYRILLIC = "Ђорђе је већ јуче дошао кући, у Љиг. „Шта ћеш, Џоне?“ — пита ЊЕГОВА ЖЕНА Чарна…"


def misread(text, saved, read):
    """As a browser does it: a byte that the code page lacks becomes a control character."""
    return "".join(bytes([b]).decode(read, "ignore") or chr(b) for b in text.encode(saved))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ЊИВА И ПОЉЕ", "NJIVA I POLJE"),
        ("КОЊ, КРАЉ", "KONJ, KRALJ"),
        ("Љ. Марић", "Lj. Marić"),
        ("LJ. Marić", "Lj. Marić"),
        ("u NJujorku", "u Njujorku"),
        ("LjUBAV, KRALj, DžEP, DŽep", "LJUBAV, KRALJ, DŽEP, Džep"),
        ("ǉuǉaška", "ljuljaška"),
        ("ǅep Ǌegoš ǈUBAV", "Džep Njegoš LJUBAV"),
        ("ﬁlm", "film"),
        ("\u00d0ak", "\u0110ak"),
        ("c\u030cas\u030ca", "čaša"),
        ("\ufeffknji\u00adga\u200b", "knjiga"),
        ("a\u00a0b\u202fc\r\nd\re\u2028f", "a b c\nd\ne\nf"),
        ("pol\u0458e", "polje"),
        ("пођ\u0065", "pođe"),
        ("С\u0070бија", "Srbija"),
        ("ulic\u0430 \u0441veća", "ulica cveća"),
        ("\u0048ови \u0042ек", "Novi Vek"),
        ("k\u0443ća", "kuća"),
        ("\u0425I\u0425 век", "XIX vek"),
        ("он \u0063\u0435 вратио", "on se vratio"),
        ("dobro, \u0070\u0430 vidi", "dobro, pa vidi"),
        ("сѐ", "sè"),
        ("са\u0302м", "sâm"),
        ("вѐчера и вѝно", "vèčera i vìno"),
        ("КО\u0302Њ", "KÔNJ"),
        ("veæ juèe doðe", "već juče dođe"),
        ("kuæa", "kuća"),
        ("èlan", "član"),
        ("Â»HmÂ«", "»Hm«"),
        ("Meðutim, Ðorðe nije tu.", "Međutim, Đorđe nije tu."),
        ("kuÄ‡a", "kuća"),
        ("Ä\ufffdaÅ¡a, Å ta", "čaša, Šta"),
        ("Áåîãðàä ¼å âåëèê", "Beograd je velik"),
        ("ka\x9ee \x93da\x94", "kaže “da”"),
        ("a\ud800b", "a\ufffdb"),
        ("", ""),
    ],
)
def test_each_kind(text, expected):
    assert normalize(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Molière",
        "Čitao je Molièrea i pio crème de menthe.",
        "„Reč“, »reč«, ‚reč‘ – mlijeko… i\tmleko!\n\n  Kraj",
        "Igrali su Eiður Guðjohnsen i Sigurðsson.",
        "The minutiæ of Cæsar's æon, and the encyclopædia.",
        "Le poème et la première scène.",
        "slovo „Đ“ na 20°, SMEĐ… é",
        "São Paulo, AMANHÃ” é, Åland, Ärger",
        "Trenton, NJ. The end",
        "sèlo, vrème, žèna",
        "Ελλάδα 中文 😊",
    ],
)
def test_sound_text_stays(text):
    assert normalize(text) == text


def test_sound_cyrillic_is_not_taken_for_misread_utf8():
    text = "Рђав Рјечник, Сљеме, ЗАДЊИ, С… В» 20°"
    assert normalize(text) == "Rđav Rječnik, Sljeme, ZADNJI, S… V» 20°"


@pytest.mark.parametrize("text", [LATIN, CYRILLIC])
@pytest.mark.parametrize(
    "read", ["cp1252", "latin-1", "cp1250", "cp1251", "iso8859-2", "iso8859-5"]
)
def test_misread_utf8_is_repaired_in_whole_or_in_part(text, read):
    damaged = misread(text, "utf-8", read)
    assert normalize(damaged) == LATIN
    assert normalize(f"{text} {damaged} Molière {text}") == f"{LATIN} {LATIN} Molière {LATIN}"


def test_text_misread_twice_is_repaired():
    assert normalize(misread(misread(LATIN, "utf-8", "cp1252"), "utf-8", "cp1252")) == LATIN


@pytest.mark.parametrize(("text", "saved"), [(LATIN, "cp1250"), (CYRILLIC, "cp1251")])
@pytest.mark.parametrize("read", ["cp1252", "latin-1"])
def test_a_misread_code_page_is_repaired_in_whole_or_in_part(text, saved, read):
    damaged = misread(text, saved, read)
    assert normalize(damaged) == LATIN
    sound = "Tako piše Molière."
    assert normalize(f"{sound}\n{damaged}\n{text}") == f"{sound}\n{LATIN}\n{LATIN}"


def test_changes_are_counted_by_kind():
    assert explain_normalization("Ðak\r\nkuÄ‡a\u00ad i pol\u0458e, NJiva, два c\u030casa\r\n") == {
        "line ends": 2,
        "UTF-8 read as a code page": 1,
        "invisible marks": 1,
        "eth for Đ": 1,
        "decomposed letters": 1,
        "words in two scripts": 1,
        "Cyrillic letters": 4,
        "half-raised digraphs": 1,
    }
    assert explain_normalization(LATIN) == {}


TRICKY = (
    "aeicpjJlLNDžŽčćĐ .,?\r\nљЉЊЏасреРСДЋђѐйі"
    "èæðÐÈÄÃÅÂÑ‡¡°“€âƒåî\x81\x8d\x9a\xa0\xad\u030c\u0301ǈ\ufffd\ud800"
)


@settings(max_examples=500)
@given(st.text(st.sampled_from(TRICKY)) | st.text(st.characters()))
@example("LjNjDž NJDŽa")
@example("LjLjLj")
def test_the_result_is_final_composed_and_encodable(text):
    once = normalize(text)
    assert normalize(once) == once
    assert unicodedata.is_normalized("NFC", once)
    assert once.encode().decode() == once


@given(st.lists(st.tuples(st.integers(0, len(LATIN.split()) - 1), st.booleans(), st.booleans())))
def test_script_and_form_do_not_matter(choices):
    latin, cyrillic = LATIN.split(), CYRILLIC.split()
    copy = [
        unicodedata.normalize("NFD" if apart else "NFC", (cyrillic if other else latin)[at])
        for at, other, apart in choices
    ]
    assert normalize("\r\n".join(copy)) == "\n".join(latin[at] for at, _, _ in choices)


@pytest.mark.parametrize("files", ["eltec-srp/**/*.xml", "news-sr/*.jsonl", "pan12/**/*.txt"])
def test_repairs_leave_the_sound_collections_alone(data, files):
    texts = [decode(path.read_bytes(), path.name) for path in data.glob(files)]
    kinds = {kind for text in texts for kind in explain_normalization(text)}
    assert kinds
    assert not {kind for kind in kinds if kind.endswith(("as a code page", "as 1252"))}


@pytest.mark.parametrize(
    ("saved", "read"), [("utf-8", "cp1252"), ("utf-8", "cp1250"), ("cp1250", "cp1252")]
)
def test_misread_news_is_repaired(data, saved, read):
    lines = (data / "news-sr" / "alo.jsonl").read_text("utf-8").splitlines()[:150]
    texts = [normalize(json.loads(line)["text"]).encode("cp1250", "ignore") for line in lines]
    for text in (text.decode("cp1250").replace("ś", "").replace("ź", "") for text in texts):
        assert normalize(misread(text, saved, read)) == text
