"""The folder that `fetch` fills, which is also its memory of what is done."""

import json
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from corpus_tools.extract.saved import marked
from corpus_tools.fetch.challenges import why_no_page
from corpus_tools.fetch.client import FetchError
from srstylo.errors import SrstyloError
from srstylo.files import whole_output
from srstylo.messages import tr
from srstylo.text.wording import wording

_SMALL = 30_000  # bytes


class PageStore:
    """A page is done when its file is there. A journal has the redirects and the dead links."""

    def __init__(self, folder: Path) -> None:
        if folder.is_file() or not folder.resolve().parent.is_dir():
            raise SrstyloError(
                "{folder}: pages go into a folder; name one that can be made", folder=folder
            )
        self._folder, self._journal = folder, folder / ".fetched"
        self._known: dict[str, dict[str, str]] = {}
        for line in self._journal.read_bytes().splitlines() if self._journal.exists() else []:
            with suppress(ValueError, LookupError, TypeError):  # a line that a crash cut short
                record = json.loads(line)
                self._known[record["url"]] = record

    def has(self, url: str) -> bool:
        page = self._path(url, "html")
        if not page.exists():
            return self._path(url, "json").exists()
        # Release 0.1 saved empty replies and tests for robots as if they were pages.
        return page.stat().st_size > _SMALL or not why_no_page(page.read_bytes())

    def recall(self, url: str) -> str | None:
        """Where an address led before. If it was refused for good, it is refused again."""
        record = self._known.get(url, {})
        if "reason" in record:
            raise FetchError(tr(record["reason"]), record.get("detail", ""))
        return record.get("location")

    def remember(self, url: str, **outcome: str) -> None:
        self._known[url] = {"url": url, **outcome}
        self._folder.mkdir(exist_ok=True)
        with self._journal.open("a", encoding="utf-8") as journal:
            journal.write("\n" + json.dumps(self._known[url]))

    def save_page(self, url: str, content: bytes, content_type: str) -> None:
        self._save(self._path(url, "html"), marked(content, url, content_type))

    def save_post(self, url: str, post: Any) -> None:
        # `build` knows a post by a "rendered" near the top of the file.
        self._save(self._path(url, "json"), json.dumps({"content": None} | post).encode())

    def _save(self, path: Path, content: bytes) -> None:
        self._folder.mkdir(exist_ok=True)
        with whole_output(path) as draft:
            draft.write_bytes(content)

    def _path(self, url: str, ending: str) -> Path:
        """Some words of the address and its hash: unique, and a legal name on any system."""
        address = re.sub(r"^\w+://(?:www\.)?", "", url)
        words = re.findall(rb"[a-z0-9]+", wording(unquote(address.partition("/")[2])))
        stem = b"-".join(words).decode()[:60].rstrip("-") or "index"
        return self._folder / f"{stem}-{sha256(address.encode()).hexdigest()[:12]}.{ending}"
