"""Backgrounds, weak answers and texts that are no such prose, for every calibrated method."""

import random
from dataclasses import replace

import numpy as np
import pytest

import srstylo
from srstylo import SrstyloError, SrstyloNote

METHODS = ["style", "profile", "delta"]

# Model-written.
ENGLISH = (
    "The council met on Tuesday to talk about the new bridge. Several members said that it would "
    "cost more than the town could pay, and asked whether the work might wait until the spring. "
    "The mayor answered that prices were rising, and that any delay would make matters worse. "
    "After three hours they put off the vote, and went home through the rain without a word."
)
GERMAN = (
    "Der Rat traf sich am Dienstag, um über die neue Brücke zu sprechen. Viele Mitglieder sagten, "
    "dass sie mehr kosten würde, als die Stadt bezahlen kann, und fragten, ob die Arbeit bis zum "
    "Frühling warten könne. Der Bürgermeister antwortete, dass die Preise steigen und jede "
    "Verzögerung alles nur schlimmer macht. Nach drei Stunden gingen alle schweigend nach Hause."
)
CHANCE = random.Random(0)
UNLIKE = {
    "English": ENGLISH,
    "German": GERMAN,
    "Russian": "Совет собрался во вторник, и они не знали, на что решиться. Мэр ответил, что цены "
    "растут и любая задержка только ухудшит положение. Вечером он написал письмо своей сестре.",
    "prices": "\n".join(f"{n}. {CHANCE.randrange(9999)},50 din" for n in range(80)),
    "groceries": "\n".join(["hleb", "mleko", "jaja", "sir", "šećer", "brašno", "ulje", "kafa"] * 9),
    "gibberish": " ".join(
        "".join(CHANCE.choices("abcdefgijklmnoprstuvz", k=5)) for _ in range(150)
    ),
    "repetition": "On je rekao da se to ne može i da je sve u redu. " * 20,
}


@pytest.fixture(scope="module", params=METHODS)
def model(request, known):
    return srstylo.train(known, method=request.param)


@pytest.mark.parametrize("kind", UNLIKE)
def test_a_text_unlike_the_known_ones_gets_no_author_and_the_reason(model, kind):
    result = model.attribute([UNLIKE[kind]], ["x"])
    [verdict] = result.to_dict()["results"]
    assert (verdict["author"], verdict["probability"]) == (None, None)
    assert verdict["reason"] == "unlike the known texts"
    assert verdict["seems"] in result.tables()[0].caption


def test_the_rate_decides_what_is_weak_and_what_is_refused(model, unknown):
    text = [unknown[0].text[:150]]
    rate = model.attribute(text).results[0].outsider_rate

    def verdict(**options):
        return srstylo.train(model, **options).attribute(text).results[0]

    strict, lenient = max(rate / 1.05, 0.00101), min(rate * 1.05, 0.999)
    assert verdict(outsider_rate=strict).weak == (strict < rate)
    assert (verdict(outsider_rate=strict, open_set=True).reason == "outsider") == (strict < rate)
    allowed = verdict(outsider_rate=lenient, open_set=True)
    assert allowed.author or rate > lenient
    assert allowed.probability < verdict().probability


def test_a_weak_answer_shows_no_percentage(known, unknown):
    others = [one for one in known if one.author != "Storyteller"]
    [table] = srstylo.attribute(others, unknown).summary_tables()[:1]
    assert table.column("probability") == ["weak"] * 4 and "outsider_rate" not in table.keys
    assert table.column("author")[1].startswith("closer to Analyst than to ")
    assert "background" in table.caption


@pytest.mark.parametrize("rate", [0, 1, 20, "0.2"])
def test_a_rate_that_is_no_share_is_refused(known, rate):
    with pytest.raises(SrstyloError, match="is a share between"):
        srstylo.train(known, outsider_rate=rate)


@pytest.mark.parametrize("method", METHODS)
def test_a_background_is_signed_saved_and_never_an_answer(known, unknown, method, tmp_path):
    two, rest = known[:8], known[8:]
    model = srstylo.train(two, method=method, background=rest)
    result = model.attribute(unknown).to_dict()
    assert all(set(one["scores"]) == {"Adviser", "Analyst"} for one in result["results"])
    assert model.signature != srstylo.train(two, method=method, background=rest[1:]).signature
    srstylo.save_model(model, tmp_path / "model")
    assert srstylo.attribute(tmp_path / "model", unknown).to_dict() == result


def test_a_background_teaches_two_candidates_what_an_outsider_is(known, unknown):
    results = srstylo.attribute(known[:8], unknown, background=known[8:], open_set=True).results
    assert [one.author for one in results] == ["Adviser", "Analyst", None, None]


@pytest.mark.parametrize("name", [lambda one: one.author.upper(), lambda _: "Someone Else"])
def test_a_candidate_is_taken_out_of_the_background(known, unknown, name):
    def scores(background):
        return srstylo.train(known[:8], background=background).decision_function(unknown.texts)

    with pytest.warns(SrstyloNote, match="taken out of the background, being a candidate's"):
        found = scores([*known[8:], *(replace(one, author=name(one)) for one in known[:3])])
    assert np.array_equal(found, scores(known[8:]))


def test_a_nameless_text_in_a_candidates_style_is_taken_out(data):
    train, test, outsiders = (
        [*srstylo.read_corpus(data / "tasks" / "novels-b" / f"{part}.jsonl")]
        for part in ("train", "test", "outsiders")
    )
    hidden = next(one for one in test if one.author == train[0].author)
    nameless = [replace(one, author=None) for one in [*outsiders[::4], hidden]]
    with pytest.warns(SrstyloNote, match=f"style of a candidate: .*{hidden.id}"):
        srstylo.train(train[:60], background=nameless)


def test_a_disputed_text_is_taken_out_of_the_background(known, unknown):
    background = [*known[8:], replace(unknown[0], author="Someone Else")]
    with pytest.warns(SrstyloNote, match="being disputed"):
        result = srstylo.attribute(known[:8], unknown[:1], background=background, open_set=True)
    assert result.results[0].author == "Adviser"


def test_a_saved_model_notices_an_excerpt_of_a_known_text(known, tmp_path):
    srstylo.save_model(srstylo.train(known), tmp_path / "model")
    excerpt = srstylo.Document("cut", srstylo.to_cyrillic(srstylo.normalize(known[5].text)[90:600]))
    with pytest.warns(SrstyloNote, match="an excerpt of a known text: cut"):
        srstylo.attribute(tmp_path / "model", [excerpt])


@pytest.mark.parametrize("task", ["politika", "speeches", "novels-a"])
def test_real_outsiders_keep_to_the_rate_and_probabilities_come_true(data, task):
    folder = data / "tasks" / task
    model, test = srstylo.train(folder / "train.jsonl"), srstylo.read_corpus(folder / "test.jsonl")
    own = model.attribute(test).results
    right = np.mean([verdict.author == one.author for verdict, one in zip(own, test, strict=True)])
    assert np.mean([verdict.probability or 0 for verdict in own]) == pytest.approx(right, abs=0.11)
    others = model.attribute(srstylo.read_corpus(folder / "outsiders.jsonl")).results
    rates = np.array([verdict.outsider_rate or 1 for verdict in others])
    assert np.mean(rates <= 0.2) <= 0.28 and np.mean(rates <= 0.05) <= 0.12


def test_a_text_longer_than_the_known_ones_does_not_stand_out_by_its_length(data):
    folder = data / "tasks" / "speeches"
    one_each = {text.author: text for text in srstylo.read_corpus(folder / "train.jsonl")}
    outsiders = [*srstylo.read_corpus(folder / "outsiders.jsonl")][::4]
    result = srstylo.attribute([*one_each.values()][:4], outsiders, method="profile")
    assert np.mean([not verdict.weak for verdict in result.results]) < 0.3


def test_delta_gives_no_probability_from_one_short_text_each(known, unknown):
    one_each = [*{text.author: text for text in known}.values()]
    longer = [replace(text, text=text.text * 3) for text in one_each]
    result = srstylo.attribute(longer, unknown, method="delta")
    assert all(one.author and one.outsider_rate is None for one in result.results)


def test_a_candidate_known_by_two_words_is_given_no_probability(known, unknown):
    corpus = [*known, srstylo.Document("greeting", "Dobar dan.", "Brief")]
    result = srstylo.attribute(corpus, unknown, method="profile")
    assert {(one.probability, one.outsider_rate) for one in result.results} == {(None, None)}
    assert "too few to give a probability" in result.tables()[0].caption
