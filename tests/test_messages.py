import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from srstylo import SrstyloError
from srstylo.messages import as_sentences, listed, option, plural, restored, stored, tr

NESTED = as_sentences(
    [
        tr("{path}: {cause}", path=Path("a{0}.txt"), cause=plural("{n} text", "{n} texts", 1)),
        tr("{share:.1%} by {names}", share=np.float32(0.5), names=listed(["A", "B", "C"], 2)),
        tr("add {option} or {other}?", option=option("fold", True), other=option("size")),
    ]
)


def test_a_message_is_plain_english_to_python_and_json():
    english = "a{0}.txt: 1 text. 50.0% by A, B and 1 more. Add `fold=True` or `size=…`?"
    assert NESTED == f"{NESTED}" == json.loads(json.dumps(NESTED)) == english


@pytest.mark.parametrize(
    "travel",
    [
        lambda message: pickle.loads(pickle.dumps(message)),
        lambda message: str(pickle.loads(pickle.dumps(SrstyloError(message)))),
        lambda message: json.loads(json.dumps(stored([message])), object_hook=restored)[0],
    ],
)
def test_a_message_keeps_its_parts_on_a_journey(travel):
    assert stored(travel(NESTED)) == stored(NESTED) != NESTED


@pytest.mark.parametrize(
    ("message", "sentence"),
    [
        (tr("{path} has no sections", path=Path("svi")), "svi has no sections."),
        (tr("{names}: too short", names=listed(["č.txt", "b.txt"])), "č.txt, b.txt: too short."),
        (tr("{kind} in {path}", kind=tr("no sections"), path="svi"), "No sections in svi."),
        (tr("srstylo does not say"), "srstylo does not say."),
    ],
)
def test_a_sentence_that_opens_with_a_name_keeps_its_case(message, sentence):
    assert as_sentences([message]) == sentence


def test_a_plug_ins_finished_sentence_keeps_its_braces():
    assert str(SrstyloError('write {"text": …}')) == 'write {"text": …}'
