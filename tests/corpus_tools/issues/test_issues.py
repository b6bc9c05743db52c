import csv
import json
import random
import zipfile
from pathlib import Path
from textwrap import fill
from xml.sax.saxutils import escape

import pytest

import srstylo
from corpus_tools import build
from corpus_tools.issues.page_heads import day_in_name
from srstylo import SrstyloError, read_corpus, to_cyrillic, to_latin
from srstylo.text.spelling.dictionary import find_dictionary

pytestmark = pytest.mark.filterwarnings("ignore:with no spelling dictionary")

WRITERS = ["Ana Anić", "M. Marković", "Petar Petrović", "Jovana Jovanović"]
HEADLINES = ["Most čeka proleće", "Da li će biti vode?", "Pijaca se seli", "Novi red vožnje"]
SAMPLE = read_corpus(Path(srstylo.__file__).parent / "sample" / "known")
TEXTS = [to_latin(text).strip() for text in SAMPLE.texts[::4]]
ARTICLES = list(zip(HEADLINES, TEXTS, WRITERS, strict=True))


def wrap(text, width=36):
    return "\n".join(fill(line, width, break_on_hyphens=False) for line in text.split("\n"))


def issue(layout=lambda h, t, w: f"{h}\n\n{wrap(t)}\n{w}", between="\n\n"):
    return between.join(layout(*article) for article in ARTICLES)


def cut(tmp_path, text, name="2001-03-05.txt", **options):
    if text is not None:
        (tmp_path / name).write_text(text, "utf-8")
    result = build(tmp_path / name, output=tmp_path / "all.jsonl", **options)
    return read_corpus(result.output)


def assert_came_apart(articles):
    found = [(it.author, to_latin(it.text).split()) for it in articles]
    assert found == [(writer, text.split()) for _, text, writer in ARTICLES]


@pytest.fixture
def dictionary():
    try:
        return find_dictionary()
    except SrstyloError as error:
        pytest.skip(str(error))


LAYOUTS = {
    "a paragraph to a line": (lambda h, t, w: f"{h}\n\n{t}\n\n{w}", "\n\n"),
    "no empty lines": (lambda h, t, w: f"{h}\n{t}\n{w}", "\n"),
    "wrapped, no empty lines": (lambda h, t, w: f"{h}\n{wrap(t, 60)}\n{w}", "\n"),
    "run in": (lambda h, t, w: f"{h}\n\n{wrap(f'{t} {w}')}", "\n\n"),
    "byline below the headline": (lambda h, t, w: f"{h.upper()}\nPiše: {w}\n{wrap(t)}", "\n\n"),
    "byline above the headline": (lambda h, t, w: f"Piše: {w}\n\n{h}\n\n{wrap(t)}", "\n\n"),
    "label on its own line": (lambda h, t, w: f"{h}\n\nPiše:\n\n{w}\n\n{t}", "\n\n"),
    "label at the end": (lambda h, t, w: f"{h}\n\n{t}\n\nPiše: {w}", "\n\n"),
    "name below the headline": (lambda h, t, w: f"{h}\n{w}\n\n{wrap(t)}", "\n\n"),
    "name above the headline": (lambda h, t, w: f"{w}\n{h}\n\n{t}", "\n\n"),
    "name and town": (lambda h, t, w: f"{h}\n\n{wrap(t)}\n\n{w}, Niš", "\n\n* * *\n\n"),
    "Cyrillic": (lambda h, t, w: to_cyrillic(f"{h}\n\n{wrap(t)}\n\n{w.upper()}"), "\r\n\r\n"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_joined_articles_come_apart(tmp_path, layout):
    articles = cut(tmp_path, issue(*LAYOUTS[layout]))
    assert_came_apart(articles)
    assert [to_latin(it.fields["title"]).capitalize() for it in articles] == HEADLINES
    assert {(it.fields["date"], it.fields["extent"]) for it in articles} == {
        ("2001-03-05", "whole")
    }


def test_an_article_says_where_it_lies(tmp_path):
    text = issue(between="\n\n\f")
    for page, (article, (headline, _, writer)) in enumerate(
        zip(cut(tmp_path, text), ARTICLES, strict=True), 1
    ):
        first, last = map(int, article.fields["lines"].split("-"))
        lines = text.replace("\f", "").split("\n")[first - 1 : last]
        assert (lines[0], lines[-1], article.fields["page"]) == (headline, writer, page)


def test_tei_with_markup_and_loose_tei(tmp_path):
    marked = issue(
        lambda h, t, w: (
            f"<div><head>{h}</head><byline>{w}</byline>"
            + "".join(f"<p>{wrap(escape(line))}</p>" for line in t.split("\n"))
            + "<figure><head>Na slici je most.</head></figure></div>"
        )
    )
    for body in (marked, f"R&B < {issue()}".replace("< ", "<\n\n", 1)):
        assert_came_apart(cut(tmp_path, f"<TEI><text><body>{body}</body></text></TEI>", "a.xml"))


def test_a_pdf_in_columns(tmp_path):
    import matplotlib
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    lines = [
        it for h, t, w in ARTICLES for it in [(h, 13), *((x, 9) for x in [*wrap(t).split("\n"), w])]
    ]
    with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages(tmp_path / "broj.pdf") as pages:
        for start in range(0, len(lines), 50):
            page = Figure((8, 6))
            page.text(0.1, 0.95, f"{start // 50 + 1} PRIMER ponedeljak, 5. mart 2001.", size=8)
            for at, (line, size) in enumerate(lines[start : start + 50]):
                page.text(0.08 + 0.45 * (at // 25), 0.88 - at % 25 * 0.03, line, size=size)
            pages.savefig(page)
    articles = cut(tmp_path, None, "broj.pdf")
    assert_came_apart(articles)
    assert [(it.fields["date"], it.fields["title"]) for it in articles] == [
        ("2001-03-05", headline) for headline in HEADLINES
    ]


@pytest.mark.parametrize(
    "head",
    ["Danas 4 subota – nedelja, 3-4. mart 2001.", "СУБОТА, 3. III 2001.", "subofa 3. 3. 2001. 12"],
)
def test_the_day_comes_from_the_page_heads(tmp_path, head):
    articles = cut(tmp_path, issue(between=f"\n\n{head}\n\n"), "broj.txt")
    assert_came_apart(articles)
    assert {it.fields["date"] for it in articles} == {"2001-03-03"}


@pytest.mark.parametrize(
    "name", ["danas_19980701.txt", "1998/07/01.pdf", "Danas 1.7.1998.xml", "a/1998_07_01_s2.txt"]
)
def test_the_day_in_a_name(name):
    assert day_in_name(name) == "1998-07-01"


def test_an_unsigned_text_does_not_go_to_the_next_writer(tmp_path):
    articles = cut(tmp_path, issue().replace("\nM. Marković", ""))
    assert articles.authors == ["Ana Anić", None, "Petar Petrović", "Jovana Jovanović"]
    assert [it.split() for it in articles.texts] == [it.split() for it in TEXTS]


def test_nor_does_one_on_the_same_subject(tmp_path):
    sentences = TEXTS[1].split(". ")
    brief = ". ".join(" ".join(reversed(it.lower().split())).capitalize() for it in sentences)
    text = issue().replace(HEADLINES[1], f"Grejanje poskupljuje\n\n{wrap(brief)}.\n\nSkupa zima")
    assert cut(tmp_path, text).authors == ["Ana Anić", None, *WRITERS[1:]]


def test_a_crosshead_does_not_end_an_article(tmp_path):
    first, rest = TEXTS[1].split("\n\n", 1)
    text = issue(lambda h, t, w: f"{h.upper()}\n\n{t}\n\n{w}")
    text = text.replace(rest, f"Šta dalje\n\n{rest}")
    assert cut(tmp_path, text).texts[1].split() == f"{first} Šta dalje {rest}".split()


def test_a_scan_out_of_order_is_cut_short_and_nothing_goes_unrecorded(tmp_path):
    columns = [wrap(" ".join(text.split())) for text in TEXTS]
    second = columns[2].split("\n")
    middle = next(at for at in range(6, 20) if second[at][0].islower())
    programme = "\n".join(f"{hour}.30 Dnevnik i Vreme" for hour in range(8, 24))
    parts = [
        f"{HEADLINES[1]}\n\n{columns[1]} (Bcta)",
        f"{HEADLINES[3]}\n\n{columns[3]} J. J.",
        programme,
        "~ |! 7=_ (0",
        HEADLINES[0],
        columns[0],
        "FOTO: ROJTERS",
        "\n".join(second[middle:]) + " P. Petrović",
    ]
    agency, initials, start, end = cut(tmp_path, "\n\n".join(parts))
    assert [it.fields["byline_kind"] for it in (agency, initials)] == ["agency", "initials"]
    assert (start.author, start.text.split()) == (None, TEXTS[0].split())
    assert (end.author, end.fields["extent"]) == ("P. Petrović", "end")
    assert end.text.split() == " ".join(second[middle:]).split()
    with (tmp_path / "all.left-out.csv").open(encoding="utf-8-sig") as file:
        [(_, reason, detail)] = list(csv.reader(file))[1:]
    assert reason == "listing" and programme.replace("\n", " ") in detail
    assert "FOTO: ROJTERS" in (tmp_path / "all.removed.csv").read_text("utf-8-sig")


def test_a_signature_glued_to_the_next_page(tmp_path):
    text = issue().replace(f"\nAna Anić\n\n{HEADLINES[1]}\n\n", " (Beta)")
    articles = cut(tmp_path, text)
    assert articles.authors == [None, *WRITERS[1:]]
    assert [it.split() for it in articles.texts] == [it.split() for it in TEXTS]


def test_what_is_no_issue_stays_whole(tmp_path):
    columns = issue(lambda h, t, w: f"{h}\n\n{t}\n\nAna Anić")
    play = "\n\n".join(f"{writer}\n{text}" for text in TEXTS for writer in WRITERS[::2])
    assert len(cut(tmp_path, columns)) == len(cut(tmp_path, play, "drama.txt")) == 1
    assert len(cut(tmp_path, issue(), issues=False)) == 1
    assert len(cut(tmp_path, columns, issues=True)) == 4


def test_issues_in_folders_and_archives_beside_single_texts(tmp_path):
    (tmp_path / "sve/2001").mkdir(parents=True)
    (tmp_path / "sve/Mila Milić").mkdir()
    (tmp_path / "sve/Mila Milić/pismo.txt").write_text(SAMPLE.texts[1], "utf-8")
    with zipfile.ZipFile(tmp_path / "sve/2001/mart.zip", "w") as archive:
        archive.writestr("05.03.2001.txt", issue())
    result = build(tmp_path / "sve", output=tmp_path / "all.jsonl")
    assert (list(result.authors), result.left_out) == ([*WRITERS, "Mila Milić"], [])
    assert [it["date"] for it in result.to_dict()["issues"]] == ["2001-03-05"]


def test_slips_are_mended_and_counted(tmp_path, dictionary):
    text = issue().replace("\nAna Anić", "\nIjudi idu daIje, a Ijudi su i tu.\nAna Anić")
    first = cut(tmp_path, text)[0]
    assert first.text.endswith("ljudi idu dalje, a ljudi su i tu.") and first.fields["mended"] == 3
    assert "daIje" in cut(tmp_path, text, mend=False).texts[0]
    table = json.dumps({"author": "Ana Anić", "text": "On je übijen."})
    assert cut(tmp_path, table, "a.jsonl").texts == ["On je übijen."]
    assert cut(tmp_path, table, "a.jsonl", mend=True).texts == ["On je ubijen."]


def test_no_letter_of_a_jumbled_issue_is_lost(tmp_path):
    pieces = [
        *issue().split("\n"),
        *["", "", "Piše:", "FOTO:", "(Beta)", "-", "Strana 3", "A."] * 6,
    ]
    for seed in range(15):
        text = "\n".join(random.Random(seed).sample(pieces, len(pieces))) + "\n\n" + issue()
        (tmp_path / "a.txt").write_text(text, "utf-8")
        build(tmp_path / "a.txt", output=tmp_path / "all.jsonl", issues=True, mend=False)
        written = "".join(it.read_text("utf-8") for it in tmp_path.glob("all.*"))
        assert all(word in written for word in text.split() if word.isalpha())


def test_signed_articles_of_real_issues_are_found(data):
    from benchmarks.issues import built, missed

    paths = [data / "issues/2000-06-01 Danas.xml"]
    assert missed(paths, built(*paths)) == ([], 7)


def test_workers_cut_the_same_articles_from_folders_and_archives(tmp_path, monkeypatch):
    (folder := tmp_path / "in").mkdir()
    (folder / "2001-03-05.txt").write_text(issue(), "utf-8")
    (folder / "letter.txt").write_text(SAMPLE.texts[1], "utf-8")
    with zipfile.ZipFile(folder / "more.zip", "w") as archive:
        archive.writestr("2001-03-06.txt", to_cyrillic(issue()))

    def built():
        result = build(folder, output=tmp_path / "all.jsonl")
        return list(read_corpus(result.output)), result.left_out

    alone = built()
    monkeypatch.setattr("srstylo.parallel.WORTH_WORKERS_SECONDS", 0)
    assert built() == alone
    assert len(alone[0]) == len(alone[1]) + 1 == len(ARTICLES) + 1
