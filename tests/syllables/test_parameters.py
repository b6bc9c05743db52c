"""Strategies with parameters, labels and files, and the one that is learnt."""

import json
import pickle

import pytest

from srstylo import SrstyloError, Strategy, compare, syllabify
from srstylo.syllables.learnt import Learnt, family
from srstylo.syllables.selection import strategies_from

SCALE = "# two classes\nб п т д к г ц ч ћ џ ђ с з ш ж ф х\nv, m, n, nj, l, lj, j, r\n"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scale.txt").write_text(SCALE, "utf-16")
    (tmp_path / "onsets.txt").write_text("tr\nkv")
    (tmp_path / "text.txt").write_text("Trava, kvar i prst.")
    (tmp_path / "rules.py").write_text(
        "def chunks(word, size=2):\n"
        "    return [word[i : i + size] for i in range(0, len(word), size)]"
    )
    words = [f"{a}as-t{b}" for a in "lmpkbdrvcz" for b in ("a", "ica", "om")]
    rows = [f"{it.replace('-', '')},{it.replace('ica', 'i-ca')}\n" for it in words]
    (tmp_path / "gold.csv").write_text("".join(rows), "utf-8")


@pytest.mark.parametrize(
    ("strategy", "divided"),
    [
        ("max-onset", "se-stra maj-ka le-ptir sport-ski bo-gat-stvo za-r-đa-ti in-jek-ci-ja"),
        ("max-onset:longest=1", "sest-ra zem-lja"),
        ("max-onset:onsets=onsets.txt", "ses-tra ti-kva zem-lja"),
        ("max-onset:onsets=text.txt", "ses-tra ti-kva kap-ri"),
        ("sonority", "ses-tra maj-ka lep-tir je-dnak ze-mlja Nju-tn"),
        ("sonority:distance=0", "le-ptir ses-tra"),
        ("sonority:distance=2", "zem-lja je-dnak"),
        ("sonority:appendix=sš", "se-stra po-šta groz-da"),
        ("sonority:scale=scale.txt", "zem-lja lep-ša je-dnak"),
        ("rules.py:chunks:size=3", "ses-tra"),
        ("learnt:gold=gold.csv", "gus-ta tes-to ma-ma"),
    ],
)
def test_divisions(strategy, divided):
    chosen = pickle.loads(pickle.dumps(Strategy(strategy)))
    words = divided.replace("-", "").split()
    assert " ".join("-".join(syllabify(word, chosen)) for word in words) == divided


def test_python_and_the_string_say_the_same():
    named = Strategy("sonority", "strict", distance=2)
    assert str(named) == str(Strategy("strict=sonority:distance=2")) == "strict=sonority:distance=2"
    assert named.name == "strict"


def test_a_range_gives_a_strategy_for_each_value():
    names = [
        one.name for one in strategies_from(["sonority:distance=1-2", "d=sonority:distance=3-4"])
    ]
    assert names == ["sonority:distance=1", "sonority:distance=2", "d 3", "d 4"]


def test_the_signature_follows_the_content_of_a_file(tmp_path):
    before = compare(gold="gold.csv", strategy="mine=max-onset:onsets=onsets.txt").signature
    (tmp_path / "onsets.txt").write_text("st")
    after = compare(gold="gold.csv", strategy="mine=max-onset:onsets=onsets.txt").signature
    assert "mine=max-onset:onsets=onsets.txt@" in before
    assert before != after


@pytest.mark.parametrize("source", ["naive", "sonority:scale=scale.txt", "learnt:gold=gold.csv"])
def test_what_is_saved_needs_no_file(source, tmp_path, monkeypatch):
    strategy = Strategy(source)
    saved = json.loads(json.dumps(strategy.to_saved()))
    monkeypatch.chdir(tmp_path.parent)
    restored = Strategy.from_saved(saved)
    assert str(restored) == str(strategy)
    assert restored.syllables("zemljasta") == strategy.syllables("zemljasta")


def test_what_is_saved_never_names_code():
    with pytest.raises(SrstyloError, match="only a registered plug-in"):
        Strategy("rules.py:chunks").to_saved()
    for saved in ["rules.py:chunks", {"syllabifier": "rules.py:chunks", "parameters": {}}]:
        with pytest.raises(SrstyloError, match="only a registered plug-in"):
            Strategy.from_saved(saved)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("sonority:steps=2", "no parameter 'steps'; choose scale, distance, appendix"),
        ("naive:n=2", "has no parameters"),
        ("pyphen:path=scale.txt", "has no parameters"),
        ("sonority:distance=far", "distance must be a whole number"),
        ("sonority:scale=absent.txt", "absent.txt: there is no such file"),
        ("sonority:scale=onsets.txt", "the sonority scale lacks b, c"),
        ("learnt", "needs a list to learn from"),
    ],
)
def test_mistakes_are_named(source, message):
    with pytest.raises(SrstyloError, match=message):
        Strategy(source)


def test_a_learnt_strategy_is_never_scored_on_what_it_has_seen():
    """Only their own entries could teach that these three related forms are cut early."""
    odd = {"kornjača": ["ko-rnja-ča"], "kornjače": ["ko-rnja-če"], "kornjačama": ["ko-rnja-ča-ma"]}
    learnt = Learnt(odd)
    assert len(set(map(family, odd))) == 1
    assert learnt("kornjača") == ["ko", "rnja", "ča"]
    assert learnt.cross_validated("kornjača") == ["kor", "nja", "ča"]


def test_compare_teaches_learnt_from_its_gold():
    results = compare(gold="gold.csv", strategy=["sonorant", "learnt"]).to_dict()["gold"][0]
    assert [one["word_accuracy"] for one in results["results"].values()] == [0, 1]
    assert results["results"]["learnt"]["cross_validated"]
    assert results["tests"][0]["p"] == 2 / 2**30
