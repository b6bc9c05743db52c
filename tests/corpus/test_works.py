from random import Random

import pytest

from srstylo import normalize, read_corpus
from srstylo.corpus.works import find_works

FORMS = ["Tada je {}a ćutala.", "Reče to {}i.", "Pođe sa {}om u polje.", "Nema više {}e."]


def chapter(seed, *stems):
    random = Random(seed)
    return " ".join(random.choice(FORMS).format(stem) for stem in stems * 3)


def book(*stems, chapters=4):
    return [chapter(at, *stems) for at in range(chapters)]


def test_chapters_are_joined_by_their_characters_in_any_case():
    texts = book("Milic", "Darink") + book("Sofk", "Magd") + book("Lenk", "Ružic")
    assert find_works(texts, "AAAAAAAABBBB").tolist() == [0] * 4 + [4] * 4 + [8] * 4


def test_a_chapter_with_one_of_the_characters_joins_and_so_do_a_few_with_none():
    texts = [*book("Milic", "Darink"), chapter(0, "Darink"), chapter(0, "Sofk"), "Tuđ tekst."]
    assert find_works(texts, "AAAAAAB").tolist() == [0, 0, 0, 0, 0, 0, 6]
    texts[-1:-1] = ["Prva priča.", "Druga priča."]
    assert find_works(texts, "AAAAAAAAB").tolist() == [0, 0, 0, 0, 0, 5, 6, 7, 8]


@pytest.mark.parametrize(("heroine", "first"), [("Milic", 0), ("Sofk", 4)])
def test_it_takes_two_leading_characters_to_join_a_test_set(heroine, first):
    texts = [*book("Milic", "Darink"), *book(heroine, "Darink", chapters=2), "Tuđ tekst."]
    is_test = [False] * 4 + [True] * 3
    assert find_works(texts, "AAAAAAB", None, is_test).tolist() == [0, 0, 0, 0, first, first, 6]


def test_chapters_are_joined_even_if_each_gives_its_own_title_as_its_work():
    assert find_works([*book("Milic", "Darink"), "Tuđ."], "AAAAB", "12345").tolist()[:4] == [0] * 4


def test_names_that_other_authors_use_join_nothing():
    assert find_works(book("Milic", "Darink") * 2, "AAAABBBB").tolist() == [*range(8)]


def test_a_reporters_full_names_join_nothing():
    report = "Rekao je Petar Jović za Crvenu Zvezdu, a onda Jović pomenu i Partizan."
    assert find_works([report] * 4 + ["Tuđ tekst."], "AAAAB").tolist() == [*range(5)]


def test_stated_works_are_believed_and_belong_to_one_author():
    texts = [*book("Milic", "Darink"), "Tuđ tekst."]
    assert find_works(texts, "AAAAB", ["a", "b", "a", "b", "a"]).tolist() == [0, 1, 0, 1, 4]


def test_order_and_diacritics_change_nothing():
    texts = [*book("Čedic", "Ružic"), "Tuđ tekst."]
    texts[1] = texts[1].translate(str.maketrans("Čžćčš", "Czccs"))
    assert find_works(texts[::-1], "BAAAA").tolist() == [0, 1, 1, 1, 1]


def test_passages_of_real_novels_are_joined_and_real_articles_are_not(data):
    def works_found(task):
        corpus = read_corpus(data / "tasks" / task / "train.jsonl")
        return len({*find_works([*map(normalize, corpus.texts)], corpus.authors)}) / len(corpus)

    assert works_found("novels-b") < 0.3
    assert works_found("politika") > 0.95


@pytest.mark.parametrize("titles", [None, "abcd"])
def test_whole_books_are_joined_by_their_characters_and_not_by_names_in_passing(titles):
    plot = " Dan je prolazio za danom." * 4000
    in_passing = [text + plot for text in book("Milic", "Darink", chapters=3)]
    volumes = [text * 10 + plot for text in book("Milic", "Darink", chapters=3)]
    assert find_works([*in_passing, "Tuđ."], "AAAB", titles).tolist() == [0, 1, 2, 3]
    assert find_works([*volumes, "Tuđ."], "AAAB", titles).tolist() == [0, 0, 0, 3]


def test_each_whole_real_novel_is_a_work(data):
    novels = read_corpus(data / "eltec-srp")
    works = find_works([*map(normalize, novels.texts)], novels.authors, novels.works)
    assert works.tolist() == [*range(30)]
