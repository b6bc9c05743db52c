"""Where a site lists its articles: sitemaps, feeds, the WordPress API and plain lists."""

import json
import re
from html.entities import html5
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode, urlsplit

from lxml import etree

from corpus_tools.extract.markup import Node, decode_page, is_html, parse
from corpus_tools.fetch.challenges import why_no_page
from corpus_tools.fetch.client import FetchError, Response, absolute_url, gunzipped
from srstylo.corpus.readers.sheets import guess_delimiter, read_rows
from srstylo.errors import SrstyloError
from srstylo.messages import tr
from srstylo.text.decoding import decode

LISTING_BYTES = 55_000_000  # the sitemap protocol allows 50 MiB
_ADDRESS = re.compile(r'https?://[^\s"]+', re.IGNORECASE)
_NO_ROW = re.compile(f"#.*|{_ADDRESS.pattern}", re.IGNORECASE)
_DAMAGE = ValueError, RecursionError, etree.LxmlError
# An ampersand that XML does not allow. Inside CDATA any is allowed.
_STRAY_AMPERSAND = re.compile(
    rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(\w+;)?",
    re.DOTALL,
)


class Link(NamedTuple):
    """An article's address. The WordPress API gives the post with it, which saves a request."""

    url: str
    post: Any = None


class Listing(NamedTuple):
    links: list[Link]
    parts: list[str]  # listings that this one points to
    next_page: str | None = None


def with_posts(url: str) -> str:
    """An address of the WordPress API, made to give a hundred posts with their authors' names."""
    url = re.sub(r"/wp-json(?:/wp/v2)?/?(?=\?|$)", "/wp-json/wp/v2/posts", url)
    if "/wp/v2/" not in url:
        return url
    defaults = {"per_page": ["100"], "_embed": ["1"]}
    return _with_query(url, defaults | _query(url))


def read_listing(response: Response) -> Listing:
    try:
        content = response.content
        if content.startswith(b"\x1f\x8b"):
            content = gunzipped(content, LISTING_BYTES)
        content = content.removeprefix(b"\xef\xbb\xbf").lstrip()
        if content.startswith((b"[", b"{")):
            return _api(json.loads(content), response)
        if is_html(content[:1000]) or not content:
            listing = _linked_feed(parse(decode_page(content)), response.url)
            if not listing.parts and (trouble := why_no_page(content)):
                raise FetchError(tr("failed"), trouble)
            return listing
        if content.startswith(b"<"):
            return _xml(content, response.url)
        return Listing(addresses_in(decode(content, response.url)), [])
    except _DAMAGE as error:
        raise FetchError(
            "failed", tr("not a sitemap, feed or list: {error}", error=error)[:200]
        ) from error


def addresses_in(text: str) -> list[Link]:
    """One address a line; it may be a spreadsheet's cell, and a # starts a comment."""
    # An address may have commas of its own, so only the other lines show that this is a table.
    others = [line for line in text.splitlines() if not _NO_ROW.fullmatch(line.strip())]
    rows = read_rows(text, guess_delimiter(others)).values()
    found = (_ADDRESS.search(" ".join(row)) for row in rows)
    return [Link(address[0].rstrip(",;")) for address in found if address]


def _api(posts: Any, response: Response) -> Listing:
    if not isinstance(posts, list):
        raise SrstyloError("JSON, but no posts; give the address /wp-json/wp/v2/posts")
    links = [
        Link(absolute_url(response.url, str(post["link"])), post if "content" in post else None)
        for post in posts
        if isinstance(post, dict) and post.get("link")
    ]
    page = _page_number(response.url, "page")
    is_last = page >= int(response.headers.get("X-WP-TotalPages", page + 1))
    return Listing(links, [], None if is_last else _on_page(response.url, "page"))


def _xml(content: bytes, url: str) -> Listing:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
    # The parser would recover from a stray ampersand by dropping every later one.
    root = etree.fromstring(_STRAY_AMPERSAND.sub(_escaped, content), parser)
    if root is None:
        raise SrstyloError("broken XML")

    def address(element: Any) -> str:
        link = (element.get("href") or element.text or "").strip()
        return link and absolute_url(absolute_url(url, element.base or ""), link)

    def found(parent: Any, path: str) -> list[str]:
        pages = (it for it in parent.iterfind(path) if it.get("rel", "alternate") == "alternate")
        return list(filter(None, map(address, pages)))

    # A sitemap's pictures have a <loc> as well, one level further down.
    articles = found(root, "{*}url/{*}loc") + found(root, "{*}entry/{*}link")
    for item in root.iterfind(".//{*}item"):
        permalinks = (it for it in item.iterfind("{*}guid") if _is_permalink(it))
        articles += found(item, "{*}link") or map(address, permalinks)
    following = list(map(address, root.iterfind(".//{*}link[@rel='next']")))
    if not following and "wordpress" in root.findtext(".//{*}generator", "").lower():
        following = [_on_page(url, "paged")]
    parts = found(root, "{*}sitemap/{*}loc")
    return Listing(list(map(Link, articles)), parts, next(iter(following), None))


def _escaped(stray: re.Match[bytes]) -> bytes:
    """An entity of HTML's as a number, and any other ampersand as itself."""
    if stray[0].startswith(b"<"):
        return stray[0]
    if letters := html5.get((stray[1] or b"").decode()):
        return b"".join(b"&#%d;" % ord(letter) for letter in letters)
    return b"&amp;" + stray[0][1:]


def _is_permalink(guid: Any) -> bool:
    """RSS says that a guid is one unless it is marked otherwise, but many are only numbers."""
    is_denied = guid.get("isPermaLink", "true").lower() == "false"
    return not is_denied and (guid.text or "").strip().startswith(("http://", "https://", "/"))


def _linked_feed(page: Node, url: str) -> Listing:
    """The feed that an HTML page names. Of several, a section's own lies under its address."""
    links = page.css("link[href][type*=rss], link[href][type*=atom]")
    addresses = (absolute_url(url, link.attrs["href"] or "") for link in links)
    feeds = [address for address in addresses if "comments" not in address]
    return Listing([], [feed for feed in feeds if feed.startswith(url)][:1] or feeds[:1])


def _query(url: str) -> dict[str, list[str]]:
    return parse_qs(urlsplit(url).query, keep_blank_values=True)


def _with_query(url: str, query: dict[str, list[str]]) -> str:
    return urlsplit(url)._replace(query=urlencode(query, doseq=True, safe="/,:")).geturl()


def _page_number(url: str, key: str) -> int:
    return int(_query(url).get(key, ["1"])[-1])


def _on_page(url: str, key: str) -> str:
    return _with_query(url, _query(url) | {key: [str(_page_number(url, key) + 1)]})
