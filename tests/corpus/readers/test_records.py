"""JSON Lines, CSV, TSV and XLSX."""

import csv
import datetime
import io
import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo import Document, SrstyloError, SrstyloNote, Table, read_corpus, stream_corpus

pytestmark = pytest.mark.filterwarnings("error::srstylo.SrstyloNote")

LATIN = [
    ["Petrović", '„Čaša je na stolu“, reče; a đak čita.\nŽena šije "košulju".'],
    ["Đorđević", '"Dođi sutra u kuću", reče on, pa ode niz čaršiju.'],
]
CYRILLIC = [
    ["Петровић", "Чаша је на столу, а ђак чита; жена шије кошуљу."],
    ["Ђорђевић", "Дођи сутра у кућу, рече он, па оде низ чаршију."],
]


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_corpus(tmp_path / name, **options)

    return read


def pairs(corpus):
    return [[document.author, document.text] for document in corpus]


def as_csv(rows, **dialect):
    csv.writer(buffer := io.StringIO(), **dialect).writerows(rows)
    return buffer.getvalue()


def as_jsonl(rows, end="\n"):
    records = (dict(zip(rows[0], row, strict=True)) for row in rows[1:])
    return "".join(json.dumps(record, ensure_ascii=False) + end for record in records)


def as_xlsx(rows, change=lambda book: None):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(("name", "save"), [("c.csv", as_csv), ("c.jsonl", as_jsonl)])
@pytest.mark.parametrize(
    ("encoding", "rows"),
    [("utf-8-sig", LATIN), ("utf-16", CYRILLIC), ("cp1250", LATIN), ("cp1251", CYRILLIC)],
)
def test_every_encoding(read, name, save, encoding, rows):
    assert pairs(read(name, save([["author", "text"], *rows]).encode(encoding))) == rows


@pytest.mark.parametrize(
    ("name", "save"), [("c.csv", as_csv), ("c.jsonl", as_jsonl), ("c.xlsx", as_xlsx)]
)
@pytest.mark.parametrize(
    "header", [["AUTHOR", " Text "], ["Аутор", "Текст"], ["Ime_autora", "Sadržaj:"]]
)
def test_columns_named_in_english_or_serbian(read, name, save, header):
    assert pairs(read(name, save([header, *LATIN]))) == LATIN


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_separators_title_rows_and_empty_rows(read, separator, end):
    top = [["Tekst"], ["Kolumne, 2021; izbor"], [], ["autor", "tekst", ""]]
    rows = [*top, LATIN[0], ["", ""], [], [*LATIN[1], "", ""]]
    quoting = csv.QUOTE_ALL if end == "\r" else csv.QUOTE_MINIMAL
    saved = as_csv(rows, delimiter=separator, lineterminator=end, quoting=quoting)
    corpus = read("c.csv", f"sep={separator}{end}{saved}")
    assert (pairs(corpus), corpus.ids) == (LATIN, ["c.csv:6", "c.csv:9"])


def test_tabs_with_nothing_quoted(read):
    assert pairs(read("c.tsv", "autor\ttekst\n" + "\t".join(LATIN[1]))) == LATIN[1:]


def test_an_unclosed_quotation_takes_in_no_rows(read):
    table = 'author,text\nAna,"Dobar dan\nMarko,Drugi\nPetar,Zbogom"\nIva,Kraj\n'
    assert read("c.tsv", table.replace(",", "\t")).authors == ["Ana", "Marko", "Petar", "Iva"]
    with pytest.raises(SrstyloError, match=r"quotation mark in line 2 .* line 4"):
        read("c.csv", table)
    assert read("c.csv", 'author,text\nAna,"Zdravo\nMarko, dođi"\n').authors == ["Ana"]


def test_excels_unicode_text_is_a_table(read):
    saved = as_csv([["Autor", "Tekst"], *LATIN], delimiter="\t").encode("utf-16")
    assert pairs(read("c.txt", saved)) == LATIN


def test_a_single_column_keeps_its_commas(read):
    assert read("c.csv", "tekst\nDa, ne; možda\n").texts == ["Da, ne; možda"]


def test_spaces_after_the_separator(read):
    assert pairs(read("c.csv", 'autor, tekst\nA, "da, ne"\n')) == [["A", "da, ne"]]


def test_a_novel_in_one_cell_or_continued_in_the_next(read):
    novel = "Reč, reč.\n" * 200_000
    assert read("c.csv", as_csv([["text", "text (2)"], [novel, "kraj"]])).texts == [novel + "kraj"]


@pytest.mark.parametrize(("name", "save"), [("c.csv", as_csv), ("c.jsonl", as_jsonl)])
def test_a_novel_on_one_line(read, name, save):
    texts = ["Prva reč." * 300_000, "Druga."]
    assert read(name, save([["text"], *([text] for text in texts)])).texts == texts


def test_other_columns_become_fields(read):
    corpus = read("c.csv", "ID,Autor,Delo,Datum,Tekst,Žanr,Žanr\n7,A,Roman,,x,proza,esej\n")
    fields = {"work": "Roman", "Žanr": "proza", "Žanr 7": "esej"}
    assert list(corpus) == [Document("7", "x", "A", fields)]


@pytest.mark.parametrize(("name", "save"), [("c.csv", as_csv), ("c.jsonl", as_jsonl)])
def test_columns_named_by_option(read, name, save):
    saved = save([["Potpis", "Članak", "text"], ["A", "x", "y"]])
    assert pairs(read(name, saved, author_column="потпис", text_column="članak")) == [["A", "x"]]
    with pytest.raises(SrstyloError, match=r"no 'pisac', only: Potpis, Članak, text; .*author_c"):
        read(name, saved, author_column="pisac")


@given(st.lists(st.text("ač \n\r\t,;\"'=-@\u2028\x85", min_size=1).filter(str.strip), min_size=1))
def test_what_we_write_we_read_back(tmp_path_factory, texts):
    rows, folder = [["A", text.strip()] for text in texts], tmp_path_factory.getbasetemp()
    Table("", ["author", "text"], rows).to_csv(folder / "ours.csv")
    (folder / "ours.jsonl").write_bytes(as_jsonl([["author", "text"], *rows], "\r\n").encode())
    assert pairs(read_corpus(folder / "ours.csv", folder / "ours.jsonl")) == rows * 2


@pytest.mark.parametrize(
    "content",
    [
        '{"count": 1, "articles": [{"author": "A", "text": "x\\ny"}]}',
        '{"articles": [\n{"author": "A", "text": "x\\ny"}\n]}',
        '{"author": {"id": 3, "name": "A"}, "text": ["x", "y"]}',
    ],
)
def test_json_as_scrapers_shape_it(read, content):
    assert pairs(read("c.json", content)) == [["A", "x\ny"]]


def test_a_gap_is_no_author(read):
    assert read("c.csv", 'author,text\nNA,x\n#N/A,y\n"",z').authors == [None] * 3


@pytest.mark.parametrize(("name", "save"), [("c.csv", as_csv), ("c.jsonl", as_jsonl)])
def test_a_row_of_several_megabytes_is_read_whole(read, name, save):
    rows = [["A", 'Reče: "da, ćao".\n' * 200_000 + "Kraj."], ["B", "x"]]
    assert pairs(read(name, save([["author", "text"], *rows]))) == rows


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.csv", "autor,tekst\nA,da, ne\n", "row 2 has more cells"),
        ("c.csv", 'autor,tekst\nA,"da\nB,ne\n', "quotation mark is out of place"),
        ("c.csv", "ko;šta\nA;x\n", "text_column"),
        ("c.jsonl", '{"text": "x"}\n\n{"text": "y', "line 3 is not valid JSON"),
        ("c.jsonl", '{"text": "x"}\n"y"', "line 2 is not a record"),
        ("c.jsonl", '{"text": "x"}\n{"text": [1]}', "text in line 2 is not a string"),
        ("c.json", "[" * 100_000, "not valid JSON"),
        ("c.xlsx", "autor,tekst", "not a sound Excel workbook"),
    ],
    ids=lambda value: value[:20],
)
def test_damage_is_named(read, name, content, message):
    with pytest.raises(SrstyloError, match=f"{name}: .*{message}"):
        read(name, content)


def test_json_as_scrapers_write_it(read):
    lines = [
        r'{"id": 1, "author": ["A"], "text": "x\ud83d", "tags": [1]}',
        '\ufeff{"id": 1, "author": NaN, "text": "y"}',
        '{"text": null}',
    ]
    with pytest.warns(SrstyloNote, match="c.jsonl:3: no text"):
        corpus = read("c.jsonl", "\n".join(lines))
    assert list(corpus) == [Document("1", "x\ufffd", "A", {"tags": [1]}), Document("1#2", "y")]


@pytest.mark.parametrize("name", ["c.json", "c.jsonl"])
def test_a_json_list(read, name):
    records = [{"author": author, "text": text} for author, text in LATIN]
    assert pairs(read(name, json.dumps(records, indent=2))) == LATIN


def test_a_workbook_as_people_keep_it(read):
    def change(book):
        book.active.merge_cells("B4:B5")
        book.create_sheet("Beleške").append(["proveriti"])
        book.create_sheet("Prazno")

    day = datetime.date(2021, 3, 5)
    rows = [["Kolumne"], [], ["id", "Autor", "Tekst", "Datum"], [1, "A", "x", day], [2, None, "y"]]
    with pytest.warns(SrstyloNote, match="sheet Beleške"):
        corpus = read("c.xlsx", as_xlsx(rows, change))
    assert list(corpus) == [
        Document("1", "x", "A", {"date": "2021-03-05"}),
        Document("2", "y", "A"),
    ]


def test_a_sheet_too_wide_to_hold_is_refused(read):
    saved = as_xlsx([["text"], ["x"]], lambda book: book.active.cell(1_048_576, 16_384, "y"))
    with pytest.raises(SrstyloError, match="limit"):
        read("c.xlsx", saved)


@pytest.mark.parametrize(("name", "save"), [("c.csv", as_csv), ("c.jsonl", as_jsonl)])
def test_a_stream_never_holds_the_file(tmp_path, name, save):
    (tmp_path / name).write_bytes(save([["text"], *[["reč " * 2000]] * 6000]).encode())
    tracemalloc.start()
    count = sum(1 for _ in stream_corpus(tmp_path / name))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 6000
    assert peak < (tmp_path / name).stat().st_size / 2
