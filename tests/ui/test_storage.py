"""The page's folder among other programs: an earlier version, editors, scanners and crashes."""

import json
import os
import shutil
import threading
import time
from pathlib import Path

import pytest
from desk import Desk

import srstylo
from srstylo.syllable_studies.sampling import DrawnWord
from srstylo.ui import storage, stored_corpus
from srstylo.ui.gold_lists import GoldList, with_marked
from srstylo.ui.tasks import Task

LETTERS = {"Pisma/Ana/a.txt": "Majka peva.", "Pisma/Pera/b.txt": "Sestra čeka majku."}


@pytest.fixture
def held(monkeypatch):
    """Names of files that are open elsewhere. As on Windows, they and their folders stay put."""
    names = set()

    def refusing(action):
        def guarded(*paths, **options):
            for path in map(Path, paths):
                if any(it.name in names and it.exists() for it in [path, *path.rglob("*")]):
                    raise PermissionError(13, "The file is in use", str(path))
            return action(*paths, **options)

        return guarded

    for action in ["replace", "rename", "unlink"]:
        monkeypatch.setattr(Path, action, refusing(getattr(Path, action)))
    monkeypatch.setattr("srstylo.files._PAUSES", ())
    return names


@pytest.fixture
def old(tmp_path, no_drawing):
    """What version 0.2.0 left after a day's work, without its figures and tables for papers.

    Pisma was corrected, searched, sampled, marked and scored. It was then renamed to Stara pisma,
    and a pasted text took its name. A build had two bylines settled, and was corrected by hand.
    """
    shutil.copytree(Path(__file__).with_name("folder_of_0.2.0"), tmp_path / "old")
    desk = Desk(tmp_path / "old")
    desk.stored = {run.job: run for run in desk.runs.latest()}
    yield desk
    desk.workspace.close()


def test_the_folder_of_the_last_release_opens_whole(old):
    before = Path(__file__).with_name("folder_of_0.2.0")
    assert "7 texts" in old.words("/corpora/")
    assert "prazno.txt" in old.words("/corpora/Stara pisma/")
    assert "Marked: 2 of 5" in old.words("/results/")
    assert len(old.stored) == 4
    for run in old.stored.values():
        for screen in ["", "change", *["report"] * run.has_report]:
            old.screen(f"/results/{run.id}/{screen}")
    assert "Settled: 2 of 3" in old.words(f"/results/{old.stored['build'].id}/bylines/")
    for path in [*before.glob("corpora/*.jsonl"), *before.glob("results/*/*/*.*")]:
        assert (old.folder / path.relative_to(before)).read_bytes() == path.read_bytes()

    old.post("/corpora/Stara pisma/author", everything="on", new_author="Neko")
    old.post("/corpora/Stara pisma/return", step=0)
    assert old.on_disk("Stara pisma").authors == ["Ana", "Petar"]


def test_its_results_repeat_from_their_own_texts(old):
    again = {job: old.run(f"/results/{run.id}/repeat") for job, run in old.stored.items()}

    def numbers(job, key):
        runs = [old.stored[job], again[job]]
        found = [json.loads((it.folder / "result.json").read_bytes())[key] for it in runs]
        if key == "gold":
            return [{name: it["misses"] for name, it in one[0]["results"].items()} for one in found]
        return found

    for job, key in [("concordance", "results"), ("build", "authors"), ("compare", "gold")]:
        before, after = numbers(job, key)
        assert after == before
        assert before
    lists = [GoldList(it["sample-words"]) for it in (old.stored, again)]
    assert (lists[1].words, lists[1].marks) == (lists[0].words, lists[0].marks)
    assert {it.name for it in old.corpora.listed()} == {"Pisma", "Stara pisma", "novine"}


def test_a_correction_made_in_the_last_release_outlives_a_rebuild(old):
    old.post("/corpora/novine/rename", name="List")
    old.run(f"/results/{old.stored['build'].id}/bylines/rebuild")
    authors = old.authors("List")
    assert authors["biblioteka.html"] == "Ručno Ispravljen"
    assert authors["vodovod.html"] == "Ana Anić"
    assert "vrtic.html" not in authors


def test_a_file_that_an_old_result_links_to_is_parted_from_it(tmp_path, no_drawing):
    (kept := tmp_path / "input.jsonl").write_text('{"text": "Prvi."}\n')
    (tmp_path / "corpora").mkdir()
    (tmp_path / "corpora" / "a.jsonl").hardlink_to(kept)
    Desk(tmp_path)
    (tmp_path / "corpora" / "a.jsonl").write_text('{"text": "Drugi."}\n')
    assert "Prvi" in kept.read_text()


def test_what_another_program_does_to_a_corpus_is_a_step_that_can_be_undone(desk):
    id = desk.drop(LETTERS)
    run = desk.run("/jobs/sample-words", corpus=id)
    path = desk.corpora[id].path
    with path.open("r+b") as file:  # in place, as Notepad saves
        edited = file.read().replace(b'"Ana"', b'"Milica"')
        file.seek(0)
        file.write(edited)
    assert "Changed in another program" in desk.words(f"/corpora/{id}/")
    assert srstylo.read_corpus(run.texts_of("corpus")).authors == ["Ana", "Pera"]
    desk.drop({"Mika/c.txt": "Treći."}, id)
    assert desk.on_disk(id).authors == ["Milica", "Pera", "Mika"]

    path.rename(path.with_stem("Prepiska"))
    assert desk.corpora[id].name == "Prepiska"
    path.with_stem("Prepiska").unlink()
    assert "Deleted corpora Prepiska" in desk.words("/corpora/")
    desk.post(f"/corpora/{id}/restore")
    assert len(desk.on_disk(id)) == 3
    desk.post(f"/corpora/{id}/return", step=0)
    assert (desk.corpora[id].name, desk.on_disk(id).authors) == ("Pisma", ["Ana", "Pera"])


def test_corrections_fit_when_a_later_version_normalises_otherwise(desk, monkeypatch):
    id = desk.drop(LETTERS)
    desk.post(f"/corpora/{id}/author", id="Ana/a.txt", new_author="Mira")
    monkeypatch.setattr("srstylo.ui.history.normalize", str.upper)
    stored_corpus._reading.cache_clear()
    desk.restart()
    desk.drop({"Mika/c.txt": "Treći."}, id)
    assert desk.on_disk(id).authors == ["Mira", "Pera", "Mika"]


def test_a_damaged_file_is_never_written_over_and_its_history_mends_it(desk):
    path = desk.corpora[id := desk.drop(LETTERS)].path
    path.write_text('{"text": ')
    assert "not valid JSON" in desk.refusal(
        "/intake/paste", text="a", title="", author="", corpus=id
    )
    assert "History" in desk.words("/corpora/")
    desk.post(f"/corpora/{id}/return", step=0)
    assert len(desk.on_disk(id)) == 2


def test_a_file_without_ids_is_corrected_after_a_rename(desk):
    (desk.folder / "corpora" / "a.jsonl").write_text('{"text": "Prvi."}\n{"text": "Drugi."}\n')
    desk.post("/corpora/a/rename", name="b")
    desk.post("/corpora/b/author", id=desk.on_disk("b").ids[1], new_author="Ana")
    assert desk.on_disk("b").authors == [None, "Ana"]


def test_copies_within_one_table_all_stay_and_are_corrected_singly(desk):
    id = desk.drop({"t.csv": "autor;tekst\nAna;Ista vest.\nPera;Ista vest.\n"})
    desk.post(f"/corpora/{id}/author", id=desk.on_disk(id).ids[1], new_author="Mika")
    desk.drop({"u.csv": "autor;tekst\nA;Ista vest.\nB;Ista vest.\nC;Ista vest.\n"}, id)
    assert desk.on_disk(id).authors == ["Ana", "Mika"]


def test_deleting_for_good_leaves_no_trace_of_the_texts(desk):
    run = desk.run("/jobs/sample-words", corpus=(id := desk.drop(LETTERS)))
    desk.post(f"/corpora/{id}/delete")
    desk.screen(f"/results/{run.id}/change")
    for address in [
        f"/corpora/{id}/erase",
        f"/results/{run.id}/delete",
        f"/results/{run.id}/erase",
    ]:
        desk.post(address)
    desk.restart()
    assert [path.name for path in desk.folder.rglob("*") if path.is_file()] == ["settings.json"]


def test_a_job_whose_record_is_held_as_it_ends_is_finished(desk, held):
    held.add("run.json")
    run = desk.run("/jobs/normalize/example")
    assert json.loads((run.folder / "run.json").read_bytes())["state"] == "running"
    desk.restart()
    assert desk.runs.find(run.id).state == "done"
    held.clear()
    run.save()
    assert [path.name for path in run.folder.glob("run.json*")] == ["run.json"]


def test_a_record_is_its_last_whole_version_whichever_files_are_held(tmp_path, held):
    path = tmp_path / "a.json"
    for number, names in enumerate([[], ["a.json"], ["a.json.1.new"], ["a.json.2.new"], []]):
        held.clear()
        held.update(names)
        storage.write_record(path, {"number": number})
        assert storage.read_record(path) == {"number": number}
    (tmp_path / "a.json.1.new").write_text('{"num')  # the power went
    assert storage.read_record(path) == {"number": 4}


def test_a_result_whose_word_file_is_open_is_deleted_whole_or_not_at_all(desk, held):
    run = desk.run("/jobs/normalize/example")
    (run.folder / "tables.docx").touch()
    files = set(run.folder.rglob("*"))
    held.add("tables.docx")
    desk.post(f"/results/{run.id}/delete")
    assert "open in another program" in desk.refusal(f"/results/{run.id}/erase")
    desk.post(f"/results/{run.id}/restore")
    assert set(run.folder.rglob("*")) == files
    assert desk.runs.latest() == [run]


@pytest.mark.skipif(os.name != "nt", reason="only Windows holds the files that are open")
def test_files_that_are_really_open(desk):
    run = desk.run("/jobs/normalize/example")
    with (run.folder / "run.json").open("rb"), (run.files / run.output).open("rb"):
        run.signature = "saved while it was open"
        run.save()
        assert desk.runs.find(run.id) == run
        desk.post(f"/results/{run.id}/delete")
        desk.client.post(f"/results/{run.id}/erase")
        # Wine, unlike Windows, may let the folder be renamed. Either way no half of it is listed.
        assert not run.folder.exists() or (run.inputs / "text.txt").exists()


def test_a_corpus_that_is_held_refuses_a_change_and_stays_as_it_was(desk, held):
    id = desk.drop(LETTERS)
    held.add("Pisma.jsonl")
    for action, form in [("author", {"everything": "on", "new_author": "X"}), ("delete", {})]:
        assert "close it" in desk.refusal(f"/corpora/{id}/{action}", **form)
    assert (desk.on_disk(id).authors, len(desk.corpora[id].changes)) == (["Ana", "Pera"], 1)


def test_marks_are_saved_and_scored_while_the_workbook_is_open(desk, held):
    run = desk.run("/jobs/sample-words", corpus=desk.drop(LETTERS))
    held.update(["gold.xlsx", "divisions.json"])
    for at in range(3):
        desk.post(f"/results/{run.id}/gold/{at}", cut="2")
    held.clear()
    assert "3 entries" in desk.words(
        f"/results/{desk.run(f'/results/{run.id}/gold/score').id}/report"
    )


def test_marked_words_take_the_places_of_words_that_chance_chose():
    def words(weight, **uses):
        return [DrawnWord(word, "random", n, max(n, weight), "") for word, n in uses.items()]

    drawn, marked = words(10, je=50, a=1, b=2, c=3), words(20, x=4, b=2)
    extended = with_marked(drawn, marked)
    assert [it.word for it in extended] == ["x", "b", "je", "a"]
    assert sum(it.weight for it in extended) == sum(it.weight for it in drawn)
    assert with_marked(words(10, je=50), marked[:1])[0].weight == 4


def test_cancel_ends_work_that_never_reports_progress():
    is_spinning, cleared_up = threading.Event(), []

    def work(task):
        try:
            with task.interruptible():
                while True:
                    is_spinning.set()
                    time.sleep(0.01)
        finally:
            cleared_up.append(True)

    task = Task(work)
    is_spinning.wait()
    task.cancel()
    task.wait(60)
    assert (cleared_up, task.error) == ([True], None)


@pytest.mark.parametrize(("is_cancelled", "said"), [(True, "You cancelled"), (False, "was closed")])
def test_only_a_job_that_the_user_cancelled_is_called_so(is_cancelled, said, desk, monkeypatch):
    def forever(*_):
        while True:
            time.sleep(0.01)

    monkeypatch.setattr("srstylo.jobs.Job.run", forever)
    address = desk.post("/jobs/normalize/example")["go"]
    if is_cancelled:
        desk.post(f"{address}cancel")
    [task] = desk.runs.tasks.values()
    desk.restart()
    task.wait()
    assert said in desk.words(address)


def test_setting_an_author_keeps_the_place_in_the_list(desk):
    id = desk.drop({"t.csv": "autor;tekst\n" + "".join(f"Ana;Vest {n}.\n" for n in range(120))})
    place = {"author": "Ana", "search": "vest", "page": "2", "new_author": "Mira"}
    stays = desk.post(f"/corpora/{id}/author", id="t.csv:60", **place)["go"]
    assert stays.endswith("?author=Ana&search=vest&page=2")
    follows = desk.post(f"/corpora/{id}/author", everything="on", **place)["go"]
    assert follows.endswith("?author=Mira&search=vest&page=2")
