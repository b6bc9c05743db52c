"""The profile method's open set against docs/methods.md, in plain Python."""

from statistics import median, quantiles

import numpy as np
import plain
import pytest

from srstylo import ProfileAttributor

SIZE = 40
# What the measure gives for profiles that share nothing.
APART = {"stamatatos": 4 * SIZE, "cng": 8 * SIZE, "scap": 0}


def texts_in_one_style(random, count):
    habits = random.dirichlet(np.full(12, 3))
    return ["".join(random.choice([*"abeiklmnoprt"], 3000, p=habits)) for _ in range(count)]


def standing_out(scores, measure):
    *others, best = sorted(abs(score - APART[measure]) for score in scores)
    return best / (best + median(others))


@pytest.mark.parametrize("measure", APART)
def test_a_text_must_stand_out_more_than_four_strangers_in_five(measure):
    random = np.random.default_rng(0)
    known = {author: texts_in_one_style(random, 5) for author in "ABCDEFG"}
    unknown = [text for _ in range(30) for text in texts_in_one_style(random, 2)]

    def scores(texts):
        return next(plain.scores(known, texts, 2, [SIZE], measure))

    strangers = [
        standing_out([score for name, score in row.items() if name != author], measure)
        for author, texts in known.items()
        for row in scores(texts)
    ]
    needed = quantiles(strangers, n=5, method="inclusive")[-1]
    expected = [standing_out(row.values(), measure) <= needed + 1e-12 for row in scores(unknown)]
    model = ProfileAttributor(n=2, size=SIZE, measure=measure, open_set=True, fold=False)
    model.fit([text for texts in known.values() for text in texts], sorted([*known] * 5))
    assert [one.reason == "outsider" for one in model.attribute(unknown).results] == expected
    assert 0 < sum(expected) < len(expected)
