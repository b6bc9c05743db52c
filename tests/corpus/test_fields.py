import pytest

from srstylo import Document, SrstyloError, SrstyloNote, Table, read_corpus
from srstylo.corpus.fields import field_value, field_values
from srstylo.corpus.loading import documents_of
from srstylo.workbooks import write_workbook

TEXTS = [
    Document("a", "…", "Ana Anić", {"Pol": "ž", "section": "Društvo", "date": "2019-05-31"}),
    Document("b", "…", "Ана Анић", {"Pol": "Ж", "section": "Sport", "year": 1900.0}),
    Document("c", "…", "Boris Borić", {"Pol": "m", "tags": ["x", "y"], "date": "2020-01-01"}),
    Document("d", "…"),
]


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("author", ["Ana Anić", "Ana Anić", "Boris Borić", None]),
        ("text", [*"abcd"]),
        ("ПОЛ", ["ž", "ž", "m", None]),
        ("Rubrika", ["Društvo", "Sport", None, None]),
        ("year", ["2019", "1900", "2020", None]),
        ("tags", [None, None, "x; y", None]),
    ],
)
def test_values_have_one_spelling_however_the_field_is_typed(field, values):
    assert field_values(TEXTS, field) == values


@pytest.mark.parametrize(
    ("where", "ids"),
    [
        ("pol=Ž", "ab"),
        (" rubrika = drustvo ", "a"),
        ("author=Anić, Ana", "ab"),
        (["section=sport", "section=Друштво"], "ab"),
        (["pol=ž", "section!=sport"], "a"),
        ("section!=sport", "acd"),
        ("section=", "cd"),
        ("tags=y", "c"),
        ({"year": 1900.0}, "b"),
        ("year=1900..2019", "ab"),
        ("year=2019..", "ac"),
        ("date=2019", "a"),
        ("date=..2019-05", "a"),
        ({"year": [1900, 2020], "pol": "m"}, "c"),
    ],
)
def test_where_narrows_documents_in_memory_and_in_a_stream(where, ids):
    for corpus in TEXTS, iter(TEXTS):
        assert "".join(it.id for it in documents_of(corpus, where=where)) == ids


@pytest.mark.parametrize(
    ("reading", "message"),
    [
        ({"where": "rod=ž"}, "no text has a value for 'rod', and the fields are Pol, author"),
        ({"where": "rod!=ž"}, "no text has a value for 'rod'"),
        ({"as_author": "rod"}, "no text has a value for 'rod'"),
        ({"where": "pol=f"}, "no text has pol=f; its values are m, ž, Ж"),
        ({"where": ["pol=m", "section=sport"]}, "no text has all of pol=m, section=sport"),
        ({"where": "pol"}, "is no condition"),
        ({"where": "year>=1900"}, "year=1880..1900"),
    ],
)
def test_a_mistake_names_what_there_is(reading, message):
    with pytest.raises(SrstyloError, match=message):
        documents_of(TEXTS, **reading)


def test_one_misspelt_value_among_several_is_noted():
    with pytest.warns(SrstyloNote, match="no text has section=sprot"):
        documents_of(TEXTS, where={"section": ["sprot", "društvo"]})


def test_a_field_stands_in_for_the_author_who_is_kept():
    [text] = documents_of(TEXTS, as_author="pol", where="author=Boris Borić")
    assert (text.author, field_value(text, "real_author")) == ("m", "Boris Borić")


@pytest.fixture
def folder(tmp_path):
    for path in "Ana/Priča.txt", "Ana/1.txt", "Boris/1.txt":
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text("Tekst.")
    return tmp_path


def periods(folder, table, encoding="utf-8"):
    (folder / "meta.csv").write_bytes(table.encode(encoding))
    corpus = read_corpus(folder, metadata=folder / "meta.csv")
    return "".join(field_value(it, "period") or "-" for it in corpus)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "table",
    [
        "id,period\nAna/1.txt,A\nAna/Priča.txt,B\nBoris/1.txt,C\nNema/ga.txt,D\n",
        "Moj korpus;;\r\n;;\r\nPeriod;Napomena;Ime fajla\r\nA;a, b;ana\\1\r\n\r\nB;;ПРИЧА\r\n"
        "C;;C:\\korpus\\Boris\\1.txt",
        '"","period"\n"Ana/1","A"\n"Priča","B"\n"Boris/1","C"',
        "tekst\tperiod\nAna/1\tA\nPriča.txt\tB\nBoris/1\tC",
    ],
)
def test_a_table_in_the_folder_is_joined_however_it_names_the_files(folder, table, encoding):
    assert periods(folder, table, encoding) == "ABC"


def test_a_table_may_be_about_authors(folder):
    assert periods(folder, "Autor,period\nАНА,A\nBoris,B") == "AAB"


def test_a_workbook_gives_authors_and_numbers(folder):
    rows = [["Ana/1.txt", "Vera", 1901], ["Priča", None, 1902]]
    write_workbook(table := folder / "meta.xlsx", [Table("", ["file", "Autor", "year"], rows)])
    with pytest.warns(SrstyloNote, match="has no row for Boris/1.txt"):
        corpus = read_corpus(folder, metadata=table, where="year=1901..1902")
    assert corpus.authors == ["Vera", "Ana"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,period\n1.txt,A", "fits a text in both Ana and Boris"),
        ("id,period\nPriča,A\nPriča.txt,B", "two different rows"),
        ("id,period\nDruga,A", "names none of the texts"),
        ("id\nPriča", "one for each field"),
        ("", "one for each field"),
        ('id,period\n"Priča,A', "a quotation mark is out of place"),
    ],
)
def test_a_table_that_cannot_be_joined_says_why(folder, table, message):
    with pytest.raises(SrstyloError, match=f"meta.csv: .*{message}"):
        periods(folder, table)


@pytest.mark.parametrize(
    "written", ["09.03.2021.", "9. 3. 21.", "9. marta 2021.", "2021-03-09 14:30"]
)
@pytest.mark.parametrize(
    "where",
    [
        "date=2021",
        "year=2021",
        "date=2021-03",
        "datum=9.3.2021.",
        "date=01.03.2021...10.03.2021.",
        "date=2021..",
    ],
)
def test_a_date_is_found_however_either_is_written(written, where):
    texts = [Document(id, "…", None, {"date": id}) for id in (written, "09.03.2020.", "nepoznat")]
    assert [it.id for it in documents_of(texts, where=where)] == [written]
