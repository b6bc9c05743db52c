import textwrap

import pytest

import srstylo
from srstylo import Document
from srstylo.syllable_studies.metres import metre

# Model-written.
DECASYLLABLES = """Vino pije junak kraj Morave,
S njime sedi sestra najmilija,

Lijepo joj bratac govorio:
Bijela se kula sagradila,
Lijepa pjesma gorom odjeknula,
Ode junak niz polje,
Podigoše se vojske velike."""
EIGHTS = ["Tiho teče reka mala", "pored puta vrba stala", "lišće šumi vetar piri"]
SEVENS = ["mesec sija nad selom", "noć se spušta lagano", "svi već davno spavaju"]


def scanned(text, **options):
    return metre([Document("poem", text)], **options).to_dict()["results"]


def test_a_poem_worked_on_paper():
    [found] = scanned(DECASYLLABLES)
    assert (found["metre"], found["scheme"]) == ("deseterac", "4+6")
    lines = found["lines"]
    assert lines[0]["boundaries"] == [2, 4, 6, 7]
    assert (lines[4]["syllables"], lines[4]["with_ije_as_one"]) == (11, 10)
    departures = {line["line"]: line["departure"] for line in lines if line["departure"]}
    assert departures == {7: "too short"}
    assert found["in_metre"]["either"] == 6 / 7
    assert found["in_metre"]["ije_as_two"] == 5 / 7


def test_a_line_without_the_caesura_departs():
    [found] = scanned(DECASYLLABLES + "\nDevojka sedi kraj mora sama")
    assert found["lines"][-1]["departure"] == "no caesura"


def test_each_strategy_reads_for_itself():
    sonorant, naive = scanned(srstylo.to_cyrillic(DECASYLLABLES), strategy=["sonorant", "naive"])
    assert (sonorant["lines"][0]["syllables"], naive["lines"][0]["syllables"]) == (10, 12)


def test_octosyllables_and_alternating_lines():
    assert scanned("\n".join(EIGHTS * 2))[0]["scheme"] == "4+4"
    stanza = [line for pair in zip(EIGHTS, SEVENS, strict=True) for line in pair]
    assert scanned("\n".join(stanza))[0]["metre"] == "osmerac / sedmerac"


@pytest.mark.parametrize("width", [30, 45, 70, 10_000])
def test_prose_has_no_metre_however_it_is_wrapped(known, width):
    wrapped = [Document(one.id, textwrap.fill(one.text, width)) for one in known]
    assert {one["metre"] for one in metre(wrapped).to_dict()["results"]} == {None}


def test_the_metre_of_the_verse_list_is_found(data, tmp_path):
    found = metre(data / "syllables" / "verse.tsv")
    [poem] = found.to_dict()["results"]
    assert (poem["syllables"], poem["caesura"], len(poem["lines"])) == (10, 4, 985)


@pytest.mark.parametrize(
    "page",
    [
        "Junak\n{}",
        "Junak\nAna Anić\n{}",
        "Ana Anić\n\nPESMA O JUNAKU I SESTRI\n\n{}",
        "Pesma o junaku i sestri\n(narodna)\n\n{}\n\nBeograd, 1905.",
        "{}\nAna Anić",
    ],
)
def test_headings_are_no_verses(page):
    quatrain = list(filter(None, DECASYLLABLES.splitlines()[:5]))
    with pytest.warns(srstylo.SrstyloNote, match="headings"):
        [found] = scanned(page.format("\n".join(quatrain)))
    assert (found["scheme"], [line["text"] for line in found["lines"]]) == ("4+6", quatrain)


def test_unpunctuated_verses_are_no_headings():
    lines = [line.capitalize() for line in EIGHTS * 2]
    assert len(scanned("\n".join(lines))[0]["lines"]) == 6


@pytest.mark.parametrize("lines", [EIGHTS, EIGHTS[:2]])
def test_too_few_lines_are_said_to_be_so(lines):
    [found] = scanned("\n".join(lines))
    assert (found["metre"], found["reason"]) == (None, "too few lines")
