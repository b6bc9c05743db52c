"""A shared subject, a quotation or a sign-off must not pass for a shared author."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

import srstylo
from srstylo import Document
from srstylo.features.subject import Subjects

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")

HEALTH = Path(__file__).with_name("health.txt")  # model-written
REPORTER = "Danijela Davidov Kesar"


def task(data, name, part):
    return [*srstylo.read_corpus(data / "tasks" / name / f"{part}.jsonl")]


def nameless(documents):
    return [replace(one, author=None) for one in documents]


def test_the_subject_is_the_cosine_of_tf_idf_of_rare_stems():
    slices = [f"vakcina zaraza tema{n % 10}x i u lekar{'ski' * n}" for n in range(2)]
    slices += [f"utakmica{'ma' * n} golovi golovi na" for n in range(2)]
    slices += [f"uvek {letter * 6}" for letter in "abcdefghijklmnop"]
    writers = np.array([0, 0, 1, 1] + [2] * 16)
    words = TfidfVectorizer(token_pattern=r"\b(\w{4,5})\w*", sublinear_tf=True, max_df=0.1)
    table = words.fit_transform(slices).toarray()
    centroids = np.array([table[writers == one].sum(axis=0) for one in range(3)])
    text = ["lekari uvek o vakcinama i utakmici utakmice"]
    expected = words.transform(text) @ centroids.T / np.linalg.norm(centroids, axis=1)
    assert Subjects.learn(slices, writers)[0].likeness(text) == pytest.approx(expected, abs=1e-5)


def test_a_text_on_the_reporters_beat_is_not_hers_for_that(data):
    train, background = (task(data, "politika", part) for part in ("train", "background"))
    result = srstylo.verify(train, HEALTH, author=REPORTER, background=background)
    [finding] = result.to_dict()["results"]
    assert finding["verdict"] == "undecided" and finding["rests_on_subject"]
    assert finding["log10_lr"] < 0.5 < 1.5 < finding["log10_lr_subject"]
    assert "rests on the subject" in result.tables()[0].caption

    result = srstylo.attribute(train, HEALTH)
    [verdict] = result.results
    assert (verdict.author, verdict.weak, verdict.rests_on_subject) == (REPORTER, True, True)
    assert "rests on the subject" in " ".join(result.to_dict()["notes"])


@pytest.mark.parametrize("saved", [False, True])
def test_a_quotation_is_named_and_changes_no_score(known, unknown, saved, tmp_path):
    model, own = srstylo.train(known), srstylo.normalize(unknown[0].text).strip()
    if saved:
        srstylo.save_model(model, model := tmp_path / "model")
    quoted = srstylo.to_cyrillic(srstylo.normalize(known[5].text).strip())
    result = srstylo.attribute(model, [Document("a", own), Document("b", f"{own}\n{quoted}")])
    plain, quoting = result.to_dict()["results"]
    assert quoting["scores"] == pytest.approx(plain["scores"], abs=0.05)
    assert [one["source"] for one in quoting["borrowed"]] == [known[5].id]
    assert known[5].id in " ".join(result.notes)


def test_a_shared_sign_off_does_not_make_an_outsider_the_author(known, unknown):
    line = (
        " Ako vam se tekst dopao, podelite ga s prijateljima i prijavite se na naš nedeljni bilten,"
        " u kome svakog petka donosimo najvažnije vesti iz grada."
    )
    signed = [replace(one, text=one.text + line * (one.author == "Analyst")) for one in known]
    texts = [unknown[0], replace(unknown[0], text=unknown[0].text + line)]
    plain, closing = srstylo.verify(signed, texts, author="Analyst").results
    assert closing.log10_lr == pytest.approx(plain.log10_lr, abs=0.02) and closing.borrowed


def test_a_known_text_carries_its_caveat_in_json_and_report(cli, sample, tmp_path):
    text, page = sample / "known" / "Analyst" / "skola.txt", tmp_path / "page.html"
    printed = cli("attribute", sample / "known", text, "--json", "--report", page).json
    assert printed["results"][0]["weak"] and printed["results"][0]["probability"] is None
    assert "proves nothing" in json.dumps(printed["notes"])
    assert "proves nothing" in page.read_text(encoding="utf-8")


def test_a_greeting_is_too_short_to_say(known):
    with pytest.raises(srstylo.SrstyloError, match="too short to say"):
        srstylo.attribute(known, [Document("x", "Dobar dan, kako ste danas?")])
    [verdict] = srstylo.attribute(
        known, [Document("x", "Dobar dan, kako ste danas?")], method="profile"
    ).results
    assert verdict.author is None or (verdict.weak and verdict.probability is None)


def test_the_signature_covers_the_disputed_texts(known, unknown):
    for job in (srstylo.attribute, lambda *texts: srstylo.verify(*texts, author="Analyst")):
        assert job(known, unknown[:1]).signature != job(known, unknown[1:2]).signature


def test_two_values_of_a_field_bring_no_talk_of_outsiders(known, unknown):
    tagged = [replace(one, fields={"tone": one.author[0]}) for one in known]
    result = srstylo.attribute(tagged, unknown, as_author="tone")
    assert {(one.weak, one.outsider_rate) for one in result.results} == {(None, None)}
    assert "outsider" not in result.tables()[0].caption + " ".join(result.notes)


def test_nameless_texts_support_less_than_as_many_writers(data):
    train = task(data, "speeches", "train")
    own = [one for one in train if one.author == train[0].author]
    others = nameless({one.author: one for one in task(data, "speeches", "background")}.values())
    result = srstylo.verify(own[1:], own[:1], background=others[:40])
    people = 1 + result.background_writers / 4
    assert result.results[0].bound == people * (people - 1) / 2


def test_a_background_of_another_genre_is_not_used_for_outsiders(data):
    train = task(data, "novels-a", "train")
    two = [one for one in train if one.author in (train[0].author, train[-1].author)]
    background = task(data, "politika", "background")
    result = srstylo.attribute(two, task(data, "novels-a", "outsiders")[:8], background=background)
    assert all(one.outsider_rate is None for one in result.results)
    assert "background is not used" in " ".join(result.notes)


@pytest.mark.parametrize("characters", [None, 1200])
def test_a_journalist_among_speakers_does_not_claim_every_article(data, characters):
    train = task(data, "politika", "train")
    texts, speakers = task(data, "politika", "outsiders")[::3], task(data, "speeches", "background")
    results = []
    for author in [*dict.fromkeys(one.author for one in train)][1:4]:
        known = [one for one in train if one.author == author]
        if characters:  # too little to measure its genre
            known = [replace(known[0], text=known[0].text[:characters])]
        results += srstylo.verify(known, texts, background=speakers).results
    assert np.mean([one.verdict == "same author" for one in results]) <= 0.05


def test_a_speech_is_seldom_evidence_against_a_novelist(data):
    train, others = task(data, "novels-b", "train"), task(data, "novels-b", "outsiders")
    known = [one for one in train if one.author == train[0].author][:4]
    speeches = sorted(task(data, "speeches", "test"), key=lambda one: -len(one.text))[20:60]
    results = srstylo.verify(known, speeches, background=others[:60]).results
    assert np.mean([one.verdict == "different author" for one in results]) <= 0.1
