from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from invented import prose

from srstylo.corpus.duplicates import Overlap, TextIndex, find_overlaps
from srstylo.text.diacritics import stripped

KNOWN = [prose(seed) for seed in range(20)]
STORY = KNOWN[7]


def find(index, text):
    return index.find_all([text]).get(0)


@pytest.mark.parametrize(
    "copy",
    [
        STORY.upper(),
        stripped(STORY),
        STORY.translate(dict.fromkeys(map(ord, "čćšžđ"), "?")),
        STORY.replace(" ", " ,\n").replace("a", "a-\n"),
    ],
    ids=["capitals", "stripped", "lost", "typeset"],
)
def test_a_copy_is_exact_however_it_is_typed(copy):
    assert find(TextIndex(KNOWN), copy) == Overlap(7, 1.0, True)


def test_an_excerpt_is_all_in_a_known_text_and_a_host_has_all_of_one():
    index = TextIndex(KNOWN)
    excerpt, host = find(index, STORY[600:1200]), find(index, prose("new", 2000) + STORY)
    assert (excerpt.known, host.known) == (7, 7)
    assert excerpt.share > 0.9
    assert host.share == pytest.approx(1 / 6, abs=0.05)


def test_a_copy_with_every_tenth_word_changed_is_found():
    edited = " ".join(word if at % 10 else "novo" for at, word in enumerate(STORY.split()))
    assert find(TextIndex(KNOWN), edited).known == 7


def test_a_text_pieced_together_from_several_is_found():
    assert find(TextIndex(KNOWN), " ".join(text[:450] for text in KNOWN[:5])).share > 0.8


@pytest.mark.parametrize("text", [prose("new"), prose("new") + STORY[:200], "", "Da."])
def test_a_new_text_is_not_found_even_with_a_quotation(text):
    assert find(TextIndex(KNOWN), text) is None
    assert find(TextIndex(), text) is None


def test_a_footer_makes_no_copies_but_many_reprints_are_still_found():
    footer = prose("footer", 300)
    assert find_overlaps([f"{text} {footer}" for text in KNOWN]) == {}
    assert len(find_overlaps([f"{STORY} {prose(seed, 20)}" for seed in range(100, 200)])) == 99


def test_other_alphabets_are_told_apart():
    index = TextIndex(["Καλημέρα κόσμε", "你好世界"])
    assert (find(index, "你好 世界").known, find(index, "Αντίο κόσμε")) == (1, None)


def test_an_index_knows_one_sentence():
    assert find(TextIndex(KNOWN), STORY[500:620]).known == 7


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 1500), st.integers(300, 2500))))
def test_what_stays_overlaps_nothing_in_whatever_order(cuts):
    texts = [KNOWN[story][start : start + length] for story, start, length in cuts]

    def kept(texts):
        overlaps = find_overlaps(texts)
        return sorted(text.strip() for at, text in enumerate(texts) if at not in overlaps)

    stay = kept(texts)
    assert [*map(len, stay)] == pytest.approx([*map(len, kept(texts[::-1]))], abs=10)
    assert not any(a in b for a in stay for b in stay if a is not b)


def test_many_rewrites_of_one_text_are_not_taken_for_a_formula():
    def rewrite(random):
        return " ".join(word if random.random() > 0.04 else "novo" for word in STORY.split())

    assert len(find_overlaps([rewrite(Random(seed)) for seed in range(40)])) == 39
