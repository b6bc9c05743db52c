from datetime import date, timedelta

import pytest

from corpus_tools import select
from srstylo import Document, SrstyloError, SrstyloNote, normalize, read_corpus

pytestmark = pytest.mark.filterwarnings("ignore:.* has no (dates|sections)")


def size(documents, author):
    return sum(len(normalize(it.text).encode()) for it in documents if it.author == author)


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


def test_three_quarters_of_the_wanted_text_is_enough(sized):
    sizes = {"A": 1500, "B": 1125, "C": 1124}
    assert select([sized(*it) for it in sizes.items()], size=1000).corpus.authors == ["A", "B"]
    with pytest.raises(SrstyloError, match=r"are 1,500, 1,124; lower `size="):
        select([sized("C", 1124), sized("A", 1500)], size=1000)


@pytest.mark.parametrize(("each", "kept"), [(200, 7), (280, 5), (270, 6), (5000, 2)])
def test_texts_are_drawn_while_they_bring_the_size_nearer_and_two_at_least(sized, each, kept):
    corpus = [sized(author, each) for author in "AB" * 9]
    assert select(corpus, size=1000).corpus.authors.count("A") == kept


def test_the_seed_draws_the_texts(sized):
    corpus = [sized(author, 500) for author in "AB" * 20]
    default, same, other = (
        select(corpus, size=1000, **it) for it in ({}, {"seed": 0}, {"seed": 1})
    )
    assert default.corpus.ids == same.corpus.ids != other.corpus.ids


def test_each_text_left_out_is_counted_under_its_reason(sized):
    corpus = [sized(author, 500, 0, section="Svet") for author in "A" * 9 + "B" * 3]
    corpus += [sized("A", 10, day, section="Svet") for day in (365, 900, 900, 900, None)]
    corpus += [sized("C", 10, 0, section="Svet") for _ in range(4)]
    corpus += [sized(author, 10, 0) for author in [*"AAADD", None]]
    with pytest.warns(SrstyloNote, match="too little text by C$"):
        result = select(corpus, size=1000, author=["A", "B", "C"])
    assert result.left_out == {
        "no single named writer": 1,
        "by another author": 2,
        "in another section, or in none": 3,
        "by a writer with too little": 4,
        "outside the period, or undated": 5,
        "more than is needed": 6,
    }


def test_a_period_has_exactly_so_many_days(sized):
    corpus = [sized(author, 750, day) for author in "AB" for day in (0, 10)]
    assert len(select(corpus, size=1000, days=11).corpus) == 4
    assert len(select(corpus, size=1000, days=0).corpus) == 4
    with pytest.raises(SrstyloError, match="are 750, 750"):
        select(corpus, size=1000, days=10)
    with pytest.raises(SrstyloError, match="-1 days"):
        select(corpus, days=-1)


def test_a_period_with_enough_text_beside_the_others_beats_a_fuller_one(sized):
    near = [sized(author, 750, 500) for author in "AABB"]
    far = [sized("A", 2000, day) for day in (0, 0, 1000, 1000)]
    assert list(select(far + near, size=1000, days=30).corpus) == near


def test_the_fullest_period_is_taken_where_none_has_enough(sized):
    texts = [sized(author, size, day) for author in "AB" for size, day in [(1200, 0), (1300, 30)]]
    assert list(select(texts, size=1000, days=30).corpus) == texts[1::2]


@pytest.mark.parametrize(
    ("sizes", "best"),
    [
        ({"a": [9000, 9000, 1124], "b": [1125, 1125, 1125]}, "b"),
        ({"a": [9000, 1200], "b": [1300, 1300]}, "b"),
    ],
)
def test_the_best_section_has_most_writers_and_then_the_largest_second(sized, sizes, best):
    corpus = [
        sized(author, size, section=section)
        for section in sizes
        for author, size in zip("ABC", sizes[section], strict=False)
    ]
    assert f"|section:{best}|" in select(corpus, size=1000).signature


def test_text_before_a_period_does_not_count_toward_it(sized):
    texts = [sized(author, size, day) for author in "AB" for size, day in [(1300, 0), (1200, 30)]]
    assert list(select(texts, size=1000, days=30).corpus) == texts[::2]


@pytest.mark.parametrize("named", [(), ("Ana Anić", "Boris Borić")])
def test_the_other_writers_become_a_background(column, tmp_path, named):
    chosen = column("Ana Anić", 9, section="Sport") + column("Boris Borić", 9, section="Sport")
    wanted = column("Vera Verić", 2, section="Sport") + column("Goran Gorić", 1, section="Svet")
    unwanted = column("Vera Verić", 2, section="Svet") + column("A. Anić", 1) + column(None, 1)
    reprints = [Document(f"copy {it.id}", it.text, f"Tuđin {it.id}") for it in chosen[:9]]
    corpus = chosen + wanted + unwanted + reprints
    result = select(corpus, tmp_path / "s.jsonl", size=4000, author=named)
    assert list(read_corpus(tmp_path / "s.background.jsonl")) == list(result.background) == wanted
    assert result.to_dict()["background"]["authors"] == 2
    assert not select(chosen, tmp_path / "s.jsonl", size=4000).background
    assert not (tmp_path / "s.background.jsonl").exists()


def test_select_does_not_set_a_writer_against_her_own_initial(column):
    names = ["Jovana Nikolić", "J. Nikolić", "Ana Anić"]
    corpus = [text for name in names for text in column(name, 40)]
    with pytest.warns(SrstyloNote, match="selected by full name: J. Nikolić"):
        result = select(corpus, size="10kB")
    assert set(result.corpus.authors) == {"Jovana Nikolić", "Ana Anić"}
    assert not result.background
    assert result.left_out["signed with a shorter form of a selected writer's name"] == 40
    assert set(select(corpus, size="10kB", author=names).corpus.authors) == set(names)


def test_select_advises_lifting_only_the_limits_in_force(column):
    corpus = column("A", 3, section="Sport") + column("B", 3, section="Sport")
    for options, advice in [
        ({}, ["section", "days"]),
        ({"section": "any"}, ["days"]),
        ({"section": "any", "days": 0}, []),
    ]:
        with pytest.raises(SrstyloError) as refusal:
            select(corpus, **options)
        cure = str(refusal.value).partition("; lower")[2]
        assert [name for name in ("section", "days") if name in cure] == advice
