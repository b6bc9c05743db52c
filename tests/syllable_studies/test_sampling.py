import numpy as np
import openpyxl
import pytest

from srstylo import Document, SrstyloError, SrstyloNote, compare, syllabify
from srstylo.syllable_studies.sampling import sample_words

PAIR = ["sonorant", "sonority"]


def divided(sample):
    return {one.word: "-".join(syllabify(one.word)) for one in sample.words}


def test_a_seed_gives_the_same_distinct_words(known):
    words = [one.word for one in sample_words(known, size=50).words]
    assert len(set(words)) == 50
    assert words == [one.word for one in sample_words(list(known)[::-1], size=50).words]
    assert words != [one.word for one in sample_words(known, size=50, seed=1).words]


@pytest.mark.parametrize("types", [False, True])
def test_weights_add_up_to_the_corpus(known, types):
    whole = compare(known, strategy="naive", authorship=False)
    drawn = sample_words(known, size=40, disagreements=True, types=types).words
    total = whole.distinct_words if types else whole.words
    assert sum(one.weight for one in drawn) == pytest.approx(total, rel=1e-3)
    assert sum(one.stratum == "disputed" for one in drawn) == 32
    assert all(one.word in one.context.lower() for one in drawn)


def test_disagreements_estimate_accuracy_on_the_corpus(known, tmp_path):
    """With naive's divisions as the gold, sonorant's true accuracy is its agreement with naive."""
    truth = compare(known, strategy=["sonorant", "naive"], authorship=False).disagreements
    estimates, plain = [], []
    for seed in range(12):
        sample = sample_words(known, size=150, disagreements=True, seed=seed)
        answers = {one.word: "-".join(syllabify(one.word, "naive")) for one in sample.words}
        sample.save(tmp_path / f"{seed}.csv", answers)
        [gold] = compare(gold=tmp_path / f"{seed}.csv", strategy="sonorant").gold_comparisons
        estimates.append(gold.scores["sonorant"].accuracy)
        plain.append(1 - len(gold.scores["sonorant"].misses) / 150)
    assert np.mean(estimates) == pytest.approx(truth.unanimous, abs=0.01)
    assert np.mean(plain) < truth.unanimous - 0.25


def test_a_workbook_goes_to_annotators_and_comes_back(tmp_path):
    corpus = [Document("a", "sestra mačka lasta majka =oko")]
    sample_words(corpus, size=5, annotators=["Ana", "Bora"]).save(tmp_path / "s.xlsx")
    with pytest.raises(SrstyloError, match="no row gives a word and then its division"):
        compare(gold=tmp_path / "s.xlsx")
    book = openpyxl.load_workbook(tmp_path / "s.xlsx")
    typed = {
        "sestra": ("се-стра", "ses-tra"),
        "mačka": ("ma-čka / mač-ka", "mač-ka"),
        "lasta": ("la-sta", "la-sta"),
        "majka": ("maj-ka", None),
    }
    for word, ana, bora, *_ in book.active.iter_rows(min_row=2):
        ana.value, bora.value = typed.get(word.value, (None, None))
    book.save(tmp_path / "s.xlsx")
    with pytest.warns(SrstyloNote, match="1 of 5 words are not divided yet"):
        found = compare(gold=tmp_path / "s.xlsx", strategy=PAIR).to_dict()
    [pair] = found["annotators"]["pairs"]
    # 13 gaps, 3 cuts each, 2 of them shared.
    kappa = 1 - (2 / 13) / (2 * 3 / 13 * 10 / 13)
    assert list(pair.values()) == ["Ana", "Bora", 3, 2 / 3, pytest.approx(kappa)]
    assert found["annotators"]["alpha"] == pytest.approx(1 - 25 * 2 / (6 * 20))
    results = found["gold"][0]["results"]
    assert [miss["entry"] for miss in results["sonorant"]["misses"]] == ["mačka"]
    assert results["sonorant"]["word_accuracy"] == 3 / 4


def test_a_sheet_that_may_be_filled_in_is_never_replaced(known, tmp_path):
    sample = sample_words(known, size=5)
    sample.save(tmp_path / "s.csv", divided(sample))
    with pytest.raises(SrstyloError, match="annotator's work"):
        sample.save(tmp_path / "s.csv")


def test_blank_words_hand_their_weight_to_their_stratum(tmp_path):
    (tmp_path / "g.csv").write_text(
        "word;division;stratum;weight\nlasta;las-ta;disputed;1,5\nmesto;;disputed;1,5\n"
        "oko;o-ko;agreed;9\n"
    )
    with pytest.warns(SrstyloNote):
        [gold] = compare(gold=tmp_path / "g.csv", strategy="sonorant").gold_comparisons
    assert gold.scores["sonorant"].accuracy == 9 / 12


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 0}, "whole number from 1"),
        ({"seed": -1}, "whole number from 0"),
        ({"strategy": PAIR}, "needs `disagreements"),
        ({"strategy": "naive", "disagreements": True}, "needs two strategies"),
        ({"size": 2, "disagreements": True}, "divide every word alike"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(SrstyloError, match=message):
        sample_words([Document("a", "mama tata")], **{"size": 2} | options)


def test_a_context_is_never_taken_for_an_answer(tmp_path):
    sample_words([Document("a", "oko")], size=1).save(tmp_path / "s.csv")
    with pytest.raises(SrstyloError, match="no row gives a word and then its division"):
        compare(gold=tmp_path / "s.csv")
