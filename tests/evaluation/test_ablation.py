import pytest

import srstylo
from srstylo import Document
from srstylo.evaluation.ablation import ablate


def test_the_group_that_tells_the_authors_apart_gets_the_credit():
    """Both write the same words; only one of them writes dialogue."""
    lines = [f"On je tu bio {'dugo ' * n}pa ode." for n in range(12)]
    known = [Document(f"a{line}", f"— {line}", "Dialogue") for line in lines]
    known += [Document(f"b{line}", line, "Narrative") for line in lines]
    speech, lengths = ablate(known, feature_groups="speech,word-lengths").groups()
    assert (speech["alone"], lengths["adds"], lengths["p"]) == (1, 0, 1)
    assert speech["adds"] >= 0.5
    assert speech["p"] < 0.05


def test_each_figure_is_what_evaluate_gives(cli, sample, known):
    shown = cli("ablate", sample / "known", "--without", "pos,syntax", "--folds", 2, "--json").json

    def accuracy(**options):
        return srstylo.evaluate(known, method="ruseti", folds=2, **options).accuracy

    assert shown["accuracy"] == accuracy(without="pos,syntax")
    for row in shown["groups"]:
        assert row["alone"] == accuracy(feature_groups=[row["group"]])
        assert row["without"] == accuracy(without=["pos", "syntax", row["group"]])


def test_one_group_leaves_nothing_to_compare(known):
    with pytest.raises(srstylo.SrstyloError, match="use evaluate"):
        ablate(known, feature_groups=["speech"])
