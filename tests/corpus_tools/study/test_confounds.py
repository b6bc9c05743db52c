import pytest

from corpus_tools import select, stats
from srstylo import Document, to_cyrillic

pytestmark = pytest.mark.filterwarnings("ignore:unknown words are not counted")


def test_stats_name_what_confounds_and_only_that(column):
    fair = column("A", 10, section="Svet") + column("B", 10, section="Svet")
    assert stats(fair).to_dict()["confounds"] == []
    odd = column("C", 10, section="Sport") + column("D", 10, "2010-01-01", section="Svet")
    odd += [Document(it.id, to_cyrillic(it.text), "E", it.fields) for it in column("E", 2)]
    found = {(row["author"], row["kind"]) for row in stats(fair + odd).to_dict()["confounds"]}
    assert found == {("C", "section"), ("D", "period"), ("E", "script"), ("E", "size")}


def confounds(documents, kind):
    rows = stats(documents).to_dict()["confounds"]
    return {row["author"]: row["detail"] for row in rows if row["kind"] == kind}


@pytest.mark.parametrize(
    ("own", "elsewhere", "by_others", "detail"),
    [
        (2, 2, 0, "Sport: 2 of 4 texts, and none by others"),
        (4, 5, 0, None),
        (9, 0, 1, "Sport: 9 of 9 texts, and 1 by others"),
        (8, 0, 1, None),
    ],
)
def test_a_section_confounds_with_half_an_authors_texts_and_nine_tenths_of_its_own(
    sized, own, elsewhere, by_others, detail
):
    authors = {"Sport": "A" * own + "B" * by_others, None: "A" * elsewhere + "BBB"}
    corpus = [sized(author, section=section) for section in authors for author in authors[section]]
    assert confounds(corpus, "section").get("A") == detail


def test_an_author_known_from_one_work_is_named(sized):
    corpus = [sized(author, work=work) for author, work in ["Ax", "Ax", "By", "Bz"]]
    assert confounds(corpus, "work") == {"A": "all texts are from x"}


@pytest.mark.parametrize(("size", "is_odd"), [(99, True), (100, False), (900, False), (901, True)])
def test_a_size_confounds_beyond_three_times_the_median(sized, size, is_odd):
    found = confounds([sized("A", size), sized("B", 300), sized("C", 300)], "size")
    assert found == ({"A": f"{size} bytes; the median is 300"} if is_odd else {})


@pytest.mark.parametrize("start", range(0, 30, 3))
def test_texts_a_month_apart_are_peers_and_two_months_apart_are_not(sized, start):
    assert not confounds([sized("A", day=start), sized("B", day=start + 30)], "period")
    assert len(confounds([sized("A", day=start), sized("B", day=start + 60)], "period")) == 2


def test_a_period_confounds_when_most_of_an_authors_texts_have_no_peers(sized):
    half = [sized("B", day=0), sized("A", day=0), sized("A", day=366)]
    assert not confounds(half, "period")
    assert confounds([*half, sized("A", day=367)], "period") == {
        "A": "2 of 3 texts, 2021-01-01 to 2021-01-02, have no peers"
    }


def test_nothing_confounds_where_there_is_nobody_to_compare_with(sized):
    assert not stats([sized("A", section="Sport", work="x")]).to_dict()["confounds"]
    assert not confounds([sized("A", day=0), sized("B")], "period")


@pytest.mark.parametrize("job", [stats, lambda texts: select(texts, size=2000)])
def test_writers_of_two_periods_are_two_camps(column, job):
    starts = dict.fromkeys("ABCDEF", "1998-07-01") | dict.fromkeys("GHIJKL", "2000-07-01")
    texts = [it for name, start in starts.items() for it in column(name, 5, start, section="Svet")]
    rows = job(texts).to_dict()["confounds"]
    assert {row["kind"] for row in rows} == {"period"}
    assert sorted("".join(sorted(row["author"].split(", "))) for row in rows) == [
        "ABCDEF",
        "GHIJKL",
    ]


def test_writers_who_share_their_years_or_their_month_are_no_camps(sized):
    years = [sized(name, day=day) for name in "ABCD" for day in (0, 5, 700, 705)]
    month = [sized(name, day=5 * at) for at, name in enumerate("ABCD")]
    assert not confounds(years, "period")
    assert not confounds(month, "period")


def test_the_smaller_of_two_camps_is_named_in_one_row(sized):
    texts = [sized(name, section="Sport" if name in "AB" else "Svet") for name in "ABCDE"]
    assert confounds(texts, "section") == {"A, B": "Sport: 2 of 2 texts, and none by others"}


def test_odd_sizes_take_two_rows_at_most(sized):
    texts = map(sized, "ABCDEFG", [2000, 1000, 300, 300, 300, 90, 80])
    assert confounds([*texts], "size") == {
        "A, B": "1,000 – 2,000 bytes; the median is 300",
        "F, G": "80 – 90 bytes; the median is 300",
    }
