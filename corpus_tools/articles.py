"""What passes between the steps of a build."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

PAGE_BYTES = 20_000_000
TOO_LARGE = f"larger than {PAGE_BYTES // 10**6} MB"


class Page(NamedTuple):
    """An HTML page, still in bytes. `source` says where it was found."""

    source: str
    id: str
    content: bytes
    url: str | None = None


@dataclass(slots=True)
class Article:
    """One text with what its source says of it. A scraped text may still be HTML."""

    source: str
    id: str
    text: str
    byline: str = ""
    author: str | None = None  # where a corpus has already named one
    site: str = ""
    fields: dict[str, Any] = field(default_factory=dict)
    is_html: bool = False


class LeftOut(NamedTuple):
    """An input that is not in the result, with one of a few reasons and the particulars."""

    source: str
    reason: str
    detail: str = ""


Input = Page | Article | LeftOut
