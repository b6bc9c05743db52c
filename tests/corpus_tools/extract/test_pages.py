import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

import corpus_tools
from corpus_tools.articles import LeftOut, Page
from corpus_tools.extract.pages import read_page
from srstylo import SrstyloError, read_corpus, to_cyrillic

pytest.importorskip("selectolax")

TAGS = ["p", "h1", "h3", "table", "td", "article", "frameset", "figure", "b", "li", "a href=/"]
TAGS += [
    f"{tag} class={name}" for tag in ("div", "span") for name in ("author", "lead", "post-body")
]
SOUP = [*(f"<{tag}>" for tag in TAGS), "</div>", "</a>", "<br>", "<img>", " ", "Komentari"]
SOUP += ["Reč po reč, pa rečenica. " * 9, "Reč i još dve"] * 4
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


def article(header="", body="", after="", head=""):
    return f"""<html><head>{head}</head><body><article><h1>Naslov</h1>{header}
        <div class="entry-content">{body}</div>{after}</article></body></html>"""


@pytest.mark.parametrize(
    ("parts", "author"),
    [
        (
            {"after": '<div><a href="/1">Ko kroji kapu</a><b class="author">Ana Anić</b></div>'},
            None,
        ),
        (
            {"header": '<p class="author"><a href="/a">Ana Anić</a> <a href="/a">Arhiva</a></p>'},
            "Ana Anić",
        ),
        ({"header": '<p class="author">Ana Anić Svi tekstovi autora</p>'}, "Ana Anić"),
        (
            {"head": '<meta name=author content="Ana Anić"><meta name=author content="Ivo Ivić">'},
            None,
        ),
        ({"header": '<p class="author">Izveštaj Ane Anić</p>'}, None),
        ({"header": '<p class="author">Reportaža Petra Perića</p>'}, None),
        ({"header": '<p class="author">Ana Milana Anić</p>'}, "Ana Milana Anić"),
    ],
)
def test_whose_name_is_the_byline(built, prose, parts, author):
    [record], _ = built({"a.html": article(body=prose(1), **parts)})
    assert record["author"] == author


@pytest.mark.parametrize(
    ("shown", "date"),
    [
        ("Ažurirano: 20.06.2023. | Objavljeno: 08.05.2023.", "2023-05-08"),
        ("08.05.2023. 10:00, izmenjeno 20.06.2023.", "2023-05-08"),
        ("Понедељак, 8. мај 2023. | 14:30 -> 15:00 | Извор: Гласник, Танјуг", "2023-05-08"),
        ("<span>14:30</span><span>08.05.2023</span>", "2023-05-08"),
        ("<span>08.05.2023</span><span>14:30</span>", "2023-05-08"),
        ("Kultura | pon, 08. 05. 2023. u 14.30 | 3 komentara", "2023-05-08"),
        ("8. maj 2023 - ponedeljak", "2023-05-08"),
        ("Sve je počelo 8. maja 1945. godine, u jednom selu", None),
    ],
)
def test_a_date_that_is_only_in_the_header(built, prose, shown, date):
    [record], _ = built({"a.html": article(f"<div>{shown}</div>", prose(1))})
    assert record["date"] == date


def test_the_body_may_go_on_under_another_name(built, prose):
    after = f'<figure></figure><div class="article-body-continued"><p>{prose(2, 1)}</p></div>'
    [record], _ = built({"a.html": article(body=f"<p>{prose(1, 9)}</p>", after=after)})
    assert record["text"] == f"{prose(1, 9)}\n\n{prose(2, 1)}"


def test_danas_in_2018(built, prose):
    page = f"""<div class="post-intro-above">VIŠAK stoji iznad naslova ove vesti</div>
        <h1 class="post-title">Naslov</h1><div class="post-meta-wrapper"><span class="author">
        Piše: Ana Anić</span><span class="published">9. jula 2018. 10:00</span></div>
        <h2 class="post-intro-title">{prose(1)}</h2><div class="post-content">{prose(2)}</div>"""
    [record], _ = built({"a.html": page})
    facts = record["author"], record["date"], record["text"]
    assert facts == ("Ana Anić", "2018-07-09", f"{prose(1)}\n\n{prose(2)}")


def test_a_page_is_read_as_a_browser_reads_it(built, prose):
    head = '<meta charset="utf-8"><meta name="description" content="ju@...">'
    body = f"<p>&Ccaron;a&ccaron;ak i &dstrok;ak.</p></BODY></HTML><p>{prose(1)}"
    [record], _ = built({"a.html": article(body=body, head=head).encode().replace(b"@", b"\xc4")})
    assert record["text"] == f"Čačak i đak.\n\n{prose(1)}"


def test_a_wrong_declaration_is_overruled_or_named(built, prose):
    text = to_cyrillic(prose(1))
    [record], result = built(
        {
            "resaved.html": article(body=text, head='<meta charset="windows-1251">'),
            "wrong.html": article(body=text, head='<meta charset="utf-8">').encode("cp1251"),
        }
    )
    assert record["text"] == text
    assert "encoding that it declares" in result.left_out[0].detail


def test_a_profile_that_matches_no_page_is_a_mistake(built, prose, tmp_path):
    (tmp_path / "list.toml").write_text('body = "div.stroy"')
    with pytest.raises(SrstyloError, match=r"list\.toml: the profile matched no page"):
        built({"a.html": article(body=prose(1))}, profile=tmp_path / "list.toml")


@given(st.lists(st.sampled_from(SOUP), max_size=40))
@settings(max_examples=200, derandomize=True, deadline=None)
def test_no_tag_soup_breaks_the_extractor_or_invents_text(pieces):
    found = read_page(Page("a", "a", "".join(pieces).encode()), [], keep_quotes=True)
    texts = [] if isinstance(found, LeftOut) else [it.text for it in found.paragraphs]
    assert "".join(texts).count("Reč") <= "".join(pieces).count("Reč")
