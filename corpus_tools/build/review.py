"""Choosing the articles that a user should check by eye."""

import heapq
from typing import NamedTuple
from zlib import crc32

from corpus_tools.articles import Article, Paragraph
from corpus_tools.extract.paragraphs import OUTSIDE
from srstylo.corpus.documents import Document
from srstylo.messages import tr

_DOUBTFUL, _ORDINARY = 20, 10
_SHORT_TEXT = 200  # characters


class ReviewedArticle(NamedTuple):
    """An article with all its paragraphs, kept and cut, and any reasons to doubt the cuts."""

    document: Document
    paragraphs: list[Paragraph]
    doubts: list[str]
    is_cut_out: bool = False


class ReviewSample:
    """The most doubtful articles, and some of the others as if drawn by lot."""

    def __init__(self) -> None:
        self.doubtful = 0
        self._heaps: dict[bool, list[tuple[int, int, str, ReviewedArticle]]] = {True: [], False: []}

    def consider(self, document: Document, article: Article, usual_path: str) -> None:
        # An issue gives many unsigned scraps, and it is the signed texts that a study rests on.
        if article.is_cut_out and document.fields["byline_kind"] == "none":
            return
        doubts = _doubts(document, article, usual_path)
        self.doubtful += bool(doubts)
        lot = crc32(document.id.encode(errors="replace"))
        reviewed = ReviewedArticle(document, article.paragraphs, list(doubts), article.is_cut_out)
        heap = self._heaps[bool(doubts)]
        heapq.heappush(heap, (sum(doubts.values()), lot, document.id, reviewed))
        if len(heap) > (_DOUBTFUL if doubts else _ORDINARY):
            heapq.heappop(heap)

    def articles(self) -> list[ReviewedArticle]:
        """The most doubtful first."""
        return [it[-1] for it in sorted([*self._heaps[True], *self._heaps[False]], reverse=True)]


def _doubts(document: Document, article: Article, usual_path: str) -> dict[str, int]:
    """Each reason for doubt, with its weight."""
    size, page = len(document.text), article.placement
    # On a page, comments and teasers may well outweigh the text. Unexplained prose should not.
    cut = sum(
        len(it.text) for it in article.paragraphs if it.cut == OUTSIDE or (it.cut and not page)
    )
    signs = {
        (tr("More running text was cut than kept."), 4): cut > size,
        (tr("The text is not where the site's other pages have theirs."), 4): page
        and usual_path not in ("", page.selector),
        (tr("Some of its letters could not be read."), 3): "\ufffd" in document.text,
        (tr("The text is very short."), 2): size < _SHORT_TEXT,
        (tr("No headline was found."), 2): page and not page.has_headline and not page.profile,
        (tr("The byline was not understood."), 1): document.fields["byline_kind"] == "unknown",
        (tr("No date was found."), 1): (page or article.is_cut_out) and not document.fields["date"],
    }
    return dict(doubt for doubt, is_present in signs.items() if is_present)
