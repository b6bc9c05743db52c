"""What every result has: named tables with keyed columns, and the notes of its job."""

import warnings
from dataclasses import dataclass, replace
from threading import Thread
from zipfile import ZipFile

import pytest

import corpus_tools
import srstylo
from srstylo import Document, SrstyloNote, parallel
from srstylo.errors import collected_notes, note
from srstylo.messages import as_sentences, tr
from srstylo.report.pages import render_report
from srstylo.tables import Column, Result, Table, filled, keeps_notes

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")

RHYMES = Table(
    "Rhymes",
    [Column("ending", "Ending"), Column("share", "Of the lines", ".0%")],
    [["ama", 0.75], ["iti", 0.25]],
    name="rhymes",
)


@dataclass(frozen=True)
class Rhymes(Result):
    found: Table = RHYMES
    signature: str = "srstylo|rhymes"

    def tables(self):
        return [self.found]


@keeps_notes
def rhymes(*notes, table=RHYMES):
    for message in notes:
        note(message)
    return Rhymes(table)


def test_json_follows_from_names_and_keys_whatever_the_wording():
    columns = [one._replace(heading="Other") for one in RHYMES.columns]
    expected = {
        "signature": "srstylo|rhymes",
        "rhymes": [{"ending": "ama", "share": 0.75}, {"ending": "iti", "share": 0.25}],
        "notes": [],
    }
    assert rhymes().to_dict() == expected
    assert rhymes(table=replace(RHYMES, title="Other", columns=columns)).to_dict() == expected


def test_tables_and_columns_are_taken_by_name():
    table = rhymes().table("rhymes")
    assert table.column("share") == [0.75, 0.25]
    assert table.only("share", "ending").cells() == [["75%", "ama"], ["25%", "iti"]]
    assert table.without("share").headings == ["Ending"]
    assert table.indexed() == {"ama": {"share": 0.75}, "iti": {"share": 0.25}}
    with pytest.raises(KeyError, match="rhymes"):
        rhymes().table("Rhymes")


def test_an_empty_table_does_not_shift_the_names_of_those_after_it():
    tables = filled([RHYMES, replace(RHYMES, rows=[]), RHYMES])
    assert [table.name for table in tables] == ["rhymes", "rhymes_3"]


def test_a_note_is_in_every_form_of_the_result(tmp_path):
    with pytest.warns(SrstyloNote, match="too few lines"):
        result = rhymes("too few lines", "too few lines")
    assert result.to_dict()["notes"] == ["too few lines"]
    srstylo.save_tables(result, tmp_path / "all")
    forms = [render_report(result), result._repr_html_()]
    forms += [(tmp_path / "all" / name).read_text("utf-8") for name in ("tables.tex", "notes.txt")]
    for kind, part in [("docx", "word/document.xml"), ("xlsx", "xl/sharedStrings.xml")]:
        with ZipFile(tmp_path / f"all/tables.{kind}") as archive:
            forms.append(archive.read(part).decode())
    assert [form.lower().count("too few lines") for form in forms] == [1] * 6


def test_a_note_that_a_caption_has_is_not_said_twice():
    caveat = tr("too few lines")
    table = replace(RHYMES, caption=as_sentences([caveat])).head(1)
    assert rhymes(caveat, "no title", table=table).notes_beside([table]) == ["no title"]


def test_a_job_keeps_the_notes_of_jobs_within_it_but_not_quiet_ones_or_another_threads():
    @keeps_notes
    def outer():
        note("read")
        with collected_notes(quiet=True), warnings.catch_warnings(action="error"):
            note("a trial")
        other = Thread(target=note, args=["elsewhere"])
        other.start()
        other.join()
        return rhymes("counted")

    assert sorted(outer().notes) == ["counted", "read"]
    assert rhymes().notes == []


def test_notes_come_back_from_workers(monkeypatch):
    monkeypatch.setattr(parallel, "_workers_pay", lambda *_: True)
    with collected_notes() as notes:
        list(parallel.parallel_map(note, ["first", "second"], "Noting"))
    assert notes == ["first", "second"]


JOBS = {
    "evaluate": lambda path: srstylo.evaluate(path, method="delta"),
    "methods": lambda path: srstylo.evaluate(path, method=["delta", "profile"]),
    "sweep": lambda path: srstylo.sweep(path, n=[2, 3], size=[50, 99], measure=["cng", "scap"]),
    "explore": srstylo.explore,
    "contrast": srstylo.contrast,
    "concordance": lambda path: srstylo.concordance(path, "grad*"),
    "frequencies": srstylo.frequencies,
    "distances": srstylo.distances,
    "inventory": lambda path: srstylo.inventory(path, by="author"),
    "compare": lambda path: srstylo.compare(path, strategy=["sonorant", "naive"], n=1, size=100),
    "metre": srstylo.metre,
    "sample-words": srstylo.sample_words,
    "stats": corpus_tools.stats,
    "select": lambda path: corpus_tools.select(path, size="1kB"),
    "split": corpus_tools.split,
}


@pytest.mark.parametrize("job", JOBS)
def test_every_job_names_its_tables_and_keeps_what_reading_noted(job, known):
    def reading():
        yield from known
        note("one file was left out")

    result = JOBS[job](reading())
    assert "one file was left out" in result.to_dict()["notes"]
    names = [table.name for table in result.tables()]
    assert all(names)
    assert len(set(names)) == len(names)
    # A key that is a message would change with its wording.
    keys = [key for table in result.tables() for key in table.keys]
    assert [key for key in keys if type(key) is not str] == []


def test_a_corpus_that_was_read_before_the_job_brings_its_notes(tmp_path):
    (tmp_path / "a.txt").write_text("Jedan tekst o gradu.")
    (tmp_path / "b.docx").write_bytes(b"PK, but broken")
    with pytest.warns(SrstyloNote, match="b.docx"):
        corpus = srstylo.read_corpus(tmp_path)
    with warnings.catch_warnings(action="error"):
        [left_out] = srstylo.inventory(corpus).notes
    assert "b.docx" in left_out


def test_frequencies_are_a_signed_result():
    texts = [Document("x", "da da da ne"), Document("y", "da ne")]
    found = srstylo.frequencies(texts).to_dict()
    assert found["frequencies"] == {"da": {"x": 75, "y": 50}, "ne": {"x": 25, "y": 50}}
    assert found["signature"] != srstylo.frequencies(texts, size=1).signature
