"""Asking one site for pages, politely, and never asking anyone else."""

import gzip
import re
import ssl
import zlib
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, partial
from io import BytesIO
from threading import Thread
from time import monotonic, sleep
from typing import Any, NamedTuple
from urllib.parse import urljoin

from corpus_tools.articles import PAGE_BYTES
from corpus_tools.fetch.connections import pool_for
from srstylo import __version__
from srstylo.errors import SrstyloError, note, require
from srstylo.messages import plural, tr

PRODUCT = "srstylo"
USER_AGENT = f"{PRODUCT}/{__version__} (gathers a research corpus; obeys robots.txt)"
TIMEOUT = 60  # for one request, from looking the host up to the last byte
LONGEST_WAIT = 600  # seconds; a site that asks for more is left until the next run
_TRIES = 4
REDIRECTS = 8
_MOVED = (301, 302, 303, 307, 308)
_BUSY = (408, 429, 500, 502, 503, 504)
_PROXY_LOGIN = tr("the proxy asks for a login; set it as http://NAME:PASSWORD@HOST:PORT")
_AGENT = re.compile(r"(?im)(?:^|(?<=\r))([ \t]*user[- ]?agent[ \t]*:[ \t]*)([a-z_-]+)[^\r\n]*")


class FetchError(Exception):
    """Why one address gave no page. Unless it `is_permanent`, it is worth another run."""

    def __init__(self, reason: str, detail: str = "", is_permanent: bool = False) -> None:
        super().__init__(
            tr("{reason} ({detail})", reason=reason, detail=detail) if detail else reason
        )
        self.reason, self.detail, self.is_permanent = reason, detail, is_permanent


class Response(NamedTuple):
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
        return absolute_url(self.url, target.encode("latin-1").decode(errors="replace"))


def absolute_url(base: str, link: str) -> str:
    try:
        return urljoin(base, link.strip())
    except ValueError:
        return link


def _follow_redirects(url: str, get_once: Callable[[str], Response]) -> Response:
    for _ in range(REDIRECTS):
        response = get_once(url)
        if not response.location:
            return response
        url = response.location
    raise FetchError(tr("failed"), tr("too many redirects"))


def _parsed(url: str) -> Any:
    """Parsed by the library that will connect, so that the check and the request cannot differ."""
    with suppress(ValueError):
        parts = require("urllib3", "web").util.parse_url(url.strip())
        if parts.scheme in ("http", "https") and parts.host and not parts.auth:
            usual = 443 if parts.scheme == "https" else 80
            port = None if parts.port == usual else parts.port
            return parts._replace(port=port, path=parts.path or "/", fragment=None)
    return None


def _own_or_other(agent: re.Match[str]) -> str:
    """RFC 9309 matches the whole product token. Protego would take a group for `sr` as ours."""
    return agent[1] + (PRODUCT if agent[2].lower() == PRODUCT else "other")


def gunzipped(content: bytes, max_bytes: int) -> bytes:
    """The content unpacked. By itself, urllib3 does not notice that the end is missing."""
    try:
        content = gzip.GzipFile(fileobj=BytesIO(content)).read(max_bytes + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise FetchError(tr("failed"), tr("the packed reply is cut short or damaged")) from error
    _check_size(content, max_bytes)
    return content


def _check_size(content: bytes | bytearray, max_bytes: int) -> None:
    if len(content) > max_bytes:
        raise FetchError(
            tr("too large"), tr("over {n} MB", n=max_bytes // 10**6), is_permanent=True
        )


class Client:
    """A site is one host and port, with or without `www.`, over HTTP or HTTPS."""

    def __init__(self, url: str, delay: float) -> None:
        self._urllib3, self._protego = require("urllib3", "web"), require("protego", "web").Protego
        if not (start := _parsed(url)):
            raise SrstyloError("{url}: no such file, and not an address such as https://…", url=url)
        self.site = (start.host.removeprefix("www."), start.port)
        headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"}
        self._pool = cache(partial(pool_for, headers=headers, retries=False, timeout=TIMEOUT))
        self._delay, self._free_at = delay, 0.0
        self._robots: dict[str, Any] = {}

    def on_site(self, url: str) -> str:
        """The address as it will be asked for, if it is on the site."""
        parts = _parsed(url)
        if not parts or (parts.host.removeprefix("www."), parts.port) != self.site:
            raise FetchError(tr("off the site"), url[:200])
        return parts.url

    def get_once(self, url: str, max_bytes: int = PAGE_BYTES) -> Response:
        """One address, whose reply may be a redirect."""
        url = self.on_site(url)
        if not self.robots(url).can_fetch(url, PRODUCT):
            raise FetchError(tr("forbidden by robots.txt"))
        response = self._with_retries(url, max_bytes)
        if response.status != 200 and not response.location:
            is_dead = response.status in (404, 410)
            raise FetchError(
                tr("dead link") if is_dead else "failed", f"HTTP {response.status}", is_dead
            )
        return response

    def get(self, url: str, max_bytes: int) -> Response:
        return _follow_redirects(url, lambda step: self.get_once(step, max_bytes))

    def robots(self, url: str) -> Any:
        address = absolute_url(self.on_site(url), "/robots.txt")
        if address not in self._robots:
            try:
                rules = self._robots[address] = self._protego.parse(self._robots_text(address))
            except FetchError as error:
                raise SrstyloError(
                    "{address}: {error}, so the site's rules are unknown; check the address",
                    address=address,
                    error=error,
                ) from error
            rate = rules.request_rate(PRODUCT)
            asked = max(
                rules.crawl_delay(PRODUCT) or 0,
                rate.seconds / rate.requests if rate and rate.requests else 0,
            )
            if asked > self._delay:
                note(
                    plural(
                        "{address} asks for {n:g} second between requests",
                        "{address} asks for {n:g} seconds between requests",
                        asked,
                        address=address,
                    )
                )
                self._delay, self._free_at = asked, monotonic() + asked
        return self._robots[address]

    def _robots_text(self, url: str) -> str:
        """As RFC 9309 has it, a missing file allows everything and a failing server nothing."""
        response = _follow_redirects(
            url, lambda step: self._with_retries(self.on_site(step), PAGE_BYTES)
        )
        if response.status >= 500:
            raise FetchError(tr("failed"), f"HTTP {response.status}")
        return _AGENT.sub(_own_or_other, response.content.decode("utf-8-sig", "replace"))

    def _with_retries(self, url: str, max_bytes: int) -> Response:
        for attempt in range(1, _TRIES + 1):
            self._wait(url)
            try:
                response = self._with_deadline(url, max_bytes)
            except self._urllib3.exceptions.HTTPError as error:
                self._stop_if_hopeless(url, error)
                trouble = str(error.__cause__ or error)[:200]
                self._free_at = monotonic() + self._delay * 2**attempt
                continue
            if response.status == 407:
                raise SrstyloError("{url}: {proxy_login}", url=url, proxy_login=_PROXY_LOGIN)
            if response.status not in _BUSY:
                return response
            trouble = f"HTTP {response.status}"
            self._free_at = monotonic() + max(self._retry_after(response), self._delay * 2**attempt)
        raise FetchError(tr("failed"), trouble)

    def _stop_if_hopeless(self, url: str, error: Exception) -> None:
        """Another try mends neither a certificate nor a proxy's settings."""
        cause = error.args[-1] if error.args else None
        if isinstance(cause, ssl.SSLCertVerificationError):
            why = getattr(cause, "verify_message", None) or cause
            raise SrstyloError(
                "{url}: this computer does not trust the site's certificate ({why}); see what a "
                "browser says of it",
                url=url,
                why=why,
            ) from error
        if isinstance(error, self._urllib3.exceptions.ProxyError):
            if " 407 " in str(cause):
                raise SrstyloError(
                    "{url}: {proxy_login}", url=url, proxy_login=_PROXY_LOGIN
                ) from error
            if not self._robots:
                raise SrstyloError(
                    "{url}: the proxy does not answer, or refuses this site; check its settings",
                    url=url,
                ) from error

    def _wait(self, url: str) -> None:
        seconds = self._free_at - monotonic()
        if seconds > LONGEST_WAIT:
            raise SrstyloError(
                plural(
                    "{url}: the site asks for a pause of {n:,.0f} minute; run the same command "
                    "after it, and it goes on from here",
                    "{url}: the site asks for a pause of {n:,.0f} minutes; run the same command "
                    "after it, and it goes on from here",
                    seconds / 60,
                    url=url,
                )
            )
        sleep(max(seconds, 0))

    def _retry_after(self, response: Response) -> float:
        with suppress(self._urllib3.exceptions.InvalidHeader):
            return self._urllib3.Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
        return 0

    def _with_deadline(self, url: str, max_bytes: int) -> Response:
        """A socket's timeout starts again with each byte, so a thread keeps the whole time."""
        response: Future[Response] = Future()

        def request() -> None:
            try:
                response.set_result(self._request(url, max_bytes))
            except Exception as error:
                response.set_exception(error)

        Thread(target=request, daemon=True).start()
        try:
            return response.result(TIMEOUT)
        except TimeoutError:
            raise FetchError(
                "failed",
                plural("no whole answer in {n} second", "no whole answer in {n} seconds", TIMEOUT),
            ) from None
        finally:
            self._free_at = monotonic() + self._delay

    def _request(self, url: str, max_bytes: int) -> Response:
        pool = self._pool(absolute_url(url, "/"))
        stream = pool.request("GET", url, redirect=False, preload_content=False)
        is_gzip = stream.headers.get("Content-Encoding", "").lower() in ("gzip", "x-gzip")
        content, deadline = bytearray(), monotonic() + TIMEOUT
        try:
            while stream.status == 200 and (piece := stream.read1(1 << 16, not is_gzip)):
                content += piece
                _check_size(content, max_bytes)
                if monotonic() > deadline:
                    raise TimeoutError
        finally:
            stream.close()
            stream.release_conn()
        whole = gunzipped(bytes(content), max_bytes) if is_gzip else bytes(content)
        return Response(url, stream.status, stream.headers, whole)
