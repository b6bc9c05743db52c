import csv
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_tools import export, split
from srstylo import Corpus, Document, SrstyloError, SrstyloNote, read_corpus, to_latin

AWKWARD = ["CON", "con", "nul.txt", "..", "a/b", "A\\b", "a_b", "=1+1", "'@x", "123", "test", "Ђак"]
names = st.sampled_from([*AWKWARD, "unknown", "README", "x" * 300, "text", '"', "?"])
texts = st.text("aČђ =+@'\",;\t\n\r\u2028😀", min_size=1, max_size=20).map(str.strip).filter(bool)
fields = st.fixed_dictionaries({}, optional={"title": names, "work": names, "byline": names})
corpora = st.lists(
    st.builds(Document, names, texts, st.none() | names, fields),
    min_size=1,
    max_size=6,
    unique_by=lambda document: document.id,
)
FORMS = [
    ("folders", "out", None),
    ("stylo", "out", None),
    ("csv", "a.csv", None),
    ("csv", "a.csv", ";"),
    *((None, f"a.{ending}", None) for ending in ("xlsx", "jsonl", "xml", "conllu")),
]


@pytest.mark.filterwarnings("ignore:all the texts are written in Latin")
@pytest.mark.parametrize(("to", "name", "separator"), FORMS)
@settings(max_examples=25)
@given(corpora)
def test_what_is_exported_reads_back_unchanged(tmp_path_factory, to, name, separator, documents):
    folder = tmp_path_factory.mktemp("export")
    export(documents, output=folder / name, to=to, separator=separator)
    path = folder / name / "primary_set" if to == "stylo" else folder / name
    expected = [list(Corpus(documents))]
    if to == "stylo":
        expected.append([replace(it, text=to_latin(it.text)) for it in expected[0]])
    assert list(read_corpus(path)) in expected
    paths = [str(path.relative_to(folder)).lower() for path in folder.rglob("*")]
    assert len(set(paths)) == len(paths)
    for path in folder.rglob("*"):
        assert re.fullmatch(r"[\w .-]{,120}\w", path.name)
        assert path.name.partition(".")[0].lower() not in ("con", "nul")


def test_excel_gets_no_formula_and_no_cell_too_long(tmp_path):
    documents = [Document("=1", "=" * 70_000 + "😀" * 20_000, "@A"), Document("2", "- Da.", "B")]
    export(documents, output=tmp_path / "a.csv", to="csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in cells) <= 32_767
    assert list(read_corpus(tmp_path / "a.csv")) == documents


def test_a_split_becomes_stylos_two_sets(tmp_path, prose):
    documents = [Document(f"t{n}", prose(n), ["Ana_Anić", "Ана Ж"][n % 2]) for n in range(6)]
    sets = split(documents, tmp_path / "sets")
    export(tmp_path / "sets", output=tmp_path / "stylo", to="stylo")
    for name, half in ("primary_set", sets.train), ("secondary_set", sets.test):
        folder = tmp_path / "stylo" / name
        assert {path.name.split("_")[0] for path in folder.glob("*.txt")} == {"Ana-Anić", "Ana Ž"}
        assert list(read_corpus(folder)) == list(half)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"test": []}, "only `to='stylo'`"),
        ({"separator": ";"}, "only for `to='csv'`"),
        ({"to": "csv"}, "ending in .csv"),
    ],
)
def test_an_option_that_would_be_ignored_is_an_error(tmp_path, options, message):
    with pytest.raises(SrstyloError, match=message):
        export([Document("1", "Tekst.")], output=tmp_path / "out", **options)


def test_the_outputs_name_says_what_it_is(tmp_path):
    documents = [Document("1", "Tekst.", "A")]
    export(documents, output=tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text("utf-8-sig").startswith('"id","author"')
    with pytest.raises(SrstyloError, match="names a file"):
        export(documents, output=tmp_path / "a.docx")


def test_stylo_gets_one_script_even_if_only_the_two_sets_differ(tmp_path):
    cyrillic, latin = [Document("1", "Љубав.", "A")], [Document("2", "Njiva.", "A")]
    with pytest.warns(SrstyloNote, match="written in Latin"):
        export(cyrillic, latin, output=tmp_path / "two", to="stylo")
    export(cyrillic, output=tmp_path / "one", to="stylo")
    texts = [(tmp_path / it / "primary_set/A_1.txt").read_text("utf-8") for it in ("two", "one")]
    assert texts == ["Ljubav.", "Љубав."]


def test_a_workbook_has_only_text_and_long_texts_go_on(tmp_path):
    openpyxl = pytest.importorskip("openpyxl")
    fields = {"date": "2020-01-02", "url": "http://example.org", "title": "_x000D_"}
    documents = [Document("007", "=" * 70_000, "@A", fields), Document("1e5", "=1+1", "-1")]
    export(documents, output=tmp_path / "a.xlsx")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "a.xlsx").active for cell in row]
    assert {cell.data_type for cell in cells if cell.value} == {"s"}
    assert list(read_corpus(tmp_path / "a.xlsx")) == documents


def test_a_folder_of_the_first_release_opens(tmp_path):
    (tmp_path / "Ana-Anić").mkdir()
    (tmp_path / "Ana-Anić" / "1.txt").write_bytes("Ђак.".encode())
    manifest = '{"Ana-Anić/1.txt": {"id": "a/1", "author": "Ana_Anić", "tags": ["x"]}}'
    (tmp_path / ".documents.json").write_bytes(manifest.encode())
    assert list(read_corpus(tmp_path)) == [Document("a/1", "Ђак.", "Ana_Anić", {"tags": ["x"]})]


def test_no_export_replaces_the_table_of_metadata(tmp_path):
    (table := tmp_path / "fields.csv").write_text("id,year\n1,1900")
    with pytest.raises(SrstyloError, match="overwrite an input"):
        export([Document("1", "Tekst.")], output=table, metadata=table)
