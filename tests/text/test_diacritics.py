import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo import normalize
from srstylo.text.diacritics import DiacriticLoss, damage, fold

SOUND = (
    "Đorđe je već juče došao kući, ali još ništa nije rekao. Zašto ćuti? Možda će sutra, "
    "između dva voza, da ispriča šta je čuo od građana. ŽIVOT JE ČUDO."
)


def typed(text, letters, instead):
    return text.translate(str.maketrans(dict(zip(letters, instead, strict=True))))


def stripped(text, dj=("dj", "Dj")):
    return typed(text, "čćšžČĆŠŽđĐ", [*"ccszCCSZ", *dj])


def lost(text, letters="čćšžđČĆŠŽĐ", sign="?"):
    return typed(text, letters, sign * len(letters))


@pytest.mark.parametrize(
    ("text", "level"),
    [
        (SOUND, DiacriticLoss.NONE),
        ("", DiacriticLoss.NONE),
        ("abab abab " * 200, DiacriticLoss.NONE),
        ("On je tu, a ona je na poslu.", DiacriticLoss.NONE),
        ("Djeca su ovdje, a djevojka je odjednom otišla.", DiacriticLoss.NONE),
        ("Ko je to?pita on. Šta će ovde?kaže ona, već čekajući kod kuće.", DiacriticLoss.NONE),
        ("Vidi na primer.rs/?id=1 i na primer.rs/?page=2 za kraj.", DiacriticLoss.NONE),
        ("I don?t know what it?s about, and neither does the man. " * 20, DiacriticLoss.NONE),
        ("I told Djavo that I saw Djavo, and I left. " * 20, DiacriticLoss.NONE),
        (
            "Je pense que ce livre est bon, et que ce monde le lira un jour. " * 20,
            DiacriticLoss.NONE,
        ),
        (stripped(SOUND), DiacriticLoss.STRIPPED),
        (stripped(SOUND, "dD"), DiacriticLoss.STRIPPED),
        (stripped(SOUND) * 8 + " Petrović", DiacriticLoss.STRIPPED),
        (stripped(SOUND) * 5 + SOUND, DiacriticLoss.STRIPPED),
        ("Covek ce doci sutra.", DiacriticLoss.STRIPPED),
        (typed(SOUND, "đĐ", ["dj", "Dj"]), DiacriticLoss.STRIPPED),
        (lost(SOUND), DiacriticLoss.LOST),
        (lost(SOUND, "čćđČĆĐ"), DiacriticLoss.LOST),
        (lost(SOUND, sign="\ufffd"), DiacriticLoss.LOST),
    ],
)
def test_damage(text, level):
    assert damage(text) == level


def test_folding_keeps_all_that_it_can():
    assert fold(SOUND, DiacriticLoss.NONE) == SOUND
    assert fold("Đak će, međutim, ovdje.", DiacriticLoss.STRIPPED) == "Dak ce, medutim, ovde."
    assert (
        fold("Gde je ku?a? Tu, iz Niša. ?uj!", DiacriticLoss.LOST)
        == "Gde je kuca? Tu, ic Nica. Cuj!"
    )


@given(st.text("adjJDčćšžđČĆŠŽĐAc ?.\n") | st.just(SOUND))
def test_every_copy_folds_to_the_same_text(text):
    copies = [stripped(text), stripped(text, ("dj", "DJ"))]
    folded = {fold(copy, DiacriticLoss.STRIPPED) for copy in [*copies, stripped(text, "dD")]}
    assert folded == {fold(text, DiacriticLoss.STRIPPED)}
    copies += lost(text), lost(text, "čćđČĆĐ"), lost(text, sign="\ufffd")
    assert {fold(copy, DiacriticLoss.LOST) for copy in copies} == {fold(text, DiacriticLoss.LOST)}


def test_damage_is_told_in_short_runs_of_the_novels(data):
    lines = (data / "tasks/novels-a/test-short.jsonl").read_bytes().splitlines()
    texts = [normalize(json.loads(line)["text"]) for line in lines]
    assert set(map(damage, texts)) == {DiacriticLoss.NONE}
    assert set(map(damage, map(stripped, texts))) == {DiacriticLoss.STRIPPED}
    assert set(map(damage, map(lost, texts))) == {DiacriticLoss.LOST}


def test_capitals_keep_their_diacritics():
    shouted = "ČOVEK JE REKAO DA ĆE DOĆI U ŠKOLU I NA ČAS, A ŽENA GA ČEKA. " * 10
    assert damage(shouted) == DiacriticLoss.NONE
