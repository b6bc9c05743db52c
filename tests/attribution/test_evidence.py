import re
from itertools import product
from random import Random

import pytest

import srstylo
from srstylo import Document, SrstyloError
from srstylo.attribution.contract import Ngram
from srstylo.attribution.explain import shapes
from srstylo.attribution.explain.shapes import Shape, shape_of, sources
from srstylo.features.style.views import HIDDEN
from srstylo.report.pages import render_report


@pytest.fixture(scope="module")
def style(known):
    return srstylo.train(known)


@pytest.fixture(scope="module")
def by_style(unknown):
    return {one.id.removesuffix(".txt"): one.text.strip() + "\n" for one in unknown}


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


def test_a_shape_can_match_only_at_the_starts_that_it_gives():
    chance, function_words = Random(0), {"i", "u"}
    counted = f" {' '.join(chance.choices(['i', 'u', 'ii', 'iii', 'kuća', ','], k=400))} "
    frames = product([HIDDEN, "i", ","], repeat=3)
    tried = [shapes.Shape(shapes.CONSTRUCTION, " ".join(frame)) for frame in frames]
    tried += [shapes.Shape(kind, "ii") for kind in (shapes.ENDING, shapes.LETTERS, shapes.WORD)]
    for shape in tried:
        regex = shape.regex(function_words)
        everywhere = {found.start() for found in regex.finditer(counted)}
        assert everywhere == {at for at in shape.starts(counted) if regex.match(counted, at)}
