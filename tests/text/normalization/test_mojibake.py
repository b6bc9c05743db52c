from itertools import permutations

import pytest

from srstylo import explain_normalization, normalize, syllabify_text, to_cyrillic

LATIN = ["cp1250", "iso8859-2", "cp852", "mac-croatian"]
CYRILLIC = ["cp1251", "iso8859-5", "cp855", "mac-cyrillic"]
WESTERN = ["cp1252", "latin-1", "cp437", "cp850", "mac-roman"]
TEXT = "Žene iz Čačka peku đevreke, a Šćepan ih ređa po džakovima i tiho zviždi."
SOUND = "Kiša je počela još sinoć, kaže Molière."


def misread(text, saved, read):
    return "".join(bytes([b]).decode(read, "ignore") or chr(b) for b in text.encode(saved))


@pytest.mark.parametrize("read", [*LATIN, *CYRILLIC, *WESTERN])
def test_every_pair_is_mended_among_sound_lines(read):
    saved = [(TEXT, it) for it in ["utf-8", *LATIN]]
    saved += [(to_cyrillic(TEXT), it) for it in ["utf-8", *CYRILLIC]]
    for text, encoding in saved:
        damaged = misread(text, encoding, read)
        assert normalize(damaged) == TEXT, encoding
        assert normalize(f"{SOUND}\n{damaged}\n{SOUND}") == f"{SOUND}\n{TEXT}\n{SOUND}", encoding


@pytest.mark.parametrize(("first", "second"), [*permutations(["cp1251", "cp1252", "cp852"], 2)])
def test_a_misread_page_that_is_then_misread_as_utf8(first, second):
    assert normalize(misread(misread(TEXT, "cp1250", first), "utf-8", second)) == TEXT


@pytest.mark.parametrize(
    ("damaged", "sound", "kind"),
    [
        ("Рaci su juиe иekali duћe", "Đaci su juče čekali duže", "windows-1250 read as 1251"),
        ("€ŕöč ńó Ľó÷ĺ ÷ĺęŕëč", "Đaci su juče čekali", "windows-1251 read as 1250"),
        ("reшe \x9ato zna", "reče što zna", "windows-1250 read as ISO 8859-5"),
        ("Kiąa pada duľe", "Kiša pada duže", "ISO 8859-2 read as windows-1250"),
        ("}e ~itati |acima o {umi i `ivotu", "će čitati đacima o šumi i životu", "YUSCII"),
        ("It doesnâ€™t work", "It doesn’t work", "UTF-8 read as a code page"),
    ],
)
def test_the_pair_is_named(damaged, sound, kind):
    assert normalize(damaged) == sound
    assert kind in explain_normalization(damaged)


@pytest.mark.parametrize(
    "text",
    [
        *("Navija za Barçu.", "Došao je François.", "Oni są tutaj.", "Veľa ľudí tu žije."),
        *("Arsène Wenger je trener.", "Perché è così?", "kȕća, grȃd, sèstra", "Śedi tu, śutra."),
        *("cena 5 €, 20 °C, §3, 2π, 5 µm, ©2020", "Petar† i †1914", "k`o da je, al` ne da"),
        *("Otišao [u] grad, osta[la]", "[Smeh u sali]", "Koristi `apt`.", "Ana|Ivan|Marko"),
    ],
)
def test_a_sound_sentence_stays(text):
    assert explain_normalization(text) == {}


def test_soft_hyphens_are_no_misread_letters():
    text = "Radio je ceo dan i doneo posao u avion."
    assert normalize(syllabify_text(text, separator="\xad")) == text


@pytest.mark.parametrize(
    "damaged",
    [
        misread(to_cyrillic(TEXT), "cp1251", "koi8-u").replace("\xa0", " "),
        TEXT.encode("cp1250").decode(errors="replace"),
        TEXT.encode("ascii", "replace").decode() + " On je to i sam rekao da se zna.",
        to_cyrillic(TEXT).encode("ascii", "replace").decode(),
    ],
)
def test_what_cannot_be_mended_is_left_and_the_user_told(cli, damaged):
    done = cli("normalize", stdin=f"{damaged}\nКрај")
    assert done.out == f"{damaged}\nKraj"
    assert "garbled" in done.err


def test_a_lost_letter_does_not_keep_a_line_in_cyrillic():
    assert normalize("Ђак је д\ufffdшао к\ufffdћи") == "Đak je d\ufffdšao k\ufffdći"


@pytest.mark.parametrize(
    "frame",
    ["{0}", "Ministar {0} je stigao.", "Tu je {0}. Potom je {0} ustao.", "On je tu. " * 99 + "{0}"],
    ids=["alone", "once", "twice", "long"],
)
def test_foreign_names_stay_where_no_serbian_letter_shows_the_text_sound(frame):
    names = "Koçi Buçaj Koç Maçka Viðar Iñaki Tromsø Bodø Træna Ælfric Cantù Genève à è ç ñ ø"
    texts = [frame.format(name) for name in names.split()]
    assert [*map(normalize, texts)] == texts


@pytest.mark.parametrize(
    ("damaged", "sound"),
    [
        ("Stigao je Vuèiæ.", "Stigao je Vučić."),
        ("Meðutim, nije tako.", "Međutim, nije tako."),
        ("Koçta ga viçe nego çto misli.", "Košta ga više nego što misli."),
        ("Áåîãðàä", "Beograd"),
    ],
)
def test_a_capital_does_not_hide_real_damage(damaged, sound):
    assert normalize(damaged) == sound
