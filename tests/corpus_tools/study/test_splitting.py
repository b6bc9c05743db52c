import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_tools import split
from srstylo import Document, SrstyloError, SrstyloNote, normalize, read_corpus, to_cyrillic


def size(documents, author):
    return sum(len(normalize(it.text).encode()) for it in documents if it.author == author)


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
    with pytest.raises(SrstyloError, match="leave out `seed="):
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


@pytest.mark.parametrize(
    ("sizes", "tested"),
    [
        ([400, 100, 100], [100, 100]),
        ([310, 190, 100], [190, 100]),
        ([300, 200, 100], [100]),
        ([50, 50, 900], [900]),
        ([890, 10, 2000, 100], [100]),
    ],
)
def test_the_latest_texts_are_tested_while_they_bring_the_share_nearer(sized, sizes, tested):
    result = split([sized("A", size, day) for day, size in enumerate(sizes)], by="date")
    assert list(map(len, result.test.texts)) == tested


@pytest.mark.parametrize("seed", range(4))
def test_each_set_gets_a_text_whatever_the_share(sized, seed):
    corpus = [sized("A", size) for size in (300, 100, 200)]
    assert split(corpus, test_share=0.01, seed=seed).test.ids == [corpus[1].id]
    assert len(split(corpus, test_share=0.99, seed=seed).train) == 1


@pytest.mark.parametrize("share", [0, 1])
def test_the_share_is_between_none_and_all(sized, share):
    with pytest.raises(SrstyloError, match="test share"):
        split([sized("A"), sized("A")], test_share=share)


@pytest.mark.parametrize(
    ("most", "train", "test"), [(800, 8, 2), (850, 8, 2), (851, 9, 2), (200, 2, 1)]
)
def test_a_size_caps_both_sets_in_proportion(sized, most, train, test):
    result = split([sized("A") for _ in range(40)], test_share=0.2, size=most)
    assert (len(result.train), len(result.test)) == (train, test)


def test_an_authors_draw_depends_on_the_seed_and_not_on_other_authors(sized):
    own = [sized("A") for _ in range(30)]
    alone = split(own)
    together = split([sized("B"), sized("B"), *own], seed=0)
    assert together.test.ids[1:] == alone.test.ids != split(own, seed=1).test.ids
    assert "|test_share:0.333|seed:0|" in alone.signature


def test_slices_are_numbered_in_order_and_a_short_text_stays_as_it_is():
    texts = ["Ђак чита. " * 170, "Ово је кратко.", "Пада киша. " * 34]
    corpus = [Document(id, text, "A") for id, text in zip("abc", texts, strict=True)]
    result = split(corpus, slice=200)
    found = {it.id: it.text for it in (*result.train, *result.test)}
    assert sorted(found) == [*(f"a#{n:02}" for n in range(1, 11)), "b", "c#1", "c#2"]
    assert found["b"] == "Ово је кратко."


def test_what_cannot_be_tested_is_said(sized):
    corpus = [sized("A"), sized("A"), sized("B"), sized(None)]
    with pytest.warns(SrstyloNote, match="no author: 1$"), pytest.warns(SrstyloNote, match="by B$"):
        split(corpus)
    with pytest.raises(SrstyloError, match="no author has a second work"):
        split(corpus[1:3])


@pytest.mark.filterwarnings("error")
def test_two_texts_are_enough_and_need_no_note(sized):
    short, long = sized("A", 100), sized("A", 200)
    assert list(split([short, long], test_share=0.01).test) == [short]


def test_short_excerpts_of_a_long_text_are_left_out_and_named(prose):
    long = prose("long", 600)
    excerpts = [Document(f"part{n}", long[n * 5000 :][:300], "A") for n in range(3)]
    with pytest.warns(SrstyloNote, match="excerpts of other texts: part0, part1, part2$"):
        result = split([*excerpts, Document("long", long, "A"), Document("new", prose(0), "A")])
    assert (result.train.ids, result.test.ids) == (["long"], ["new"])


@pytest.mark.parametrize("seed", range(3))
def test_chapters_stay_together_even_in_an_authors_only_book(prose, seed):
    books = [("A", "Milica i Lenka"), ("A", "Sofka i Magda"), ("B", "Vuja i Stanka")]
    corpus = [
        Document(f"{cast[0]}{n}", f"{prose(cast + str(n))} Tu su {cast}.", author)
        for author, cast in books
        for n in range(6)
    ]
    with pytest.warns(SrstyloNote):
        result = split(corpus, seed=seed)
    assert sorted(id[0] for id in result.test.ids) in (["M"] * 6, ["S"] * 6)
    assert result.train.authors.count("B") == 6
    assert any("texts of B seem to be one book" in line for line in result.notes)
    with pytest.warns(SrstyloNote, match="one book or story .* flatters A, B$"):
        assert "B" in split(corpus, by="random", seed=seed).test.authors


def test_one_book_by_each_author_leaves_nothing_to_test_on(data):
    with pytest.warns(SrstyloNote, match="one book"), pytest.raises(SrstyloError, match="second"):
        split(data / "tasks" / "paper-size" / "train")


def test_real_authors_stay_on_one_side_when_a_field_stands_in(column):
    corpus = [it for author in "ABCDEF" for it in column(author, 3, side=author < "D")]
    result = split(corpus + column("A", 1, side=False), as_author="side")
    train, test = ({it.fields["real_author"] for it in c} for c in (result.train, result.test))
    assert (len(train), len(test), train & test) == (4, 2, set())
