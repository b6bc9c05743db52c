import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from srstylo import SrstyloError, Table
from srstylo.errors import listed, option
from srstylo.report.catalogue import Catalogue, entries, parse
from srstylo.report.locales import Locale
from srstylo.report.plots import Plot, bars
from srstylo.tables import Ours, Verbatim, said
from tools import messages

ENTRIES = """
# A comment
{n} texts by {author}
    {#n} {n|tekst|teksta|tekstova} autora {author}
Score
    Ocena
For {author}
    Za: {author}
the highest score wins
    pobeđuje najviša ocena
left out, having no author: {names}
    bez autora su: {*names}
{names} and {n} more
    {names} i još {#n}
the file is empty; {cure}
    datoteka je prazna; {~cure}
save it as .csv, or give {option}
    sačuvajte je kao .csv (CSV) za {=stylo}, uz --json ili {option}
"""
LATIN, CYRILLIC = (Catalogue(parse(ENTRIES), cyrillic).translate for cyrillic in (False, True))


@pytest.mark.parametrize(
    ("n", "serbian"),
    [
        ("1", "1 tekst"),
        ("3", "3 teksta"),
        ("5", "5 tekstova"),
        ("11", "11 tekstova"),
        ("112", "112 tekstova"),
        ("1,021", "1.021 tekst"),
        ("2.5", "2,5 teksta"),
    ],
)
def test_a_noun_agrees_with_its_number(n, serbian):
    assert LATIN(f"{n} texts by Ana") == f"{serbian} autora Ana"


def test_cyrillic_leaves_options_files_and_the_users_text_alone():
    message = f"moj 1.5.txt: the file is empty; save it as .csv, or give {option('size', 0.5)}"
    assert CYRILLIC(message) == (
        "moj 1.5.txt: датотека је празна; сачувајте је као .csv (CSV) за stylo, "
        "уз --json или `size=0.5`"
    )


def test_a_caption_is_translated_note_by_note_and_an_unknown_note_stays_english():
    names = listed(["J. Jovanović", "Score", "a", "b"], most=2)
    notes = ["the highest score wins", "this is new", f"left out, having no author: {names}"]
    assert LATIN(said(notes)) == (
        "Pobeđuje najviša ocena. This is new. Bez autora su: J. Jovanović, Score i još 2."
    )


@pytest.mark.parametrize("name", ["Score", "For Whom the Bell Tolls", "1,234.5"])
def test_a_name_that_looks_like_our_words_is_kept(name):
    assert CYRILLIC(f"For {name}") == f"За: {name}"
    assert LATIN(f"{name}: the highest score wins") == f"{name}: pobeđuje najviša ocena"


@given(st.text("aS č{}.:;\\1,", min_size=1).filter(lambda name: name == name.strip()))
@settings(max_examples=200, derandomize=True, deadline=None)
def test_any_name_comes_through_unchanged(name):
    assert CYRILLIC(f"2 texts by {name}") == f"2 текста аутора {name}"


def test_only_our_words_in_a_table_are_translated():
    rows = [["Score", "real", 1234.5], [Ours("(tie)"), "may be noise", None]]
    table = Table(
        "By author", ["Author", "Difference", Verbatim("Score")], rows, ours=["Difference"]
    )
    serbian = Locale("sr-Cyrl").table(table)
    assert (serbian.title, serbian.headings) == ("По ауторима", ["Аутор", "Разлика", "Score"])
    assert serbian.cells() == [
        ["Score", "значајна", "1.234,500"],
        ["(нерешено)", "можда случајна", "–"],
    ]


def test_a_figure_has_decimal_commas_and_keeps_the_users_labels():
    def draw(figure):
        left, right = figure.subplots(1, 2)
        bars(left, ["Score", "1.5", Ours("(tie)")], [0.125, 0.5, 1])
        right.plot([0, 0.5], [0, 1])
        right.set(xticks=[0, 0.25, 0.5], xlabel="Accuracy")

    [svg] = Plot("T", draw).render("svg", locale=Locale("sr-Cyrl"))
    texts = set(etree.fromstring(svg).itertext())
    assert {"Score", "1.5", "(нерешено)", "12,5%", "0,25", "Тачност"} <= texts


def test_an_unknown_locale_is_refused():
    with pytest.raises(SrstyloError, match="sr-Latn"):
        Locale("sr")


def test_the_catalogue_is_well_formed_and_every_entry_can_be_reached():
    assert list(messages.faults(entries())) == []
    catalogue = Catalogue(entries(), cyrillic=True)
    for entry in entries():
        serbian = catalogue.translate(re.sub(r"\{\w+\}", "7", entry.english))
        assert not re.search(r"\{[#~*=]?\w", serbian), entry
        assert re.search("[а-яђјљњћџ]", serbian, re.I) or "{" in entry.serbian or len(serbian) < 9


def test_the_tool_finds_what_lacks_an_entry_and_what_is_stale(tmp_path):
    (tmp_path / "srstylo").mkdir()
    (tmp_path / "srstylo/job.py").write_text(
        '"""A docstring is no message."""\n'
        'note(f"{len(texts):,} texts by {one.name}")\n'
        'note(f"{path} has no dates")\n'
        'axes.set(xlabel="rank")\n'
    )
    found, known = list(messages.messages(tmp_path)), list(parse(ENTRIES))[:2]
    missing = [message.template for message in messages.untranslated(found, known)]
    assert missing == ["{path} has no dates", "rank"]
    assert [entry.english for entry in messages.stale(found, known)] == ["Score"]
