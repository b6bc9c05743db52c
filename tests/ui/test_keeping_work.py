"""In a browser: the clicks that could lose, double or swap a philologist's work."""

import json
import re
import shutil
from pathlib import Path

import pytest

import corpus_tools
import srstylo
from corpus_tools.jobs import BUILD

expect = pytest.importorskip("playwright.sync_api").expect

PAGES = Path(corpus_tools.__file__).parent / "ui" / "novine"
SOURCES = BUILD.form[0].label


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    return write


def drop(user, path):
    """On a corpus's screen, or on the list of them."""
    with user.page.expect_navigation():
        user.page.set_input_files(f"[data-role={'folder' if path.is_dir() else 'files'}]", path)


def authors(user):
    name = user.page.inner_text("h1")
    return srstylo.read_corpus(user.server.folder / "corpora" / f"{name}.jsonl").authors


def menu(user, name):
    user.page.locator("summary").get_by_text(name, exact=True).click()


def rename(user, name):
    menu(user, "Edit")
    user.page.get_by_label("Name of the corpus").fill(name)
    user.submit("Rename")


def set_author(user, tick, name):
    user.page.get_by_label(tick).check()
    user.page.locator("[name=new_author]").fill(name)
    user.submit("Set the author")


def delete(user):
    user.press("Delete")
    user.submit("Yes, delete")


def paste(user, text):
    user.press("Paste")
    user.page.locator("#paste textarea").fill(text)
    user.press("Add the text")


def test_authors_outlive_columns_an_empty_name_and_a_deletion(user, write):
    table = "autor;rubrika;grad;tekst\nAna;Sport;Niš;O VUČIĆU.\nPera;Grad;Bor;Drugo.\n"
    user.open("corpora/")
    drop(user, write("provera.csv", table))
    for column in ["section", "grad", "former_author"]:
        menu(user, "Edit")
        user.page.locator("[name=field]").select_option(value=column)
        user.submit("Apply")
    assert authors(user) == ["Ana", "Pera"]

    user.page.get_by_label("Choose all, on every page").check()
    user.press("Set the author")
    expect(user.page.locator("#confirm")).to_contain_text("Erase the author of 2 texts?")
    user.press("No, keep")
    assert authors(user) == ["Ana", "Pera"]
    user.press("Set the author")
    user.submit("Yes, delete")
    assert authors(user) == [None, None]
    user.submit("Undo")
    assert authors(user) == ["Ana", "Pera"]

    rename(user, "Provera")
    expect(user.page.locator("h1")).to_have_text("Provera")
    user.page.get_by_role("searchbox").fill("vučić")
    user.submit("Search")
    user.follow("provera.csv:2")
    user.page.get_by_label("Author", exact=True).fill("Mika")
    user.submit("Apply")
    expect(user.page.get_by_role("searchbox")).to_have_value("vučić")
    delete(user)
    user.submit("Restore it")
    assert authors(user) == ["Mika", "Pera"]


def test_a_text_is_added_once_and_each_folder_is_an_author(user, write):
    first, second = write("Jović/a.txt", "Prvi Jovićev."), write("Lukić/a.txt", "Prvi Lukićev.")
    user.open("corpora/")
    drop(user, first.parent)
    set_author(user, "Choose all, on every page", "Jovan Jović")
    drop(user, second.parent)
    expect(user.page.locator("h1")).to_have_text("Jović, Lukić")
    for again in [first.parent, write("kopija.txt", "Први Јовићев.\r\n")]:
        drop(user, again)
        expect(user.page.locator("main > .notes")).to_contain_text("in the corpus already")
    menu(user, "Add texts")
    with user.page.expect_navigation():
        paste(user, "Prvi Lukićev.")
    assert authors(user) == ["Jovan Jović", "Lukić"]


def test_a_result_reopens_with_its_own_texts(user, write):
    def drawn():
        user.run("Draw the words")
        return user.page.locator(".reading .chips").inner_text().split()

    user.open("jobs/sample-words")
    user.give("Texts", write("Izvor.txt", "izvor"))
    assert drawn() == ["izvor"]
    first = user.page.url
    user.follow("Change and run again")
    user.press("Choose another")
    user.give("Texts", write("Zamena.txt", "zamena"))
    assert drawn() == ["zamena"]

    user.open("corpora/Izvor/")
    delete(user)
    user.open("corpora/Zamena/")
    rename(user, "Izvor")
    user.page.goto(first)
    user.follow("Change and run again")
    expect(user.field("Texts")).to_contain_text("the result's own texts")
    assert drawn() == ["izvor"]


def test_a_form_has_the_corpus_that_was_clicked_and_keeps_what_was_typed(user, write):
    def use():
        user.open("corpora/Kliknuti/")
        menu(user, "Use it")
        user.follow("Make a gold list")
        expect(user.field("Texts")).to_contain_text("Kliknuti")

    user.open("corpora/")
    drop(user, write("Kliknuti.txt", "Kliknuti tekst."))
    use()
    user.press("Choose another")
    user.press("Paste")
    user.page.locator("#paste textarea").fill("Oj, livado, rosna travo")
    user.page.reload()
    expect(user.page.locator("#paste textarea")).to_have_value("Oj, livado, rosna travo")
    user.press("Add the text")
    expect(user.field("Texts")).to_contain_text("Oj, livado")
    assert not list(user.server.folder.glob("corpora/Oj*"))
    use()
    with user.page.expect_navigation():
        user.page.locator(".tabs [href$=metre]").click()
    expect(user.field("Poems")).to_contain_text("Kliknuti")


def test_building_again_keeps_pages_corrections_and_answers(user, tmp_path):
    pytest.importorskip("w3lib")
    pages = sorted(shutil.copytree(PAGES, tmp_path / "strane").iterdir())
    for page in pages:  # other tests build the example itself
        page.rename(page.with_stem(f"s-{page.stem}"))
    pages = sorted((tmp_path / "strane").iterdir())
    user.open("jobs/build")
    user.give(SOURCES, *pages[:5])
    user.give(SOURCES, *pages[3:])
    expect(user.field(SOURCES)).to_contain_text("8 files")
    user.run("Build the corpus")
    built = user.page.url
    user.follow("Open the corpus")
    set_author(user, "s-derbi.html", "Ručno Upisan")
    rename(user, "Moje novine")

    def answer(byline, name):
        with user.page.expect_navigation():
            user.page.locator(".side-list a", has_text=byline).first.click()
        user.page.locator("input[name=name]").fill(name)

    user.page.goto(built)
    user.follow("Settle who is who")
    answer("P. P.", "12")
    user.press("Apply")
    expect(user.page.locator("#page-alert")).to_contain_text("“12” is not a name")
    answer("A. Anić", "Ana Anić i Petar Petrović")
    user.submit("Apply")
    expect(user.page.locator(".side-list")).to_contain_text("(several writers)")
    answer("P. P.", "nepoznat")
    user.submit("Apply")
    user.submit("Leave it as it is")
    user.run("Build again with these names")
    expect(user.page.locator(".next-step")).not_to_contain_text("only you can settle")
    user.follow("Open the corpus")
    expect(user.page.locator("h1")).to_have_text("Moje novine")
    names = [None, "Ručno Upisan", None, "Ana Anić", "Petra Pavić", "Pera Perić", None, "Ana Anić"]
    assert authors(user) == names

    delete(user)
    user.page.goto(built)
    user.submit("Restore it")
    assert authors(user) == names


def test_a_gold_list_holds_just_what_was_marked_and_grows_without_losing_it(user, write):
    def marks():
        [path] = user.server.folder.glob(f"results/{user.page.url.split('/')[-3]}/divisions.json")
        return json.loads(path.read_bytes())

    def choose(number):
        with user.page.expect_navigation():
            user.page.locator(".side-list a").nth(number).click()

    text = " ".join(a + b for a in ["ma", "ta", "ra", "ko"] for b in ["ma", "ta", "ra", "ko", "li"])
    user.open("jobs/sample-words")
    user.give("Texts", write("Slogovi.txt", text))
    user.page.get_by_label("How many words").fill("5")
    user.run("Draw the words")
    words = user.page.locator(".reading .chips li").all_inner_texts()
    user.follow("Mark the boundaries")
    with user.page.expect_navigation():
        user.page.keyboard.press("Enter")
    user.page.get_by_role("checkbox").nth(1).click()
    choose(2)
    user.submit("Strike the word out")
    user.submit("One syllable")
    divided = f"{words[1][:2]}-{words[1][2:]}"
    assert marks() == {words[1]: divided, words[2]: None, words[3]: words[3]}
    choose(3)
    user.submit("Clear the marks")

    user.follow("Results")
    row = user.page.locator(".rows li", has_text="Slogovi")
    expect(row).to_contain_text("Marked: 1 of 4")
    row.get_by_role("button", name="Delete").click()
    expect(user.page.locator("#confirm")).to_contain_text("with your marks (2)")
    user.press("No, keep")
    user.follow("Make a gold list")
    user.follow("Change and run again")
    user.page.get_by_label("How many words").fill("9")
    user.run("Draw the words")
    user.follow("Mark the boundaries")
    expect(user.page.locator(".heading")).to_contain_text("Marked: 1 of 8")
    assert marks() == {words[1]: divided, words[2]: None}
    user.run("Score the strategies")
    user.follow("Back to the gold list")
    expect(user.page.locator(".side-list")).to_contain_text(re.compile(divided))
