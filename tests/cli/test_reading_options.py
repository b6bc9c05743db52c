import pytest
from click.testing import CliRunner

from srstylo import read_corpus
from srstylo.cli.job_commands import JobCommand
from srstylo.jobs import Job, corpus_field, reading_fields


def print_texts(known, unknown, **reading):
    print(*read_corpus(known, **reading).texts, *read_corpus(unknown, **reading).texts)


FIELDS = [corpus_field(name="known"), corpus_field(name="unknown"), *reading_fields()]
texts = JobCommand(Job(name="texts", function=print_texts, fields=FIELDS))


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("ko,sta\nA,prvi")
    (tmp_path / "b.txt").write_text("drugi")


def test_a_column_option_applies_to_the_inputs_that_have_columns():
    assert CliRunner().invoke(texts, "a.csv b.txt --text-column sta").output == "prvi drugi\n"


def test_a_column_option_that_applies_to_nothing_is_an_error(cli):
    run = cli("concordance", "b.txt", "drugi", "--author-column", "ko")
    assert run.status == 2
    assert "--author-column is for tables" in run.error


def test_fields_are_joined_and_narrowed_in_any_command(cli, sample, tmp_path):
    rows = "Adviser,calm\nAnalyst,calm\nSatirist,wry\nStoryteller,warm"
    (tmp_path / "tones.csv").write_text(f"author,tone\n{rows}", "utf-8")
    options = ["--metadata", "tones.csv", "--where", "tone!=warm", "--as-author", "tone", "--json"]
    authors = cli("corpus", "stats", sample / "known", *options).json["authors"]
    assert {it["author"]: it["texts"] for it in authors} == {"calm": 8, "wry": 4}
