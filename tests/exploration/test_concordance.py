import pytest
from hypothesis import given
from hypothesis import strategies as st

import srstylo
from srstylo import Document, SrstyloError

TEXTS = [
    Document("c", "Њена љубав, „ЉУБАВ“ и кућа.\nЗа њу је кућица\nмала.", "Ana"),
    Document("l", "Ljubav nije ljubavnik, a kuća nije kuca.", "Bora"),
    Document("e", "Ničega nema.", "Bora"),
]


def matches(query, **options):
    return [line.match for line in srstylo.concordance(TEXTS, query, **options).lines]


@pytest.mark.parametrize(
    ("query", "options", "found"),
    [
        ("ljubav", {}, ["љубав", "ЉУБАВ", "Ljubav"]),
        ("ЉУБАВ", {}, ["љубав", "ЉУБАВ", "Ljubav"]),
        ("kuć*", {}, ["кућа", "кућица", "kuća"]),
        ("*nik", {}, ["ljubavnik"]),
        ("kućica mala", {}, ["кућица мала"]),
        ("za * je", {}, ["За њу је"]),
        ("nije|nije kuca", {}, ["nije", "nije kuca"]),
        ('"ljubav"', {}, ["„ЉУБАВ“"]),
        ("kuca", {}, ["kuca"]),
        ("н*", {}, ["Ničega", "nema", "nije", "nije"]),
        ("ј*|*ју*", {}, ["је"]),
        (r"\b\wу\b", {"regex": True}, ["њу"]),
        ("kuca", {"fold": True}, ["кућа", "kuća", "kuca"]),
        (r"\b[љњ]у\w*", {"regex": True}, ["љубав", "ЉУБАВ", "њу", "Ljubav", "ljubavnik"]),
        (r"\bњ?е\w+", {"regex": True}, ["Њена"]),
        (r"ku[^ћ]a", {"regex": True}, ["kuca"]),
        (r"bav\b", {"regex": True}, ["бав", "БАВ", "bav"]),
        (r"x*", {"regex": True}, []),
    ],
)
def test_what_is_found(query, options, found):
    assert matches(query, **options) == found


def test_contexts_hold_whole_words_in_the_texts_own_script():
    [line] = srstylo.concordance(TEXTS, "nju", context=11).lines
    assert line[1:] == ("и кућа. За ", "њу", " је кућица")


def test_rates_count_every_use_and_every_word():
    found = srstylo.concordance(TEXTS, "ljubav", limit=1).to_dict()
    assert (found["hits"], len(found["results"]), found["forms"]) == (3, 1, {"ljubav": 3})
    assert [list(rate.values()) for rate in found["rates"]] == [
        ["Ana", 2, 10, 1, 1, 2000],
        ["Bora", 1, 9, 1, 2, pytest.approx(10_000 / 9)],
    ]


def test_lines_can_be_sorted_by_what_follows():
    assert matches("kuć*", sort="right") == ["кућица", "kuća", "кућа"]


@given(st.lists(st.sampled_from(["њива", "Љиља", "џак", "ЊЕГОШ", "и", "„њива“,", "—"]), min_size=1))
def test_a_line_is_a_stretch_of_the_text_as_written(words):
    text = " ".join(words)
    lines = srstylo.concordance([Document("t", text)], "njiva", context=1000).lines
    assert len(lines) == text.count("њива")
    assert all("".join(line[1:]) == text and line.match == "њива" for line in lines)


@pytest.mark.parametrize(
    ("query", "options", "message"),
    [
        (" ", {}, "nothing to look for"),
        ("(", {"regex": True}, "no regular expression"),
        ("a", {"sort": "up"}, "choose text"),
        ("a", {"limit": -1}, "number of lines"),
    ],
)
def test_mistakes(query, options, message):
    with pytest.raises(SrstyloError, match=message):
        matches(query, **options)


def test_the_command_says_when_there_is_nothing(cli, sample):
    assert "“xyz” was not found." in cli("concordance", sample / "known", "xyz").out


def test_two_letters_that_look_like_a_digraph_are_two():
    texts = [Document("a", "Инјекција, иње и надживети, џеп.")]
    for query, found in {
        "ин*": ["Инјекција"],
        "*ж*": ["надживети"],
        "инјекција": ["Инјекција"],
    }.items():
        assert [line.match for line in srstylo.concordance(texts, query).lines] == found


def test_a_pattern_that_would_never_end_is_stopped(monkeypatch):
    monkeypatch.setattr("srstylo.corpus.limits.SEARCH_SECONDS", 0.2)
    with pytest.raises(SrstyloError, match="simplify it"):
        srstylo.concordance(
            [Document("a", 40 * "dugačka rečenica ")], r"(\w+\s?)+kraj$", regex=True
        )
