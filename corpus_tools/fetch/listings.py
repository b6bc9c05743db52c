"""Where a site lists its articles: sitemaps, feeds, the WordPress API and plain lists."""

import gzip
import io
import json
import re
import zlib
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from lxml import etree

from corpus_tools.extract.markup import is_html, parse
from corpus_tools.fetch.client import FetchError, Response, absolute_url
from srstylo.corpus.readers.sheets import guess_delimiter, read_rows
from srstylo.errors import SrstyloError
from srstylo.text.decoding import decode

LISTING_BYTES = 55_000_000  # the sitemap protocol allows 50 MiB
_ADDRESS = re.compile(r'https?://[^\s"]+', re.IGNORECASE)
_NO_ROW = re.compile(f"#.*|{_ADDRESS.pattern}", re.IGNORECASE)
_DAMAGE = ValueError, OSError, EOFError, RecursionError, zlib.error, etree.LxmlError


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
    return _with_query(url, {"per_page": "100", "_embed": "1"} | _query(url))


def read_listing(response: Response) -> Listing:
    try:
        content = response.content
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(LISTING_BYTES + 1)
        if len(content) > LISTING_BYTES:
            raise FetchError("too large", f"over {LISTING_BYTES // 10**6} MB")
        content = content.removeprefix(b"\xef\xbb\xbf").lstrip()
        if content.startswith((b"[", b"{")):
            return _api(json.loads(content), response)
        if is_html(content[:1000]):
            return _linked_feed(parse(decode(content, response.url)), response.url)
        if content.startswith(b"<"):
            return _xml(content, response.url)
        return Listing(addresses_in(decode(content, response.url)), [])
    except _DAMAGE as error:
        raise FetchError("failed", f"not a sitemap, feed or list: {error}"[:200]) from error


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
    page = int(_query(response.url).get("page", 1))
    is_last = page >= int(response.headers.get("X-WP-TotalPages", page + 1))
    return Listing(links, [], None if is_last else _on_page(response.url, "page"))


def _xml(content: bytes, url: str) -> Listing:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
    root = etree.fromstring(content, parser)
    if root is None:
        raise SrstyloError("broken XML")

    def found(path: str) -> list[str]:
        pages = (it for it in root.iterfind(path) if it.get("rel", "alternate") == "alternate")
        links = (page.get("href") or page.text or "" for page in pages)
        return [absolute_url(url, link) for link in links if link.strip()]

    # A sitemap's pictures have a <loc> as well, one level further down.
    articles = found("{*}url/{*}loc") + found(".//{*}item/{*}link") + found("{*}entry/{*}link")
    following = [link.get("href", "") for link in root.iterfind(".//{*}link[@rel='next']")]
    if not following and "wordpress" in root.findtext(".//{*}generator", "").lower():
        following = [_on_page(url, "paged")]
    next_page = absolute_url(url, following[0]) if following else None
    return Listing(list(map(Link, articles)), found("{*}sitemap/{*}loc"), next_page)


def _linked_feed(page: Any, url: str) -> Listing:
    """The feed that an HTML page names. Of several, a section's own lies under its address."""
    feeds = [
        absolute_url(url, link.get("href", ""))
        for link in page.iter("link")
        if re.search("rss|atom", link.get("type", "")) and "comments" not in link.get("href", "")
    ]
    return Listing([], [feed for feed in feeds if feed.startswith(url)][:1] or feeds[:1])


def _query(url: str) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(url).query, keep_blank_values=True))


def _with_query(url: str, query: dict[str, str]) -> str:
    return urlsplit(url)._replace(query=urlencode(query, safe="/,:")).geturl()


def _on_page(url: str, key: str) -> str:
    return _with_query(url, _query(url) | {key: str(int(_query(url).get(key, 1)) + 1)})
