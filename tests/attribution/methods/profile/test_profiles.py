import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo import ProfileAttributor
from srstylo.attribution.explain.evidence import evidence
from srstylo.attribution.methods.profile.measures import measures
from srstylo.attribution.methods.profile.profiles import Candidates, Pairing, profiles
from srstylo.features.ngrams.encoding import encode

texts = st.text("abcd", min_size=2, max_size=40)


@pytest.mark.parametrize("measure", plain.MEASURES)
@given(st.lists(texts, min_size=2, max_size=3), texts, st.sets(st.integers(1, 18), min_size=1))
def test_one_pass_gives_the_papers_scores_at_every_size(measure, known, unknown, sizes):
    sizes = sorted(sizes)
    *authors, text = (profiles(encode([one], str), [2], sizes[-1])[0] for one in [*known, unknown])
    found = measures.resolve(measure)(Pairing(Candidates.of(authors), text, sizes))
    by_author = {at: [one] for at, one in enumerate(known)}
    expected = plain.scores(by_author, [unknown], 2, sizes, measure)
    for row, [scores] in zip(found, expected, strict=True):
        assert row == pytest.approx([*scores.values()], abs=1e-9)


def test_a_commoner_word_is_stronger_evidence():
    model = ProfileAttributor(features="words").fit(["da da da ne", "li se"], ["Ana", "Bora"])
    # Bora lacks both words, which costs 4 each; they are 1.5 and 0.5 times as common as the mean.
    shown = evidence(model.attribute(["ne da da da"]), 0)
    assert dict(shown.for_leader) == pytest.approx({"da": 4 * 1.5, "ne": 4 * 0.5})
