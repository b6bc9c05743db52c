import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from srstylo import SrstyloError, Table
from srstylo.messages import as_sentences, listed, option, plural, tr
from srstylo.report import locales
from srstylo.report.locales import Locale, options_spelt
from srstylo.report.plots import Plot, bars

LATIN, CYRILLIC = Locale("sr-Latn").text, Locale("sr-Cyrl").text


@pytest.mark.parametrize(
    ("n", "serbian"),
    [
        (1, "1 tekst"),
        (3, "3 teksta"),
        (5, "5 tekstova"),
        (11, "11 tekstova"),
        (112, "112 tekstova"),
        (1021, "1.021 tekst"),
        (2.5, "2,5 teksta"),
    ],
)
def test_a_noun_agrees_with_its_number(n, serbian):
    assert LATIN(plural("{n:,} text", "{n:,} texts", n)) == serbian


def test_cyrillic_leaves_files_and_marked_words_in_latin():
    page = tr("{path}: a report is a web page; give it a name that ends in .html", path="moj 1.5")
    assert CYRILLIC(page).startswith("moj 1.5: извештај")
    assert ".html" in CYRILLIC(page)
    with pytest.raises(SrstyloError) as refusal:
        Locale("sr")
    assert CYRILLIC(str(refusal.value)) == (
        "језик приказа 'sr' не постоји; изаберите en, sr-Latn или sr-Cyrl"
    )


def test_a_message_with_no_serbian_stays_english_around_one_that_has():
    names = listed(["J. Jovanović", "Score", "a", "b"], most=2)
    notes = [tr("this is new: {names}", names=names), plural("{n} owl", "{n} owls", 21)]
    assert CYRILLIC(as_sentences(notes)) == "This is new: J. Jovanović, Score и још 2. 21 owls."


@pytest.mark.parametrize("spoilt", ["napomena: {poruka}", "napomena: {message", "napomena: {}"])
def test_a_correction_with_wrong_braces_gives_the_english(spoilt, monkeypatch):
    monkeypatch.setattr(locales, "serbian", lambda *_: spoilt)
    assert LATIN(tr("note: {message}", message="x")) == "note: x"


def test_a_front_end_spells_options_but_not_the_users_text():
    message = tr("{name}: {a}, {b}", name="`size=3`", a=option("size", 0.5), b=option("fold"))
    with options_spelt(lambda name, value: f"<{name}|{value}>"):
        assert LATIN(message) == "`size=3`: <size|0.5>, <fold|>"


@given(st.text("aS č{}.:;\\1,`=") | st.sampled_from(["Score", "Author", "1,234.5", "{n}"]))
def test_the_users_text_comes_through_unchanged(name):
    assert CYRILLIC(name) == name
    assert CYRILLIC(tr("note: {message}", message=name)) == f"напомена: {name}"


def test_only_our_words_in_a_table_are_translated():
    rows = [["Score", tr("real"), 1234.5], ["real", tr("may be noise"), None]]
    table = Table(tr("By author"), [tr("Author"), tr("Difference"), "Score"], rows)
    serbian = Locale("sr-Cyrl").table(table)
    assert (serbian.title, serbian.headings) == ("По ауторима", ["Аутор", "Разлика", "Score"])
    assert serbian.cells() == [["Score", "значајна", "1.234,500"], ["real", "можда случајна", "–"]]


def test_a_figure_has_decimal_commas_and_keeps_the_users_labels():
    def draw(figure):
        left, right = figure.subplots(1, 2)
        bars(left, ["Score", "1.5", tr("Author")], [0.125, 0.5, 1])
        right.plot([0, 0.5], [0, 1])
        right.set(xticks=[0, 0.25, 0.5], xlabel=tr("Accuracy"))

    [svg] = Plot("T", draw).render("svg", locale=Locale("sr-Cyrl"))
    texts = set(etree.fromstring(svg).itertext())
    assert {"Score", "1.5", "Аутор", "12,5%", "0,25", "Тачност"} <= texts
