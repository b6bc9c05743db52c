import textwrap

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.linear_model import Ridge

import srstylo
from srstylo import SrstyloError, StyleAttributor
from srstylo.attribution.style.ridge import ridge
from srstylo.features.masked.views import Masks

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")
scraps = st.text("ab Č.\n1„", max_size=8).map(lambda text: text * 12)


def regression(rows, columns):
    random = np.random.default_rng(rows)
    table = random.random((rows, columns)) * (random.random((rows, columns)) < 0.3)
    table[:, ::2] *= random.random((rows, columns))[:, ::2] < 0.1
    targets, emphasis = random.normal(size=(rows, 3)), random.uniform(0.5, 2, rows)
    targets -= np.average(targets, axis=0, weights=emphasis)
    table, targets, emphasis = (part.astype(np.float32) for part in (table, targets, emphasis))
    return table, targets, emphasis, ridge(sparse.csr_array(table), targets, emphasis, 0.1)


@pytest.mark.parametrize("shape", [(60, 200), (2500, 40)])
def test_ridge_equals_scikit_learns_from_either_side(shape):
    table, targets, emphasis, found = regression(*shape)
    expected = Ridge(0.1).fit(table.astype(float), targets, emphasis)
    assert found.weights == pytest.approx(expected.coef_.T, abs=2e-3)
    assert -found.means @ found.weights == pytest.approx(expected.intercept_, abs=2e-3)
    without_first = Ridge(0.1).fit(table[1:], targets[1:], emphasis[1:]).predict(table[:1])
    assert found.held_out[:1] == pytest.approx(without_first, abs=0.1)


def test_the_views_hide_names_and_topic():
    masks = Masks.learn([["Juče je, zar ne? Kupio ovaca."], ["juče je, zar ne? Kupio koza."]])
    spelling, frame, words = masks.views("Juče je Milutin kupio 12 „ovaca“, zar ne?")
    assert spelling == 'Juče je * kupio 0 "ovaca", zar ne?'
    assert frame == 'Juče je X kupio 00 "*", zar ne?'
    assert " ".join(words) == 'Juče je *n kupio 0 " *a " , zar ne ?'


def test_a_name_that_only_one_author_uses_is_no_evidence(known, unknown):
    def scores(name):
        texts = [f"{d.text} Pita Milutin." if d.author == "Analyst" else d.text for d in known]
        model = StyleAttributor().fit(texts, known.authors)
        return model.attribute([f"{unknown[0].text} Pita {name}."]).results[0].scores

    assert scores("Milutin") == scores("Dragutin")


@settings(max_examples=5)
@given(st.permutations(range(16)))
def test_the_order_of_training_texts_changes_nothing(known, unknown, order):
    shuffled = [known[at] for at in order]
    assert srstylo.attribute(shuffled, unknown).to_dict() == srstylo.demo().to_dict()


@settings(max_examples=40)
@given(st.lists(scraps, min_size=2, max_size=4), scraps)
def test_any_scraps_give_sound_numbers_or_a_clear_error(texts, text):
    try:
        model = StyleAttributor(open_set=True).fit(texts, ["A", "B", "A", "C"][: len(texts)])
    except SrstyloError as error:
        assert "too short" in str(error)
        return
    [verdict] = model.attribute([text]).results
    assert np.isfinite([*verdict.scores.values(), verdict.probability or 0]).all()


def test_line_breaks_and_copies_change_nothing(known, unknown):
    def scores(texts, authors, text):
        return StyleAttributor().fit(texts, authors).attribute([text]).results[0].scores

    wrapped = [textwrap.fill(d.text, 40) if d.author == "Analyst" else d.text for d in known]
    untidy = [*wrapped, srstylo.to_latin(known[0].text)], [*known.authors, known[0].author]
    text = unknown[0].text
    assert scores(*untidy, textwrap.fill(text, 40)) == scores(known.texts, known.authors, text)


def test_one_short_text_each_is_little_to_go_on(known, unknown):
    model = srstylo.train([known[0], known[4]])
    assert model.predict_proba(unknown.texts[2:]).max() < 0.7


def test_a_few_letters_are_no_evidence(known):
    results = srstylo.train(known).attribute(["da", "…", "Dobar dan."]).results
    assert [result.reason for result in results] == ["no evidence"] * 3


@pytest.mark.parametrize("method", ["style", "profile"])
def test_the_open_set_refuses_a_style_it_has_not_seen(known, unknown, method):
    others = [document for document in known if document.author != "Storyteller"]
    results = srstylo.attribute(others, unknown, method=method, open_set=True).results
    assert [r.author or r.reason for r in results] == ["Adviser", "Analyst", "Satirist", "outsider"]


def test_probabilities_sum_to_one_and_name_the_answer(known, unknown):
    model = srstylo.train(known)
    probabilities = model.predict_proba(unknown.texts)
    assert probabilities.sum(axis=1) == pytest.approx(1)
    stated = [result.probability for result in model.attribute(unknown).results]
    assert probabilities.max(axis=1).tolist() == stated


def test_authors_who_do_not_differ_get_low_probabilities(known, unknown):
    shuffled = StyleAttributor().fit(known.texts, [at % 4 for at in range(16)])
    assert shuffled.predict_proba(unknown.texts).max() < 0.5


def test_the_novel_tasks_reach_their_targets(data):
    counts = []
    for task in (data / "tasks" / "novels-a", data / "tasks" / "novels-b"):
        test = srstylo.read_corpus(task / "test.jsonl", task / "outsiders.jsonl")
        counts.append(srstylo.evaluate(task / "train.jsonl", test, open_set=True).open_set())
    total = {key: sum(one[key] for one in counts) for key in counts[0]}
    assert total["outsiders_refused"] >= 0.8 * total["outsiders"]
    assert total["insiders_right"] >= 0.8 * total["insiders"]
