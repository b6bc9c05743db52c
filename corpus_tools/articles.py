"""What passes between the steps of a build."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from srstylo.corpus.duplicates import Duplicate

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

    @classmethod
    def duplicate_of(cls, original: str, source: str, duplicate: Duplicate) -> Self:
        if duplicate.is_exact:
            return cls(source, "duplicate", f"of {original}")
        return cls(source, "near duplicate", f"{duplicate.share:.0%} of it is in {original}")


Input = Page | Article | LeftOut
