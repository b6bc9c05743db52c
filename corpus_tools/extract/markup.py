"""HTML into paragraphs, leaving out the elements whose names say that they are not the text."""

import re
import tomllib
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from typing import Any

from lxml import etree, html

from corpus_tools.extract.site_profiles import BUILT_IN

Element = Any

_INLINE = {"a", "abbr", "b", "bdi", "big", "cite", "code", "del", "em", "font", "i", "ins", "mark"}
_INLINE |= {"nobr", "q", "s", "small", "span", "strong", "sub", "sup", "time", "u", "wbr", "o:p"}
_INLINE |= {"hi", "ref"}  # trafilatura's
_PART_OF_TAG = {
    **dict.fromkeys(["head", "script", "style", "noscript", "template", "svg", "nav"], "clutter"),
    **dict.fromkeys(["aside", "figure", "figcaption", "picture", "video", "audio"], "clutter"),
    **dict.fromkeys(["iframe", "object", "button", "select", "textarea", "label"], "clutter"),
    **dict.fromkeys(["h1", "footer", "address"], "meta"),
    "time": "date",
}
# WordPress puts a post's tags and states among its classes: `tag-video`, `has-sidebar`.
_STATE = re.compile(r"(?:has|with|no|is|tag|category|format|status|type)-|.*[:\[]")
_HIDDEN = re.compile(r"display: ?none")
_NOT_XML = bytes([*range(9), 11, 12, *range(14, 32)])
TEXT_PARTS = (None, "lead", "body")


def is_html(content: bytes) -> bool:
    start = content[:2000].lstrip(b"\xef\xbb\xbf \r\n\t").lower()
    return start.startswith(b"<") and (b"<html" in start or b"<!doctype html" in start)


def parse(text: str) -> Element | None:
    content = text.encode(errors="replace").translate(None, _NOT_XML)
    # Browsers read on past a stray end of the page, and libxml2 does not.
    content = content.replace(b"</body>", b"").replace(b"</html>", b"")
    return etree.fromstring(content, _parser()) if content.strip() else None


def _parser() -> html.HTMLParser:
    """A new one each time, as threads cannot share it."""
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False, huge_tree=True
    )
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(element=html.HtmlElement))
    return parser


def part_of(element: Element) -> str | None:
    """Which part of the general profile an element is, if any."""
    tag_part = _PART_OF_TAG.get(element.tag)
    attributes = element.items()
    if tag_part == "clutter" or not attributes:
        return tag_part
    names = ""
    for key, value in attributes:
        if key in ("class", "id", "itemprop", "rel"):
            names += f" {value}"
        elif key == "hidden" or (key == "style" and _HIDDEN.search(value)):
            return "clutter"
    part = _part_named(names)
    return tag_part if part in TEXT_PARTS and tag_part else part


@lru_cache(maxsize=1 << 14)
def _part_named(names: str) -> str | None:
    hyphenated = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]+", "-", names).lower()
    telling = " ".join(name for name in hyphenated.split() if not _STATE.match(name))
    return next((part for part, words in _general_profile() if words.search(telling)), None)


@cache
def _general_profile() -> list[tuple[str, re.Pattern[str]]]:
    parts = tomllib.loads(BUILT_IN.with_name("general-site.toml").read_text("utf-8"))
    return [
        (part, re.compile(rf"(?<![a-z])(?:{'|'.join(words)})(?![a-z])"))
        for part, words in parts.items()
    ]


def is_clutter(element: Element) -> bool:
    """Whether an element is no part of the text. A word in a sentence always is."""
    if part_of(element) in TEXT_PARTS:
        return element.tag == "a" and _is_a_footnote_mark(element)
    return element.tag not in _INLINE or not _is_in_a_sentence(element)


def _is_a_footnote_mark(link: Element) -> bool:
    return "#" in link.get("href", "") and link.text_content().strip("[]() ").isdigit()


def _is_in_a_sentence(element: Element) -> bool:
    before = element.getprevious()
    leading = (element.getparent().text if before is None else before.tail) or ""
    following = (element.tail or "").strip()
    if part_of(element) == "clutter" and element.tag == "span":
        return bool(leading.strip()) and leading.rstrip()[-1] not in ".!?" and bool(following)
    return bool(leading.strip() or following)


def paragraphs(
    root: Element, removed: Container[Element] = (), kept: Container[Element] = ()
) -> list[str]:
    """The text under an element, without clutter (unless `kept`) and lines that are only a link."""
    found = []
    for pieces, unlinked in _blocks(root, removed, kept):
        text = " ".join("".join(pieces).split())
        # A headline has no full stop; a sentence that the author made a link has one.
        if text and (any(map(str.isalnum, "".join(unlinked))) or _is_sentence(text, unlinked)):
            found.append(text)
    return found


def _is_sentence(text: str, unlinked: list[str]) -> bool:
    has_link = len("".join("".join(unlinked).split())) < len(text.replace(" ", ""))
    return not has_link or (text.endswith(".") and not text.endswith("..") and " " in text)


def _blocks(
    root: Element, removed: Container[Element], kept: Container[Element]
) -> Iterator[tuple[list[str], list[str]]]:
    """For each run of text between two block edges: its pieces, and those outside links."""
    pieces: list[str] = []
    unlinked: list[str] = []
    link = None
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        if pieces and tag not in _INLINE and not _is_in_line(element):
            yield pieces, unlinked
            pieces, unlinked = [], []
        if event == "end":
            text = None if element is root else element.tail
            link = None if element is link else link
        elif element is not root and (
            element in removed or (is_clutter(element) and element not in kept)
        ):
            walk.skip_subtree()
            continue
        else:
            text = element.text
            if tag == "ref" or (tag == "a" and element.get("href")):
                link = element
        if text and (pieces or not text.isspace()):
            pieces.append(text)
            if link is None:
                unlinked.append(text)
    yield pieces, unlinked


def _is_in_line(element: Element) -> bool:
    """A picture or a script does not end a paragraph, nor does a break in mid-sentence."""
    if element.tag in ("br", "lb"):
        tail = (element.tail or "").lstrip()
        if continues := tail[:1].islower():
            element.tail = f" {tail}"
        return continues
    return element.tag in ("img", "script")


def lines_of(element: Element) -> str:
    """All that a small element says, such as a byline, with a line for each block in it."""
    pieces = []
    for event, inner in etree.iterwalk(element, events=("start", "end")):
        text = inner.text if event == "start" else None if inner is element else inner.tail
        hidden = event == "start" and inner.tag in ("script", "style", "title")
        pieces += [" " if inner.tag in _INLINE else "\0", "" if hidden else text or ""]
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\0"))
    return "\n".join(filter(None, lines)).replace(" ,", ",") or element.get("content", "")
