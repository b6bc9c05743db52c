"""What all methods promise alike. The ruseti method has tests of its own, with an annotator."""

import json
import pickle
import re
import zipfile
from copy import copy
from dataclasses import fields

import pandas
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

import srstylo
from srstylo import SrstyloError

STRIPPED = str.maketrans("čćšžČĆŠŽ", "ccszCCSZ") | {ord("đ"): "dj", ord("Đ"): "Dj"}
LOST = str.maketrans("čćđČĆĐ", "??????")


@pytest.fixture(scope="module", params=["style", "profile", "delta"])
def model(request, known):
    return srstylo.train(known, method=request.param)


def damaged(texts, table):
    return [srstylo.normalize(text).translate(table) for text in texts]


def scores(model, texts):
    return [result.scores for result in model.attribute(texts).results]


def test_the_sample_is_attributed_rightly(model, unknown):
    assert list(model.predict(unknown.texts)) == ["Adviser", "Analyst", "Satirist", "Storyteller"]


def test_no_text_changes_anothers_answer(model, unknown):
    texts = [*unknown.texts, *damaged(unknown.texts, STRIPPED), "", *damaged(unknown.texts, LOST)]
    assert scores(model, texts) == [scores(model, [text])[0] for text in texts]


def test_an_empty_text_is_no_evidence(model):
    [result] = model.attribute([""]).to_dict()["results"]
    assert (result["author"], result["reason"], result["scores"]) == (None, "no evidence", {})


@pytest.mark.parametrize("table", [STRIPPED, LOST])
def test_lost_diacritics_are_not_learnt_as_a_style(model, known, unknown, table):
    def trained_with_damage_in(author):
        texts = [damaged([d.text], table)[0] if d.author == author else d.text for d in known]
        return type(model)().fit(texts, known.authors).attribute(unknown).results

    first, second = trained_with_damage_in("Analyst"), trained_with_damage_in("Storyteller")
    assert all(result.folded for result in first)
    assert [result.scores for result in first] == [result.scores for result in second]


def test_a_saved_model_gives_identical_results(model, unknown, tmp_path):
    texts = [*unknown.texts, *damaged(unknown.texts, STRIPPED), *damaged(unknown.texts, LOST)]
    srstylo.save_model(model, tmp_path / "model")
    loaded = srstylo.load_model(tmp_path / "model")
    assert loaded.attribute(texts).to_dict() == model.attribute(texts).to_dict()
    assert scores(pickle.loads(pickle.dumps(model)), texts) == scores(model, texts)


@pytest.mark.parametrize("where", [0, 0.001, 0.3, 0.6, 0.9])
@pytest.mark.parametrize("harm", [lambda tail: b"", lambda tail: b"\xa5" * 300 + tail[300:]])
def test_a_damaged_model_gets_a_clear_message(model, tmp_path, where, harm):
    path = tmp_path / "model.srstylo"
    srstylo.save_model(model, path)
    whole = path.read_bytes()
    at = int(where * len(whole))
    path.write_bytes(whole[:at] + harm(whole[at:]))
    with pytest.raises(SrstyloError, match=r"model\.srstylo: damaged"):
        srstylo.load_model(path)


def rewritten(model, path, change):
    srstylo.save_model(model, path)
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    header = json.loads(members["srstylo-model.json"])
    change(header)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (members | {"srstylo-model.json": json.dumps(header)}).items():
            archive.writestr(name, content)
    return path


def test_a_model_from_a_newer_release_says_so(model, tmp_path):
    path = rewritten(model, tmp_path / "model", lambda h: h.update(format=99, srstylo="9.0"))
    with pytest.raises(SrstyloError, match=r"newer srstylo 9\.0; upgrade"):
        srstylo.load_model(path)


def test_a_model_cannot_name_code_to_run(known, tmp_path):
    model = srstylo.train(known, method="profile", features="syllables")
    path = rewritten(model, tmp_path / "m", lambda h: h["settings"].update(strategy="own.py:f"))
    with pytest.raises(SrstyloError, match="only a registered plug-in"):
        srstylo.load_model(path)


def test_it_works_in_scikit_learn(model, known, unknown):
    pipeline = make_pipeline(srstylo.Normalizer(), model)
    assert cross_val_score(pipeline, known.texts, known.authors, cv=4).mean() > 0.8
    search = GridSearchCV(model, {"fold": [True, False]}, cv=2, scoring="f1_macro")
    predicted = search.fit(known.texts, known.authors).predict(unknown.texts)
    best = search.decision_function(unknown.texts).argmax(axis=1)
    assert list(predicted) == list(search.classes_[best])


def test_numbers_serve_as_authors(model, known, unknown):
    numbers = [5 + 3 * (at // 4) for at in range(len(known))]
    assert list(type(model)().fit(known.texts, numbers).predict(unknown.texts)) == [5, 8, 11, 14]


def test_paths_are_read_and_a_known_text_is_pointed_out(model, sample):
    paths = [str(sample / "unknown/analyst.txt"), sample / "known/Adviser/skola.txt"]
    with pytest.warns(srstylo.SrstyloNote, match=r"an excerpt of a known text: skola\.txt$"):
        frame = srstylo.attribute(model, paths).to_frame()
    assert list(frame["Author"]) == ["Analyst", "Adviser"]


def test_inputs_that_would_be_misread_are_refused(model, known):
    frame = pandas.DataFrame({"text": known.texts, "author": [None, *known.authors[1:]]})
    with pytest.raises(SrstyloError, match="pick the column"):
        model.predict(frame[["text"]])
    with pytest.raises(SrstyloError, match="has no author"):
        type(model)().fit(frame["text"], frame["author"])
    with pytest.raises(SrstyloError, match="not been trained"):
        copy(model).set_params(fold=False).predict(known.texts)


def test_evidence_finds_the_part_that_another_author_wrote(model, known, unknown):
    analyst, satirist = srstylo.normalize(unknown[1].text), srstylo.normalize(unknown[2].text)
    found = srstylo.evidence(model.attribute([analyst + satirist]), 0)
    assert {found.leader, found.rival} == {"Analyst", "Satirist"}
    assert "".join(passage.text for passage in found.passages) == analyst + satirist
    for_analyst = max if found.leader == "Analyst" else min
    assert for_analyst(found.passages, key=lambda passage: passage.lean).text.strip() in analyst
    assert found.for_leader and found.for_rival
    rolling = srstylo.evidence(model.attribute([15 * analyst + 15 * satirist]), 0).rolling
    assert [model.classes_[at] for at in rolling.argmax(axis=1)[[0, -1]]] == ["Analyst", "Satirist"]


def test_scikit_learns_names_for_arguments_work(model, known):
    fitted = type(model)().fit(X=known.texts, y=known.authors)
    assert fitted.score(X=known.texts, y=known.authors) == 1


def test_a_trained_model_takes_the_options_it_was_trained_with(known, unknown):
    model = srstylo.train(known, method="profile", n=4)
    same = srstylo.attribute(model, unknown, n=4, size=3000, measure=None, method="profile")
    assert same.to_dict() == model.attribute(unknown).to_dict()
    with pytest.raises(SrstyloError, match="has its own `n=…`"):
        srstylo.attribute(model, unknown, n=5)


def test_help_names_every_option():
    for name in srstylo.methods.built_in:
        for option in fields(srstylo.methods[name]):
            assert not option.repr or re.search(rf"\b{option.name}\b", srstylo.attribute.__doc__)


def test_jobs_take_the_options_for_reading(known, tmp_path):
    rows = [{"ko": one.author, "tekst_": one.text} for one in known]
    pandas.DataFrame(rows).to_csv(path := tmp_path / "table.csv", index=False)
    columns = {"author_column": "ko", "text_column": "tekst_"}
    assert srstylo.evaluate(path, **columns).accuracy == 1
    assert srstylo.train(path, **columns).signature == srstylo.train(known).signature
    with pytest.raises(SrstyloError, match="`measure=…` cannot change"):
        srstylo.frequencies(path, measure="cosine", **columns)


def test_a_hook_follows_a_job_and_can_cancel_it(known):
    labels = []

    def cancel_learning(items, label, total):
        labels.append(label)
        if label != "Reading":
            raise KeyboardInterrupt
        return items

    with pytest.raises(KeyboardInterrupt), srstylo.progress_hook(cancel_learning):
        srstylo.train(known)
    assert labels[0] == "Reading" and len(labels) == 2


def test_a_model_with_a_part_missing_says_so(model, unknown, tmp_path):
    def lose_arrays(header):
        state = header["states"]["none"]
        del state["weights" if "weights" in state else "keys"]

    with pytest.raises(SrstyloError, match="lacks a part"):
        srstylo.attribute(rewritten(model, tmp_path / "model", lose_arrays), unknown)


def test_a_strategy_with_parameters_is_saved(known, unknown, tmp_path):
    options = {"method": "profile", "features": "syllables", "strategy": "sonority:distance=2"}
    srstylo.save_model(model := srstylo.train(known, **options), tmp_path / "model")
    assert (
        srstylo.attribute(tmp_path / "model", unknown).to_dict()
        == model.attribute(unknown).to_dict()
    )
