from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import srstylo
from srstylo import Document
from srstylo.attribution.methods.ruseti.feature_table import feature_table
from srstylo.features.linguistic.ruseti_groups import commonest_ngrams, ngram_shares
from srstylo.text.lexicon import entries

TREES = """\
1-2 Stariribar _ _ _ _ _ _ _ _
1 Stari _ ADJ Agpmsny _ 2 amod _ _
2 ribar _ NOUN Ncmsn _ 3 nsubj _ _
3 krpi _ VERB Vmr3s _ 0 root _ _
4 mrežu _ NOUN Ncfsa _ 3 obj _ _
5 . _ PUNCT Z _ 3 punct _ _

1 Ona _ PRON _ _ 2 nsubj:pass _ _
2 ćuti _ VERB _ _ 0 root _ _
3 . _ PUNCT _ _ 2 punct _ _

""".replace(" ", "\t")


def measured(text, group, conllu=None, **options):
    """One dictionary of the features that are not zero for each slice."""
    document = Document("text", text, fields={"conllu": conllu})
    table = feature_table([document], feature_groups=[group], **options)
    names = [name.partition(": ")[2] for name in table.names]
    return [{n: v for n, v in zip(names, row, strict=True) if v} for row in table.values]


@given(st.lists(st.text("abž ", max_size=30), min_size=1, max_size=4))
def test_ngram_shares_are_those_of_a_plain_count(strings):
    counts = [Counter(s[at : at + 3] for at in range(len(s) - 2)) for s in strings]
    total = sum(counts, Counter())
    readings = [one.encode() for one in strings]
    grams = commonest_ngrams(readings, {3: 5})
    assert [total[gram] for gram in grams] == [count for _, count in total.most_common(5)]
    expected = [[own[gram] / max(own.total(), 1) for gram in grams] for own in counts]
    assert ngram_shares(readings, grams).tolist() == expected


def test_trigrams_ignore_how_lines_are_wrapped():
    assert measured("da\n  da", "trigrams") == [{"da␣": 1 / 3, "a␣d": 1 / 3, "␣da": 1 / 3}]


def test_true_digraphs_are_one_letter_and_only_in_serbian():
    assert measured("Љуљашка џеп injekcija", "word-lengths") == [
        {"7": 1 / 3, "3": 1 / 3, "9": 1 / 3}
    ]
    assert measured("enjoy", "word-lengths", language="en") == [{"5": 1}]


def test_long_words_count_as_fifteen_letters():
    assert measured("otorinolaringologija", "word-lengths") == [{"15": 1}]


def test_a_serbian_suffix_counts_in_every_case_but_not_inside_a_root():
    shares = measured("radosti mladošću kosti društvo", "suffixes")
    assert shares == [{"ost": 0.5, "stvo": 0.25, "any": 0.75}]


def test_a_suffix_must_be_confirmed_by_the_stemmer():
    shares = measured("walking string kindness paper", "suffixes", language="en")
    assert shares == [{"ing": 0.25, "ness": 0.25, "any": 0.5}]


@pytest.mark.parametrize("language", ["sr", "en"])
def test_there_are_32_suffixes_and_no_form_is_listed_twice(language):
    lines = entries(f"suffixes-{language}.txt")
    forms = " ".join(lines).split()
    assert (len(lines), len(set(forms))) == (32, len(forms))


def test_speech_is_followed_into_the_next_slice():
    text = "„" + "Ja sam tu. " * 19 + "Eto me.“ " + "On je tamo. " * 19
    shares = [row.get("share", 0) for row in measured(text, "speech", slice_size=105)]
    assert shares == pytest.approx([1, 1, 0, 0], abs=0.01)


def test_syntax_matches_a_count_on_paper():
    [found] = measured("Stari ribar krpi mrežu. Ona ćuti.", "syntax", TREES)
    assert found == {
        "mean sentence length": 4,
        "mean tree depth": (2 + 1) / 2,
        "greatest tree depth": 2,
        "mean dependency distance": (1 + 1 + 1 + 2 + 1 + 1) / 6,
        "greatest dependency distance": 2,
        **{"amod": 1 / 8, "nsubj": 2 / 8, "obj": 1 / 8, "punct": 2 / 8, "root": 2 / 8},
    }


def test_tags_are_cut_to_one_letter_with_or_without_xpos():
    [found] = measured("Stari ribar krpi mrežu. Ona ćuti.", "pos", TREES)
    bigrams = dict.fromkeys(["AN", "NV", "VN", "NZ", "ZP", "PV", "VZ"], 1 / 7)
    assert found == bigrams | dict.fromkeys(["ANV", "NVN", "VNZ", "NZP", "ZPV", "PVZ"], 1 / 6)


def test_each_slice_gets_the_trees_of_its_own_sentences():
    long, short = TREES.split("\n\n")[:2]
    text = "Стари рибар крпи мрежу. " * 8 + "Она ћути. " * 20
    found = measured(text, "syntax", f"{long}\n\n" * 8 + f"{short}\n\n" * 20, slice_size=100)
    assert [row["mean sentence length"] for row in found] == [5, 5, 3, 3]


@pytest.mark.parametrize(
    ("head", "cause"), [("_", "no HEAD"), ("9", "outside its sentence"), ("2", "circle")]
)
def test_broken_trees_are_refused(head, cause):
    with pytest.raises(srstylo.SrstyloError, match=f"Stari ribar.*{cause}"):
        measured("Stari ribar", "syntax", TREES.replace("0\troot", f"{head}\troot"))
