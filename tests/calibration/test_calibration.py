"""The calibration on made-up trials, whose true rates and ratios follow from their formula."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from srstylo.calibration.calibration import Calibration, Writers
from srstylo.calibration.constants import CONSTANTS
from srstylo.calibration.norms import Norms
from srstylo.calibration.trials import Trials

WRITERS, LENGTHS, LEADS, SLOPE = 40, np.array([200, 3200]), np.array([1.0, 2.5]), 0.6
NOISE = np.sqrt(1 - SLOPE**2)  # so that other writers' scores have a deviation of 1


def made_up(writers=WRITERS, each=60, one_work=False, seed=0):
    """A score is SLOPE times the subject's, plus noise, plus the lead of the writer's own style.

    Each column then gets a bias and a scale of its own. Own texts lead by 2 in subject.
    """
    chance = np.random.default_rng(seed)
    who, bins = np.tile(np.arange(writers).repeat(each), 2), np.arange(2).repeat(writers * each)
    is_own = who[:, None] == np.arange(writers)
    subject = chance.normal(size=is_own.shape) + 2 * is_own
    style = chance.normal(size=is_own.shape) + is_own * LEADS[bins, None]
    scores = raw(SLOPE * subject + NOISE * style)
    facts = who * each + np.arange(len(who)) % each, bins, LENGTHS[bins]
    rest = np.full(len(who), one_work), np.ones(len(who))
    return Trials(scores, scores, subject, who, *facts, *rest)


def raw(z):
    columns = np.arange(z.shape[1])
    return z * (1 + columns / 10) + columns


def learnt(trials, constants=CONSTANTS, candidates=None, remoteness=0):
    people = trials.as_new_work.shape[1]
    writers = Writers(candidates or people, people, remoteness)
    return Calibration.learn(trials, writers, Norms.z, constants)


def likeness(calibration, trials):
    count = calibration.candidates
    scores, subject = trials.as_new_work[:, :count], trials.subject[:, :count]
    return calibration.likeness(scores, subject, trials.lengths, Norms.z)


def log10_ratios(calibration, style, subject, length=3200):
    """For the first candidate, of a text with this much of their style and of their subject."""
    z = np.zeros((1, calibration.candidates)) + SLOPE * subject + NOISE * style
    found = calibration.likeness(raw(z), 0 * z + subject, np.array([length]), Norms.z)
    return np.ravel(calibration.log10_ratios(found, np.array([0])))


@pytest.fixture(scope="module")
def calibration():
    return learnt(made_up())


def test_z_takes_off_each_candidates_bias_and_scale(calibration):
    z = calibration.norms.z(raw(np.full((1, WRITERS), 2.0)), LENGTHS[:1])
    assert z == pytest.approx(np.full((1, WRITERS), 2), abs=0.15)


@pytest.mark.parametrize("subject", [-1, 0, 2, 4])
@pytest.mark.parametrize("style", [0, 2])
@pytest.mark.parametrize("at", [0, 1])
def test_the_ratio_is_that_of_bayes_rule_whatever_the_subject(calibration, at, style, subject):
    def of_normals(x, lead):
        return (lead * x - lead**2 / 2) / np.log(10)

    by_style, by_subject = log10_ratios(calibration, style, subject, LENGTHS[at])
    assert by_style == pytest.approx(of_normals(style, LEADS[at]), abs=0.25)
    assert by_subject == pytest.approx(of_normals(subject, 2), abs=0.25)


def test_a_text_between_two_lengths_gets_a_ratio_between(calibration):
    short, middle, long = (log10_ratios(calibration, 3, 0, n)[0] for n in (200, 800, 3200))
    assert short < middle < long


def test_stated_probabilities_come_true_on_fresh_scores(calibration):
    for fresh in made_up(seed=1).by_length():
        stated = calibration.probabilities(likeness(calibration, fresh))
        right = stated.argmax(axis=1) == fresh.writers
        assert stated.max(axis=1).mean() == pytest.approx(right.mean(), abs=0.04)


@pytest.mark.parametrize("rate", [0.2, 0.05])
@pytest.mark.parametrize("nearness", [0, 4])
def test_outsiders_keep_to_the_rate_however_near_their_subject(calibration, rate, nearness):
    chance = np.random.default_rng(2)
    subject = chance.normal(size=(4000, WRITERS)) + nearness * (np.arange(WRITERS) == 0)
    scores = raw(SLOPE * subject + NOISE * chance.normal(size=subject.shape))
    found = calibration.likeness(scores, subject, np.full(4000, 3200), Norms.z)
    leads = calibration.at(found.lengths).lead_of_closest(*found.of(found.z.argmax(axis=1)))
    passed = np.mean(calibration.outsider_rates(leads) <= rate)
    assert passed <= rate + 0.1 if nearness else passed == pytest.approx(rate, abs=0.03)


def test_the_lead_needed_is_students_bound_for_one_more_writer():
    few = learnt(made_up(writers=5))
    assert few.lead_needed(0.05) == pytest.approx(stats.t.isf(0.05, 4) * np.sqrt(1 + 1 / 5))
    assert few.outsider_rates(np.array([few.lead_needed(0.05)])) == pytest.approx([0.05])


def test_within_one_work_half_of_the_lead_counts_and_a_quarter_of_the_subjects():
    curves = learnt(made_up(one_work=True)).at(LENGTHS)
    z, subject = (SLOPE * 2 + NOISE * LEADS) / 2, 2 / 4
    assert curves.subject.own.mean(axis=1) == pytest.approx([subject] * 2, abs=0.1)
    assert curves.style.own.mean(axis=1) == pytest.approx((z - SLOPE * subject) / NOISE, abs=0.1)


def test_only_a_remote_author_has_the_evidence_weakened():
    usual, unusual, remote = (
        log10_ratios(learnt(made_up(), candidates=1, remoteness=far), 4, 0)[0]
        for far in (0.5, 1.25, 2)
    )
    assert usual == unusual
    assert remote == pytest.approx((2.5 * 4 / 2 - 2.5**2 / 2) / np.log(10), abs=0.2)


@given(st.floats(-400, 400))
def test_the_bound_holds_and_never_changes_the_side(calibration, log10_ratio):
    [limited] = calibration.bounded(np.array([log10_ratio]))
    assert abs(limited) <= min(np.log10(40 * 39 / 2), abs(log10_ratio)) + 1e-9
    assert limited * log10_ratio >= -1e-12


@settings(max_examples=25)
@given(st.integers(2, 6), st.integers(1, 4), st.booleans(), st.integers(0, 99))
def test_any_trials_give_probabilities_and_ratios_that_rise_with_style(count, each, one_work, seed):
    trials = made_up(count, each, one_work, seed)
    calibration = Calibration.of(learnt(trials).state())
    assert calibration.probabilities(likeness(calibration, trials)).sum(axis=1) == pytest.approx(1)
    ratios = [log10_ratios(calibration, style, 0)[0] for style in (-2, 0, 2)]
    assert np.isfinite(ratios).all() and ratios == sorted(ratios)
