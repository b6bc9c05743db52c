import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from srstylo import NgramVectorizer, Normalizer

texts = st.lists(st.text("abč,", max_size=20), max_size=5)


def as_dicts(vectorizer, matrix):
    names = vectorizer.get_feature_names_out()
    return [{name: n for name, n in zip(names, row, strict=True) if n} for row in matrix.toarray()]


@given(texts, texts)
def test_the_matrix_equals_scikit_learns(train, test):
    train, test = [*train, "abab"], [*test, ""]
    ours, theirs = (
        NgramVectorizer(n=[1, 2, 4, 3]),
        CountVectorizer(analyzer="char", ngram_range=(1, 4)),
    )
    assert as_dicts(ours, ours.fit_transform(train)) == as_dicts(
        theirs, theirs.fit_transform(train)
    )
    assert as_dicts(ours, ours.transform(test)) == as_dicts(theirs, theirs.transform(test))


def test_a_long_text_among_short_ones_is_counted_whole(known):
    train, test = (
        ["reč", "".join(Normalizer().transform(known.texts)), "ab"],
        ["b", "zar ne?" * 30_000],
    )
    train[1] *= 12
    ours = NgramVectorizer(n=4)
    theirs = CountVectorizer(analyzer=lambda text: [text[i : i + 4] for i in range(len(text) - 3)])
    assert as_dicts(ours, ours.fit_transform(train)) == as_dicts(
        theirs, theirs.fit_transform(train)
    )
    assert as_dicts(ours, ours.transform(test)) == as_dicts(theirs, theirs.transform(test))


def test_both_scripts_share_columns():
    vectorizer = NgramVectorizer("syllables", n=1, strategy="sonorant")
    matrix = vectorizer.fit_transform(["Мајка", "majka"])
    assert as_dicts(vectorizer, matrix) == [{"maj": 1, "ka": 1}] * 2


@pytest.mark.parametrize("steps", [[NgramVectorizer()], [Normalizer(), CountVectorizer()]])
def test_they_work_in_a_pipeline(known, steps):
    pipeline = make_pipeline(*steps, MultinomialNB())
    assert cross_val_score(pipeline, known.texts, known.authors, cv=4).mean() > 0.9
