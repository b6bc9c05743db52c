"""What the pages of one site teach a build, and that they never teach it anything wrong."""

import csv
import json

import pytest

import corpus_tools
from srstylo import read_corpus

pytest.importorskip("selectolax")

PROMO = "Najbolje priče iz celog kraja stižu svakog jutra pravo u vaše sanduče, sasvim besplatno."


def page(number, body, lead="", after=""):
    return f"""<html><body><div><h1>Naslov o događaju pod rednim brojem {number}</h1>
        <div class="q">{lead}</div><div class="r">{body}</div></div>{after}</body></html>"""


def marked(paragraphs):
    return "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)


def texts(built, pages):
    records, result = built({f"{at:02}.html": page for at, page in enumerate(pages)})
    return [record["text"].split("\n\n") for record in records], result


def test_a_repeated_box_goes_even_from_the_middle_of_briefs(built, prose):
    own = [[prose(n, 1), prose(n + 10, 1)] for n in range(3)]
    pages = [
        page(n, f'<p>{a}</p><div class="z">{PROMO}</div><p>{b}</p>') for n, (a, b) in enumerate(own)
    ]
    assert texts(built, pages)[0] == own


def test_a_sentence_that_some_articles_end_with_is_their_own(built, prose):
    formula = "Postoji mogućnost da će radovi trajati i duže nego što je najavljeno."
    own = [[prose(n), prose(n + 50), *[formula] * (n < 5)] for n in range(12)]
    assert texts(built, [page(n, marked(text)) for n, text in enumerate(own)])[0] == own


def test_another_pages_lead_is_a_teaser_unless_it_is_running_text(built, prose):
    lead, own = prose("lead", 2), [[prose(n), prose(n + 10)] for n in range(4)]
    pages = [
        page(0, marked(own[0]), lead),
        page(1, f'{marked(own[1])}<div class="z">{lead[:90]}…</div>'),
        page(2, marked([own[2][0], "Naslov o događaju pod rednim brojem 1", own[2][1]])),
        page(3, marked([*own[3], lead])),
    ]
    assert texts(built, pages)[0] == [[lead, *own[0]], own[1], own[2], [*own[3], lead]]


def test_a_brief_is_looked_for_where_the_site_keeps_its_text(built, prose):
    about = f'<div class="s">{marked([prose("about", 4), prose("us", 4)])}</div>'
    own = [[prose(n, 9), prose(n + 10, 9)] for n in range(4)]
    brief = [
        "Bez vode su Lipova i Brezova ulica, od 9 do 12 časova",
        "Cisterna će stajati kod škole",
    ]
    pages = [page(n, marked(text), after=about) for n, text in enumerate([*own, brief])]
    assert texts(built, pages[-1:])[0] != [brief]
    found, result = texts(built, pages)
    assert found == [*own, brief]
    assert list(result.body_selectors.values()) == ["div > div.r"]


def test_real_pages_are_whole_alone_and_together(data, tmp_path):
    lines = (data / "pages" / "serbian.jsonl").read_bytes().splitlines()
    gold = {record["id"]: record["text"].split() for record in map(json.loads, lines)}
    folder, output = data / "pages" / "serbian", tmp_path / "out.jsonl"
    for sources in [[folder], *([folder / name] for name in gold)]:
        result = corpus_tools.build(*sources, output=output)
        assert (result.left_out, result.undated) == ([], 0)
        assert all(it.text.split() == gold[it.id] for it in read_corpus(output))


def test_every_word_is_in_the_corpus_or_on_record(built, prose):
    body = f"""<p>Piše: Ana Anić</p><p>(Foto: arhiva) {prose(1)}</p><figure>=1+1</figure>
        <p>REKLAMA</p><p>Podnaslov</p><p>„{prose(2)}“, kaže on.</p><p>{prose(3)} (Beta)</p>"""
    [record], result = built(
        {"a.html": page(1, body, after=f"<aside>{PROMO}</aside>")}, drop_quotes=True
    )
    assert record["text"].split("\n\n") == [prose(1), "Podnaslov", "kaže on.", prose(3)]
    with result.removed_path.open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["Reason"], row["Paragraph"]) for row in csv.DictReader(file)]
    assert rows[1:] == [
        ("signature", "Piše: Ana Anić"),
        ("caption", "(Foto: arhiva)"),
        ("caption or embedded post", "'=1+1"),
        ("advertisement", "REKLAMA"),
        ("long quotation", f"„{prose(2)}“"),
        ("signature", "(Beta)"),
        ("furniture", PROMO),
    ]


def test_the_report_shows_the_doubtful_first_and_text_as_text(cli, prose, tmp_path):
    (tmp_path / "pages").mkdir()
    for n in range(4):
        body = marked(
            ["Samo ova jedna rečenica, i &lt;script&gt; u njoj, stoji na celoj ovoj strani."]
            if n == 2
            else [prose(n, 9)]
        )
        dated = page(n, f"{body}<p>Foto: arhiva</p>", "Petak, 5. 3. 2021.")
        (tmp_path / "pages" / f"{n}.html").write_text(dated, "utf-8")
    run = cli("corpus", "build", "pages", "-o", "a.jsonl", "--report", "a.html", cwd=tmp_path)
    assert run.status == 0, run.err
    html = (tmp_path / "a.html").read_text("utf-8")
    assert html.index("2.html") < html.index("very short") < html.index("0.html")
    assert "Foto: arhiva" in html
    assert "<script>" not in html
