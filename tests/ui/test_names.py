"""Names say what a thing is."""

import pytest


def rows(desk, address):
    found = desk.screen(address).xpath("//*[@class='row-title' or contains(@class, 'row-detail')]")
    return [" ".join(it.text_content().split()) for it in found]


def test_exports_are_told_apart_by_their_format_and_then_by_number(desk):
    id = desk.drop({"Pisma/a.txt": "Prvo."})
    for to in ["csv", "tei", "csv"]:
        desk.run("/jobs/export", corpus=id, to=to)
    assert rows(desk, "/results/")[1::2] == ["Pisma · CSV (2)", "Pisma · TEI", "Pisma · CSV"]


def test_a_build_and_its_selections_are_named_for_what_they_hold(desk):
    pytest.importorskip("w3lib")
    build = desk.run("/jobs/build/example")
    desk.post(f"/results/{build.id}/bylines/0", name="Ana Anić")
    desk.run(f"/results/{build.id}/bylines/rebuild")
    desk.run(f"/results/{build.id}/repeat")
    assert [it.name for it in desk.corpora.listed()] == ["novine – articles 2024"]
    assert "A. Anić" not in desk.on_disk("novine – articles 2024").authors
    rebuilt = "novine · Who is who: 1 settled byline"
    assert rows(desk, "/results/")[1::2] == ["novine (2)", rebuilt, "novine"]

    first = desk.run("/jobs/select/example")
    desk.run("/jobs/select", corpus=first.entries["corpus"], size="2kB")
    names = [it.name.partition(" – ")[2] for it in desk.corpora.listed()[:2]]
    assert names == ["selection of 4 writers 2kB", "selection of 4 writers 1kB"]


def test_a_build_that_would_drop_settled_names_becomes_a_corpus_by_itself(desk):
    pytest.importorskip("w3lib")
    build = desk.run("/jobs/build/example")
    desk.post(f"/results/{build.id}/bylines/0", name="Ana Anić")
    desk.run(f"/results/{build.id}/bylines/rebuild")
    desk.run(f"/jobs/build?earlier={build.id}", sources=build.entries["sources"], drop_quotes="on")
    new, settled = (desk.on_disk(it.id).authors for it in desk.corpora.listed())
    assert ("A. Anić" in new, "A. Anić" in settled) == (True, False)


def test_files_that_are_dropped_again_lead_to_the_corpus_that_they_made(desk):
    files = {"Ana/a.txt": "Prvo.", "Pera/b.txt": "Drugo."}
    id = desk.drop(files)
    assert desk.corpora[id].name == "Ana, Pera"
    assert desk.drop(files) == id
    desk.post(f"/corpora/{id}/remove", id="Ana/a.txt")
    assert desk.corpora[desk.drop(files)].name == "Ana, Pera (2)"


def test_a_lone_folder_names_an_author_only_once_there_is_a_second(desk):
    id = desk.drop({"Ana/a.txt": "Prvo."})
    assert desk.on_disk(id).authors == [None]
    desk.drop({"Pera/a.txt": "Drugo."}, id)
    assert desk.on_disk(id).authors == ["Ana", "Pera"]
