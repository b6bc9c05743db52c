import sys

from hypothesis import given, settings
from hypothesis import strategies as st

from srstylo import Table
from srstylo.report.panels import GAP, panels
from srstylo.report.terminal import print_tables


def test_a_narrow_terminal_wraps_between_words_only(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "12")
    print_tables([Table("T", ["Pisac", "Udeo"], [["Draga Gavrilović", 0.804]], {"Udeo": ".1%"})])
    assert capsys.readouterr().out.splitlines()[1:5] == [
        "Pisac        Udeo",
        "─────────────────",
        "Draga       80.4%",
        "Gavrilović",
    ]


def test_a_users_text_cannot_steer_the_terminal(capsys):
    print_tables([Table("T", ["Pisac"], [["a\x1b[2J\nb"]])])
    assert capsys.readouterr().out.splitlines()[3] == "a [2J b"


@given(
    st.integers(40, 120),
    st.lists(st.text("abč -", min_size=1, max_size=70), min_size=2, max_size=14),
)
@settings(max_examples=60, derandomize=True, deadline=None)
def test_a_wide_table_fits_in_parts_that_each_name_the_rows(room, cells):
    heads = [f"head {at}" for at in range(len(cells))]
    parts = panels(Table("T", heads, [cells]), room)
    assert all(sum(part.widths) + GAP * (len(part.widths) - 1) <= room for part in parts)
    assert {part.rows[0][0] for part in parts} == {cells[0]}
    assert [cell for part in parts for cell in part.rows[0][1:]] == cells[1:]


def test_eight_strategies_stay_within_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    names = [f"strategija_broj_{at}" for at in range(8)]
    print_tables([Table("T", ["Reč", *names], [["sestra", *["se-stra"] * 8]])])
    printed = capsys.readouterr().out
    assert max(map(len, printed.splitlines())) <= 80
    assert all(name in printed for name in names) and printed.count("se-stra") == 8


def test_words_joined_by_no_break_spaces_stay_on_one_line():
    pattern = "___\xa0na\xa0___"
    [panel] = panels(Table("Patterns", ["P", "Example"], [[pattern, "reč " * 40]]), room=40)
    assert panel.widths[0] >= len(pattern)
