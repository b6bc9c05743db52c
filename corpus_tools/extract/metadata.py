"""What a page says of itself to machines: meta tags, JSON-LD and its address."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from typing import Any

from corpus_tools.extract.markup import Node

# For each field, the names that it goes by, the most trusted first.
_META = {
    "title": ["og:title"],
    "date": ["article:published_time", "datepublished", "pubdate", "date", "dc.date"],
    "byline": ["author", "article:author", "dc.creator"],
    "section": ["article:section", "articlesection"],
    "description": ["og:description", "description"],
    "site": ["og:site_name"],
    "url": ["og:url"],
    "type": ["og:type"],
}
_JSON_LD = {
    "title": "headline",
    "date": "datePublished",
    "byline": "author",
    "section": "articleSection",
    "site": "publisher",
}
_WAYBACK = r"https?://web\.archive\.org/web/\w+/"
_ADDRESS = re.compile(rf"(?:{_WAYBACK})?\w+://(?P<host>[^/:?#]*)[^/]*(?P<path>[^?#]*)")
_NO_SECTION = {"vesti", "vijesti", "vest", "news", "info", "danasrs", "sr", "lat", "cir", "ci"}
_NO_SECTION |= {"amp", "page", "stories", "story", "scc", "clanak", "clanci", "a", "article", "cms"}


def page_metadata(tree: Node) -> dict[str, str]:
    """The title, date, byline and the other fields above, as far as the page declares them."""
    tags: dict[str, list[str]] = defaultdict(list)
    metadata: dict[str, str] = {}
    for node in tree.css('meta, link[rel=canonical], script[type="application/ld+json"]'):
        get = node.attributes.get
        if node.tag == "link":
            metadata["url"] = get("href") or ""
        elif node.tag == "script":
            metadata = _json_ld(node.text()) | metadata
        elif content := (get("content") or "").strip():
            tags[(get("property") or get("name") or get("itemprop") or "").lower()].append(content)
    for field, names in _META.items():
        # `article:author` is often the address of a Facebook page.
        usable = ([it for it in tags[name] if field == "url" or "://" not in it] for name in names)
        values = next(filter(None, usable), [""])
        value = ", ".join(dict.fromkeys(values)) if field == "byline" else values[0]
        if not metadata.get(field) or (value and field == "date"):
            metadata[field] = value
    return metadata


def _json_ld(source: str) -> dict[str, str]:
    with suppress(ValueError, RecursionError):
        nodes = list(_nodes(json.loads(source, strict=False)))
        names = {str(node.get("@id")): node["name"] for node in nodes if "name" in node}
        for node in nodes:
            if re.search("Article|BlogPosting", str(node.get("@type"))):
                metadata = {field: _named(node.get(key), names) for field, key in _JSON_LD.items()}
                return metadata | {"type": "article", "section": metadata["section"].split(", ")[0]}
    return {}


def _nodes(content: Any) -> Iterator[dict[str, Any]]:
    for node in content if isinstance(content, list) else [content]:
        if isinstance(node, dict):
            yield node
            yield from _nodes(node.get("@graph"))


def _named(value: Any, names: dict[str, Any]) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, (_named(one, names) for one in value)))
    if isinstance(value, dict):
        return _named(value.get("name") or names.get(str(value.get("@id", ""))), {})
    return unescape(value).strip() if isinstance(value, str) else ""


def host_of(url: str | None) -> str:
    """The host of a page or of its copy in the Wayback Machine; none for a bare machine address."""
    found = _ADDRESS.match(url or "")
    host = found["host"].lower().removeprefix("www.") if found else ""
    return host if re.search(r"\.[^\W\d]", host) else ""


def section_in_url(url: str | None) -> str | None:
    """`politika` in `/vesti/politika/naslov-teksta/123/vest`."""
    found = _ADDRESS.match(url or "")
    steps = [step for step in found["path"].split("/") if step] if found else []
    steps = [step for step in steps if not step.isdigit() and step.lower() not in _NO_SECTION]
    if len(steps) > 1 and re.fullmatch(r"[a-zA-Z]+(?:[-_][a-zA-Z]+){0,2}", steps[0]):
        return steps[0].replace("-", " ").replace("_", " ").capitalize()
    return None
