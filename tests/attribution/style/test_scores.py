"""The default method's scores against docs/methods.md, worked out with scikit-learn."""

import numpy as np
import pytest
from scipy.special import logit
from sklearn.linear_model import Ridge

import srstylo
from srstylo.attribution.evidence import evidence
from srstylo.features.masked.vectors import StyleFeatures


def flowed(text):
    return " ".join(srstylo.normalize(text).split())


def test_a_score_is_standardised_by_other_authors_left_out_slices(known, unknown):
    # Each text is one slice, and the first author has fewer than the others.
    texts, authors = [*map(flowed, known.texts[2:])], np.array(known.authors[2:])
    names, text = sorted(set(known.authors)), flowed(unknown[0].text)
    own = authors[:, None] == names
    features = StyleFeatures.learn([np.array(texts)[mine].tolist() for mine in own.T], 10_000)
    table = np.zeros((len(texts) + 1, features.width))
    for row, (columns, values) in zip(table, features.rows([*texts, text]), strict=True):
        row[columns] = values
    emphasis = own @ (len(texts) / len(names) / own.sum(axis=0))
    table -= np.average(table[:-1], axis=0, weights=emphasis)
    table = np.column_stack([table, np.ones(len(table))])

    def score(at):
        kept = np.arange(len(texts)) != at
        model = Ridge(0.1, fit_intercept=False)
        model.fit(table[:-1][kept], own[kept] - 1 / len(names), emphasis[kept])
        return model.predict(table[[at]])[0]

    *left_out, raw = map(score, range(len(table)))
    expected = {}
    for at, name in enumerate(names):
        others, weights = np.array(left_out)[~own[:, at], at], emphasis[~own[:, at]]
        centre = np.average(others, weights=weights)
        variance = 2 * np.average((others - centre).clip(max=0) ** 2, weights=weights)
        floor = 0.1 * (weights**2).sum() / weights.sum() ** 2
        expected[name] = (raw[at] - centre) / (variance + floor**2) ** 0.5
    model = srstylo.StyleAttributor(fold=False).fit(texts, authors.tolist())
    assert model.attribute([text]).results[0].scores == pytest.approx(expected, abs=0.01)


def test_a_long_text_gets_the_mean_of_its_windows(known, unknown):
    window = " ".join([flowed(unknown[0].text)] * 20)[:6000].strip()
    found = srstylo.train(known, method="style").attribute([window, f"{window} {window}"])
    assert found.results[1].scores == pytest.approx(found.results[0].scores, abs=0.05)
    once, twice = (evidence(found, at).for_leader[0][1] for at in (0, 1))
    assert twice == pytest.approx(once, rel=0.02)


def test_the_same_lead_counts_for_more_in_a_longer_text(known, unknown):
    # The authors do not differ, so that no probability comes near certainty.
    model = srstylo.StyleAttributor().fit(known.texts, ["Ana", "Bora"] * (len(known) // 2))
    texts = [flowed(unknown[0].text)[:length].strip() for length in (250, 600)]
    sharpness = []
    for text, verdict in zip(texts, model.attribute(texts).results, strict=True):
        log_odds = logit((verdict.probability - 0.001) / 0.998)
        sharpness.append(log_odds / np.ptp([*verdict.scores.values()]) / len(text) ** 0.2)
    assert sharpness[0] == pytest.approx(sharpness[1], rel=1e-3)
