"""`stats`, `select` and `split`."""

import warnings
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_tools import select, split, stats
from srstylo import Document, SrstyloError, SrstyloNote, normalize, read_corpus, to_cyrillic
from srstylo.corpus.sizes import parse_size


@pytest.fixture(scope="session")
def column(prose):
    """An author's texts of about 650 bytes, some days apart."""

    def write(author, count, start="2020-01-01", step=7, **fields):
        days = (date.fromisoformat(start) + timedelta(step * n) for n in range(count))
        ids = {f"{author} {day} {list(fields.values())}": str(day) for day in days}
        return [Document(id, prose(id, 9), author, {"date": ids[id], **fields}) for id in ids]

    return write


def size(documents, author):
    return sum(len(normalize(it.text).encode()) for it in documents if it.author == author)


pytestmark = pytest.mark.filterwarnings("ignore:unknown words are not counted")


def test_stats_count_one_author_across_scripts_in_normalised_bytes():
    corpus = [
        Document("1", "Ђак чита.", "Ана", {"date": "5. 3. 2021.", "section": "Društvo"}),
        Document("2", "Ja pišem.", "Ana", {"date": "2020-12-01", "section": "ДРУШТВО"}),
        Document("3", "Vest.", None, {"byline_kind": "agency"}),
    ]
    result = stats(corpus).to_dict()
    result["authors"][0].pop("unknown_words")
    assert result["authors"] == [
        {
            "author": "Ana",
            "texts": 2,
            "bytes": 11 + 10,
            "first_date": "2020-12-01",
            "last_date": "2021-03-05",
            "sections": {"Društvo": 2},
            "scripts": {"cyrillic": 1, "latin": 1},
        }
    ]
    assert result["without_author"] == {"agency": 1}


def test_stats_count_unknown_words(tmp_path):
    pytest.importorskip("hunspell")
    (tmp_path / "sr.aff").write_text("SET UTF-8\n")
    (tmp_path / "sr.dic").write_text("2\nkuća\nje\n", "utf-8")
    result = stats([Document("1", "Кућа је је хаус.", "A")], dictionary=tmp_path / "sr.dic")
    assert result.to_dict()["authors"][0]["unknown_words"] == 0.25


def test_stats_name_what_confounds_and_only_that(column):
    fair = column("A", 10, section="Svet") + column("B", 10, section="Svet")
    assert stats(fair).to_dict()["confounds"] == []
    odd = column("C", 10, section="Sport") + column("D", 10, "2010-01-01", section="Svet")
    odd += [Document(it.id, to_cyrillic(it.text), "E", it.fields) for it in column("E", 2)]
    found = {(row["author"], row["kind"]) for row in stats(fair + odd).to_dict()["confounds"]}
    assert found == {("C", "section"), ("D", "period"), ("E", "script"), ("E", "size")}


def test_select_follows_the_papers_design(column):
    corpus = column("A", 150, "2018-01-01", section="Politika")
    corpus += column("B", 40, section="POLITIKA") + column("B", 60, section="Sport")
    corpus += column("seldom", 40, step=60, section="Politika") + column(None, 40, section="Sport")
    result = select(corpus, size="10kB")
    assert set(result.corpus.authors) == {"A", "B"}
    assert {it.fields["section"].lower() for it in result.corpus} == {"politika"}
    for author in "AB":
        days = [
            date.fromisoformat(it.fields["date"]) for it in result.corpus if it.author == author
        ]
        assert date(2019, 11, 1) < min(days) < max(days) < min(days) + timedelta(365)
        assert size(result.corpus, author) == pytest.approx(15_000, abs=400)
    assert len(result.corpus) + result.left_out.total() == len(corpus)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "needs two writers with about 150,000 bytes"),
        ({"section": "Sprot"}, "no section is named Sprot; choose any, sport"),
        ({"author": ["A", "Z"]}, "no text is by Z"),
        ({"size": "100"}, "100 is no size"),
    ],
)
def test_select_says_what_stands_in_the_way(column, options, message):
    with pytest.raises(SrstyloError, match=message):
        select(column("A", 3, section="Sport") + column("B", 3, section="Sport"), **options)


def test_select_says_which_limits_a_corpus_cannot_meet(prose):
    corpus = [Document(str(n), prose(n), "AB"[n % 2]) for n in range(20)]
    with pytest.warns(SrstyloNote, match="no dates"), pytest.warns(SrstyloNote, match="no section"):
        assert set(select(corpus, size=1000).corpus.authors) == {"A", "B"}


@pytest.mark.parametrize("typed", [1500, "1500", "1,5 kB", "1.5k", "1.500", "1 500 B"])
def test_sizes_as_people_type_them(typed):
    assert parse_size(typed) == 1500


@settings(max_examples=20)
@given(st.lists(st.integers(2, 30), min_size=1, max_size=3), st.integers(0, 99))
def test_a_split_has_each_text_once_and_a_third_of_each_author_to_test(column, counts, seed):
    corpus = [
        it for author, count in zip("ABC", counts, strict=False) for it in column(author, count)
    ]
    result = split(corpus, seed=seed)
    assert sorted(result.train.ids + result.test.ids) == sorted(it.id for it in corpus)
    for author in set(result.train.authors):
        assert size(result.test, author) == pytest.approx(size(corpus, author) / 3, abs=400)
    assert split(corpus, seed=seed).test.ids == result.test.ids


def test_a_split_by_date_tests_on_the_latest(column):
    corpus = column("A", 9)
    assert split(corpus[::-1], by="date").test.ids == [it.id for it in corpus[:5:-1]]
    with pytest.raises(SrstyloError, match="x: no date"):
        split([*corpus, Document("x", "Tekst.", "A")], by="date")
    with pytest.raises(SrstyloError, match="leave out --seed"):
        split(corpus, by="date", seed=1)


def test_a_work_stays_on_one_side_unless_the_user_is_told(column):
    corpus = [it for work in "xyz" for it in column("A", 6, work=work)]
    result = split(corpus)
    assert set(result.train.works).isdisjoint(result.test.works)
    with pytest.warns(SrstyloNote, match="in both sets"):
        split(corpus, by="random")


@pytest.mark.parametrize("by", ["work", "random"])
def test_long_works_are_sliced_after_they_are_divided(prose, tmp_path, by):
    novels = [Document(f"novel{n}", to_cyrillic(prose(n, 200)), "A") for n in range(2)]
    result = split(novels, tmp_path / "sets", by=by, slice="1kB", size="6kB")
    train, test = (read_corpus(tmp_path / "sets" / f"{name}.jsonl") for name in ("train", "test"))
    assert {*train.works, *test.works} == {"novel0", "novel1"}
    assert len(set(train.works)) == len(set(test.works)) == 1
    assert [size(train, "A"), size(test, "A")] == pytest.approx([6000, 3000], abs=600)
    assert result.tables()[0].rows == [["A", len(train), size(train, "A")]]


def test_a_copy_never_crosses_the_split(column):
    corpus = column("A", 6)
    copies = [Document(f"copy {it.id}", to_cyrillic(it.text), "A") for it in corpus]
    with warnings.catch_warnings(action="ignore"):
        result = split(corpus + copies)
    assert sorted(result.train.ids + result.test.ids) == [it.id for it in corpus]
