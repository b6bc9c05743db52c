import json
from itertools import pairwise, product
from random import Random

import numpy as np
import pytest
from invented import prose

import srstylo
from srstylo import Document
from srstylo.attribution.stretches import _best_path
from srstylo.report.pages import render_report

SMALL = sorted({word[:3] for word in prose("small", 80).split()})
COMMON = prose("common", 300).split()
WRITERS = "ABCDEFGH"


def written(writer, size, seed=0):
    """Each writer favours some of the small words, and each text has a subject of its own."""
    habits, random = Random(writer), Random(f"{writer} {seed}")
    weights = [habits.lognormvariate(0, 0.6) for _ in SMALL]
    terms = [word + "ost" for word in prose(random.random(), 40).split()]
    text = ""
    while len(text) < size:
        words = random.choices(SMALL, weights, k=8) + random.choices(COMMON, k=4)
        words += random.choices(terms, k=1)
        text += " ".join(random.sample(words, len(words))).capitalize() + ". "
    return text


def corpus(writers=WRITERS):
    return [
        Document(f"{one}{at}", written(one, 3000, f"known {at}"), author=one)
        for one in writers
        for at in range(6)
    ]


def joined(*parts):
    return "".join(written(writer, size, at) for at, (writer, size) in enumerate(parts))


def hands(model, text, **options):
    [found] = srstylo.attribute(model, [Document("text", text)], **options).stretches
    return found


@pytest.fixture(scope="module")
def model():
    return srstylo.train(corpus())


MIXED = joined(("A", 11_000), ("B", 10_000), ("A", 9000))


@pytest.mark.parametrize("method", ["style", "profile", "delta"])
def test_an_insert_is_found_with_its_ends(method):
    found = hands(corpus(), MIXED, method=method)
    assert [one.author for one in found] == ["A", "B", "A"]
    assert (found[1].start, found[1].end) == pytest.approx((11_000, 21_000), abs=700)
    assert found[0].start == 0 and found[2].end >= len(MIXED.strip())
    assert MIXED[found[1].start :].split()[:6] == found[1].opening.split()


def test_a_mixed_text_is_not_headlined_as_one_authors(model):
    result = srstylo.attribute(
        model, [Document("mixed", MIXED), Document("one", written("A", 30_000))]
    )
    answers, changes = result.tables()
    assert answers.column("author") == ["(mixed)", "A"]
    assert answers.column("probability")[0] is None and len(changes.rows) == 3
    first, second = json.loads(json.dumps(result.to_dict()))["results"]
    assert first["mixed"] and first["author"] == "A" and "stretches" not in second
    assert sum(one["share"] for one in first["stretches"]) == pytest.approx(1)
    head = render_report(srstylo.attribute(model, [Document("mixed", MIXED)])).partition(
        "</header>"
    )[0]
    assert "the text changes hands" in head


def test_a_stretch_may_be_by_none_of_them(model):
    found = hands(model, joined(("A", 15_000), ("Z", 20_000), ("A", 15_000)), open_set=True)
    assert [one.author for one in found] == ["A", None, "A"]


def test_outsiders_are_not_taken_for_a_second_candidate(model):
    for outsider in "STUVWXYZ":
        found = hands(model, joined(("A", 15_000), (outsider, 15_000)))
        assert all(one.outsider_rate <= 0.5 for one in found if one.author)


def test_a_collection_on_many_subjects_is_by_one_hand(model):
    assert not any(hands(model, joined(*[(writer, 4000)] * 10)) for writer in "ABCDXYZ")


@pytest.mark.filterwarnings("ignore:left out")
def test_a_quotation_of_a_known_text_is_no_change_of_hands(model):
    quoted = "".join(one.text for one in corpus("B")[:4])
    assert not hands(model, written("A", 10_000) + quoted + written("A", 10_000, 1))


def test_between_two_candidates_every_stretch_is_weak():
    text = joined(("A", 15_000), ("B", 15_000))
    result = srstylo.attribute(corpus("AB"), [Document("mixed", text)])
    assert result.table("stretches").column("author") == ["A (weak)", "B (weak)"]
    assert "B (weak)" in render_report(result).partition("</header>")[0]


def test_the_chosen_windows_are_exported(cli, model, tmp_path):
    (path := tmp_path / "mixed.txt").write_text(MIXED, "utf-8")
    srstylo.save_model(model, saved := tmp_path / "model.srstylo")
    found = cli("attribute", saved, path, "--window", 4000, "--step", 1000, "--json").json
    windows = found["windows"]
    assert windows[0]["start"] == 0 and windows[-1]["end"] >= len(MIXED.strip())
    assert windows[0]["end"] == pytest.approx(4000, rel=0.15)
    assert windows[8]["start"] == pytest.approx(8000, rel=0.15)
    middle = windows[len(windows) // 2]["scores"]
    assert max(middle, key=middle.get) == "B"
    assert [one["author"] for one in found["results"][0]["stretches"]] == ["A", "B", "A"]
    assert "|window:4000|step:1000|" in found["signature"]


@pytest.mark.parametrize("seed", range(10))
def test_the_path_is_the_best_of_all(seed):
    table = np.random.default_rng(seed).normal(size=(6, 3))

    def worth(columns):
        return table[range(6), columns].sum() - 0.7 * sum(a != b for a, b in pairwise(columns))

    starts, columns = zip(*_best_path(table, 0.7), strict=True)
    best = max(product(range(3), repeat=6), key=worth)
    assert (*np.repeat(columns, np.diff([*starts, 6])),) == best


def test_a_change_of_hands_among_few_writers_says_that_it_may_be_the_subject(known, unknown):
    text = srstylo.Document("joined", f"{unknown[1].text}\n{unknown[2].text}")
    for left_out, is_said in [("", False), ("Adviser", True)]:
        candidates = [one for one in known if one.author != left_out]
        caption = srstylo.attribute(candidates, [text], window=300).table("stretches").caption
        assert ("change of subject" in caption) is is_said
