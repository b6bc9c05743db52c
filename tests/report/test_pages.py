import csv

import pytest
from lxml import etree, html

from srstylo import SrstyloError, Table, save_figures, write_report
from srstylo.report.layout import Prose, Report, Section, layout
from srstylo.report.plots import Plot, bars
from srstylo.tables import Result

ODD = r"<b>Ђак & $\frac$"


class Plain(Result):
    signature = ODD

    def tables(self):
        return [Table(f"../{ODD}", ["Name", "Share"], [[ODD, 0.5], ["=1+1", 1.0]], caption=ODD)]

    def to_dict(self):
        return {}


class Drawn(Plain):
    pass


@layout.register
def _(result: Drawn):
    plot = Plot(ODD, lambda figure: bars(figure.subplots(), [ODD, "bell\a"], [0.5, 1]))
    prose = Prose("Text", [(ODD, -1.0), (" plain", 0.0)])
    return Report(ODD, [Section(ODD, ODD, [plot, prose], result.tables())], notes=[ODD])


def page_of(result, tmp_path):
    write_report(result, tmp_path / "page.html")
    return html.parse(tmp_path / "page.html").getroot()


def test_any_result_shows_its_tables(tmp_path):
    cells = [cell.text for cell in page_of(Plain(), tmp_path).iter("td")]
    assert cells == [ODD, "0.500", "=1+1", "1.000"]


def test_users_text_stays_text_in_the_page_and_its_plots(tmp_path):
    page = page_of(Drawn(), tmp_path)
    assert not page.xpath("//b")
    for place in ["//h1", "//h2", "//svg//text", "//td", "//span[@class='against']", "//code"]:
        assert ODD in [element.text for element in page.xpath(place)]


def test_the_page_needs_nothing_from_outside(tmp_path):
    page = page_of(Drawn(), tmp_path)
    assert not page.xpath(
        "//script | //link | //*[@src] | //*[@href][not(starts-with(@href, '#'))]"
    )


def test_figures_are_saved_for_a_paper_and_come_out_the_same_twice(tmp_path):
    for folder in ("one", "two"):
        save_figures(Drawn(), tmp_path / folder)
    one, two = ({f.name: f.read_bytes() for f in (tmp_path / d).iterdir()} for d in ("one", "two"))
    assert sorted(one) == [
        *[
            "01-b-djak-frac.pdf",
            "01-b-djak-frac.png",
            "01-b-djak-frac.svg",
            "02-b-djak-frac.csv",
            "02-b-djak-frac.tex",
        ],
        *["signature.txt", "tables.docx", "tables.tex", "tables.xlsx"],
    ]
    del one["tables.docx"], two["tables.docx"]  # a ZIP file that notes the time
    assert one == two
    assert one["01-b-djak-frac.pdf"].startswith(b"%PDF")
    assert ODD in etree.fromstring(one["01-b-djak-frac.svg"]).itertext()
    rows = list(csv.reader(one["02-b-djak-frac.csv"].decode("utf-8-sig").splitlines()))
    assert rows == [["Name", "Share"], [ODD, "0.5"], ["'=1+1", "1.0"]]


def test_nothing_is_overwritten_that_should_not_be(tmp_path):
    corpus = tmp_path / "corpus.jsonl"
    corpus.write_text("mine")
    with pytest.raises(SrstyloError, match="overwrite an input"):
        write_report(Plain(), corpus, [corpus])
    with pytest.raises(SrstyloError, match="folder with files"):
        save_figures(Plain(), tmp_path)
    assert corpus.read_text("utf-8") == "mine"


LONG = Table("Counts", ["Number"], [[n] for n in range(30)])


class Long(Plain):
    def tables(self):
        return [LONG.head(20)]


@layout.register
def _(result: Long):
    return Report("Long", [Section("", shown=[LONG.head(5)], collapsed=[LONG])])


def test_a_table_cut_for_the_report_is_saved_whole_and_the_papers_cut_is_named_so(tmp_path):
    save_figures(Long(), tmp_path / "all")
    lines = {path.name: path.read_bytes().count(b"\n") for path in tmp_path.glob("all/*.csv")}
    assert lines == {"01-counts.csv": 31, "02-counts-first-rows.csv": 21}


def test_the_rest_of_a_cut_table_is_offered_as_the_whole_table(tmp_path):
    write_report(Long(), tmp_path / "page.html")
    page = html.parse(tmp_path / "page.html")
    assert page.xpath("//summary/text()") == ["Counts: the whole table"]
