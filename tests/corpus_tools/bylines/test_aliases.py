import pytest

from corpus_tools.bylines.aliases import suggest_aliases
from corpus_tools.bylines.authors import BylineResolver
from srstylo import SrstyloError

BYLINES = ["Autor: M.I.", "M. I.", "P. Petrović", "Petar Petrović", "Marko Ilić", "x=y #1"]


@pytest.fixture
def records(prose):
    return [{"byline": byline, "text": prose(n)} for n, byline in enumerate(BYLINES)]


def authors(built, records, path):
    return [record["author"] for record in built(records, aliases=path)[0]]


def test_suggestions_name_their_articles_and_candidates(built, records):
    _, result = built(records)
    assert result.suggested_aliases == [
        ("P. Petrović", ["Petar Petrović"], ["2"]),
        ("M. I.", ["Marko Ilić"], ["0", "1"]),
        ("x=y #1", [], ["5"]),
    ]
    assert list(result.bylines.values()) == BYLINES


def test_the_suggested_file_goes_back_as_it_is_or_edited(built, records):
    path = built(records)[1].aliases_path
    assert authors(built, records, path) == [
        None,
        None,
        *["Petar Petrović"] * 2,
        "Marko Ilić",
        None,
    ]
    edited = path.read_text("utf-8-sig").replace("= ?", "= Marko Ilić")
    path.write_text(edited, "cp1250")
    assert authors(built, records, path)[::5] == ["Marko Ilić"] * 2
    # A later build, even one that is not given the file, leaves the user's work alone.
    assert built(records)[1].aliases_path != path
    assert path.read_text("cp1250") == edited


def test_every_suggestion_is_written(built, prose):
    initials = [f"{first}. {last}." for first in "ABVGD" for last in "KLMNOP"]
    _, result = built([{"byline": it, "text": prose(it)} for it in initials])
    lines = result.aliases_path.read_text("utf-8-sig").splitlines()
    assert [line.partition(" =")[0] for line in lines if line[0] != "#"] == initials


def test_the_table_may_be_copied_from_the_terminal(built, cli, records, tmp_path):
    built(records)
    printed = cli("corpus", "build", "in0/in.jsonl", "-o", "b.jsonl", cwd=tmp_path).out
    (tmp_path / "a.txt").write_text(printed[printed.index("Who is who?") :], "utf-8")
    assert authors(built, records, tmp_path / "a.txt")[:3] == [None, None, "Petar Petrović"]


@pytest.mark.parametrize(
    "content", ["byline\nM. I.\nP. Š.", "M. I.\nP. Š.", "potpis;broj\nM. I.;25", "M. I.,25"]
)
def test_a_list_without_names_is_refused(built, records, tmp_path, content):
    (tmp_path / "a.csv").write_text(content, "utf-8")
    with pytest.raises(SrstyloError, match=r"a\.csv: .*(no names|no alias)"):
        built(records, aliases=tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Ana Anić i Petar Petrović", "several"),
        ("Ана Анић, Петар Петровић", "several"),
        ("Ana i Žika", "several"),
        ("List Zrenjanin", "newsroom"),
        ("Tanjug", "agency"),
        ("nepoznat", "none"),
        ("Непознат аутор", "none"),
        ("N. N.", "none"),
        ("Ana", "writer"),
        ("Ana Anić", "writer"),
    ],
)
def test_an_alias_invents_no_writer(name, kind):
    resolver = BylineResolver({"A. A.": name})
    for printed in ["A. A.", "Piše: A. A."]:
        assert resolver.resolve(printed, None, "") == (kind, name if kind == "writer" else None)


def test_spellings_that_one_alias_settles_are_asked_about_once():
    unsettled = {"M. Š": ["a"], "M. S.": ["b"], "M. Š.": ["c"]}
    asked = {it.line: it.ids for it in suggest_aliases({}, unsettled)}
    assert asked == {"M. Š. = ?": ["a", "c"], "M. S. = ?": ["b"]}
