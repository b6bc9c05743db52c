"""Posts as the WordPress REST API gives them."""

import json
import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from corpus_tools.articles import Article, LeftOut
from srstylo.messages import tr
from srstylo.text.decoding import decode

HIDDEN_AUTHORS = tr(
    "some posts have only a number for their author, as when the site hides its authors; it is "
    "kept as author_id, and an alias such as 'user 12 = Ana Anić' gives it a name"
)


def is_wordpress_json(start: bytes) -> bool:
    start = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n\t")
    return start[:1] in b"[{" and bool(re.search(rb'(?<!\\)"rendered"\s*:', start))


def read_posts(content: bytes, source: str) -> Iterator[Article | LeftOut]:
    """One post, a list of them, or one after another as in JSON Lines."""
    text, at, number = decode(content, source), 0, 0
    decoder, opening = json.JSONDecoder(strict=False), re.compile(r"\S")
    while start := opening.search(text, at):
        try:
            found, at = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            yield LeftOut(source, "unreadable", tr("not valid JSON: {error}", error=error))
            return
        for post in found if isinstance(found, list) else [found]:
            number += 1
            yield _article(post, f"{source}:{number}")


def _article(post: Any, source: str) -> Article | LeftOut:
    if not (body := _text(post, "content", "rendered")):
        return LeftOut(source, tr("no text"), tr("the post has no content"))
    url = _text(post, "link")
    # A post itself has only the numbers of its author and category; `?_embed` adds the names.
    embedded_author = _text(post, "_embedded", "author", 0, "name")
    byline = embedded_author or _text(post, "yoast_head_json", "author")
    fields: dict[str, Any] = {
        "date": _text(post, "date") or None,
        "title": unescape(re.sub(r"<[^<>]*>", "", _text(post, "title", "rendered"))) or None,
        "section": unescape(_text(post, "_embedded", "wp:term", 0, 0, "name")) or None,
        "url": url or None,
    }
    if not byline and isinstance(post.get("author"), int) and post["author"]:
        fields["author_id"] = post["author"]
    return Article(source, url or source, body, unescape(byline), fields=fields, is_html=True)


def hides_author(post: Any) -> bool:
    """Whether the site has put an error where the post's author should be."""
    is_error = bool(_text(post, "_embedded", "author", 0, "code"))
    return is_error and not _text(post, "yoast_head_json", "author")


def _text(content: Any, *path: str | int) -> str:
    try:
        for step in path:
            content = content[step]
    except (LookupError, TypeError):
        return ""
    return content.encode(errors="replace").decode() if isinstance(content, str) else ""
