"""`fetch`: a site's article pages into a folder."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from corpus_tools.articles import LeftOut
from corpus_tools.extract.wordpress import HIDDEN_AUTHORS, hides_author
from corpus_tools.fetch.challenges import why_no_page
from corpus_tools.fetch.client import REDIRECTS, Client, FetchError, absolute_url
from corpus_tools.fetch.listings import LISTING_BYTES, Link, addresses_in, read_listing, with_posts
from corpus_tools.fetch.result import FetchResult
from corpus_tools.fetch.store import PageStore
from srstylo.errors import SrstyloError, note, option
from srstylo.files import PathLike
from srstylo.messages import joined, tr
from srstylo.progress import track
from srstylo.tables import keeps_notes
from srstylo.text.decoding import decode

_DEPTH = 4  # a front page, an index of sitemaps, another index, a sitemap
_FAILURES_IN_A_ROW = 10


@keeps_notes
def fetch(
    url: PathLike,
    output: PathLike,
    *,
    match: str | None = None,
    limit: int | None = None,
    delay: float = 1.0,
) -> FetchResult:
    """Save a site's article pages, going on from any earlier run, and return the counts.

    Args:
        url: A site, its sitemap, feed or WordPress API, or a file with one address a line.
        output: The folder for the pages.
        match: Text that an article's address must contain.
        limit: Stop when the folder has this many pages.
        delay: The seconds between requests.
    """
    if not delay >= 0 or (limit is not None and limit < 1):
        raise SrstyloError("the delay cannot be negative, and the limit must be at least 1")
    start = os.fspath(url)
    is_file = os.path.isfile(start)  # noqa: PTH113 (Path raises on a long address)
    listed = addresses_in(decode(Path(start).read_bytes(), start)) if is_file else []
    if is_file and not listed:
        raise SrstyloError(
            "{start}: there is no address in it; write one a line, with https://", start=start
        )
    crawler = _Crawler(Client(listed[0].url if listed else start, delay), Path(output))
    links = listed or crawler.links(start)
    crawler.fetch_all((link for link in links if (match or "") in unquote(link.url)), limit)
    result = crawler.result
    if not (result.fetched or result.fetched_before):
        cure = (
            tr("check {option}", option=option("match"))
            if match
            else tr("give a sitemap, a feed or an API")
        )
        causes = [joined(filter(None, item), " ") for item in result.left_out[:1]]
        raise SrstyloError(
            "{start}: found no article to fetch; {value}", start=start, value=(causes or [cure])[0]
        )
    if crawler.hides_authors:
        note(HIDDEN_AUTHORS)
    return result


class _Crawler:
    def __init__(self, client: Client, folder: Path) -> None:
        self._client, self._store = client, PageStore(folder)
        self._listings: set[str] = set()
        self._asked: set[str] = set()
        self._reached_from: dict[str, str] = {}
        self.hides_authors = False
        self.result = FetchResult(folder)

    def links(self, start: str) -> Iterator[Link]:
        """A site's bare address stands for its sitemaps, or else for the feed on its front page."""
        if urlsplit(start).path.strip("/") or urlsplit(start).query:
            yield from self._listed(with_posts(start), 0)
            return
        sitemaps = [absolute_url(start, sitemap) for sitemap in self._client.robots(start).sitemaps]
        for listing in sitemaps or [absolute_url(start, "/sitemap.xml"), start]:
            yield from self._listed(listing, 0)

    def _listed(self, first_page: str, depth: int) -> Iterator[Link]:
        url: str | None = first_page
        listed: set[str] = set()
        while url and url not in self._listings and depth < _DEPTH:
            self._listings.add(url)
            try:
                listing = read_listing(self._client.get(url, LISTING_BYTES))
            except FetchError as error:
                # WordPress answers 404 or 400 past its last page.
                if url == first_page or error.detail not in ("HTTP 404", "HTTP 400"):
                    self.result.left_out.append(LeftOut(url, error.reason, error.detail))
                return
            yield from listing.links
            for part in listing.parts:
                yield from self._listed(part, depth + 1)
            new = {link.url for link in listing.links} - listed
            listed |= new
            url = listing.next_page if new else None

    def fetch_all(self, links: Iterable[Link], limit: int | None) -> None:
        result, failures = self.result, 0
        for link in track(links, tr("Fetching")):
            try:
                self._fetch(link)
                failures = 0
            except FetchError as error:
                detail = "" if error.detail == link.url else error.detail
                result.left_out.append(LeftOut(link.url, error.reason, detail))
                failures += error.reason == "failed"
                if failures == _FAILURES_IN_A_ROW:
                    raise SrstyloError(
                        "{url}: {error}, like the {n} pages before it; run the same command "
                        "later, and it goes on from here",
                        url=link.url,
                        error=error,
                        n=failures - 1,
                    ) from error
            if result.fetched + result.fetched_before == limit:
                return

    def _fetch(self, link: Link) -> None:
        """Follow redirects one by one, so that a page with two addresses is fetched once."""
        trail = [self._client.on_site(link.url)]
        if trail[0] in self._asked:
            return
        self._asked.add(trail[0])
        while (url := trail[-1]) not in self._reached_from:
            self._reached_from[url] = link.url
            if self._store.has(url):
                self.result.fetched_before += 1
                return
            location = self._store.recall(url) or self._download(url, link)
            if not location:
                self.result.fetched += 1
                return
            trail.append(self._client.on_site(location))
            if len(trail) > REDIRECTS or trail[-1] in trail[:-1]:
                raise FetchError(tr("failed"), tr("too many redirects"))
        raise FetchError(
            "duplicate",
            tr("it leads to the same page as {reached_from}", reached_from=self._reached_from[url]),
        )

    def _download(self, url: str, link: Link) -> str | None:
        """Save the page, or say where it has moved."""
        if link.post:
            self.hides_authors |= hides_author(link.post)
            self._store.save_post(url, link.post)
            return None
        try:
            response = self._client.get_once(url)
            content_type = response.headers.get("Content-Type", "html")
            if not response.location and "html" not in content_type.lower():
                raise FetchError(tr("not a page"), content_type, is_permanent=True)
        except FetchError as error:
            if error.is_permanent:
                self._store.remember(url, reason=error.reason, detail=error.detail)
            raise
        if not response.location:
            if trouble := why_no_page(response.content, content_type):
                raise FetchError(tr("failed"), trouble)
            self._store.save_page(url, response.content, content_type)
        elif response.status in (301, 308):
            self._store.remember(url, location=response.location)
        return response.location
