import os
import sys

from srstylo import Table
from srstylo.report.terminal import print_tables


def test_a_narrow_terminal_wraps_between_words_only(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr("shutil.get_terminal_size", lambda: os.terminal_size((12, 24)))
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
