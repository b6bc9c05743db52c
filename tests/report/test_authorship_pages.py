import lxml.html
import pytest

import srstylo
from srstylo import Document
from srstylo.attribution.explain.evidence import evidence
from srstylo.report.layout import report_of

HOSTILE = "<script>$\\frac$ _x"


def page(result, tmp_path):
    srstylo.write_report(result, tmp_path / "page.html")
    root = lxml.html.parse(tmp_path / "page.html").getroot()
    assert not root.xpath("//script | //link | //*[@src]")
    return root


@pytest.fixture(scope="module")
def corpus(known):
    return [Document(d.id, d.text, d.author.replace("Analyst", HOSTILE)) for d in known]


@pytest.mark.parametrize("method", ["style", "profile", "delta"])
def test_an_attribution_shows_its_evidence(corpus, unknown, tmp_path, method):
    texts = [Document(HOSTILE, (unknown[1].text + HOSTILE) * 25), Document("empty", "")]
    root = page(srstylo.attribute(corpus, texts, method=method), tmp_path)
    assert set(root.xpath("//figcaption/text()")) >= {
        "Who leads where",
        "Each candidate's score",
        "Among the authors' own texts and outsiders'",
        f"The evidence: {HOSTILE}",
        "The window that tells most",
        "The candidates",
    }
    assert f"to {HOSTILE}" in root.text_content()
    assert "empty gives no evidence" in root.text_content()


def test_an_evaluation_draws_its_confusions_and_a_map(corpus, tmp_path):
    root = page(srstylo.evaluate(corpus, method=["profile", "delta"], folds=2), tmp_path)
    maps = root.xpath("//*[@aria-label='Map of the texts by author']")
    assert len(maps) == len(root.xpath("//*[@aria-label='Confusion matrix']")) == 2
    assert HOSTILE in maps[0].text_content()


def test_a_sweep_draws_each_cell(cli, sample, tmp_path):
    words = ["sweep", sample / "known", "--n", "1,5", "--size", "2,500", "--json"]
    cells = cli(*words, "--report", tmp_path / "page.html").json["results"]
    drawn = lxml.html.parse(tmp_path / "page.html").xpath("//svg//text/text()")
    assert [text for text in drawn if "%" in text] == [f"{c['accuracy']:.0%}" for c in cells]


def test_a_weak_answer_is_not_headed_by_a_percentage(known, unknown, tmp_path):
    others = [one for one in known if one.author != "Storyteller"]
    [header] = page(srstylo.attribute(others, [unknown[3]]), tmp_path).xpath("//header")
    assert header.xpath(".//dd/text()")[0].startswith("closer to ")
    assert "cannot be ruled out" in header.text_content()
    assert "%" not in header.text_content()


def test_weak_answers_are_not_counted_as_texts_given_an_author(known, unknown, tmp_path):
    few = [one for one in known if one.author in ("Analyst", "Satirist")]
    [header] = page(srstylo.attribute(few, unknown), tmp_path).xpath("//header")
    assert "none can be given an author with confidence" in header.text_content()
    assert header.xpath(".//dd/text()")[0] == "0 of 4"


def test_one_habit_has_one_row(known, unknown, tmp_path):
    def trailing_off(text):
        return text.replace(". ", "... ").replace(", ", "... ")

    corpus = [
        Document(d.id, trailing_off(d.text), d.author) if d.author == "Storyteller" else d
        for d in known
    ]
    disputed = Document("disputed", trailing_off(unknown[3].text))
    root = page(srstylo.attribute(corpus, [disputed]), tmp_path)
    [table] = root.xpath("//*[@aria-label='The evidence: disputed']/table")
    habits = table.xpath(".//td[1]/text()")
    assert [habit for habit in habits if "…" in habit] == ["… (ellipsis)"]
    assert len(habits) > 5


def test_the_papers_accuracy_is_shown_only_for_the_papers_method(corpus, tmp_path):
    for method, is_shown in [("profile", True), ("delta", False)]:
        root = page(srstylo.evaluate(corpus, method=method, folds=2), tmp_path)
        assert ("Paper accuracy" in root.text_content()) == is_shown
        assert "aper" not in root.xpath("//header")[0].text_content()


def test_the_evidence_is_found_once_for_all_the_files_of_a_result(known, unknown):
    result = srstylo.attribute(known, unknown[:1])
    assert evidence(result, 0) is evidence(result, 0) is not None


def test_a_verification_that_decides_nothing_says_so_without_zeros(known, unknown, tmp_path):
    result = srstylo.verify(known, unknown, author="Analyst")
    assert {one.verdict for one in result.results} == {"undecided"}
    assert "In none of the 4 texts does the style" in page(result, tmp_path).text_content()


def test_an_evaluation_says_what_its_baseline_is_and_how_many_candidates_were_tested(known):
    held = [one for one in known if one.author == "Adviser"][:2]
    page = report_of(srstylo.evaluate([one for one in known if one not in held], held))
    assert page.summary.endswith("always giving the commonest right answer would score 100%.")
    assert page.highlights[1:] == [("4", "candidates"), ("1", "of them with a text to test")]
