"""The whole way, through the command line: a site like danas.rs in, an accuracy out."""

import pytest

from srstylo import read_corpus, to_cyrillic

HABITS = {
    "Petar Petrović": ["naime", "dakle", "uostalom"],
    "Jovana Jovanović": ["baš", "valjda", "nekako"],
    "Đorđe Đorđević": ["međutim", "štaviše", "premda"],
}
NOTICE = "Ova kolumna izlazi svakog petka, a stavovi u njoj nisu stavovi redakcije."


def newspaper(prose, layouts):
    pages, texts = {}, {}
    for author, habits in HABITS.items():
        for n in range(12):
            script = to_cyrillic if n % 3 else str
            text = [script(prose(f"{author}{n}{p}", 4, habits)) for p in range(4)]
            byline = script(author.upper() if n % 4 else f"Piše: {author}")
            closing = [script(author), NOTICE]
            path = f"/vesti/politika/tekst-{len(pages)}/"
            pages[path] = layouts[n % 2]("Naslov", byline, f"{n + 1}. jula 2010.", text + closing)
            texts[path] = author, "\n\n".join(text)
    for byline in "Beta", "M. I.", "Petar Petrović (Deutsche Welle)":
        path = f"/vesti/svet/{len(pages)}/"
        pages[path] = layouts[0]("Vest", byline, "1. 7. 2010.", [prose(byline)], "Svet")
    reprinted = texts["/vesti/politika/tekst-0/"][1].split("\n\n")
    pages["/opet/"] = layouts[0]("Opet", "Danas Online", "1. 9. 2010.", [prose(0, 1), *reprinted])
    pages["/pokvarena/"] = b"<html><p>Gre\xb9ka<div \x00\x01\x02"
    pages["/nestala/"] = 404, {}, ""
    busy = "/vesti/politika/tekst-5/"
    pages[busy] = [(429, {"Retry-After": 0}, ""), pages[busy]]
    return pages, texts


def test_from_fetch_to_evaluate(site, cli, prose, layouts, tmp_path):
    pytest.importorskip("selectolax")
    site.pages, texts = newspaper(prose, layouts)
    paths = list(site.pages)
    for page, feed in enumerate(["/feed/", "/feed/?paged=2"]):
        items = "".join(f"<item><link>{site.url}{path}</link></item>" for path in paths[page::2])
        site.pages[feed] = f"<rss><channel><generator>WordPress</generator>{items}</channel></rss>"

    def run(*arguments):
        return cli(*arguments, "--json", cwd=tmp_path).json

    fetched = run("corpus", "fetch", f"{site.url}/feed/", "-o", "pages", "--delay", 0)
    assert (fetched["fetched"], [it["reason"] for it in fetched["left_out"]]) == (41, ["dead link"])
    built = run("corpus", "build", "pages", "-o", "all.jsonl")
    assert built["byline_kinds"] == {"writer": 36, "agency": 1, "initials": 1, "reprint": 1}
    assert (len(built["left_out"]), sum(built["repeated_paragraphs"].values())) == (2, 36)
    signed = (it for it in read_corpus(tmp_path / "all.jsonl") if it.author)
    assert {it.fields["url"].removeprefix(site.url): (it.author, it.text) for it in signed} == texts
    assert run("corpus", "stats", "all.jsonl")["confounds"] == []
    run("corpus", "select", "all.jsonl", "-o", "study.jsonl", "--size", "10kB")
    sets = run("corpus", "split", "study.jsonl", "-o", "sets")
    assert [row["bytes"] for row in sets["train"]] == pytest.approx([10_000] * 3, rel=0.15)
    scores = run("evaluate", "sets/train.jsonl", "sets/test.jsonl", "--method", "profile")
    assert scores["documents"] == sum(row["texts"] for row in sets["test"])
    assert scores["accuracy"] > 0.9
