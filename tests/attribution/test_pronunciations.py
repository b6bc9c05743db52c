"""Candidates who differ in pronunciation are named in every form of the result."""

import re
from dataclasses import replace
from itertools import cycle

import pytest

import srstylo

IJEKAVIAN = [
    "lijepo",
    "vrijeme",
    "bijela",
    "rijeka",
    "djeca",
    "mjesto",
    "pjesma",
    "cvijet",
    "vjetar",
    "mlijeko",
    "snijeg",
]


@pytest.mark.parametrize("fold", [False, True])
def test_the_notes_name_a_candidate_who_alone_is_ijekavian(known, unknown, fold):
    words = cycle(IJEKAVIAN)
    texts = [
        replace(one, text=re.sub(r"[.,]", lambda mark: f" {next(words)}{mark[0]}", one.text))
        if one.author == "Analyst"
        else one
        for one in known
    ]
    notes = srstylo.attribute(texts, unknown, fold_ijekavian=fold).to_dict()["notes"]
    assert any("these write ijekavian: Analyst;" in note for note in notes) is not fold
