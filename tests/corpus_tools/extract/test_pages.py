import json

import pytest
from lxml import html

import corpus_tools
from srstylo import SrstyloError, read_corpus, to_cyrillic

pytest.importorskip("selectolax")

AROUND = """<header><h1 class="logo"><a href="/">VIŠAK</a></h1>
<ul class="menu"><li>VIŠAK</ul></header>
{}<div class="sidebar"><span class="author">Ana Anić</span><p>VIŠAK {filler}</p></div>
<div id="comments"><div class="comment-author">Ana Anić</div><p>VIŠAK {filler}</p>
<p>VIŠAK {filler} {filler}</p></div><footer><p>VIŠAK {filler}</p></footer>"""
SITES = {
    "wordpress": """<article class="post tag-video has-sidebar category-komentari"><header>
        <h1 class="entry-title">Naslov</h1><div class="entry-meta"><a rel="author" href="/p">
        Petar Petrović</a> <time datetime="2021-03-05T10:00">pre 2 sata</time></div></header>
        <div class="entry-content"><p>{0}</p><blockquote class="twitter-tweet"><p>VIŠAK</p>
        </blockquote><p>{1}</p><p><a href="/x">VIŠAK stiže sutra</a></p>
        <blockquote><p>{2}</p></blockquote><div class="sharedaddy">VIŠAK</div></div></article>""",
    "lead apart": """<main><h1>Naslov</h1><p class="newsLead">{0}</p><div class="author-box">
        <div class="author-name">Петар Петровић</div><button>Prati autora</button></div>
        <span class="published">petak, 05.03.2021. u 14:30</span><div itemprop="articleBody">
        <p>{1}<span class="image-caption">VIŠAK</span></p><div style="display:none">VIŠAK</div>
        <div class="related-news"><p>VIŠAK {filler}</p></div><p>{2}</p></div></main>""",
    "split body": """<div><h1>Naslov</h1>
        <div class="potpis">Piše: Petar Petrović5. marta 2021.</div>
        <div class="article-text"><p>{0}</p><p>{1}</p></div><div class="ad-slot">VIŠAK</div>
        <div class="article-text"><p>{2}</p></div></div>""",
    "no names": """<script type="application/ld+json">{{"@graph": [{{"@type": "NewsArticle",
        "author": {{"@id": "#p"}}, "datePublished": "2021-03-05"}},
        {{"@id": "#p", "name": "Petar Petrović"}}]}}</script><h1>Naslov</h1>
        <div class="x1"><p>{0}</p><figure>VIŠAK</figure><p>{1}</p><p>{2}</p></div>""",
    "misleading wrapper": """<h1>Naslov</h1><p class="byline">Petar Petrović | 5. 3. 2021.</p>
        <div class="content-sidebar-wrap"><div><p>{0}</p><p>{1}</p><p>{2}</p></div></div>""",
    "unnamed lead and byline": """<div><h1>Naslov</h1><div><a href="/p">Petar Petrović</a>
        5.3.2021.</div><div class="x1">{0}</div></div><div class="article-body">
        <p>{1}<a href="#n1">[1]</a>
        </p><p>{2}</p><div id="respond">VIŠAK</div></div>""",
    "today's date in the masthead": """<header><span class="date">2. 1. 2027.</span></header>
        <div><h1>Naslov</h1><time>5. 3. 2021.</time><div class="author"><div>Od</div>Petar Petrović
        </div></div><div class="news-text"><p>{0}</p><p>{1}</p><p>{2}</p></div>""",
    "byline above the frame": """<div><p class="storyDate">петак, 05. мар 2021, 14:30</p>
        <p class="storyAuthor">Аутор: Петар Петровић</p><div><h1>Naslov</h1><div id="story-text">
        <p>{0}</p><p>{1}</p><p>{2}</p></div></div></div>""",
    "biography": """<article><h1>Naslov</h1><a rel="author">Petar Petrović</a><time>5/3/2021</time>
        <div class="entry-content"><p>{0}</p><p>{1}</p><p>{2}</p><div class="author-bio">Petar
        Petrović (1965, Zemun), urednik izdavačke kuće i časopisa. Diplomirao je u Beogradu.</div>
        </div></article>""",
    "names and dates that are not the article's": """<article><h1>Naslov</h1>
        <b class="byline">Petar Petrović</b><time class="updated">1. 1. 2022.</time>
        <time>5. 3. 2021.</time><div class="entry-content"><p>{0}</p><div><time>1. 1. 1999.</time>
        </div><blockquote>{1}<p class="author">Ana Anić</p></blockquote><p>{2}</p></div>
        </article>""",
    "body in two wrappers": """<article><h1>Naslov</h1><p class="byline">Petar Petrović 5.3.2021.
        </p><div class="article-body"><p>{0}</p><p>{1}</p></div>
        <div><div class="article-body"><p>{2}</p></div></div></article>
        <article><h1>Sledeći</h1><div class="article-body">VIŠAK</div></article>""",
    "scattered": """<div><h1>Naslov</h1><p class="byline">Petar Petrović | 5. 3. 2021.</p>
        <section><p>{0}</p></section><section><p>{1}</p></section><section><p>{2}</p></section>
        </div>""",
    "table": """<table><tr><td><h1>Naslov</h1><span class="datum">5. III 2021.</span></td></tr>
        <tr><td><font>{0}<br><br>{1}<br><br>{2}<br><br>Petar Petrović</font></td></tr></table>""",
}


@pytest.mark.parametrize("name", SITES)
def test_any_site_gives_its_article_and_nothing_else(built, prose, name):
    text = [prose(n) for n in range(3)]
    article = SITES[name].format(*text, filler=prose("filler"))
    page = f"<html><body>{AROUND.format(article, filler=prose('filler'))}</body></html>"
    [record], _ = built({"a.html": page})
    assert record["text"].split("\n\n") == text
    facts = record["author"], record["date"], record["title"]
    assert facts == ("Petar Petrović", "2021-03-05", "Naslov")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
@pytest.mark.parametrize("layout", [0, 1])
def test_both_layouts_of_danas_keep_their_script(built, prose, layouts, layout, encoding):
    text = [to_cyrillic(prose(n)) for n in range(3)]
    page = layouts[layout]("Наслов", "Петар Петровић", "5. марта 2021. године", text, "Друштво")
    [record], _ = built({"a.html": page.encode(encoding, "xmlcharrefreplace")})
    assert record.pop("byline").endswith("Петар Петровић")
    assert record == {
        "id": "a.html",
        "author": "Petar Petrović",
        "byline_kind": "writer",
        "date": "2021-03-05",
        "title": "Наслов",
        "section": "Друштво",
        "url": None,
        "script": "cyrillic",
        "text": "\n\n".join(text),
    }


@pytest.mark.parametrize("layout", [0, 1])
def test_another_articles_byline_is_not_borrowed(built, prose, layouts, layout):
    [record], _ = built({"a.html": layouts[layout]("Naslov", "", "", [prose(1), prose(2)])})
    assert record["author"] is None


def test_words_in_a_sentence_stay_whatever_their_markup(built, prose, layouts):
    marked = 'On <a class="related-topic" href="/t">Niš</a> vo<b>li</b>,<br>'
    marked += "a <time>juče</time> &amp; nije."
    [record], _ = built({"a.html": layouts[0]("Naslov", "", "", [prose(1), marked])})
    assert record["text"].endswith("\n\nOn Niš voli, a juče & nije.")


def test_a_lead_with_dots_goes_only_if_the_text_repeats_it(built, prose):
    page = '<p class="post-intro-content">{}…</p><div class="post-content"><p>{}</p></div>'
    pages = {
        "a.html": page.format(prose(1), prose(2)),
        "b.html": page.format(prose(3, 1), prose(3)),
    }
    texts = [record["text"] for record in built(pages)[0]]
    assert texts == [f"{prose(1)}…\n\n{prose(2)}", prose(3)]


def test_lists_and_error_pages_are_not_articles(built, prose, layouts):
    card = '<article><h2><a href="/{0}">Dugačak naslov o događaju broj {0}</a></h2>{1}</article>'
    cards = "".join(
        card.format(n, f'<div class="post-content"><p>{prose(n, 2)}</p></div>') for n in range(6)
    )
    headlines = "".join(card.format(n, "") for n in range(6))
    _, result = built(
        {
            "brief.html": layouts[0]("Naslov", "", "", [prose("a", 1)]) + headlines,
            "old.html": layouts[1]("Naslov", "", "", [prose("b"), prose("c")]) + headlines,
            "list.html": f"<html><body><h1>Politika</h1>{cards}</body></html>",
            "missing.html": "<html><body><h1>404</h1><p>Stranica nije pronađena.</p></body></html>",
        }
    )
    assert [item.reason for item in result.left_out] == ["not an article"] * 2


def test_a_users_profile_comes_first(built, prose, tmp_path):
    profile = tmp_path / "list.toml"
    profile.write_text('body = ".t"\nbyline = "b.k"\ndate = ".d"\nremove = [".x", "table"]\n')
    page = f"""<b class="k">Ana Anić</b><i class="d">1.2.2003</i><div class="post-content">Ne.</div>
        <div class="t"><p>{prose(1)}</p><p class="x">VIŠAK</p><table><td>VIŠAK</table></div>"""
    [record], _ = built({"a.html": page}, profile=profile)
    assert [record[key] for key in ("author", "date", "text")] == [
        "Ana Anić",
        "2003-02-01",
        prose(1),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("body = .t", "not valid TOML"),
        ('title = "h1"', "needs the text's selector"),
        ('body = ".t"\nbyLine = ".k"', "use byline"),
        ('body = "div["', "'body' cannot be read"),
        ("body = 3", "must be text"),
    ],
)
def test_a_mistaken_profile_is_named(built, tmp_path, content, cause):
    (tmp_path / "list.toml").write_text(content)
    with pytest.raises(SrstyloError, match=f"list.toml: .*{cause}"):
        built({"a.html": "<p>Tekst.</p>"}, profile=tmp_path / "list.toml")


def test_the_source_shown_outweighs_the_declared_author(built, prose):
    declared = json.dumps({"@type": "NewsArticle", "author": {"name": "Petar Petrović"}})
    page = f"""<script type="application/ld+json">{declared}</script><h1>Naslov</h1>
        <div class="news-source">Tanjug</div><div class="news-text"><p>{prose(1)}</p></div>"""
    [record], _ = built({"a.html": page})
    assert (record["author"], record["byline_kind"]) == (None, "mixed")


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("b92", "//article/p"),
        ("blic", "//*[@class='article__text']/h2 | //*[@class='article__text']//p"),
        ("danas", "//article/div/p | //*[contains(@class, 'intro')]/p"),
    ],
)
def test_real_pages_give_all_their_paragraphs_and_no_clutter(data, tmp_path, name, body):
    path = data / "news-sr" / "pages" / f"{name}.html"
    corpus_tools.build(path, output=tmp_path / "out.jsonl")
    expected = [p.text_content() for p in html.fromstring(path.read_text("utf-8")).xpath(body)]
    assert read_corpus(tmp_path / "out.jsonl").texts == ["\n\n".join(expected)]
