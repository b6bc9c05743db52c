"""Bad input, long jobs, reloads and restarts lose nothing."""

import re

import pytest

import srstylo

expect = pytest.importorskip("playwright.sync_api").expect

KNOWN, DISPUTED = "Texts by the possible authors", "The disputed text"


def test_bad_files_get_a_sentence_and_the_form_keeps_the_rest(user, sample, tmp_path):
    from PIL import Image

    Image.new("L", (600, 800), 230).save(tmp_path / "sken.pdf")
    (tmp_path / "prazno.txt").touch()
    with (tmp_path / "ogromno.txt").open("wb") as file:
        file.truncate(10**9 + 1)
    user.open("jobs/attribute")
    user.give(KNOWN, sample / "known" / "Adviser")
    user.page.get_by_label("The author may be none of them").check()

    for name, sentence in [
        ("sken.pdf", r"^\s*sken\.pdf: .*scan.*; \w+"),
        ("prazno.txt", r"^\s*prazno\.txt: the file is empty.*; check"),
        ("ogromno.txt", "over the limit of 1 GB.*smaller parts"),
    ]:
        user.give(DISPUTED, tmp_path / name)
        expect(user.field(DISPUTED).get_by_role("alert")).to_have_text(re.compile(sentence))
    user.press("Find the author")
    expect(user.page.locator(".submit")).to_contain_text("“The disputed text”: this is needed")

    user.give(DISPUTED, sample / "unknown" / "analyst.txt")
    user.submit("Find the author")
    expect(user.page.locator(".job > .alert").first).to_contain_text("at least two authors")
    user.follow("Test one author")
    expect(user.field("Texts by this author")).to_contain_text("4 texts · 1 author")
    user.page.go_back()
    expect(user.field(KNOWN)).to_contain_text("4 texts · 1 author")
    user.give(KNOWN, sample / "known" / "Analyst")
    user.page.reload()
    expect(user.field(KNOWN)).to_contain_text("8 texts · 2 authors")
    expect(user.field(DISPUTED)).to_contain_text("analyst.txt")
    expect(user.page.get_by_label("The author may be none of them")).to_be_checked()


def test_a_spreadsheet_is_corrected_and_its_text_stays_text(user, tmp_path):
    name = "<b>Ana & co"
    sheet = tmp_path / "tabela.csv"
    sheet.write_text(f"ko;šta\n{name};Prvi <i>tekst</i>.\nPera;Други текст.\n;Treći.\n", "utf-8")
    user.open("jobs/explore")
    user.give("Texts", sheet)
    user.page.get_by_label("Column with the text").select_option("šta")
    user.page.get_by_label("Column with the author").select_option("ko")
    user.press("Read again")
    expect(user.field("Texts").get_by_role("listitem").first).to_have_text(f"{name} 1")

    user.follow("Review and correct")
    expect(user.page.locator("tbody")).to_contain_text("Prvi <i>tekst</i>.")
    user.page.get_by_role("searchbox").fill("drugi")
    user.submit("Search")
    user.page.get_by_label("Choose all, on every page").check()
    user.page.locator("[name=new_author]").fill("Mika")
    user.submit("Set the author")
    user.follow("Without an author 1")
    user.page.locator("tbody input").check()
    user.press("Take out")
    user.press("No, keep")
    saved = user.server.folder / "corpora" / "tabela.jsonl"
    assert srstylo.read_corpus(saved).authors == [name, "Mika", None]
    user.press("Take out")
    user.submit("Yes, delete")
    assert srstylo.read_corpus(saved).authors == [name, "Mika"]

    user.follow("Back to the question")
    expect(user.field("Texts")).to_contain_text("2 texts · 2 authors")


def test_dropped_folders_are_read_and_what_is_left_out_is_named(user, tmp_path):
    for name, text in {"Anić/a.txt": "Prvo.", "Perić/b.txt": "Drugo.", "Perić/c.txt": ""}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    user.open("corpora/")
    place = user.page.locator(".drop").bounding_box()
    dragged = {"items": [], "files": [*map(str, tmp_path.iterdir())], "dragOperationsMask": 1}
    mouse = user.page.context.new_cdp_session(user.page)
    for kind in ["dragEnter", "dragOver", "drop"]:
        event = {"type": kind, "x": place["x"] + 9, "y": place["y"] + 9, "data": dragged}
        mouse.send("Input.dispatchDragEvent", event)
    expect(user.page.locator(".heading")).to_contain_text("2 texts · 2 authors")
    expect(user.page.locator("main > .notes")).to_contain_text("Left out Perić/c.txt: the file is")

    user.open("jobs/explore")
    user.page.get_by_label("Or choose one of your corpora").focus()
    for key in ["ArrowDown", "Enter"]:
        user.page.keyboard.press(key)
    expect(user.field("Texts")).to_contain_text("Anić 1")
    expect(user.page.get_by_role("link", name="Review and correct")).to_be_focused()


def test_a_long_job_survives_a_reload_and_a_second_tab_and_can_be_cancelled(user):
    user.server.gate.touch()
    user.open("jobs/linger")
    user.page.get_by_label("Word").fill("strpljenje")
    user.submit("Go")
    user.page.reload()
    expect(user.page.locator(".running")).to_contain_text(re.compile(r"Lingering…\s+\d+ / 10,000"))
    second = user.page.context.new_page()
    second.goto(user.server.address)
    second.get_by_role("link", name="1 job is running").click()
    second.get_by_role("button", name="Cancel").click()

    expect(user.page.get_by_role("alert")).to_contain_text("You cancelled this job")
    expect(user.page.get_by_label("Word")).to_have_value("strpljenje")
    user.submit("Go")
    second.goto(user.page.url)
    user.server.gate.unlink()
    for tab in [user.page, second]:
        expect(tab.frame_locator("iframe").get_by_role("cell")).to_have_text("strpljenje")


def test_a_restart_keeps_corpora_results_and_the_language(user, own_server, sample):
    user.server = own_server
    user.open("jobs/explore")
    user.give("Texts", sample / "known")
    user.open("jobs/transliterate")
    user.run("Try an example")
    own_server.gate.touch()
    user.open("jobs/linger")
    user.page.get_by_label("Word").fill("nedovršeno")
    user.submit("Go")
    user.open("jobs/normalize")
    user.page.get_by_role("textbox").fill("Ukucano")
    user.submit("Ћирилица")
    expect(user.page.get_by_role("textbox", name="Ваш текст")).to_have_value("Ukucano")
    user.page.goto("about:blank")
    own_server.stop()
    own_server.start()

    user.open()
    user.follow("Корпуси")
    expect(user.page.locator(".rows")).to_contain_text("16 текстова · 4 аутора")
    user.follow("Резултати")
    user.follow("Преслови")
    assert user.download("Преузми").decode().startswith("Љиљана је после инјекције")
    user.follow("Резултати")
    user.follow("Linger")
    expect(user.page.locator("[name=word]")).to_have_value("nedovršeno")


def test_a_saved_model_is_not_taken_for_a_damaged_text(desk):
    upload = desk.upload({"critics.srstylo": "PK\x03\x04\0\0"})
    task = desk.corpora.tasks[desk.post("/intake/read", upload=upload, corpus="")["corpus"]]
    task.wait()
    assert "this is a model" in str(task.error)
