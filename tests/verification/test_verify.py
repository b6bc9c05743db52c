import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import srstylo
from srstylo import Document, SrstyloError, SrstyloNote
from srstylo.report.pages import render_report

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")


def ratios(result):
    return [one.log10_lr for one in result.results]


def nameless(documents):
    return [replace(one, author=None) for one in documents]


@pytest.fixture(scope="module")
def analyst(known, unknown):
    return srstylo.verify(known, unknown, author="Analyst")


@pytest.fixture(scope="module")
def speeches(data):
    """One speaker's known and later speeches, some outsiders', and a background."""
    train, test, outsiders, background = (
        [*srstylo.read_corpus(data / "tasks" / "speeches" / f"{part}.jsonl")]
        for part in ("train", "test", "outsiders", "background")
    )
    own = [[one for one in part if one.author.startswith("Stefan")] for part in (train, test)]
    return *own, outsiders[::6], background


def test_the_authors_text_gets_the_highest_ratio(known, unknown):
    result = srstylo.verify(known, unknown, author="analyst")
    assert [one.id for one in result.results if one.log10_lr > 0] == ["analyst.txt"]


def test_three_writers_support_no_verdict(analyst):
    assert max(map(abs, ratios(analyst))) <= np.log10(6)  # the pairs among four writers
    assert {one.reason for one in analyst.results} == {"the background has too few writers"}


def test_the_same_texts_given_another_way_get_the_same_answer(known, unknown, analyst):
    own = [
        replace(one, text=srstylo.to_latin(one.text)) for one in known if one.author == "Analyst"
    ]
    others = [one for one in known if one.author != "Analyst"][::-1]
    with srstylo.progress_hook(lambda items, *_: iter(items)):
        result = srstylo.verify(nameless(own[::-1]), unknown[1:2], background=others)
    assert ratios(result) == pytest.approx(ratios(analyst)[1:2])


@pytest.mark.parametrize("prepared", [list, nameless])
def test_the_author_and_the_disputed_text_leave_the_background(known, unknown, analyst, prepared):
    own = prepared(one for one in known if one.author == "Analyst")
    with pytest.warns(SrstyloNote, match="taken out of the background"):
        result = srstylo.verify(own, unknown, background=[*known, *unknown])
    assert ratios(result) == pytest.approx(ratios(analyst))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Da.", "too short"),
        ("Ovo je jedna ista rečenica. " * 80, "over and over"),
        ("".join(f"artikal{n} {n * 37} din\n" for n in range(200)), "seems to be"),
        (None, "copy"),
    ],
)
def test_what_is_no_evidence_gets_no_ratio(known, text, reason):
    texts = [Document("x", text or known[0].text[:500])]
    [finding] = srstylo.verify(known, texts, author=known[0].author).results
    assert (finding.log10_lr, finding.verdict) == (None, "undecided")
    assert reason in finding.reason


@pytest.mark.parametrize(
    ("count", "options", "message"),
    [
        (16, {}, "several authors"),
        (16, {"author": "Nobody"}, "no text is by Nobody"),
        (16, {"author": "Analyst", "method": "delta"}, "choose from style, impostors"),
        (4, {}, "corpus download eltec-srp"),
        (12, {"author": "Analyst"}, "at least 3 other writers"),
    ],
)
def test_a_mistake_is_told_with_its_cure(known, unknown, count, options, message):
    with pytest.raises(SrstyloError, match=message):
        srstylo.verify(known[:count], unknown, **options)


@settings(max_examples=15)
@given(st.lists(st.text("ab Č.\n1„", max_size=9), min_size=6, max_size=6), st.integers(1, 99))
def test_any_scraps_give_a_bounded_ratio_or_a_clear_error(scraps, times):
    own, text, *others = (Document(str(at), one * times) for at, one in enumerate(scraps))
    try:
        [finding] = srstylo.verify([own], [text], background=others).results
    except SrstyloError as error:
        assert re.search("too few|too short|at least 3", str(error))
    else:
        assert finding.verdict == "undecided" and abs(finding.log10_lr or 0) < 1


@pytest.mark.parametrize("method", ["style", "impostors"])
def test_a_speaker_is_told_from_outsiders(speeches, method):
    known, own, outsiders, background = speeches
    results = srstylo.verify(known, own + outsiders, background=background, method=method).results
    assert np.mean([one.log10_lr > 0 for one in results[: len(own)]]) >= 0.6
    assert np.mean([one.log10_lr < 0 for one in results[len(own) :]]) >= 0.7
    assert "same author" not in {one.verdict for one in results[len(own) :]}


def test_the_authors_nameless_texts_leave_the_background(speeches):
    known, own, _, background = speeches
    *hidden, text = sorted(own, key=lambda one: len(one.text))
    with pytest.warns(SrstyloNote, match="the style of a candidate") as notes:
        result = srstylo.verify(known, [text], background=nameless(background[::2] + hidden[-2:]))
    assert hidden[-1].id in str([note.message for note in notes])
    assert result.results[0].log10_lr > 0


def test_a_background_of_another_genre_decides_nothing(speeches, data):
    known, own, outsiders, _ = speeches
    novels = srstylo.read_corpus(data / "tasks" / "novels-a" / "outsiders.jsonl")[::2]
    for one in srstylo.verify(known, own + outsiders, background=novels).results:
        assert one.verdict == "undecided" and "another kind of writing" in one.reason


def test_a_varied_background_of_another_genre_seldom_passes_an_outsider(data):
    # The newspaper has interviews and columns, so that speeches are hardly remote from it.
    train, outsiders = (
        srstylo.read_corpus(data / "tasks" / "speeches" / f"{part}.jsonl")
        for part in ("train", "outsiders")
    )
    newspaper = srstylo.read_corpus(data / "tasks" / "politika" / "background.jsonl")
    speaker = [*dict.fromkeys(one.author for one in train)][5]
    known = [one for one in train if one.author == speaker]
    result = srstylo.verify(known, outsiders[::6], background=newspaper)
    assert np.mean([one.verdict == "same author" for one in result.results]) <= 0.1


@pytest.mark.parametrize("length", [None, 1200])
def test_a_change_of_genre_is_not_called_a_change_of_author(speeches, data, length):
    known, _, _, background = speeches
    novels = srstylo.read_corpus(data / "tasks" / "novels-a" / "outsiders.jsonl")
    texts = [replace(one, text=one.text[:length]) for one in novels[2::8]]
    results = srstylo.verify(known, texts, background=[*background[::2], *novels[::8]]).results
    assert {one.verdict for one in results} == {"undecided"}


def test_the_page_shows_the_score_among_the_trials_in_either_language(known, unknown):
    result = srstylo.verify(known, [replace(unknown[1], id="<b>x")], author="Analyst")
    page = render_report(result, "sr-Latn")
    assert "isti autor" in page and "uporedni korpus ima premalo pisaca" in page
    assert "<svg" in page and "<b>x" not in page


def test_the_command_prints_what_python_returns(cli, sample, analyst):
    printed = cli("verify", sample / "known", sample / "unknown", "--author", "Analyst", "--json")
    assert printed.json["signature"] == analyst.signature
    assert [one["log10_lr"] for one in printed.json["results"]] == pytest.approx(ratios(analyst))
    assert "--background" in cli("verify", sample / "known" / "Analyst", sample / "unknown").error
