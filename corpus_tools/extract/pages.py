"""From an HTML page to an article with its title, byline, date and section."""

import re
from collections.abc import Iterator, Sequence

from corpus_tools.articles import Article, LeftOut, Page
from corpus_tools.bylines.classification import classify_byline, is_labelled
from corpus_tools.dates import parse_date
from corpus_tools.extract.elements import PROSE, long_blockquotes
from corpus_tools.extract.layout import Layout
from corpus_tools.extract.markup import paragraphs, parse
from corpus_tools.extract.metadata import host_of, page_metadata
from corpus_tools.extract.site_profiles import SiteProfile
from srstylo.text.decoding import decode

# Browsers leave this mark at the top of a page that they save, and `fetch` at the bottom.
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(https?://\S+) -->")
_MARK_CHARACTERS = 2500
_LONGEST_TITLE = 500
_WORDS_IN_A_DATELINE = 7


def read_page(page: Page, profiles: Sequence[SiteProfile], keep_quotes: bool) -> Article | LeftOut:
    html = decode(page.content, page.source)
    root = parse(html)
    if root is None:
        return LeftOut(page.source, "no text", "the page is empty")
    metadata = page_metadata(root)
    mark = _SAVED_FROM.search(html[-_MARK_CHARACTERS:] + html[:_MARK_CHARACTERS])
    url = page.url or (mark[1] if mark else metadata["url"])
    host = host_of(url)
    layout = Layout(
        root, html, [profile for profile in profiles if profile.serves(host)], keep_quotes
    )
    if metadata["type"] != "article" and layout.is_a_list():
        return LeftOut(page.source, "not an article", "the page is a list of articles")
    outlet = layout.profile.outlet if layout.profile else ""
    site = "|".join(filter(None, [metadata["site"], host])) or outlet
    byline = _byline(layout, metadata["byline"])
    fields = _fields(layout, metadata, byline, url)
    text = layout.text
    if layout.is_guessed:
        text = list(dict.fromkeys(text + layout.guess()))
        if sum(map(len, text)) < (1 if metadata["type"] == "article" else 2 * PROSE):
            return LeftOut(page.source, "not an article", "the page has no running text")
    return Article(page.source, page.id, "\n\n".join(text), byline, None, site, fields)


def body_text(fragment: str, keep_quotes: bool) -> str:
    """The text of HTML that is known to be an article's body."""
    root = parse(fragment)
    if root is None:
        return ""
    return "\n\n".join(paragraphs(root, () if keep_quotes else long_blockquotes(root)))


def _byline(layout: Layout, declared_byline: str) -> str:
    """What readers see counts for more than the declared author, who may only have uploaded it."""
    shown = sorted(layout.find("byline"), key=lambda text: len(text) >= PROSE)  # a biography last
    # An unmarked name may be a subheading, so it needs a label or a date beside it.
    marked = (line for line in _short_lines(layout) if is_labelled(line) or parse_date(line))
    shown = shown or list(filter(_names_anyone, marked))
    byline = next(filter(_names_anyone, shown), "")
    source = next(filter(_names_anyone, layout.find("source")), "")
    if not byline and not source:
        return next((text for text in shown if len(text) < PROSE), declared_byline)
    if not byline and classify_byline(declared_byline).kind == "writer":
        byline = declared_byline
    return byline if source in byline else f"{byline} / {source}".removeprefix(" / ")


def _short_lines(layout: Layout) -> list[str]:
    return [line for line in layout.under_headline if len(line) < PROSE]


def _names_anyone(text: str) -> bool:
    return classify_byline(text).kind != "unknown"


def _fields(
    layout: Layout, metadata: dict[str, str], byline: str, url: str
) -> dict[str, str | None]:
    page_title = " ".join(layout.root.findtext("head/title", "").split())[:_LONGEST_TITLE]
    pattern = layout.profile.page_title if layout.profile else ""
    in_title = found.groupdict() if (found := re.match(pattern, page_title)) else {}
    titles = [*layout.find("title"), in_title.get("title"), metadata["title"], page_title]
    sections = [*layout.find("section"), metadata["section"], in_title.get("section")]
    return {
        "date": next(filter(None, map(parse_date, _dates(layout, metadata, byline, url))), None),
        "title": " ".join(next(filter(None, titles), "").split()) or None,
        "section": next(filter(None, sections), None),
        "url": url or None,
    }


def _dates(layout: Layout, metadata: dict[str, str], byline: str, url: str) -> Iterator[str]:
    yield metadata["date"]
    yield from layout.find("date")
    yield byline
    yield from layout.find("meta")
    yield from re.findall(r"/(\d{4}/\d\d/\d\d)/", url)
    yield from (line for line in _short_lines(layout) if line.count(" ") < _WORDS_IN_A_DATELINE)
