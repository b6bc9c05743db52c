import json
import unicodedata

import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st

import srstylo
from srstylo import ProfileAttributor, SrstyloError
from srstylo.text.words import words

UNITS = {
    "bytes": str.encode,
    "chars": str,
    "words": lambda text: tuple(words(text)),
    "syllables": lambda text: tuple(
        syllable
        for word in words(text)
        if word not in ("s", "k", "l")
        for syllable in srstylo.syllabify(word, "naive")
    ),
}


@pytest.mark.parametrize("measure", plain.MEASURES)
@pytest.mark.parametrize(
    ("features", "n"),
    [("bytes", 1), ("bytes", 5), ("bytes", 10), ("chars", 3), ("words", 2), ("syllables", 2)],
)
@pytest.mark.parametrize("size", [150, 3000])
def test_scores_equal_the_papers_formulas(known, unknown, features, n, size, measure):
    def units(text):
        return UNITS[features](srstylo.normalize(text))

    by_author = {name: [units(d.text) for d in known if d.author == name] for name in known.authors}
    [answers] = plain.scores(by_author, map(units, unknown.texts), n, [size], measure)
    model = ProfileAttributor(features=features, n=n, size=size, measure=measure)
    results = model.fit_corpus(known).attribute(unknown).results
    assert any(result.scores for result in results)
    for result, answer in zip(results, answers, strict=True):
        assert result.reason == "no evidence" or result.scores == pytest.approx(answer, abs=1e-9)


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        # A is a: 3/4, b: 1/4. B is b: 1/2, c: 1/2. The unknown text is a: 1/2, b: 1/2.
        ("stamatatos", {"A": 0.4**2 + (2 / 3) ** 2, "B": 4 + 0}),
        ("cng", {"A": 0.4**2 + (2 / 3) ** 2, "B": 4 + 0 + 4}),
        ("scap", {"A": 2, "B": 1}),
    ],
)
def test_measures_worked_on_paper(measure, expected):
    model = ProfileAttributor(n=1, measure=measure).fit(["aaab", "bc"], ["A", "B"])
    [result] = model.attribute(["ab"]).results
    assert result.scores == pytest.approx(expected)
    assert result.author == "A"


def test_a_tie_and_a_text_without_evidence_get_no_author():
    model = ProfileAttributor(n=2, measure="scap").fit(["abc", "abd"], ["A", "B"])
    results = model.attribute(["ab", "a", "xyz", "", "bd"]).results
    assert [result.reason for result in results] == ["tie", *["no evidence"] * 3, None]
    assert [result.author for result in results] == [None] * 4 + ["B"]


def test_no_ngram_spans_two_texts():
    model = ProfileAttributor(n=2).fit(["xa", "bx", "yy"], ["A", "A", "B"])
    assert model.attribute(["ab"]).results[0].reason == "no evidence"


def test_the_order_of_training_texts_changes_nothing(known, unknown):
    def attributed(documents):
        return ProfileAttributor(size=200).fit_corpus(documents).attribute(unknown[:1]).to_dict()

    expected = attributed(known)

    @given(st.permutations(range(16)))
    def check(order):
        assert attributed(known[at] for at in order) == expected

    check()


@pytest.mark.parametrize(
    ("rewrite", "encoding"),
    [
        (srstylo.to_latin, "utf-8"),
        (srstylo.to_cyrillic, "utf-8-sig"),
        (lambda text: unicodedata.normalize("NFD", srstylo.to_latin(text)), "utf-8"),
        (lambda text: text.replace("\n", "\r\n"), "utf-16"),
        (srstylo.to_latin, "cp1250"),
        (srstylo.to_cyrillic, "cp1251"),
    ],
)
def test_script_and_encoding_change_no_score(known, unknown, tmp_path, rewrite, encoding):
    for document in known:
        path = tmp_path / "known" / document.id
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(rewrite(document.text).encode(encoding))
    lines = [json.dumps({"id": d.id, "text": rewrite(d.text)}, ensure_ascii=False) for d in unknown]
    (tmp_path / "unknown.jsonl").write_bytes("\n".join(lines).encode(encoding))
    copied = srstylo.attribute(tmp_path / "known", tmp_path / "unknown.jsonl", method="profile")
    assert copied.to_dict() == srstylo.attribute(known, unknown, method="profile").to_dict()


def test_syllables_default_to_the_papers_settings():
    settings = ProfileAttributor(features="syllables").settings()
    assert (settings["strategy"], settings["size"], settings["measure"]) == ("naive", 500, "scap")


@pytest.mark.parametrize(
    ("options", "texts", "authors", "message"),
    [
        ({}, ["dobar dan", "laku noć"], ["Petrović", "ПЕТРОВИЋ"], "two authors"),
        ({}, ["dobar dan", "da"], ["A", "B"], "texts of B are too short"),
        ({"n": 0}, ["dobar dan", "laku noć"], ["A", "B"], "n must be"),
        ({"measure": "cosin"}, ["dobar dan", "laku noć"], ["A", "B"], "stamatatos, cng, scap"),
        ({"strategy": "naive"}, ["dobar dan", "laku noć"], ["A", "B"], "syllables only"),
        ({}, ["dobar dan", "laku noć"], ["A"], "as many authors"),
        ({}, "dobar dan", ["A", "B"], "one string"),
    ],
)
def test_mistakes_are_named(options, texts, authors, message):
    with pytest.raises(SrstyloError, match=message):
        ProfileAttributor(**options).fit(texts, authors)


def test_the_novel_tasks_land_near_the_published_baseline(data):
    tasks = [data / "tasks" / name for name in ("novels-a", "novels-b")]
    found = [srstylo.evaluate(t / "train.jsonl", t / "test.jsonl", method="profile") for t in tasks]
    right = sum(evaluation.predictions.hits.sum() for evaluation in found)
    assert right / sum(len(one.results) for one in found) == pytest.approx(0.784, abs=0.02)
