from dataclasses import replace
from math import log2

import pytest
from scipy.stats import chi2_contingency

import srstylo
from srstylo import Document, SrstyloError, SrstyloNote

pytestmark = pytest.mark.filterwarnings("ignore:with one work")

# In segments of three words, `ali` is in three of A's four and in one of B's three.
A = [Document("a1", "ali ali i, ali u i; i u na. ali"), Document("a2", "ali i u")]
B = [Document("b1", "no no ali, no i u"), Document("b2", "no i i")]


def terms(*corpora, **options):
    return srstylo.contrast(*corpora, **options).to_dict()["results"][0]["terms"]


def sides(*corpora, **options):
    return srstylo.contrast(*corpora, **options).to_dict()["results"][0]["sides"]


def test_the_figures_on_paper():
    found = terms(A, B, segment=3)
    statistic = chi2_contingency([[5, 8], [1, 8]], False, "log-likelihood").statistic
    assert found["ali"] == pytest.approx(
        {
            "zeta": 3 / 4 - 1 / 3,
            "log_likelihood": statistic,
            "log_ratio": log2((5 / 13) / (1 / 9)),
            "count_a": 5,
            "count_b": 1,
            "segments_a": 3 / 4,
            "segments_b": 1 / 3,
            "dispersion_a": (abs(4 / 5 - 10 / 13) + abs(1 / 5 - 3 / 13)) / 2,
            "dispersion_b": (abs(1 - 6 / 9) + abs(0 - 3 / 9)) / 2,
        }
    )
    assert found["no"]["zeta"] == -1
    assert found["no"]["log_ratio"] == pytest.approx(log2((0.5 / 13) / (4 / 9)))
    first, second = sides(A, B, segment=3)
    assert (first["zeta"][0], second["zeta"]) == ("ali", ["no"])


def test_no_phrase_is_lost_between_segments():
    assert terms(A, B, n=2, segment=2)["i ali"]["count_a"] == 1


def test_order_and_script_do_not_matter(known):
    mixed = [replace(one, text=srstylo.to_cyrillic(one.text)) for one in known[::-1]]
    assert srstylo.contrast(mixed).to_dict() == srstylo.contrast(known).to_dict()


def books(side, *extras):
    return [
        Document(f"{side}{at}", f"Onda je išao putem i {extra} dalje. " * 40, f"{side}{at}")
        for at, extra in enumerate(extras)
    ]


@pytest.mark.parametrize("features", ["words", "lemmas"])
def test_names_and_the_words_of_one_book_are_no_habit(features):
    first = books("a", "jer Milan harem harem", "jer Milan Stojan", "jer Milan")
    second = books("b", "pa", "pa", "pa")
    side = sides(first, second, features=features, segment=20)[0]
    assert side["zeta"] == side["log_likelihood"] == ["jer"]
    assert side["set_aside"]["harem"] == "too few authors or works"
    assert list(side["set_aside"].values()).count("a name") == 2
    assert "harem" in sides(first, second, segment=20, keep_all=True)[0]["zeta"]


def test_one_authors_books_are_not_a_groups_habit():
    first = books("a", "jer harem", "jer harem", "jer harem", "jer")
    first[:3] = [replace(one, author="one") for one in first[:3]]
    assert sides(first, books("b", "pa", "pa"), segment=20)[0]["zeta"] == ["jer"]


def test_nor_are_the_words_of_two_authors_among_many():
    first = books("a", "jer iguman", "jer iguman", *["jer"] * 6)
    assert sides(first, books("b", "pa", "pa"), segment=20)[0]["zeta"] == ["jer"]


def test_a_single_book_loses_its_names_too():
    with pytest.warns(SrstyloNote, match="one work on a side"):
        assert sides(books("a", "jer Milan"), books("b", "pa"))[0]["zeta"] == ["jer"]


def test_sides_from_a_field(known):
    def names(**options):
        pairs = srstylo.contrast(known, **options).oppositions
        return [(pair.first.name, pair.second.name) for pair in pairs]

    assert names() == [(author, "the rest") for author in sorted(set(known.authors))]
    assert names(sides="satirist") == [("Satirist", "the rest")]
    assert names(sides=["Сатирист", "Adviser"]) == [("Satirist", "Adviser")]


def test_a_group_of_short_texts_still_has_segments(known):
    texts = [*known, Document("short", "Ovo je sve što imam.", "Terse")]
    assert srstylo.contrast(texts).segment == 5


def test_lists_keep_their_diacritics_unless_asked(known):
    plain = replace(known[0], text=known[0].text.translate(str.maketrans("čćšžđ", "ccszd")))
    with pytest.warns(SrstyloNote, match="lack diacritics"):
        assert "što" in terms([plain, *known[1:]])
    with pytest.warns(SrstyloNote, match="lack diacritics"):
        assert "što" in [row[0] for row in srstylo.frequencies([plain, *known[1:]]).matrix.rows]
    assert "što" not in terms([plain, *known[1:]], fold=True)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ([A], {}, "needs two groups"),
        ([A, B], {"by": "gender"}, "two corpora are the two sides"),
        ([A, B], {"segment": 50}, "fills a segment"),
        ([A, B], {"top": 0}, "above 0"),
        ([A, [Document("x", "123")]], {}, "B has no words"),
        ([A], {"by": "id", "sides": "a3"}, "its values are a1; a2"),
    ],
)
@pytest.mark.filterwarnings("ignore:left out")
def test_mistakes(arguments, options, message):
    with pytest.raises(SrstyloError, match=message):
        srstylo.contrast(*arguments, **options)


def test_the_command_names_the_sides_after_their_folders(cli, sample):
    found = cli("contrast", sample / "known/Analyst", sample / "known/Satirist", "--json").json
    assert [side["name"] for side in found["results"][0]["sides"]] == ["Analyst", "Satirist"]


def test_summing_a_few_works_at_a_time_changes_nothing(known, monkeypatch):
    sides = [[replace(one, author=None) for one in known[start::2]] for start in (0, 1)]
    at_once = srstylo.contrast(*sides).to_dict()
    monkeypatch.setattr("srstylo.exploration.keyness._TERMS_AT_ONCE", 300)
    assert srstylo.contrast(*sides).to_dict() == at_once
