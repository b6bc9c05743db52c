"""Delta on three texts, whose z-scores are whole numbers."""

import pytest

import srstylo
from srstylo.attribution.explain.evidence import evidence

# The z-scores of "da" are -1, 0 and 1, those of "ne" the reverse, and "li" never varies.
TEXTS = ["da ne ne ne li", "da da ne ne li", "da da da ne li"]


@pytest.fixture(scope="module")
def found():
    model = srstylo.DeltaAttributor(size=3).fit(TEXTS, ["Ana", "Ana", "Bora"])
    return model.attribute(["da da da li li"])  # da: 1, ne: -2


def test_an_author_is_the_mean_of_their_texts_and_a_constant_word_adds_nothing(found):
    assert found.results[0].scores == pytest.approx({"Ana": (1.5 + 2.5) / 3, "Bora": (0 + 1) / 3})


def test_a_word_speaks_for_the_author_it_is_nearer_to(found):
    shown = evidence(found, 0)
    assert (shown.leader, shown.for_rival) == ("Bora", [])
    assert dict(shown.for_leader) == pytest.approx({"da": 1.5 / 3, "ne": 1.5 / 3})


def test_a_text_at_the_mean_is_at_a_right_angle_to_everyone():
    model = srstylo.DeltaAttributor(size=2, measure="cosine")
    model.fit(["da ne ne ne", "da da da ne"], ["Ana", "Bora"])
    assert model.attribute(["da ne"]).results[0].scores == pytest.approx({"Ana": 1, "Bora": 1})
