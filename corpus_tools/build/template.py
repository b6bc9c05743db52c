"""What the pages of one site show about each other: its furniture, its teasers, its layout.

A site's authors repeat themselves too, as in notices of power cuts. So a paragraph in the markup
of the running text needs far more evidence against it than one that the page sets apart.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from corpus_tools.articles import Article, Paragraph

_PAGES = 3  # that must agree before anything is learnt
# A paragraph of running text is furniture on this share of a site's or a writer's pages,
_MOST = 2 / 3
_MANY = 25  # or on this many.
_OPENING = 40  # characters by which a teaser is looked up
_SHORT = 25  # characters; any page may have such a subheading


class _Tally:
    """On how many pages each key is found, in 8 bytes a sighting."""

    def __init__(self) -> None:
        self._sightings = array("q")
        self._counts: dict[int, int] = {}

    def add(self, keys: Iterable[object]) -> None:
        self._sightings.extend(set(map(hash, keys)))

    def close(self) -> None:
        keys, counts = np.unique(self._sightings, return_counts=True)
        self._counts = dict(
            zip(keys[counts > 1].tolist(), counts[counts > 1].tolist(), strict=True)
        )
        del self._sightings[:]

    def __getitem__(self, key: object) -> int:
        return self._counts.get(hash(key), 1)


class SiteTemplates:
    """Takes in every page. Once closed, it says what on each is the site's, not the article's."""

    def __init__(self) -> None:
        self._pages: Counter[tuple[str, str | None]] = Counter()
        self._seen: set[int] = set()
        self._kept, self._set_apart, self._anywhere = _Tally(), _Tally(), _Tally()
        # Each headline and lead, by its start, with the title of its page.
        self._openings: dict[tuple[str, str], tuple[str, str]] = {}
        self._votes: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, page: Article, writer: str | None) -> None:
        site, title, kept = page.site, page.fields["title"] or "", page.kept
        if (copy := hash((site, *(it.wording for it in kept)))) in self._seen:
            return
        self._seen.add(copy)
        groups = {(site, None), (site, writer)}
        self._pages.update(groups)
        self._kept.add((*group, it.wording) for group in groups for it in kept)
        self._set_apart.add((site, it.wording) for it in kept if it.is_set_apart)
        self._anywhere.add((site, it.text) for it in page.paragraphs)
        for opening in [title, *(it.text for it in kept[:1] if not it.is_set_apart)]:
            self._openings.setdefault((site, opening[:_OPENING]), (opening, title))

    def close(self) -> None:
        for tally in (self._kept, self._set_apart, self._anywhere):
            tally.close()

    def vote(self, page: Article) -> bool:
        """Count a page for the place of its text, if most of that text is on no other page."""
        body = page.kept[1:] or page.kept  # a lead is the page's own wherever the body was found
        shared = sum(len(it.text) for it in body if self._anywhere[page.site, it.text] > 1)
        is_own = 2 * shared < sum(len(it.text) for it in body)
        if is_own and page.placement:
            self._votes[page.site][page.placement.selector] += 1
        return is_own

    def usual_path(self, site: str) -> str:
        """Where most of a site's pages have their text, or "" if they do not agree."""
        votes = self._votes[site]
        path, count = max(votes.items(), key=lambda vote: vote[1], default=("", 0))
        return path if count >= _PAGES and 2 * count > votes.total() else ""

    def sites(self) -> dict[str, int]:
        return {site: count for (site, writer), count in self._pages.items() if writer is None}

    def is_teaser(self, paragraph: Paragraph, page: Article) -> bool:
        """Whether a paragraph is another page's headline, or its lead in markup of its own."""
        if not (found := self._openings.get((page.site, paragraph.text[:_OPENING]))):
            return False
        text, (opening, title) = paragraph.text.rstrip(". …[]"), found
        if len(text) < _SHORT or title == (page.fields["title"] or ""):
            return False
        is_cut_short = paragraph.text.endswith(("...", "…", "…]"))
        if paragraph.is_set_apart or is_cut_short:
            return opening.startswith(text)
        return paragraph.text == title

    def is_furniture(self, paragraph: Paragraph, page: Article) -> bool:
        """Whether a paragraph is on several of the site's pages, always in markup of its own."""
        if not paragraph.is_set_apart:
            return False
        pages = self._set_apart[page.site, paragraph.wording]
        if pages < max(_PAGES, self._kept[page.site, None, paragraph.wording]):
            return False
        return len(paragraph.text) >= _SHORT or self.is_common(paragraph, page, None)

    def is_common(self, paragraph: Paragraph, page: Article, writer: str | None) -> bool:
        """Whether a paragraph is on so many pages that it is no writer's turn of phrase."""
        return any(
            self._kept[*group, paragraph.wording]
            >= max(_PAGES, min(_MOST * self._pages[group], _MANY))
            for group in {(page.site, None), (page.site, writer)}
        )
