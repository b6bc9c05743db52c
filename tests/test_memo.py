import pytest

import srstylo
from srstylo.attribution import known as attribution_known
from srstylo.evaluation import samples, splits
from srstylo.memo import Memo, memoised, memoising


@pytest.mark.parametrize("is_large", [False, True])
def test_a_result_is_worked_out_once_inside_the_block_and_anew_outside(is_large):
    calls = []

    def length(text):
        calls.append(text)
        return len(text)

    with memoising(Memo(is_large)):
        assert [memoised(length, text) for text in ("", "ab", "", "ab")] == [0, 2, 0, 2]
    memoised(length, "ab")
    assert calls == ["", "ab", "ab"]


def test_a_corpus_on_disk_is_evaluated_as_one_in_memory(known, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    in_memory = srstylo.evaluate(known, folds=2).to_dict()
    for module in (samples, splits, attribution_known):
        monkeypatch.setattr(module, "CHARACTERS_IN_MEMORY", 0)
    assert srstylo.evaluate(known, folds=2).to_dict() == in_memory
