import json
import re

import pytest

import srstylo
from srstylo import Document, SrstyloError
from srstylo.attribution.contract import Ngram
from srstylo.attribution.explain.shapes import Shape, shape_of, sources
from srstylo.report.pages import render_report


@pytest.fixture(scope="module")
def style(known):
    return srstylo.train(known)


@pytest.fixture(scope="module")
def by_style(unknown):
    return {one.id.removesuffix(".txt"): one.text.strip() + "\n" for one in unknown}


@pytest.fixture(scope="module")
def mixed(by_style):
    """The text, and where the Satirist's part of it starts and ends."""
    host, guest = 12 * by_style["analyst"], 14 * by_style["satirist"]
    return Document("mixed", host + guest + host), len(host), len(host + guest)


@pytest.mark.parametrize("method", ["style", "profile", "delta"])
def test_an_insert_is_found_with_its_ends(known, mixed, method):
    text, start, end = mixed
    [found] = srstylo.attribute(known, [text], method=method).stretches
    assert [one.author for one in found] == ["Analyst", "Satirist", "Analyst"]
    assert (found[1].start, found[1].end) == pytest.approx((start, end), abs=500)
    assert (found[0].start, found[2].end) == (0, len(text.text))
    assert text.text[found[1].start :].split()[:6] == found[1].opening.split()


def test_a_mixed_text_is_not_headlined_as_one_authors(style, mixed, by_style):
    result = srstylo.attribute(style, [mixed[0], Document("one", 12 * by_style["analyst"])])
    answers, changes = result.tables()
    assert [row[1] for row in answers.rows] == ["(mixed)", "Analyst"]
    assert answers.rows[0][2] is None and len(changes.rows) == 3
    first, second = json.loads(json.dumps(result.to_dict()))["results"]
    assert first["mixed"] and first["author"] == "Analyst" and "stretches" not in second
    assert sum(one["share"] for one in first["stretches"]) == pytest.approx(1)
    head = render_report(srstylo.attribute(style, [mixed[0]])).partition("</header>")[0]
    assert "the text changes hands" in head and "Satirist" in head


def test_a_stretch_may_be_by_none_of_them(known, mixed):
    others = [one for one in known if one.author != "Satirist"]
    [found] = srstylo.attribute(others, [mixed[0]], open_set=True).stretches
    assert [one.author for one in found] == ["Analyst", None, "Analyst"]


def test_the_chosen_windows_are_exported(cli, sample, mixed, tmp_path):
    (path := tmp_path / "mixed.txt").write_text(mixed[0].text, "utf-8")
    found = cli(
        "attribute", sample / "known", path, "--window", 4000, "--step", 1000, "--json"
    ).json
    windows = found["windows"]
    assert windows[0]["start"] == 0 and windows[-1]["end"] >= len(mixed[0].text.strip())
    assert windows[0]["end"] == pytest.approx(4000, rel=0.15)
    assert windows[8]["start"] == pytest.approx(8000, rel=0.15)
    middle = windows[len(windows) // 2]["scores"]
    assert max(middle, key=middle.get) == "Satirist"
    assert "|window:4000|step:1000|" in found["signature"]


@pytest.mark.parametrize("options", [{"window": 0}, {"step": -5}, {"window": 10**6, "step": 100}])
def test_impossible_windows_are_refused(style, unknown, options):
    with pytest.raises(SrstyloError, match=r"window|step"):
        srstylo.attribute(style, unknown, **options)


def test_texts_that_are_all_too_short_are_an_error(style):
    with pytest.raises(SrstyloError, match="a: too short"):
        srstylo.attribute(style, [Document("a", "Da.")])


@pytest.mark.parametrize("spell", [srstylo.to_cyrillic, srstylo.to_latin])
def test_examples_are_real_and_rates_can_be_counted_by_hand(style, known, by_style, spell):
    text = spell(by_style["satirist"])
    found = srstylo.evidence(style.attribute([text]), 0)
    assert "".join(passage.text for passage in found.passages) == text
    own = [" ".join(d.text.split()) for d in known if d.author == found.leader]
    assert len(found.leader_patterns) >= 5
    for one in found.leader_patterns:
        assert re.sub(r"[][]", "", one.in_text.example) in " ".join(text.split())
        assert any(re.sub(r"[][]", "", one.in_leader.example) in text for text in own)
        assert one.in_leader.rate > one.in_rival.rate
        if one.kind == "function word":
            count = re.findall(r"\w+", text.lower()).count(one.name)
            assert one.count == count
            assert one.in_text.rate == pytest.approx(1000 * count / len(text.split()), rel=0.05)


def test_a_saved_model_says_that_it_has_no_examples(style, unknown, tmp_path):
    srstylo.save_model(style, tmp_path / "model.srstylo")
    result = srstylo.attribute(tmp_path / "model.srstylo", unknown[:1])
    [first, *_] = srstylo.evidence(result, 0).leader_patterns
    assert first.in_text.example and first.in_leader is None
    assert "saved model holds no running text" in render_report(result)


@pytest.mark.parametrize(
    ("view", "ngram", "shape"),
    [
        ("characters", "ao ", ("ending", "ao")),
        ("characters", " pre", ("beginning", "pre")),
        ("characters", " je ", ("function word", "je")),
        ("characters", "o je", None),
        ("frame", "e * , da", ("construction", "* ,")),
        ("frame", "* je * *", ("construction", "* je * *")),
        ("words", "da je", ("words in a row", "da je")),
    ],
)
def test_an_ngram_is_read_as_whole_words_or_as_part_of_one(view, ngram, shape):
    assert shape_of(Ngram.of(view, ngram), {"je", "da"}) == (shape and Shape(*shape))


def test_the_lead_is_shared_among_function_words_endings_and_stems():
    leans = [("characters", "rad", 1), ("characters", "io ", 2), ("words", "je radio", 8)]
    ngrams = [(Ngram.of(view, name), lean) for view, name, lean in leans]
    assert [*sources(ngrams, " on je radio ", {"on", "je"}).values()] == [4, 2, 5]
