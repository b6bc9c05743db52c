import pickle

import srstylo
from srstylo.evaluation import splits
from srstylo.memo import memoised, memoising


def test_a_result_is_worked_out_once_inside_the_block_and_anew_outside():
    calls = []

    def length(text):
        calls.append(text)
        return len(text)

    with memoising({}):
        assert [memoised(length, text) for text in ("", "ab", "", "ab")] == [0, 2, 0, 2]
    memoised(length, "ab")
    assert calls == ["", "ab", "ab"]


def test_folds_that_share_give_the_same_evaluation_as_folds_that_do_not(known, monkeypatch):
    shared = srstylo.evaluate(known, folds=2).to_dict()
    monkeypatch.setattr(splits, "_LARGE", 0)
    assert srstylo.evaluate(known, folds=2).to_dict() == shared


def test_what_was_kept_can_travel_to_a_worker(known):
    experiment = splits.plan(known, folds=2)
    experiment.map(lambda split: split.known(True))
    assert pickle.loads(pickle.dumps(experiment.memo)) == experiment.memo != {}
