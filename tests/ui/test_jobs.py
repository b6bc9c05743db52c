"""Each question of the first screen, from start to download, beside the command line."""

import io
import json
import shutil
import zipfile

import pytest

docx = pytest.importorskip("docx")
expect = pytest.importorskip("playwright.sync_api").expect


def test_who_wrote_this(user, sample, cli):
    disputed = sample / "unknown" / "satirist.txt"
    user.ask("Who wrote this?")
    user.give("Texts by the possible authors", sample / "known")
    expect(user.field("Texts by the possible authors")).to_contain_text("16 texts · 4 authors")
    user.give("The disputed text", disputed)
    user.run("Find the author")

    expect(user.page.frame_locator("iframe").locator("header")).to_contain_text("Satirist")
    numbers = user.numbers()
    assert numbers == cli("attribute", sample / "known", disputed, "--json").json
    assert numbers == user.repeat_in_terminal("--json")[0].json
    assert user.page.inner_text("#signature") == numbers["signature"]
    assert b"Satirist" in user.download("Report")
    assert docx.Document(io.BytesIO(user.download("Tables for Word"))).tables
    figures = zipfile.ZipFile(io.BytesIO(user.download("Figures and tables"))).namelist()
    assert {"svg", "pdf", "csv"} <= {name.rpartition(".")[2] for name in figures}


def test_did_this_author_write_it(user, sample, cli):
    own, disputed = sample / "known" / "Analyst", sample / "unknown" / "analyst.txt"
    others = sample.parent / "ui" / "examples" / "other-writers"
    user.ask("Did this author write it?")
    user.give("Texts by this author", own)
    user.give("The disputed text", disputed)
    user.submit("Weigh the evidence")
    expect(user.page.get_by_role("link", name="Get public texts")).to_be_visible()
    user.give("Texts by other writers", others)
    user.run("Weigh the evidence")

    numbers = user.numbers()
    assert numbers["results"][0]["log10_lr"] > 0
    expected = cli("verify", own, disputed, "--background", others, "--json").json
    assert numbers["results"] == expected["results"]


def test_which_texts_are_alike_from_a_zip(user, sample, cli, tmp_path):
    shutil.make_archive(tmp_path / "kolumne", "zip", sample / "known")
    user.ask("Which texts are alike?")
    user.give("Texts", tmp_path / "kolumne.zip")
    user.page.get_by_text("More options").click()
    user.page.get_by_label("What to count").select_option("Words")
    user.run("Draw the picture")

    expected = cli("explore", sample / "known", "--features", "words", "--json").json
    assert user.numbers() == expected
    assert user.download("tree.newick").decode().strip() == expected["tree"]
    assert user.page.inner_text("#command").endswith("kolumne.jsonl --features words")


def test_what_sets_an_author_apart(user, sample, cli):
    user.ask("Which texts are alike?", "What sets groups apart")
    user.give("Texts", sample / "known")
    user.page.get_by_label("One author").select_option("Adviser")
    user.run("Compare the sides")
    command = ["contrast", sample / "known", "--json", "--sides", "Adviser"]
    assert user.numbers() == cli(*command).json

    user.follow("Change and run again")
    expect(user.field("Texts")).to_contain_text("16 texts")
    user.page.get_by_label("Against another").select_option("Satirist")
    user.run("Compare the sides")
    assert user.numbers() == cli(*command, "--sides", "Satirist").json
    assert user.page.inner_text("#command").endswith("--sides Adviser --sides Satirist")


def test_dividing_and_counting_syllables_by_keyboard_alone(user):
    page, keys = user.page, user.page.keyboard

    def tab_to(target):
        for _ in range(60):
            if target.evaluate("it => it === document.activeElement"):
                return
            keys.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    def enter_on(role, name):
        tab_to(page.get_by_role(role, name=name, exact=True).first)
        keys.press("Enter")

    user.open()
    enter_on("link", "How does it divide into syllables?")
    tab_to(page.get_by_role("textbox", name="Your text"))
    keys.insert_text("Мајка i sestra")
    enter_on("button", "Divide into syllables")
    expect(page.locator("#written")).to_have_text("Мај-ка i se-stra")
    assert user.download("Download").decode() == "Мај-ка i se-stra"

    user.open("jobs/inventory")
    enter_on("button", "Paste")
    keys.insert_text("Мајка, majka!")
    enter_on("button", "Add the text")
    expect(user.field("Texts")).to_contain_text("1 text")
    enter_on("button", "Count syllables")
    assert user.numbers()["syllables"] == {"maj": 2, "ka": 2}


def test_marking_a_gold_list_and_comparing_strategies_on_it(user, tmp_path):
    (tmp_path / "reci.txt").write_text("мајка ljuljaška", "utf-8")
    user.ask("How does it divide into syllables?", "Make a gold list")
    user.give("Texts", tmp_path / "reci.txt")
    user.run("Draw the words")
    user.follow("Mark the boundaries")

    user.follow("majka")
    user.page.get_by_role("checkbox", name="j-k").click()
    user.submit("Save and go on")
    expect(user.page.get_by_role("checkbox")).to_have_count(6)  # lj is one letter
    user.page.wait_for_load_state()
    with user.page.expect_navigation():
        for key in ["ArrowRight", "Space", "ArrowRight", "ArrowRight", "Space", "Enter"]:
            user.page.keyboard.press(key)
    expect(user.page.locator(".side-list")).to_contain_text("lju-lja-ška")
    user.follow("maj-ka")
    expect(user.page.get_by_role("checkbox", checked=True)).to_have_accessible_name("j-k")

    user.run("Score the strategies")
    numbers = user.numbers()
    assert numbers == user.repeat_in_terminal("--json")[0].json
    # The school rules divide both words so, and cutting after each vowel gives ma-jka.
    report = user.page.frame_locator("iframe")
    expect(report.get_by_role("row", name="sonorant").first).to_contain_text("100.0%")
    expect(report.get_by_role("row", name="naive").first).to_contain_text("50.0%")


def test_building_a_newspaper_corpus_and_settling_its_bylines(user):
    pytest.importorskip("w3lib")
    user.ask("Prepare a newspaper corpus")
    user.run("Try an example")
    user.follow("Settle who is who")
    for byline, answer in [("A. A.", "A. Anić"), ("A. Anić", "Ana Anić"), ("P. P.", "Pera Perić")]:
        with user.page.expect_navigation():
            user.page.locator(".side-list a", has_text=byline).first.click()
        with user.page.expect_navigation():
            user.page.get_by_role("button", name=answer).click()
    user.run("Build again with these names")

    assert user.numbers()["authors"] == {"Ana Anić": 4, "Pera Perić": 3, "Petra Pavić": 1}
    done, folder = user.repeat_in_terminal()
    assert done.status == 0
    corpus = user.download("novine.jsonl")
    assert corpus == (folder / "novine.jsonl").read_bytes()
    authors = {it["title"]: it["author"] for it in map(json.loads, corpus.splitlines())}
    assert authors["Rekord na gradskom maratonu"] == "Pera Perić"
    user.follow("Open the corpus")
    expect(user.page.locator(".heading")).to_contain_text("8 texts · 3 authors")


def test_a_word_file_changes_script_and_keeps_its_formatting(user, tmp_path):
    letter = docx.Document()
    letter.add_paragraph("Draga ").add_run("Ljiljana").bold = True
    letter.save(tmp_path / "pismo.docx")
    user.ask("Change the script or mend a text")
    user.give("Your text", tmp_path / "pismo.docx")
    user.run("Change the script")

    _, folder = user.repeat_in_terminal()
    for file in [io.BytesIO(user.download("Download")), folder / "pismo-srstylo.docx"]:
        [paragraph] = docx.Document(file).paragraphs
        runs = [(run.text, run.bold) for run in paragraph.runs]
        assert runs == [("Драга ", None), ("Љиљана", True)]
