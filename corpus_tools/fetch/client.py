"""Asking one site for pages, politely, and never asking anyone else."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from time import monotonic, sleep
from typing import Any, NamedTuple
from urllib.parse import urljoin

from corpus_tools.articles import PAGE_BYTES
from srstylo import __version__
from srstylo.errors import SrstyloError, note, require

USER_AGENT = f"srstylo/{__version__} (gathers a research corpus; obeys robots.txt)"
SECONDS = 60  # for one request, from looking the host up to the last byte
LONGEST_WAIT = 600  # seconds; a site that asks for more is left until the next run
_TRIES = 4
REDIRECTS = 8
_MOVED = (301, 302, 303, 307, 308)
_BUSY = (408, 429, 500, 502, 503, 504)


class Refused(Exception):
    """Why one address gave no page. A refusal that is not `final` is worth another run."""

    def __init__(self, reason: str, detail: str = "", final: bool = False) -> None:
        super().__init__(f"{reason} ({detail})" if detail else reason)
        self.reason, self.detail, self.final = reason, detail, final


class Reply(NamedTuple):
    url: str
    status: int
    headers: Any
    content: bytes

    @property
    def location(self) -> str | None:
        """Where a redirect leads."""
        if self.status not in _MOVED or not (target := self.headers.get("Location")):
            return None
        # http.client reads every header as Latin-1.
        return joined(self.url, target.encode("latin-1").decode(errors="replace"))


def joined(base: str, link: str) -> str:
    try:
        return urljoin(base, link.strip())
    except ValueError:
        return link


def _followed(url: str, ask: Callable[[str], Reply]) -> Reply:
    for _ in range(REDIRECTS):
        reply = ask(url)
        if not reply.location:
            return reply
        url = reply.location
    raise Refused("failed", "too many redirects")


def _parsed(url: str) -> Any:
    """Parsed by the library that will connect, so that the check and the request cannot differ."""
    with suppress(ValueError):
        parts = require("urllib3", "web").util.parse_url(url.strip())
        if parts.scheme in ("http", "https") and parts.host and not parts.auth:
            usual = 443 if parts.scheme == "https" else 80
            port = None if parts.port == usual else parts.port
            return parts._replace(port=port, path=parts.path or "/", fragment=None)
    return None


class Client:
    """A site is one host and port, with or without `www.`, over HTTP or HTTPS."""

    def __init__(self, url: str, delay: float) -> None:
        self._urllib3, self._protego = require("urllib3", "web"), require("protego", "web").Protego
        if not (start := _parsed(url)):
            raise SrstyloError(f"{url}: no such file, and not an address such as https://…")
        self.site = (start.host.removeprefix("www."), start.port)
        self._pool = self._urllib3.PoolManager(
            headers={"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"},
            retries=False,
            timeout=SECONDS,
        )
        self._delay, self._free_at = delay, 0.0
        self._robots: dict[str, Any] = {}

    def own(self, url: str) -> str:
        """The address as it will be asked for, if it is on the site."""
        parts = _parsed(url)
        if not parts or (parts.host.removeprefix("www."), parts.port) != self.site:
            raise Refused("off the site", url[:200])
        return parts.url

    def ask(self, url: str, most: int = PAGE_BYTES) -> Reply:
        """One address, whose reply may be a redirect."""
        url = self.own(url)
        if not self.robots(url).can_fetch(url, USER_AGENT):
            raise Refused("forbidden by robots.txt")
        reply = self._patiently(url, most)
        if reply.status != 200 and not reply.location:
            is_dead = reply.status in (404, 410)
            raise Refused("dead link" if is_dead else "failed", f"HTTP {reply.status}", is_dead)
        return reply

    def get(self, url: str, most: int) -> Reply:
        return _followed(url, lambda step: self.ask(step, most))

    def robots(self, url: str) -> Any:
        address = joined(self.own(url), "/robots.txt")
        if address not in self._robots:
            try:
                rules = self._robots[address] = self._protego.parse(self._robots_text(address))
            except Refused as refusal:
                raise SrstyloError(
                    f"{address}: {refusal}, so the site's rules are unknown; check the address"
                ) from refusal
            rate = rules.request_rate(USER_AGENT)
            asked = max(
                rules.crawl_delay(USER_AGENT) or 0,
                rate.seconds / rate.requests if rate and rate.requests else 0,
            )
            if asked > self._delay:
                note(f"{address} asks for {asked:g} seconds between requests")
                self._delay, self._free_at = asked, monotonic() + asked
        return self._robots[address]

    def _robots_text(self, url: str) -> str:
        """As RFC 9309 has it, a missing file allows everything and a failing server nothing."""
        reply = _followed(url, lambda step: self._patiently(self.own(step), PAGE_BYTES))
        if reply.status >= 500:
            raise Refused("failed", f"HTTP {reply.status}")
        return reply.content.decode("utf-8-sig", "replace")

    def _patiently(self, url: str, most: int) -> Reply:
        for attempt in range(1, _TRIES + 1):
            self._wait(url)
            try:
                reply = self._in_time(url, most)
            except self._urllib3.exceptions.HTTPError as error:
                trouble = str(error.__cause__ or error)[:200]
                self._free_at = monotonic() + self._delay * 2**attempt
                continue
            if reply.status not in _BUSY:
                return reply
            trouble = f"HTTP {reply.status}"
            self._free_at = monotonic() + max(self._retry_after(reply), self._delay * 2**attempt)
        raise Refused("failed", trouble)

    def _wait(self, url: str) -> None:
        seconds = self._free_at - monotonic()
        if seconds > LONGEST_WAIT:
            raise SrstyloError(
                f"{url}: the site asks for a pause of {seconds / 60:,.0f} minutes; "
                "run the same command after it, and it goes on from here"
            )
        sleep(max(seconds, 0))

    def _retry_after(self, reply: Reply) -> float:
        with suppress(self._urllib3.exceptions.InvalidHeader):
            return self._urllib3.Retry().parse_retry_after(reply.headers.get("Retry-After", "0"))
        return 0

    def _in_time(self, url: str, most: int) -> Reply:
        """A socket's timeout starts again with each byte, so a thread keeps the whole time."""
        reply: Future[Reply] = Future()

        def request() -> None:
            try:
                reply.set_result(self._request(url, most))
            except Exception as error:
                reply.set_exception(error)

        Thread(target=request, daemon=True).start()
        try:
            return reply.result(SECONDS)
        except TimeoutError:
            raise Refused("failed", f"no whole answer in {SECONDS} seconds") from None
        finally:
            self._free_at = monotonic() + self._delay

    def _request(self, url: str, most: int) -> Reply:
        response = self._pool.request("GET", url, redirect=False, preload_content=False)
        content, deadline = bytearray(), monotonic() + SECONDS
        try:
            while response.status == 200 and (piece := response.read1(1 << 16)):
                content += piece
                if len(content) > most:
                    raise Refused("too large", f"over {most // 10**6} MB", final=True)
                if monotonic() > deadline:
                    raise TimeoutError
        finally:
            response.close()
            response.release_conn()
        return Reply(url, response.status, response.headers, bytes(content))
