"""`--tables` and `--locale`, which every command with a result shares."""

import os
import shutil
import subprocess
import sys

import openpyxl
import pytest

import srstylo


def test_a_plug_ins_command_saves_its_tables_in_serbian(cli, sample, tmp_path):
    saved = [tmp_path / "t.xlsx", tmp_path / "t.tex"]
    tables = [word for path in saved for word in ("--tables", path)]
    run = cli("corpus", "stats", sample / "known", *tables, "--locale", "SR-cyrl")
    assert "\nАутори\nАутор " in run.out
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


@pytest.mark.parametrize("command", [["distances"], ["features", "--without", "pos,syntax"]])
def test_a_table_of_numbers_stays_bare_and_has_its_notes_beside_it(cli, sample, tmp_path, command):
    shutil.copytree(sample / "known", known := tmp_path / "known")
    (known / "Adviser" / "prazno.txt").touch()
    assert cli(*command, known, "-o", tmp_path / "t.csv").status == 0
    assert "srstylo:" not in (tmp_path / "t.csv").read_text("utf-8-sig")
    *notes, signature = (tmp_path / "t.csv.notes.txt").read_text("utf-8").splitlines()
    assert "prazno.txt" in "".join(notes)
    assert signature.startswith("srstylo:")


@pytest.mark.skipif(os.name == "nt", reason="POSIX only: Windows has its own list separator")
@pytest.mark.parametrize(("locale", "separator"), [("en", ","), ("sr-Cyrl", ";")])
def test_lists_for_excel_have_the_separator_of_the_locale(cli, sample, tmp_path, locale, separator):
    for command in ["corpus export -o a.csv", "corpus build -o b.jsonl", "sample-words -o c.csv"]:
        assert cli(*command.split(), sample / "known", "--locale", locale, cwd=tmp_path).status == 0
    headers = [path.read_text("utf-8-sig").splitlines()[0] for path in tmp_path.glob("*.csv")]
    assert [set(header) & {",", ";"} for header in headers] == [{separator}] * 4
    assert (
        srstylo.read_corpus(tmp_path / "a.csv").texts == srstylo.read_corpus(sample / "known").texts
    )


@pytest.mark.skipif(os.name == "nt", reason="POSIX only: Windows does not tell its pipes apart")
@pytest.mark.parametrize("locale", ["en", "sr-Latn"])
def test_a_note_is_read_once_and_stays_with_a_result_that_is_redirected(sample, tmp_path, locale):
    shutil.copytree(sample / "known", known := tmp_path / "known")
    (known / "Adviser" / "prazno.txt").touch()
    shutil.copy(known / "Adviser" / "skola.txt", known / "Adviser" / "kopija.txt")
    command = [sys.executable, "-m", "srstylo", "evaluate", known, "--locale", locale]
    for errors in (subprocess.STDOUT, subprocess.DEVNULL):
        printed = subprocess.run(command, stdout=subprocess.PIPE, stderr=errors).stdout.decode()
        assert printed.count("prazno.txt") == 1
        assert sum(line.count("skola.txt") > 0 for line in printed.splitlines()) == 1


@pytest.mark.parametrize(
    ("command", "opening"),
    [
        ("attribute known unknown/adviser.txt", "Of the candidates, adviser.txt is closest"),
        ("evaluate known", "The style method gave the right answer for 16 of 16 texts"),
        ("concordance known grad", "“grad” was found in 1 of 16 texts."),
    ],
)
def test_the_terminal_opens_with_the_answer_and_says_it_once(cli, sample, command, opening):
    printed = cli(*command.split(), cwd=sample).out
    assert printed.startswith(opening)
    assert printed.count(opening) == 1
