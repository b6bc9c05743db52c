"""What passes between the steps of a build."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from srstylo.messages import tr
from srstylo.tables import Column, Table

PAGE_BYTES = 20_000_000
TOO_LARGE = tr("larger than {n} MB", n=PAGE_BYTES // 10**6)


class Page(NamedTuple):
    """An HTML page, still in bytes. `source` says where it was found."""

    source: str
    id: str
    content: bytes
    url: str | None = None
    content_type: str | None = None  # as the server sent it, perhaps with a charset


class Paragraph(NamedTuple):
    """A paragraph of an input, whether it stays or goes."""

    text: str
    cut: str = ""  # why it is no part of the article
    is_set_apart: bool = False  # whether its markup differs from the running text's
    wording: bytes = b""
    gap: str = "\n\n"  # the line ends that follow it


class Placement(NamedTuple):
    """Where on its page an article was found."""

    selector: str
    profile: str = ""  # the name of the site profile that found it
    has_headline: bool = True


@dataclass(slots=True)
class Article:
    """One text with what its source says of it. A scraped text may still be HTML.

    A page gives `paragraphs` and a `placement` in place of the `text`.
    """

    source: str
    id: str
    text: str
    byline: str = ""
    author: str | None = None  # where a corpus has already named one
    site: str = ""
    fields: dict[str, Any] = field(default_factory=dict)
    is_html: bool = False
    paragraphs: list[Paragraph] = field(default_factory=list)
    placement: Placement | None = None
    is_cut_out: bool = False  # of a whole issue
    mended: Counter[tuple[str, str]] | None = None  # a scanner's slips, if they were looked for

    @property
    def kept(self) -> list[Paragraph]:
        return [paragraph for paragraph in self.paragraphs if not paragraph.cut]


class LeftOut(NamedTuple):
    """An input that is not in the result, with one of a few reasons and the particulars."""

    source: str
    reason: str
    detail: str = ""


def left_out_table(left_out: list[LeftOut], source_heading: str) -> Table:
    why = Column("reason", tr("Reason")), Column("detail", tr("Detail"))
    rows = [[source, tr(reason), detail] for source, reason, detail in left_out]
    return Table(tr("Left out"), [Column("source", source_heading), *why], rows, name="left_out")


def left_out_counts(left_out: list[LeftOut]) -> list[tuple[str, int]]:
    return Counter(tr("left out: {fault}", fault=item.reason) for item in left_out).most_common()


Input = Page | Article | LeftOut
