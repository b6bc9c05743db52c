"""What a page says of itself to machines: meta tags, JSON-LD and its address."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from typing import Any

from corpus_tools.extract.markup import Element

# For each field, the names that it goes by, the most trusted first.
_META = {
    "title": ["og:title"],
    "date": ["article:published_time", "datepublished", "pubdate", "date", "dc.date"],
    "byline": ["author", "article:author", "dc.creator"],
    "section": ["article:section", "articlesection"],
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


def page_metadata(root: Element) -> dict[str, str]:
    """The title, date, byline, section, site, url and type, as far as the page declares them."""
    tags: dict[str, str] = {}
    metadata: dict[str, str] = {}
    for element in root.iter("meta", "link", "script"):
        if element.tag == "meta":
            name = element.get("property") or element.get("name") or element.get("itemprop")
            tags.setdefault((name or "").lower(), element.get("content", "").strip())
        elif element.get("rel") == "canonical":
            metadata["url"] = element.get("href", "")
        elif element.get("type") == "application/ld+json":
            metadata = _json_ld(element.text or "") | metadata
    for field, names in _META.items():
        values = (tags[name] for name in names if tags.get(name))
        # `article:author` is often the address of a Facebook page.
        value = next((value for value in values if field == "url" or "://" not in value), "")
        if not metadata.get(field) or (value and field == "date"):
            metadata[field] = value
    return metadata


def _json_ld(source: str) -> dict[str, str]:
    with suppress(ValueError):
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
