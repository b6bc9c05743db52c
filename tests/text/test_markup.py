import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo import to_cyrillic, to_latin
from srstylo.text.markup import change_prose, prose_of
from srstylo.text.runs import change_runs

MARKUP = [
    *(
        "<i></i>",
        "</span>",
        '<p title="a>b" class=x hidden>',
        "<br/>",
        "<!-- beleška -->",
        "&nbsp;",
    ),
    *('<script>if (a<b) x = "konj"</script>', "<foreign>casa</foreign>", "<!DOCTYPE html>"),
    *("%s", "%(ime)s", "%1$d", "%.2f", "{ime}", "{{ ime }}", "${user}", "$HOME", "%PATH%"),
    *(
        r"{\an8}",
        "{y:i}",
        "<v Ana></v>",
        "<c.zuto></c>",
        r"\N",
        "[b][/b]",
        r"\begin{center}",
        r"C:\Users\Ana",
    ),
]
VTT = """WEBVTT - naslov
Kind: captions

NOTE beleška
u dva reda

uvod
00:01.000 --> 00:02.000 align:start
{}

00:03.000 --> 00:04.000
{}
"""
ASS = "[Script Info]\nTitle: Film\nDialogue: 0,0:00:01.00,0:00:02.00,Default,Ana,0,0,0,,{}, {}\n"


@given(st.lists(st.sampled_from(MARKUP), min_size=1, max_size=5))
def test_markup_stays_as_it_is(markup):
    latin, cyrillic = (word.join(["", *markup, ""]) for word in (" džep ", " џеп "))
    assert to_cyrillic(latin) == cyrillic
    assert to_latin(cyrillic) == latin
    assert change_prose(latin, str.upper) == " DŽEP ".join(["", *markup, ""])


@pytest.mark.parametrize("subtitles", [VTT, VTT.replace("\n", "\r\n"), ASS])
def test_only_what_is_said_changes_in_subtitles(subtitles):
    assert to_cyrillic(subtitles.format("Dobro", "veče")) == subtitles.format("Добро", "вече")


@pytest.mark.parametrize(
    ("latin", "cyrillic"),
    [
        ("<<Dobar dan>> <Smeh u sali> 3<5", "<<Добар дан>> <Смех у сали> 3<5"),
        ("50% popusta, 5%-ni, k`o, al`", "50% попуста, 5%-ни, к`о, ал`"),
        ("<b>L</b>jubav, in<i>jek</i>cija", "<b>Љ</b>убав, ин<i>јек</i>ција"),
        ("ku&#263;a &scaron;uma &amp;", "кућа шума &amp;"),
        ("<rečenica>Da</rečenica> [vidi](a/b)", "<rečenica>Да</rečenica> [види](a/b)"),
    ],
)
def test_prose_changes_wherever_it_stands(latin, cyrillic):
    assert to_cyrillic(latin) == cyrillic


def test_the_prose_alone():
    assert prose_of("<b>K</b>u&#263;a &amp; dom<br>kraj") == "Kuća & dom\nkraj"


@given(st.lists(st.lists(st.sampled_from(["lj", "nj", "dž", "a", "k", ", ", "\n"])), min_size=1))
def test_each_run_keeps_its_own_letters(letters):
    runs = list(map("".join, letters))
    letter_for_letter = {"lj": "љ", "nj": "њ", "dž": "џ", "a": "а", "k": "к"}
    cyrillic = ["".join(letter_for_letter.get(it, it) for it in run) for run in letters]
    assert change_runs(cyrillic, to_latin) == runs
