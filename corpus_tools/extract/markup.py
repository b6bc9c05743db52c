"""Parsing HTML as a browser does, and what an element's tag and names say that it is."""

import re
import tomllib
from functools import cache, lru_cache
from itertools import chain
from typing import Any

from corpus_tools.extract.site_profiles import BUILT_IN
from srstylo.corpus.readers.webpages import check_nesting
from srstylo.errors import require

Node = Any  # selectolax's, which only the `web` extra installs
Attributes = dict[str, str | None]

INLINE = {"a", "abbr", "b", "bdi", "big", "cite", "code", "del", "em", "font", "i", "ins", "mark"}
INLINE |= {"nobr", "q", "s", "small", "span", "strong", "sub", "sup", "time", "u", "wbr", "o:p"}
INLINE |= {"acronym", "dfn", "kbd", "strike", "tt", "var"}
# What has no text for a reader, and does not end the paragraph that it stands in.
UNSEEN = {"-comment", "script", "style", "noscript", "template", "svg", "img", "picture", "source"}
UNSEEN |= {"iframe", "object", "video", "audio", "canvas", "input", "select", "textarea", "button"}
UNSEEN |= {"meta", "link", "title", "rt"}
PART_OF_TAG = {
    **dict.fromkeys(["figure", "figcaption"], "picture"),
    **dict.fromkeys(["aside", "footer", "label", "dialog"], "furniture"),
    "nav": "menu",
    "address": "meta",
    "time": "date",
}
# WordPress puts a post's tags and states among its classes: `tag-video`, `has-sidebar`.
_STATE = re.compile(r"(?:has|with|no|is|tag|category|format|status|type)-")
_WORD = re.compile(r"[A-Z]+[a-z]*|[a-z]+")
_HIDDEN = re.compile(r"display: ?none")


def is_html(content: bytes) -> bool:
    start = content[:2000].lstrip(b"\xef\xbb\xbf \r\n\t").lower()
    return start.startswith(b"<") and (b"<html" in start or b"<!doctype html" in start)


def decode_page(content: bytes, content_type: str | None = None) -> str:
    """The text of a page, in the charset that its server or the page itself declares."""
    return require("w3lib.encoding", "web").html_to_unicode(content_type, content)[1]


def parse(html: str) -> Node:
    check_nesting(html)
    return require("selectolax.lexbor", "web").LexborHTMLParser(html)


def part_of(tag: str, attributes: Attributes) -> str | None:
    """Which part of the general profile an element is, if any."""
    get = attributes.get
    if "hidden" in attributes or ("style" in attributes and _HIDDEN.search(get("style") or "")):
        return "hidden"
    return _part_named(tag, get("class"), get("id"), get("itemprop") or get("rel"))


@lru_cache(maxsize=1 << 15)
def _part_named(tag: str, *names: str | None) -> str | None:
    # A row is named after its data, as `player-7`, and WordPress puts tables in figures.
    if tag == "tr" or "wp-block-table" in (names[0] or ""):
        return None
    found = [_parts_in(name) for name in " ".join(filter(None, names)).split()]
    named = min(chain(*found), key=_general_profile().groupindex.__getitem__, default=None)
    if named in ("picture", "furniture", "lead") and ["body"] in found:
        named = "body"  # `entry-content share-enabled`
    return PART_OF_TAG.get(tag, named) if named in (None, "lead", "body") else named


@lru_cache(maxsize=1 << 15)
def _parts_in(name: str) -> list[str]:
    words = "-".join(_WORD.findall(name)).lower()
    if _STATE.match(words) or ":" in name or "[" in name:
        return []
    return [str(found.lastgroup) for found in _general_profile().finditer(f"-{words}-")]


@cache
def _general_profile() -> re.Pattern[str]:
    """One pattern for the words after each hyphen, with a group for each part, in their order."""
    parts = tomllib.loads(BUILT_IN.with_name("general-site.toml").read_text("utf-8"))
    groups = (f"(?P<{part}>{'|'.join(words)})-" for part, words in parts.items())
    return re.compile(f"-(?={'|'.join(groups)})")


def said(node: Node) -> str:
    """All that a small element says, such as a byline, with a line for each block or link in it."""
    if stamp := node.attrs.get("datetime"):
        return stamp
    lines = (" ".join(line.split()) for line in _text_in(node).split("\0"))
    return "\n".join(filter(None, lines)).replace(" ,", ",") or node.attrs.get("content") or ""


def _text_in(node: Node) -> str:
    pieces, after_link = [], False
    for inner in node.iter(include_text=True):
        if inner.tag == "-text":
            pieces.append(inner.text_content)
            after_link = after_link and inner.text_content.isspace()
        elif inner.tag not in UNSEEN:
            is_inline = inner.tag in INLINE and not (after_link and inner.tag == "a")
            pieces.append(f" {_text_in(inner)} " if is_inline else f"\0{_text_in(inner)}\0")
            after_link = inner.tag == "a"
    return "".join(pieces)
