"""Pages whose markup points away from the text, the date or the author."""

import pytest

pytest.importorskip("selectolax")


@pytest.fixture
def article(built, prose):
    def build(markup, tag="article"):
        paragraphs = [f"<p>{prose(n, 3)}</p>" for n in range(5)]
        body = f"<{tag}><h1>Otvoren most</h1>{markup.format(*paragraphs)}</{tag}>"
        head = '<meta charset="utf-8"><title>Otvoren most</title>'
        return built({"a.html": f"<!doctype html><html>{head}<body>{body}</html>"})[0][0]

    return build


@pytest.mark.parametrize("tag", ["article", "div"])
@pytest.mark.parametrize("first", ["post-content", "article-body", "c7"])
@pytest.mark.parametrize(
    "rest",
    [
        '{2}</div><aside>Oglas</aside><section class="drugi">{3}{4}</section>',
        '</div><div class="x"><div class="y">{2}{3}</div></div><div class="z">{4}</div>',
        '{2}{3}</div><div class="banner">Reklama</div><div class="kraj">{4}</div>',
    ],
)
def test_a_text_goes_on_in_another_box(article, prose, tag, first, rest):
    record = article(f'<div class="{first}">{{0}}{{1}}{rest}', tag)
    assert record["text"].split("\n\n") == [prose(n, 3) for n in range(5)]


NEW, OLD = (f'<time datetime="{it}">tada</time>' for it in ("2022-02-02", "2021-11-14"))


@pytest.mark.parametrize(
    "header",
    [
        f"<p>Измењено: {NEW} Објављено: {OLD}</p>",
        f"<p><b>Ažurirano</b> {NEW} | {OLD}</p>",
        f"<ul><li>Poslednja izmena: <a>{NEW}</a><li>Objavljeno: <a>{OLD}</a></ul>",
        f'<div class="modified">{NEW}</div><div>{OLD}</div>',
        '<p class="date">Osveženo 2.2.2022.</p><p class="date">14.11.2021.</p>',
        "<p>Ažurirano: 2.2.2022. 10:00</p><p>Objavljeno: 14.11.2021. 09:00</p>",
        '<div class="author-share"><span class="date">Ned, 14.11.2021. 18:00h</span></div>',
        '<div class="social"><div class="datum">недеља, 14. новембар 2021.</div></div>',
        "<div>Nedelja, 14.11.2021. u 18.00h</div>",
    ],
)
def test_the_date_is_that_of_publication(article, header):
    assert article(header + '<div class="article-body">{0}{1}{2}</div>')["date"] == "2021-11-14"


@pytest.mark.parametrize("name", ["signature", "potpis", "author"])
def test_a_name_under_a_picture_is_no_byline(article, name):
    picture = f'<div class="thumb"><img src="a.jpg"><div class="{name}">Petar Petrović</div></div>'
    markup = f'<div class="story">{{0}}{picture}{{1}}</div><p class="source">Autor: Ana Anić</p>'
    assert article(markup)["author"] == "Ana Anić"


def test_a_name_beside_the_authors_portrait_is(article):
    portrait = '<div><img src="a.jpg"><div class="author">Ana Anić</div></div>'
    assert article(f'<div class="story">{portrait}{{0}}{{1}}</div>')["author"] == "Ana Anić"
