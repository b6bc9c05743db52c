from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import srstylo
from srstylo import Document, SrstyloError
from srstylo.features.annotated import annotated
from srstylo.features.document_term import DocumentTermMatrix
from srstylo.features.ngrams.encoding import encode
from srstylo.features.ngrams.units import splitter
from srstylo.features.term_counts import TermCounts, word_counts
from srstylo.text.words import WORD

PIECES = [*"aB č,\né", "dugačkareč", "abcdefgh", "abcdefghabcdefgh"]
texts = st.lists(st.lists(st.sampled_from(PIECES)).map("".join), max_size=5)


@given(texts, st.sampled_from(["words", "chars", "stems"]), st.integers(1, 3), st.integers(1, 30))
def test_counts_equal_plain_counting(texts, features, n, size):
    split, glue = splitter(features), "" if features == "chars" else " "
    own = [
        Counter(glue.join(units[at : at + n]) for at in range(len(units) - n + 1))
        for units in map(split, texts)
    ]
    every = sum(own, Counter())
    names = sorted(every, key=lambda name: (-every[name], name))[:size]
    counts = TermCounts.of(texts, split, n)
    vocabulary, numbers = counts.commonest(size)
    assert vocabulary.names == names
    assert counts.table(numbers).tolist() == [[one[name] for name in names] for one in own]
    assert counts.lengths.tolist() == [one.total() for one in own]


@pytest.mark.parametrize("features", ["words", "chars"])
def test_long_texts_are_counted_as_a_saved_model_counts_them(known, features):
    texts, split = [" ".join(known.texts[at::3]) * 110 for at in range(3)], splitter(features)
    vocabulary, frequencies = DocumentTermMatrix.of(texts, split, 1, 5000)
    assert (frequencies == vocabulary.frequencies(encode(texts, split))).all()
    assert word_counts(texts[:1]) == Counter(WORD.findall(texts[0].lower()))


CONLLU = """\
1\tЉуди\tчовек\tNOUN\t_\t_\t2\tnsubj\t_\t_
2\tчитају\t_\tVERB\t_\t_\t0\troot\t_\t_
3\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\t_
"""


def test_lemmas_and_tags_come_from_annotation_where_it_has_them():
    text = annotated("Ljudi čitaju.", CONLLU)
    assert splitter("lemmas")(text) == ["čovek", "čitati"]
    assert splitter("pos")(text) == ["NOUN", "VERB", "PUNCT"]
    table = srstylo.frequencies(
        [Document("a", "Људи читају.", None, {"conllu": CONLLU})], features="lemmas"
    )
    assert table.tables()[0].rows == [["čitati", 50], ["čovek", 50]]


def test_plain_text_has_lemmas_and_stems_but_no_tags():
    assert splitter("lemmas")("Deca su čitala knjige.")[1:] == ["biti", "čitati", "knjiga"]
    assert len(set(splitter("stems")("knjiga knjige knjigama"))) == 1
    with pytest.raises(SrstyloError, match="no parts of speech"):
        splitter("pos")("Deca čitaju.")


def test_tags_can_come_from_an_annotator():
    def parse(lines):
        return [[srstylo.Token("NOUN", "_", 0, "root")] * len(line.split()) for line in lines]

    srstylo.annotators.register("nouns")(lambda _: srstylo.Annotator("nouns", lambda: parse))
    assert splitter("pos:nouns:")("Dve reči.") == ["N", "N"]


@pytest.mark.parametrize("method", ["delta", "profile"])
@pytest.mark.parametrize("features", ["lemmas", "stems", "plain"])
def test_the_methods_take_them(known, unknown, method, features):
    results = srstylo.attribute(known, unknown, method=method, features=features).results
    assert sum(one.id == f"{one.author.lower()}.txt" for one in results) >= 3


def test_only_the_papers_method_has_the_naive_syllables():
    assert srstylo.frequencies([Document("a", "more")], features="syllables").tables()[0].rows == [
        ["mo", 50],
        ["re", 50],
    ]
    assert srstylo.DeltaAttributor(features="syllables").settings()["strategy"] == "sonorant"
    assert srstylo.ProfileAttributor(features="syllables").settings()["strategy"] == "naive"
