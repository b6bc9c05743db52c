"""The marks that keep a saved page's address and its server's Content-Type."""

import re

from corpus_tools.articles import Page
from srstylo.text.decoding import detect_encoding

# Browsers leave the first at the top of a page, and `fetch` leaves both at the bottom.
_SAVED_FROM = re.compile(rb"<!-- saved from url=\(\d+\)(https?://\S+) -->")
_SERVED_AS = re.compile(rb"<!-- served as ([^<>]*) -->\n<!-- saved from url")
_MARK_BYTES = 2500


def marked(content: bytes, url: str, content_type: str) -> bytes:
    """A page as `fetch` saves it."""
    served_as = re.sub(r"[^\w/+;=. -]", "", content_type)[:200]
    marks = f"\n<!-- served as {served_as} -->\n<!-- saved from url=({len(url):04}){url} -->\n"
    return content + marks.encode()


def with_saved_headers(page: Page) -> Page:
    """The page with what its marks say, where its archive has said nothing."""
    top, bottom = page.content[:_MARK_BYTES], page.content[-_MARK_BYTES:]
    fetched = _SAVED_FROM.search(bottom)
    mark = fetched or _SAVED_FROM.search(top)
    url = page.url or (mark[1].decode(errors="replace") if mark else None)
    content_type = page.content_type
    if served_as := _SERVED_AS.search(bottom):
        content_type = served_as[1].decode(errors="replace")
    if _is_utf_8(page.content):
        # Scrapers and editors save a page as UTF-8, and leave its old declaration in it.
        content_type = "text/html; charset=utf-8"
    elif fetched and not served_as and bottom.endswith(fetched[0] + b"\n"):
        # Release 0.1 did not keep the header, which may have overruled the page's declaration.
        content_type = f"text/html; charset={detect_encoding(page.content)}"
    return page._replace(url=url, content_type=content_type)


def _is_utf_8(content: bytes) -> bool:
    try:
        content.decode()
    except UnicodeDecodeError:
        return False
    return b"\0" not in content[:100]
