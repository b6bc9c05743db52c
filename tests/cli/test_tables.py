"""`--tables` and `--locale`, which every command with a result shares."""

import os

import openpyxl
import pytest


def test_a_plug_ins_command_saves_its_tables_in_serbian(cli, sample, tmp_path):
    saved = [tmp_path / "t.xlsx", tmp_path / "t.tex"]
    tables = [word for path in saved for word in ("--tables", path)]
    run = cli("corpus", "stats", sample / "known", *tables, "--locale", "SR-cyrl")
    assert run.out.startswith("Аутори\nАутор ")
    assert "Adviser" in [cell.value for cell in openpyxl.load_workbook(saved[0]).active["A"]]
    assert r"\caption{Аутори}" in saved[1].read_text("utf-8")


@pytest.mark.parametrize(
    ("names", "cause"), [(["corpus.csv"], "overwrite an input"), (["t.tex"] * 2, "given twice")]
)
def test_tables_never_replace_another_file_of_the_command(names, cause, cli, tmp_path):
    (tmp_path / "corpus.csv").write_text("author,text\nAna,Reč.", "utf-8")
    tables = [word for name in names for word in ("--tables", name)]
    assert cause in cli("corpus", "stats", "corpus.csv", *tables, cwd=tmp_path).error
    assert [file.read_text("utf-8") for file in tmp_path.iterdir()] == ["author,text\nAna,Reč."]


def test_errors_come_in_serbian_wherever_the_locale_is_given(cli, tmp_path):
    expected = "srstylo: Score: ова датотека или фасцикла не постоји; проверите путању"
    command, locale = ["corpus", "stats", "Score"], ["--locale", "sr-Cyrl"]
    assert cli(*command, *locale, cwd=tmp_path).error == expected
    assert cli(*locale, *command, cwd=tmp_path).error == expected
    environment = os.environ | {"SRSTYLO_LOCALE": "sr-Cyrl"}
    assert cli(*command, cwd=tmp_path, env=environment).error == expected
