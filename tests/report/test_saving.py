import csv
import shutil
import subprocess

import docx
import openpyxl
import pytest

from srstylo import SrstyloError, Table
from srstylo.errors import SrstyloNote
from srstylo.messages import tr
from srstylo.report.saving import save_tables
from srstylo.tables import Result

NAMES = [
    "Ђорђе Љубић",
    "Đurđa Čičić",
    r"\textbf{a} & 50% $x_1^2$ #~",
    '[3mm] a--b <w:t> "c"',
    "*zvezda",
    "=1+1",
    "<r>007</r>",
    "1-2",
    "r̩ ə ≤",
]


class Shares(Result):
    signature = "srstylo:0|method:my_own"

    def tables(self):
        rows = [[name, 0.80449, 1234, 0.000012345] for name in NAMES]
        formats = {"Accuracy": ".1%", "p": ".2g"}
        words = [[f"reč{n}", *["ra-zli-ku-je-mo"] * 8] for n in range(45)]
        return [
            Table(
                tr("By author"),
                [*map(tr, ["Author", "Accuracy", "Texts"]), "p"],
                rows,
                formats,
                "A note.",
            ),
            Table("a/b", ["Entry", *(f"strategy {n}" for n in range(8))], words),
        ]

    def to_dict(self):
        return {}


def test_word_has_the_cells_as_on_screen(tmp_path):
    save_tables(Shares(), tmp_path / "t.docx", locale="sr-Cyrl")
    document = docx.Document(tmp_path / "t.docx")
    head, *rows = ([cell.text for cell in row.cells] for row in document.tables[0].rows)
    assert head == ["Аутор", "Тачност", "Текстови", "p"]
    assert rows == [[name, "80,4%", "1.234", "1,2e-05"] for name in NAMES]
    paragraphs = [paragraph.text for paragraph in document.paragraphs]
    assert paragraphs[:2] == ["Табела 1. По ауторима", "A note."]
    assert paragraphs[-1] == Shares.signature


def test_a_workbook_has_text_as_text_and_whole_numbers_shown_as_on_screen(tmp_path):
    save_tables(Shares(), tmp_path / "t.xlsx")
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    assert book.sheetnames == ["By author", "a b", "Signature"]
    rows = list(book.active.iter_rows(min_row=3, max_row=2 + len(NAMES)))
    assert [(row[0].value, row[0].data_type) for row in rows] == [(name, "s") for name in NAMES]
    assert [(cell.value, cell.number_format) for cell in rows[0][1:]] == [
        (Shares().tables()[0].rows[0][1], "0.0%"),
        (1234, "#,##0"),
        (Shares().tables()[0].rows[0][3], "0.0E+00"),
    ]


def test_csv_is_not_rounded_and_says_that_it_holds_one_table(tmp_path):
    with pytest.warns(SrstyloNote, match="only the first table"):
        save_tables(Shares(), tmp_path / "t.csv", locale="sr-Latn")
    rows = list(csv.reader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert rows[1][:4] == ["Ђорђе Љубић", "0,80449", "1234", "1,2345e-05"]
    assert rows[6][0] == "'=1+1"


def test_a_folder_gets_every_table_in_every_format(tmp_path):
    save_tables(Shares(), tmp_path / "all")
    assert sorted(file.name for file in (tmp_path / "all").iterdir()) == [
        *["01-by-author.csv", "01-by-author.tex", "02-a-b.csv", "02-a-b.tex", "signature.txt"],
        *["tables.docx", "tables.tex", "tables.xlsx"],
    ]
    latex = (tmp_path / "all/01-by-author.tex").read_text("utf-8")
    assert r"Author & Accuracy & Texts & p \\" + "\n\\midrule" in latex
    assert (
        r"\textbackslash{}textbf\{a\} \& 50\% \$x\_1\textasciicircum{}2\$ \#\textasciitilde{}"
        r" & 80.4\% & 1,234 & 1.2e-05 \\"
    ) in latex


@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_the_latex_compiles_and_keeps_within_the_page(engine, tmp_path):
    if not shutil.which(engine):
        pytest.skip(f"needs {engine}")
    save_tables(Shares(), tmp_path / "t.tex", locale="sr-Cyrl")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "t.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert run.returncode == 0, run.stdout[-800:]
    assert b"Overfull" not in run.stdout


@pytest.mark.parametrize(
    ("name", "cause"),
    [("t.doc", "ends in .tex"), ("corpus.xlsx", "overwrite an input"), ("notes", "is a file")],
)
def test_a_wrong_name_is_refused_and_nothing_is_lost(name, cause, tmp_path):
    (tmp_path / name).write_text("mine")
    with pytest.raises(SrstyloError, match=cause):
        save_tables(Shares(), tmp_path / name, [tmp_path / "corpus.xlsx"])
    assert (tmp_path / name).read_text("utf-8") == "mine"


@pytest.mark.parametrize(("locale", "separator"), [("en", ","), ("sr-Latn", ";")])
def test_a_lone_csv_has_the_notes_and_signature_in_every_row(tmp_path, locale, separator):
    class Noted(Result):
        signature, notes = "srstylo:0|a\nsrstylo:0|b", ("few texts; take care", "said above")

        def tables(self):
            return [Table("T", ["id", "n"], [["a", 1], ["b", 2]], caption="said above")]

    save_tables(Noted(), tmp_path / "t.csv", locale=locale)
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file, delimiter=separator)
    about = ["said above Few texts; take care.", "srstylo:0|a srstylo:0|b"]
    assert (len(header), rows) == (4, [["a", "1", *about], ["b", "2", *about]])
