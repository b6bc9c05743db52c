"""From an HTML page to an article with its title, byline, date and section."""

import re
from collections.abc import Iterator, Sequence

from corpus_tools.articles import Article, LeftOut, Page, Placement
from corpus_tools.bylines.classification import classify_byline, is_labelled, names_in
from corpus_tools.extract.layout import Layout
from corpus_tools.extract.markup import decode_page, parse, said
from corpus_tools.extract.metadata import host_of, page_metadata
from corpus_tools.extract.outline import PROSE
from corpus_tools.extract.paragraphs import page_paragraphs
from corpus_tools.extract.saved import with_saved_headers
from corpus_tools.extract.site_profiles import SiteProfile
from srstylo.messages import tr
from srstylo.text.dates import is_dateline, is_update, parse_date, publication_date

_AUTHORS_PAGE = ",".join(f'a[href*="/{it}"]' for it in ("autor", "author", "kolumnist", "novinar"))
_LONGEST_TITLE = 500
_MOST_BAD_CHARACTERS = 0.005  # as a share of the text: more than a few stray bytes


def read_page(
    page: Page, profiles: Sequence[SiteProfile], keep_quotes: bool, usual_path: str = ""
) -> Article | LeftOut:
    """`usual_path` is where the site's other pages have their text, if that is known."""
    page = with_saved_headers(page)
    html = decode_page(page.content, page.content_type)
    if not html.strip() or "\0" in html[:1000]:
        cause = tr("it is not a web page") if html.strip() else tr("the page is empty")
        return LeftOut(page.source, tr("no text"), cause)
    tree = parse(html)
    metadata = page_metadata(tree)
    title = tree.css_first("title")
    page_title = " ".join(title.text().split())[:_LONGEST_TITLE] if title else ""
    url = page.url or metadata["url"]
    host = host_of(url)
    fitting = (it for it in profiles if it.serves(host) and it.fits(tree, html))
    titles = [metadata["title"], page_title]
    layouts = (Layout(tree, titles, it, usual_path) for it in [*fitting, None])
    layout = next((layout for layout in layouts if layout.bodies), None)
    if not layout:
        return LeftOut(page.source, tr("not an article"), tr("the page has no running text"))
    if layout.profile and layout.profile.hosts and not (host or layout.profile.sign):
        layout.add_sequel()  # the page may be any site's that uses the same theme
    paragraphs = page_paragraphs(layout, metadata["description"], keep_quotes)
    text = "".join(paragraph.text for paragraph in paragraphs if not paragraph.cut)
    if refusal := _refusal(layout, text, metadata["type"] == "article"):
        return LeftOut(page.source, *refusal)
    profile = layout.profile
    site = "|".join(filter(None, [metadata["site"], host])) or (profile.outlet if profile else "")
    byline = _byline(layout, metadata["byline"])
    fields = _fields(layout, metadata, page_title, byline, url)
    placement = Placement(layout.body.path, profile.name if profile else "", bool(layout.headline))
    return Article(
        page.source, page.id, "", byline, None, site, fields, False, paragraphs, placement
    )


def _refusal(layout: Layout, text: str, is_declared_article: bool) -> tuple[str, str] | None:
    if text.count("\ufffd") > max(2, _MOST_BAD_CHARACTERS * len(text)):
        return "unreadable", tr("the page is not in the encoding that it declares")
    if not is_declared_article and layout.is_a_list():
        return tr("not an article"), tr("the page is a list of articles")
    is_marked = is_declared_article or layout.profile or layout.body.part == "body"
    if len(text) < (1 if is_marked else PROSE if layout.headline else 2 * PROSE):
        return tr("not an article"), tr("the page has no running text")
    return None


def _byline(layout: Layout, declared_byline: str) -> str:
    """What readers see counts for more than the declared author, who may only have uploaded it."""
    shown = sorted(layout.shown("byline"), key=lambda text: len(text) >= PROSE)  # a biography last
    shown = shown or list(filter(_names_anyone, _unnamed_bylines(layout)))
    byline = next(filter(_names_anyone, shown), "")
    source = next(filter(_names_anyone, layout.shown("source")), "")
    if not byline and not source:
        return next((it for it in shown if len(it) < PROSE and names_in(it)), declared_byline)
    if not byline and classify_byline(declared_byline).kind in ("writer", "several"):
        byline = declared_byline
    return byline if source in byline else f"{byline} / {source}".removeprefix(" / ")


def _unnamed_bylines(layout: Layout) -> Iterator[str]:
    """An unmarked name may be a subheading, so it needs a label, an author's page or a date."""
    lines = [line for line in layout.lines_by_headline() if len(line.text) < 2 * PROSE]
    yield from (line.text for line in lines if is_labelled(line.text))
    for line in lines:
        if line.linked and not line.prose and line.box.end - line.box.start < 4:
            yield ", ".join(filter(None, map(said, line.box.node.css(_AUTHORS_PAGE))))
    yield from (line.text for line in lines if is_dateline(line.text))


def _names_anyone(text: str) -> bool:
    return classify_byline(text).kind not in ("unknown", "none")


def _fields(
    layout: Layout, metadata: dict[str, str], page_title: str, byline: str, url: str
) -> dict[str, str | None]:
    pattern = layout.profile.page_title if layout.profile else ""
    in_title = found.groupdict() if (found := re.match(pattern, page_title)) else {}
    titles = [*layout.shown("title"), in_title.get("title"), metadata["title"], page_title]
    sections = [*layout.shown("section"), metadata["section"], in_title.get("section")]
    dates = map(publication_date, sorted(_dates(layout, byline, url), key=_is_only_an_update))
    return {
        "date": parse_date(metadata["date"]) or next(filter(None, dates), None),
        "title": " ".join(next(filter(None, titles), "").split()) or None,
        "section": next(filter(None, sections), None),
        "url": url or None,
    }


def _is_only_an_update(shown: str) -> bool:
    return is_update(shown) and len(re.findall(r"\d{4}", shown)) < 2


def _dates(layout: Layout, byline: str, url: str) -> Iterator[str]:
    yield from layout.shown("date")
    yield byline
    yield from layout.shown("meta")
    yield from re.findall(r"/(\d{4}/\d\d/\d\d)/", url)
    yield from filter(is_dateline, (line.text for line in layout.lines_by_headline()))
