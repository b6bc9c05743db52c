import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import srstylo
from srstylo.evaluation.verification_metrics import auc, cllr, equal_error_rate
from srstylo.report.pages import render_report

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")
scores = st.lists(st.integers(-3, 3), min_size=1, max_size=8).map(np.array)


@settings(max_examples=30)
@given(scores, scores)
def test_auc_is_scikit_learns(same, different):
    truth = [1] * len(same) + [0] * len(different)
    assert auc(same, different) == pytest.approx(roc_auc_score(truth, [*same, *different]))


@pytest.mark.parametrize(
    ("same", "different", "rate"),
    [
        ([2, 3], [0, 1], 0),
        ([0, 1], [2, 3], 1),
        ([0], [0], 0.5),
        ([1, 3, 4, 5], [-1, 0, 0, 2], 0.25),
    ],
)
def test_the_equal_error_rate_worked_on_paper(same, different, rate):
    assert equal_error_rate(np.array(same), np.array(different)) == pytest.approx(rate)


def test_cllr_worked_on_paper():
    assert cllr(np.zeros(3), np.zeros(2)) == 1
    # Right at 3 to 1 costs log2(4/3), and wrong at 3 to 1 costs 2 bits.
    assert cllr(np.log10([3]), np.log10([3])) == pytest.approx((np.log2(4 / 3) + 2) / 2)


def test_a_trial_is_what_verify_answers(known, unknown):
    own, others = known[:4], known[4:]
    tests = [srstylo.Document(one.id, one.text, one.id[:-4]) for one in unknown[:1]]
    tests.append(srstylo.Document("x", unknown[2].text, "Stranger"))
    result = srstylo.evaluate_verification(own, tests, background=others)
    expected = srstylo.verify(own, tests, background=others).results
    assert [trial.finding for trial in result.trials] == expected
    assert [trial.is_same for trial in result.trials] == [True, False]
    assert result.to_dict()["auc"] == 1 and "<svg" in render_report(result)


def test_authors_who_stand_in_for_a_background_are_not_asked_about(data):
    texts = srstylo.read_corpus(data / "tasks" / "politika" / "train.jsonl")
    authors = [name for name in sorted(set(texts.authors)) if texts.authors.count(name) > 3][:8]
    firsts = [texts[texts.authors.index(name)] for name in authors]
    rest = [one for one in texts if one.author in authors and one not in firsts]
    result = srstylo.evaluate_verification(rest, firsts)
    assert (len(result.log10_lrs(True)), len(result.log10_lrs(False))) == (8, 8 * 3)
    assert result.auc > 0.7


def test_too_few_authors_need_a_background(cli, sample):
    assert "--background" in cli("evaluate", sample / "known", "--verification").error
