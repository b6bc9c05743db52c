import openpyxl
import pytest

from srstylo import SrstyloError, Table
from srstylo.workbooks import write_workbook


def test_a_sheet_to_fill_in_keeps_what_is_typed_as_text(tmp_path):
    table = Table("Reči", ["Word", "Division", "Weight"], [["=ma", None, 1 / 3]])
    write_workbook(tmp_path / "w.xlsx", [table])
    sheet = openpyxl.load_workbook(tmp_path / "w.xlsx")["Reči"]
    assert list(sheet.values) == [("Word", "Division", "Weight"), ("=ma", None, 1 / 3)]
    assert sheet["A2"].data_type == "s"
    assert sheet.column_dimensions["A"].number_format == "@"


def test_any_titles_make_sheet_names_that_excel_takes(tmp_path):
    titles = ["", "History", "'a:b'", "x" * 40, "X" * 41]
    write_workbook(tmp_path / "w.xlsx", [Table(title, ["a"], []) for title in titles])
    names = openpyxl.load_workbook(tmp_path / "w.xlsx").sheetnames
    assert names == ["2", "History 2", "a b", "x" * 31, "X" * 29 + " 2"]


def test_a_text_that_excel_would_cut_is_refused(tmp_path):
    with pytest.raises(SrstyloError, match="too large for Excel"):
        write_workbook(tmp_path / "w.xlsx", [Table("T", ["a"], [["a" * 40_000]])])
    assert not list(tmp_path.iterdir())
