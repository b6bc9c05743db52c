"""What a result says and hands over, and what a form offers."""

import io

import docx
import openpyxl
import pytest
from lxml import html

from srstylo.errors import SrstyloError
from srstylo.text.spelling.dictionary import find_dictionary

TABLE = """Potpis,Rubrika,Naslov,Tekst
Ana,Sport,Prvi,Mama ima malu mačku.
Ana,Kultura,Drugi,Tata čita debelu knjigu.
Iva,Sport,Treći,Sestra peva staru pesmu.
Iva,Kultura,Četvrti,Мама пере плаво посуђе.
"""


@pytest.fixture
def no_drawing():
    """The downloads are what these tests are about."""


def download(desk, run, path):
    return desk.client.get(f"/results/{run.id}/download/{path}")


def report(run):
    return html.parse(run.folder / "report.html").getroot()


def test_word_has_the_answer_and_its_evidence_and_each_figure_comes_by_itself(desk, sample):
    files = {
        f"k/{path.parent.name}/{path.name}": path.read_text("utf-8")
        for path in sample.glob("known/*/*.txt")
    }
    disputed = desk.drop({"sporni.txt": (sample / "unknown/satirist.txt").read_text("utf-8")})
    run = desk.run("/jobs/attribute", known=desk.drop(files), unknown=disputed)
    [sentence] = report(run).xpath("//p[@class='summary']/text()")
    assert "sporni" in sentence and "Satirist" in sentence

    document = docx.Document(io.BytesIO(download(desk, run, "tables.docx").data))
    assert document.paragraphs[0].text == sentence
    heads = [[cell.text for cell in table.rows[0].cells] for table in document.tables]
    [evidence] = [row for row in heads if row[0] == "Habit"]
    assert evidence[2:4] == ["In the text", "Satirist"] and len(evidence) == 7

    [link] = desk.screen(f"/results/{run.id}/").xpath(
        '//a[@aria-label="Each candidate\'s score, PNG"]/@href'
    )
    picture = desk.client.get(link)
    assert picture.data.startswith(b"\x89PNG")
    assert "Each candidate's score.png" in picture.headers["Content-Disposition"]


def test_the_lists_of_a_form_follow_the_table_in_the_users_own_words(desk):
    corpus = desk.drop({"novine.csv": TABLE})
    desk.workspace.choose_locale("sr-Latn")
    offered = desk.client.get(f"/choices/corpus?value={corpus}").json
    assert offered["authors"] == [["Ana", "Ana"], ["Iva", "Iva"]]
    assert offered["fields"] == [["section", "Rubrika"]]  # no two texts share a title
    conditions = dict(offered["conditions"])
    assert conditions["Rubrika"] == [["section=Kultura", "Kultura"], ["section=Sport", "Sport"]]
    run = desk.run("/jobs/concordance", corpus=corpus, query="mama", where="section=Sport")
    assert report(run).xpath("//mark/text()") == ["Mama"]


def test_a_gold_list_offers_its_columns(desk):
    token = desk.upload({"lista.csv": "reč;Ana;Iva\nmama;ma-ma;ma-ma\n"})
    offered = desk.client.get(f"/choices/upload?value={token}").json["fields"]
    assert [name for name, _ in offered] == ["reč", "Ana", "Iva"]


def test_cyrillic_results_have_cyrillic_syllables_and_a_workbook_keeps_every_digit(desk):
    desk.workspace.choose_locale("sr-Cyrl")
    run = desk.run("/jobs/inventory", corpus=desk.drop({"a.txt": "мама мама љуља коња низ пут"}))
    cells = report(run).xpath("//td/text()")
    assert {"ма", "љу", "ња", "CV"} <= {*cells} and not {"ma", "lju", "nja"} & {*cells}
    book = openpyxl.load_workbook(io.BytesIO(download(desk, run, "tables.xlsx").data))
    first = [cell.value for cell in book.worksheets[1][3]]
    assert first[:5] == ["ма", 4, 4 / 10, 2, 2 / 8]


def test_mending_says_what_changed_or_that_nothing_did(desk):
    run = desk.run("/jobs/normalize", source=["", "Moja kuÄ‡a je mala."])
    screen = desk.screen(f"/results/{run.id}/")
    assert [it.strip() for it in screen.xpath("//mark/text()")] == ["kuÄ‡a", "kuća"]
    assert "UTF-8 read as a code page 1" in desk.words(f"/results/{run.id}/")
    run = desk.run("/jobs/normalize", source=["", "Moja kuća je mala."])
    assert "Nothing to change." in desk.words(f"/results/{run.id}/")


def test_restoring_marks_what_changed_and_what_is_doubtful(desk):
    try:
        find_dictionary()
    except SrstyloError:
        pytest.skip("needs the Hunspell dictionary")
    run = desk.run("/jobs/restore", source=["", "Covek je platio sto dinara."])
    written = desk.screen(f"/results/{run.id}/").get_element_by_id("written")
    assert [(it.text, it.get("class")) for it in written] == [
        ("Čovek", "changed"),
        ("sto", "doubtful"),
    ]


def test_a_space_can_part_syllables_and_thousands_can_be_set_apart(desk):
    run = desk.run("/jobs/syllabify", source=["", "sestra"], separator=" ")
    assert run.kept["after"] == "se stra"
    corpus = desk.drop({"a.txt": "mama"})
    run = desk.run("/jobs/concordance", corpus=corpus, query="mama", limit="5.000")
    assert run.command[-2:] == ["--limit", "5000"]


def test_linguistic_features_work_on_plain_texts_and_advice_names_the_field(desk, sample):
    files = {
        f"k/{path.parent.name}/{path.name}": path.read_text("utf-8")
        for path in sample.glob("known/[AS][na]*/*.txt")
    }
    disputed = desk.drop({"sporni.txt": (sample / "unknown/satirist.txt").read_text("utf-8")})
    known = desk.drop(files)
    run = desk.run("/jobs/attribute", known=known, unknown=disputed, method="ruseti")
    assert "pos" in run.command and "syntax" in run.command
    said = report(desk.run("/jobs/attribute", known=known, unknown=disputed)).text_content()
    assert "“Texts by other writers”" in said and "background=" not in said


def test_a_report_calls_a_corpus_by_its_name_and_not_by_its_path(desk):
    run = desk.run("/jobs/select/example")
    said = report(run).text_content()
    assert "Example columns has no dates" in said and str(desk.folder) not in said


def test_what_was_left_out_is_listed_from_the_files_themselves(desk):
    assert "footnotes (2)" in report(desk.run("/jobs/omissions/example")).text_content()


def test_a_form_shows_only_the_lists_and_options_that_apply(user, tmp_path):
    from playwright.sync_api import expect

    (tmp_path / "novine.csv").write_text(TABLE, "utf-8")
    user.ask("Which texts are alike?", "A word in its contexts")
    by = user.page.get_by_label("Count by")
    expect(by).to_be_hidden()
    user.give("Texts", tmp_path / "novine.csv")
    by.select_option(label="Section")
    user.page.get_by_label("Word or phrase").fill("mama")
    user.page.get_by_text("More options").click()
    user.page.get_by_label("Only some of the texts").select_option(label="Author: Iva")
    user.run("Find the word")
    numbers = user.numbers()
    assert [line["match"] for line in numbers["results"]] == ["Мама"]
    assert {rate["group"] for rate in numbers["rates"]} == {"Sport", "Kultura"}

    user.ask("Who wrote this?")
    user.page.get_by_text("More options").click()
    expect(user.field("Linguistic features to leave out")).to_be_hidden()
    user.page.get_by_label("Method").select_option("ruseti")
    expect(user.field("Linguistic features to leave out")).to_be_visible()


def test_a_command_is_named_by_its_tab(desk):
    corpus = desk.drop({"k/Ana/a.txt": "Mama ima malu mačku. " * 50}, by_author="yes")
    id = desk.post("/jobs/attribute", known=corpus, unknown=corpus)["go"].split("/")[-2]
    desk.runs.tasks[id].wait()
    said = desk.words(f"/results/{id}/")
    assert "“Test one author”" in said and "srstylo verify" not in said
