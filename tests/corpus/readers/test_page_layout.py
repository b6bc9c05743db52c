"""What is kept of a printed page. When in doubt, all of it."""

import pytest

from srstylo.corpus.readers.page_layout import Line, running_text

FULL = "Skela je prevozila putnike sve do jeseni, kada je"


def line(text, top, height=12):
    """A ^ stands before a raised digit."""
    raised = tuple(at - text.count("^", 0, at) for at, it in enumerate(text) if it == "^")
    text = text.replace("^", "")
    return Line(text, 60, 60 + 0.7 * height * len(text), top, height, 20, raised, 595)


def body(number, top=100):
    return [line(f"{FULL} {'xyz'[number]}", top), line("otvoren most.", top + 14)]


def read(*pages):
    left_out = []
    text = running_text(list(pages), lambda kind, text, page: left_out.append(text))
    return text, left_out


@pytest.mark.parametrize(
    "edge",
    [
        line("Ako ne platiš do petka", 60),
        line("Glava 1", 60),
        line("1 Uvod", 60),
        line("1999", 200),
        line("Vaš Petar", 200, 9),
        line("1. Petrović, Skele, Beograd.", 200, 9),
    ],
)
def test_a_line_that_nothing_repeats_is_text(edge):
    text, left_out = read(sorted([edge, *body(0)], key=lambda it: it.top))
    assert edge.text in text
    assert not left_out


def test_the_titles_of_chapters_stay_and_heads_go():
    titles = [[line(f"Pesma {n + 1}", 60, 16), *body(n)] for n in range(3)]
    assert read(*titles)[1] == []
    heads = [[line(f"Sabrana dela {n + 57}", 60), *body(n)] for n in range(3)]
    assert read(*heads)[1] == ["Sabrana dela 57", "Sabrana dela 58", "Sabrana dela 59"]


def test_only_the_mark_of_a_note_is_dropped():
    page = [line("Ima 10^3 ari i 5 m^2, piše on.^2", 100), line("^2Isto.", 700, 9)]
    assert read(page) == ("Ima 10³ ari i 5 m2, piše on.", ["2Isto."])


def test_small_print_above_the_notes_is_text():
    first = [line(f"{FULL}^1", 100), line("^1Vidi www.primer.rs", 700, 9)]
    second = [line(f"{FULL}^2", 100), line("Navod sitnim slogom.", 660, 9), line("^2Isto.", 700, 9)]
    assert read(first, second)[1] == ["1Vidi www.primer.rs", "2Isto."]


def test_verse_without_punctuation_keeps_its_lines():
    verses = ["tiho teče reka mala", "pored puta vrba stala i ćuti", "lišće šumi"] * 4
    page = [line(it, 100 + 14 * at) for at, it in enumerate(verses)]
    assert read(page)[0].split("\n") == verses


def test_verse_in_large_type_keeps_its_lines():
    verses = ["Vino pije junak kraj Morave,", "s njime sedi sestra najmilija"] * 5
    page = [line(it, 100 + 22 * at, 17) for at, it in enumerate(verses)]
    assert read(page)[0].split("\n") == verses
