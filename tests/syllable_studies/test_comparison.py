import json
from random import Random

import pytest

import srstylo
from srstylo import Document, SrstyloError, SrstyloNote, compare

TEXT = [Document("a", "Мајка и majka, s sestrom: sunce.")]
SMALL = {"n": [1, 2], "size": [50, 200], "measure": ["scap", "stamatatos"]}


@pytest.fixture(scope="module")
def by_hand():
    """sonorant: maj-ka ×2, i, se-strom, sun-ce. naive: ma-jka ×2, i, se-str-om, su-nce."""
    with pytest.warns(SrstyloNote, match="does not name two authors"):
        return compare(TEXT, strategy=["sonorant", "morphemic", "naive"]).to_dict()


def test_agreement_counts_running_words(by_hand):
    assert by_hand["words"] == 5
    assert by_hand["agreement"]["sonorant"] == pytest.approx(
        {"sonorant": 1, "morphemic": 1, "naive": 1 / 5}
    )


def test_disagreements_come_by_cluster_commonest_first(by_hand):
    found = by_hand["disagreements"]
    assert [(one["cluster"], one["uses"]) for one in found] == [("jk", 2), ("nc", 1), ("str", 1)]
    assert found[0]["examples"][0]["divisions"]["naive"] == ("ma", "jka")


def test_yields(by_hand):
    sonorant = by_hand["yields"]["sonorant"]
    assert (sonorant["syllables"], sonorant["inventory"]) == (9, 7)
    assert sonorant["syllables_per_word"] == 9 / 5
    assert sonorant["shapes"] == {"CV": 4 / 9, "CVC": 3 / 9, "CCCVC": 1 / 9, "V": 1 / 9}
    assert by_hand["yields"]["naive"]["nuclei"]["r"] == 1 / 10
    assert by_hand["authorship"] is None


def test_shapes_in_news_are_those_of_kovac_and_markovic(data):
    news = data / "treebank" / "sr_set-ud-dev.conllu"
    shapes = compare(news, strategy="sonorant", authorship=False).inventories["sonorant"].shapes
    published = {"CV": 0.614, "CCV": 0.114, "CVC": 0.111, "V": 0.104}
    assert {shape: shapes[shape] for shape in published} == pytest.approx(published, abs=0.015)


def test_authorship_cells_are_those_of_evaluate(known):
    result = compare(known, strategy=["sonorant", "naive"], **SMALL)
    found = json.loads(json.dumps(result.to_dict(), allow_nan=False))["authorship"]
    assert len(found["results"]) == 2 * 8
    cell = found["results"][-1]
    setting = {key: cell[key] for key in ("strategy", "n", "size", "measure")}
    alone = srstylo.evaluate(known, method="profile", features="syllables", **setting)
    assert cell["accuracy"] == alone.to_dict()["accuracy"]
    baseline = srstylo.evaluate(known, method="profile").to_dict()["accuracy"]
    assert found["baseline"]["accuracy"] == baseline
    backwards = compare(list(known)[::-1], strategy=["sonorant", "naive"], **SMALL)
    assert backwards.to_dict()["authorship"] == result.to_dict()["authorship"]


def anagrams(author, texts, work=None):
    """Authors whose words differ but not their letters.

    Words with no syllable keep the texts from being copies, or the same words over and over.
    """
    word = {"A": "mita", "B": "mati"}[author]
    fields = {"work": work} if work else {}
    fillers = {at: Random(f"{author}{at}").choices("bfghkptv", k=30) for at in texts}
    return [
        Document(f"{author}{at}", f" {word} ".join(fillers[at]), author, fields) for at in texts
    ]


def by_letters(word):
    return list(word)


def test_a_real_gap_is_called_real_and_none_is_called_noise():
    corpus = anagrams("A", range(10)) + anagrams("B", range(10))
    stakes = compare(corpus, strategy=["sonorant", "naive", by_letters], n=1).stakes
    real = {gap[:2] for gap in stakes.between_strategies if gap.significant}
    assert real == {("sonorant", "by_letters"), ("naive", "by_letters")}
    assert "sonorant over by_letters" in stakes.verdict
    assert "cannot be told from noise" in compare(corpus, n=1, size=9).stakes.verdict


def test_the_same_gap_in_two_works_proves_nothing():
    train = anagrams("A", [0]) + anagrams("B", [0])
    test = anagrams("A", range(1, 11), "one") + anagrams("B", range(1, 11), "two")
    stakes = compare(train, test, strategy=["sonorant", by_letters], n=1).stakes
    assert stakes.between_strategies[0].difference == 1
    assert "too few works (2)" in stakes.verdict


def test_functions_of_one_name_get_a_column_each():
    result = compare(
        TEXT, strategy=[lambda word: [word], lambda word: list(word)], authorship=False
    )
    assert list(result.inventories) == ["<lambda>", "<lambda> (2)"]


def test_authors_with_one_text_each_leave_authorship_out():
    with pytest.warns(SrstyloNote, match="authorship is left out"):
        assert compare(anagrams("A", [0]) + anagrams("B", [0])).stakes is None


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        (TEXT, {"n": 2}, "no text has an author"),
        (TEXT, {"size": 5, "authorship": False}, "needs the authorship part"),
        (TEXT, {"strategy": []}, "empty list"),
        (TEXT, {"sizes": 5}, "sizes=…` means nothing"),
        (TEXT, {"strategy": ["naive", lambda word: [word[1:]]]}, "'<lambda>' gave"),
        (TEXT, {"gold": "absent.tsv"}, "absent.tsv: there is no such file"),
        ([Document("a", "123 s k")], {}, "no word with a syllable"),
    ],
)
def test_mistakes_are_named(corpus, options, message):
    with pytest.raises(SrstyloError, match=message):
        compare(corpus, **options)


def test_authorship_figures_follow_from_the_grid(known):
    found = compare(known, strategy="naive", n=1, size=[2, 3, 4, 5], measure="cng").to_dict()
    shares = [result["accuracy"] for result in found["authorship"]["results"]]
    best, baseline = found["authorship"]["best"]["naive"], found["authorship"]["baseline"]
    assert best["accuracy"] == max(shares) > min(shares)
    assert best["grid_mean"] == pytest.approx(sum(shares) / 4)
    assert best["interval"][0] < best["corrected"] < best["accuracy"] < best["interval"][1]
    assert baseline["corrected"] == baseline["accuracy"]
    [test] = found["authorship"]["tests"]
    assert test["ahead"] == "byte 5-grams"
    assert test["difference"] == pytest.approx(baseline["accuracy"] - max(shares))


def test_p_values_are_corrected_for_the_number_of_pairs():
    corpus = anagrams("A", range(3)) + anagrams("B", range(3))
    stakes = compare(corpus, strategy=["sonorant", "naive", by_letters], n=1, size=9).stakes
    p_values = [test.p for test in stakes.between_strategies]
    assert p_values == pytest.approx([3 * 2 / 2**6, 3 * 2 / 2**6, 1], abs=0.015)
    assert stakes.test_table().rows[0][2:] == [100, p_values[0], "may be noise"]
    assert "of up to 100.0 points" in stakes.verdict
    assert "too few works (6)" in stakes.verdict
    two = compare(corpus, strategy=["sonorant", by_letters], n=1, size=9).stakes
    assert "too few" not in two.verdict


def test_unanimity_counts_running_words():
    found = compare(TEXT, strategy=["sonorant", "morphemic", "naive"], authorship=False)
    assert found.disagreements.unanimous == pytest.approx(1 / 5)


def test_the_default_grid_widens_the_papers_table_4():
    stakes = compare(anagrams("A", range(2)) + anagrams("B", range(2)), strategy="naive").stakes
    assert len({(t.measure, t.n, t.size) for t in stakes.grids["naive"]}) == 108
    table_4 = stakes.grid_tables()[-1]
    assert [row[:2] for row in table_4.rows] == [[1, size] for size in range(100, 1201, 100)]
