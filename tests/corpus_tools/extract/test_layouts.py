"""Model-written pages in the manner of Serbian news sites and of the themes that they use."""

import re
from zlib import crc32

import pytest

from srstylo import to_cyrillic

pytest.importorskip("selectolax")

HEADLINE = "Grad dobija novu čitaonicu posle dvadeset godina"
PAGE = """<!doctype html><html><head><meta charset="utf-8"><title>{h} | Glasnik</title></head><body>
<div id="top"><div class="danas">Subota, 2. januar 2027.</div><ul>{menu}</ul></div>{article}
<div class="desno"><h3>Najčitanije</h3>{cards}</div>
<div class="dno"><p>© Glasnik. Sva prava zadržana. VIŠAK {x}</p></div></body></html>"""
CARD = """<div class="k"><a href="/{0}"><img src="a.jpg"></a><h3><a href="/{0}">VIŠAK stiže sutra
u grad</a></h3><span class="author">Ana Anić</span> <time>1. 1. 2019.</time><p>VIŠAK {1}</p>
        </div>"""
# Each has the paragraphs a (the lead), b, c and d, by Petar Petrović, of 5 March 2021.
LAYOUTS = {
    "tagDiv": """<article class="post"><div class="td-post-header"><header class="td-post-title">
        <h1 class="entry-title">{h}</h1><p class="td-post-sub-title">{a}</p>
        <div class="td-module-meta-info"><div class="td-post-author-name"><div class="td-author-by">
        Piše</div><a href="/p">Petar Petrović</a><div class="td-author-line"> - </div></div>
        <span class="td-post-date"><time>05.03.2021.</time></span><div class="td-post-views">
        <span>1234</span></div></div></header></div><div class="td-post-content tagdiv-type">
        <div class="td-post-featured-image"><figure><img><figcaption>VIŠAK</figcaption></figure>
        </div>
        <p>{b}</p><div class="td-a-rec"><span class="td-adspot-title">- Reklama -</span></div>
        <p>{c}</p><p>{d}</p></div><footer><div class="td-post-next-prev-content"><span>Prethodni
        tekst</span><a href="/x">VIŠAK stiže sutra u grad</a></div></footer></article>""",
    "Elementor": """<div class="elementor-widget-wrap"><div class="elementor-widget-heading"><div
        class="elementor-widget-container"><h1>{h}</h1></div></div><div class="elementor-widget">
        <ul class="elementor-post-info"><li itemprop="author"><a href="/p">
        <span>Petar Petrović</span>
        </a></li><li itemprop="datePublished"><span>mart 5, 2021</span></li></ul></div>
        <div class="elementor-widget-theme-post-excerpt"><div class="elementor-widget-container">{a}
        </div></div><div class="elementor-widget-theme-post-content"><div
        class="elementor-widget-container"><p>{b}</p><p>{c}</p><p>{d}</p></div></div>
        <div class="elementor-widget-text-editor"><div class="elementor-widget-container"><p>VIŠAK
        Podržite naš rad donacijom, jer bez vas nema ni nas, a svaki dinar nam mnogo znači.</p>
        </div>
        </div></div>""",
    "Joomla K2": """<div id="k2Container" class="itemView"><div class="itemHeader"><span
        class="itemDateCreated">petak, 05 mart 2021 14:30</span><h2 class="itemTitle">{h}</h2>
        <span class="itemAuthor">Napisao <a rel="author" href="/p">Petar Petrović</a></span></div>
        <div class="itemBody"><div class="itemImageBlock"><img><span class="itemImageCaption">VIŠAK
        </span></div><div class="itemIntroText"><p>{a}</p></div><div class="itemFullText"><p>{b}</p>
        <p>{c}</p><p>{d}</p></div><div class="itemContentFooter">Pročitano 120 puta</div></div>
        </div>""",
    "Blogger": """<div class="date-outer"><h2 class="date-header"><span>petak, 5. mart 2021.</span>
        </h2><div class="date-posts"><div class="post hentry"><h3 class="post-title entry-title">{h}
        </h3><div class="post-body entry-content"><div style="text-align: justify"><span>{a}</span>
        </div><div><br></div><div><span>{b}</span></div>{c}<br><br>{d}</div>
        <div class="post-footer">
        <span class="post-author vcard">Objavio <span class="fn">Petar Petrović</span></span></div>
        </div></div></div>""",
    "tabloid": """<div class="wrap"><div class="titleWrap"><span class="nad">VIŠAK</span>
        <h1>{h}</h1>
        <div class="i"><span>Petak, 05.03.2021.</span> <span>14:30h</span></div>
        <div class="j">Autor:
        Petar Petrović</div></div><h2 class="opis">{a}</h2><div class="articleTxt"><p>{b}</p>
        <div class="elementWrap"><img src="a.jpg"><span>VIŠAK ispred zgrade</span></div><p>{c}</p>
        <div class="box"><div>Pročitajte još</div>{card}{card}</div><p>REKLAMA</p><p>{d}</p>
        <p><strong>BONUS VIDEO:</strong></p><p>VIŠAK stiže sutra</p><p><em>Pratite nas na
        <a href="/f">Fejsbuku</a> i Instagramu.</em></p></div></div>""",
    "utility classes": """<main><div class="mx-auto"><div class="mb-4"><h1 class="text-3xl">{h}</h1>
        <div class="flex"><a href="/autor/petar">Petar Petrović</a><div class="text-sm">14:30,
        5. 3. 2021.</div></div></div><p class="font-bold">{a}</p><div class="grid"><div class="col">
        <div class="prose"><p>{b}</p></div><div class="my-4"><span>Oglas</span></div>
        <div class="prose"><p>{c}</p></div>{card}<div class="prose"><p>{d}</p></div></div></div>
        </div>
        </main>""",
    "comments without names": """<div class="c"><h1>{h}</h1><small>Piše: Petar Petrović | petak,
        5.03.2021. | 14:30 -> 15:10</small><div class="t"><p><b>{a}</b></p><p>{b}</p><p>{c}</p>
        <p>{d}</p>
        </div><div class="u"><h3>Komentari (3)</h3><div class="v"><b>Ana Anić</b>
        <p>VIŠAK {x} {x}</p>
        </div><div class="v"><b>Mile</b><p>VIŠAK {x} {x}</p></div><div class="v"><b>Žika</b>
        <p>VIŠAK {x} {x}</p></div></div></div>""",
    "tables and fonts": """<form><table><tr><td><a href="/">Naslovna</a><br><a href="/s">Sport</a>
        </td>
        <td><font size=1>Petak, 5. mart 2021.</font><br><font size=5><b>{h}</b></font><br><br>
        <font size=2><b>{a}</b><br><br>{b}<br><br>{c}<br><br>{d}<br><br>
        <i>Autor: Petar Petrović</i></font>
        </td></tr></table></form>""",
    "all in one box": """<div id="sadrzaj"><p><a href="/">Naslovna</a> » <a href="/k">Kultura</a>
        </p>
        <h1>{h}</h1><p>Petak, 5. marta 2021. u 14.30</p><p>Piše: Petar Petrović</p><p>{a}</p>
        <p>{b}</p>
        <p>{c}</p><p>{d}</p><h3>Povezane vesti</h3><ul><li><a href="/1">VIŠAK stiže sutra</a>
        (1. 1. 2019)</li></ul><h3>Ostavite komentar</h3>
        <p>VIŠAK Vaša adresa neće biti objavljena.</p>
        </div>""",
    "the next article below": """<div><article><h1>{h}</h1><div class="byline">Petar Petrović</div>
        <time>5. 3. 2021.</time><div class="story-text"><p>{a}</p><p>{b}</p><p>{c}</p><p>{d}</p>
        </div>
        </article><article><h1>VIŠAK</h1><div class="byline">Ana Anić</div><div class="story-text">
        <p>VIŠAK {x}</p><p>{x} {x}</p><p>{x} {x}</p></div></article></div>""",
    "sticky sidebar": """<div class="hero"><h1>{h}</h1><p class="byline">Petar Petrović, 5.3.2021.
        </p></div><div class="theiaStickySidebar"><div class="entry-content share-enabled">
        <p>{a}</p><div class="big">„{c}“</div><p>{b}</p><p>{c}</p><p>{d}</p></div></div>
        <div class="about"><p>VIŠAK {x}</p></div>""",
    "a caption for a byline": """<article><h1>{h}</h1><div class="storyDate">петак, 05. мар 2021,
        14:30 -> 15:02</div><p class="lead">{a}</p><div class="box-left"><img><p class="author">
        Izveštaj Ane Anić</p></div><div class="story-text"><p>{b}</p><p>{c}</p><p>{d}</p></div>
        <p class="storyAuthor">Аутор: Петар Петровић</p></article>""",
}


def without_names(page):
    """The page with classes and ids that say nothing, as a bundler leaves them."""

    def meaningless(attribute):
        names = (
            "".join(chr(97 + int(d)) for d in str(crc32(it.encode())))
            for it in attribute[2].split()
        )
        return f'{attribute[1]}="{" ".join(names)}"'

    return re.sub(r'\b(class|id)="([^"]*)"', meaningless, page)


@pytest.fixture
def page(prose):
    def write(layout, text):
        cards = [CARD.format(n, prose(f"card{n}", 2)) for n in range(5)]
        parts = dict(zip("abcd", text, strict=True), h=HEADLINE, x=prose("filler"))
        article = LAYOUTS[layout].format(card=cards[0], **parts)
        menu = "".join(f'<li><a href="/{n}">Rubrika {n}</a></li>' for n in range(9))
        return PAGE.format(article=article, menu=menu, cards="".join(cards[1:]), **parts)

    return write


@pytest.mark.parametrize("sentences", [1, 4])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_article_and_its_facts(built, page, prose, layout, sentences):
    text = [prose(0, 2), *(prose(n, sentences) for n in (1, 2, 3))]
    [record], _ = built({"a.html": page(layout, text)})
    assert record["text"].split("\n\n") == text
    facts = record["author"], record["date"], record["title"]
    assert facts == ("Petar Petrović", "2021-03-05", HEADLINE)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_paragraph_is_lost_when_names_say_nothing(built, page, prose, layout):
    text = [to_cyrillic(prose(n, 2)) for n in range(4)]
    [record], _ = built({"a.html": without_names(page(layout, text))})
    assert [it for it in record["text"].split("\n\n") if len(it) > 60] == text
