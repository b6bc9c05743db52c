"""The calibration on simulated scores, whose true probabilities and rates are known."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import norm

from srstylo.attribution.calibration import Calibration, Constants, HeldOutScores

PLAIN = Constants(carry_over=1, lasting=1, sharpest=6, caution=0)
# The author's lead in deviations, at each length.
LEADS = {100: 1.0, 1600: 2.5}


def simulated(candidates=8, each=500, one_work=False, seed=0):
    """Each candidate has a bias and a scale of their own, and the author scores a lead above it."""
    random = np.random.default_rng(seed)
    writers = np.tile(np.arange(candidates).repeat(each), 2)
    rungs = np.arange(2).repeat(candidates * each)
    own = writers[:, None] == np.arange(candidates)
    noise = random.normal(size=own.shape)
    bias, scale = np.linspace(-3, 3, candidates), np.linspace(1, 2, candidates)
    leads = np.array([*LEADS.values()])[rungs, None]
    return HeldOutScores(
        bias + scale * (noise + leads * own),
        bias + scale * noise,
        writers,
        writers if one_work else np.arange(len(writers)),
        rungs,
        np.array([*LEADS])[rungs],
        np.full(len(writers), one_work),
        np.ones(len(writers)),
    )


@pytest.fixture(scope="module")
def calibration():
    return Calibration.learn(simulated(), True, PLAIN)


def test_z_takes_off_each_candidates_bias_and_scale(calibration):
    two_above = np.linspace(-3, 3, 8) + 2 * np.linspace(1, 2, 8)
    assert calibration.z(two_above[None], np.array([400])) == pytest.approx(2, abs=0.1)


def test_the_sharpness_is_the_lead_as_bayes_rule_has_it(calibration):
    assert calibration.sharpness == pytest.approx([*LEADS.values()], rel=0.15)


@pytest.mark.parametrize("rung", [0, 1])
def test_stated_probabilities_come_true_on_fresh_scores(calibration, rung):
    fresh = simulated(seed=1).rung(rung)
    stated = calibration.probabilities(
        calibration.z(fresh.as_new_work, fresh.lengths), fresh.lengths
    )
    right = stated.argmax(axis=1) == fresh.writers
    assert stated.max(axis=1).mean() == pytest.approx(right.mean(), abs=0.025)


def test_a_text_between_two_lengths_gets_a_sharpness_between_and_a_shorter_one_less(calibration):
    lengths = np.array([25, 100, 400, 1600, 10**6])
    stated = calibration.probabilities(np.tile([2.0, *[0] * 7], (5, 1)), lengths)[:, 0]
    assert np.all(np.diff(stated[:4]) > 0.05) and stated[3] == stated[4]


@pytest.mark.parametrize("rate", [0.5, 0.2, 0.05, 0.005])
def test_the_outsider_rate_is_that_of_the_highest_of_the_other_normal_scores(calibration, rate):
    z, length = norm.ppf((1 - rate) ** (1 / 7)), np.array([1600])
    assert calibration.outsider_rates(np.array([z]), length) == pytest.approx(
        rate, rel=0.15, abs=0.004
    )
    assert calibration.thresholds(rate, length) == pytest.approx(z, abs=0.2)


def test_a_high_score_makes_a_candidate_likely_and_a_low_one_an_outsider(calibration):
    low, high = calibration.insider_probabilities(np.array([0.5, 4.5]), np.array([1600, 1600]))
    assert low < 0.15 and high > 0.95


def test_a_lead_within_one_work_counts_for_only_its_share():
    halved = Calibration.learn(simulated(one_work=True), True, PLAIN._replace(carry_over=0.5))
    assert halved.sharpness[1] == pytest.approx(LEADS[1600] / 2, rel=0.2)


def test_few_works_raise_the_score_that_is_needed():
    def needed(one_work):
        learnt = Calibration.learn(simulated(one_work=one_work), True, PLAIN._replace(caution=10))
        return learnt.thresholds(0.2, np.array([1600]))[0]

    # Of ten works or fewer, the rate is taken to the power 1 / 2: 0.2 takes what 0.04 did.
    assert needed(True) == pytest.approx(norm.ppf(0.96 ** (1 / 7)), abs=0.15)
    assert needed(False) == pytest.approx(norm.ppf(0.8 ** (1 / 7)), abs=0.1)


def test_a_published_method_keeps_its_own_winner():
    learnt = Calibration.learn(simulated(), False, PLAIN)
    scores, length = np.array([[2.0, 0, 0, 0, 0, 0, 0, 3.0]]), np.array([1600])
    assert learnt.merits(scores, length).argmax() == 7
    assert learnt.winners_z(scores, length) == pytest.approx(0, abs=0.1)


@settings(max_examples=15)
@given(st.integers(2, 6), st.integers(1, 9), st.booleans(), st.integers(0, 99))
def test_any_scores_give_probabilities_and_rates_that_fall_as_z_rises(count, each, one_work, seed):
    learnt = Calibration.learn(simulated(count, each, one_work, seed), True)
    z, lengths = np.linspace(-50, 50, 21), np.full(21, 700)
    rates = learnt.outsider_rates(z, lengths)
    assert np.all(np.diff(rates) <= 0) and rates.min() > 0 and rates.max() <= 1
    stated = learnt.probabilities(z[:, None] * np.eye(count)[0], lengths)
    assert stated.sum(axis=1) == pytest.approx(1) and stated.max() < 0.999
