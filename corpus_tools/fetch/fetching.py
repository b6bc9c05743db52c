"""`fetch`: a site's article pages into a folder."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from corpus_tools.articles import LeftOut
from corpus_tools.fetch.client import REDIRECTS, Client, Refused, joined
from corpus_tools.fetch.listings import LISTING_BYTES, Entry, addresses_in, read_listing, with_posts
from corpus_tools.fetch.store import Store
from corpus_tools.results import Fetch
from srstylo.errors import SrstyloError
from srstylo.files import PathLike
from srstylo.progress import track
from srstylo.text.decoding import decode

_DEPTH = 4  # a front page, an index of sitemaps, another index, a sitemap
_FAILURES_IN_A_ROW = 10


def fetch(
    url: PathLike,
    output: PathLike,
    *,
    match: str | None = None,
    limit: int | None = None,
    delay: float = 1.0,
) -> Fetch:
    """Save the articles in a sitemap, a feed, a WordPress API, or a file of addresses.

    `match` is text that an article's address must have, and `limit` the most pages to hold.
    The same call again goes on where this one stopped.
    """
    if not delay >= 0 or (limit is not None and limit < 1):
        raise SrstyloError("the delay cannot be negative, and the limit must be at least 1")
    start = os.fspath(url)
    listed = _listed_in(start) if os.path.isfile(start) else None  # noqa: PTH113 (long addresses)
    run = _Run(Client(listed[0].url if listed else start, delay), Path(output))
    entries = listed or run.entries(start)
    run.gather((entry for entry in entries if (match or "") in unquote(entry.url)), limit)
    result = run.result
    if not (result.fetched or result.fetched_before):
        cure = "check --match" if match else "give the address of a sitemap, a feed or an API"
        causes = [" ".join(filter(None, item)) for item in result.left_out[:1]]
        raise SrstyloError(f"{start}: found no article to fetch; {(causes or [cure])[0]}")
    return result


def _listed_in(path: str) -> list[Entry]:
    if entries := addresses_in(decode(Path(path).read_bytes(), path)):
        return entries
    raise SrstyloError(
        f"{path}: there is no address in it; write one a line, starting with https://"
    )


class _Run:
    def __init__(self, client: Client, folder: Path) -> None:
        self._client, self._store = client, Store(folder)
        self._listings: set[str] = set()
        self._seen: set[str] = set()
        self.result = Fetch(folder)

    def entries(self, start: str) -> Iterator[Entry]:
        """A site's bare address stands for its sitemaps, or else for the feed on its front page."""
        if urlsplit(start).path.strip("/") or urlsplit(start).query:
            yield from self._listed(with_posts(start), 0)
            return
        sitemaps = [joined(start, sitemap) for sitemap in self._client.robots(start).sitemaps]
        for listing in sitemaps or [joined(start, "/sitemap.xml"), start]:
            yield from self._listed(listing, 0)

    def _listed(self, first_page: str, depth: int) -> Iterator[Entry]:
        url: str | None = first_page
        listed: set[str] = set()
        while url and url not in self._listings and depth < _DEPTH:
            self._listings.add(url)
            try:
                listing = read_listing(self._client.get(url, LISTING_BYTES))
            except Refused as refusal:
                # WordPress answers 404 or 400 past its last page.
                if url == first_page or refusal.detail not in ("HTTP 404", "HTTP 400"):
                    self.result.left_out.append(LeftOut(url, refusal.reason, refusal.detail))
                return
            yield from listing.entries
            for part in listing.parts:
                yield from self._listed(part, depth + 1)
            new = {entry.url for entry in listing.entries} - listed
            listed |= new
            url = listing.next_page if new else None

    def gather(self, entries: Iterable[Entry], limit: int | None) -> None:
        result, failures = self.result, 0
        for entry in track(entries, "Fetching"):
            try:
                self._take(entry)
                failures = 0
            except Refused as refusal:
                detail = "" if refusal.detail == entry.url else refusal.detail
                result.left_out.append(LeftOut(entry.url, refusal.reason, detail))
                failures += refusal.reason == "failed"
                if failures == _FAILURES_IN_A_ROW:
                    raise SrstyloError(
                        f"{entry.url}: {refusal}, like the {failures - 1} pages before it; "
                        "run the same command later, and it goes on from here"
                    ) from refusal
            if result.fetched + result.fetched_before == limit:
                return

    def _take(self, entry: Entry) -> None:
        """Follow redirects one by one, so that a page with two addresses is fetched once."""
        trail = [self._client.own(entry.url)]
        while (url := trail[-1]) not in self._seen:
            self._seen.add(url)
            if self._store.has(url):
                self.result.fetched_before += 1
                return
            location = self._store.recall(url) or self._download(url, entry)
            if not location:
                self.result.fetched += 1
                return
            trail.append(self._client.own(location))
            if len(trail) > REDIRECTS or trail[-1] in trail[:-1]:
                raise Refused("failed", "too many redirects")

    def _download(self, url: str, entry: Entry) -> str | None:
        """Save the page, or say where it has moved."""
        if entry.post:
            self._store.save_post(url, entry.post)
            return None
        try:
            reply = self._client.ask(url)
            content_type = reply.headers.get("Content-Type", "html")
            if not reply.location and "html" not in content_type.lower():
                raise Refused("not a page", content_type, final=True)
        except Refused as refusal:
            if refusal.final:
                self._store.remember(url, reason=refusal.reason, detail=refusal.detail)
            raise
        if not reply.location:
            self._store.save_page(url, reply.content)
        elif reply.status in (301, 308):
            self._store.remember(url, location=reply.location)
        return reply.location
