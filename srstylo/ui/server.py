"""Starting the page on this machine, and opening it in a browser."""

import logging
import os
import re
import secrets
import sys
import webbrowser
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from importlib import import_module
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

from waitress import create_server

from srstylo.errors import SrstyloError, option
from srstylo.ui.app import create_app
from srstylo.ui.guard import HOST, Guard
from srstylo.ui.uploads import REQUEST_BYTES
from srstylo.ui.workspace import Workspace

# While the page runs, this file in its folder leads to it. Only its owner can read it.
_DOORWAY = "open-srstylo.html"
_ADDRESS = re.compile(rf"http://{re.escape(HOST)}:\d+/[\w-]+/")


class Server:
    """The page for one folder, listening from the moment that it is made."""

    def __init__(self, workspace: Workspace, port: int = 0) -> None:
        key = secrets.token_urlsafe(24)
        self._workspace = workspace
        # Requests that wait their turn behind a long job are no news.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        try:
            self._waitress = create_server(
                Guard(create_app(workspace), key),
                host=HOST,
                port=port,
                threads=8,
                max_request_body_size=REQUEST_BYTES,
            )
        except OSError as error:
            raise SrstyloError(
                "port {port} cannot be used; leave out {option} to get a free one",
                port=port,
                option=option("port"),
            ) from error
        self.address = f"http://{HOST}:{self._waitress.effective_port}/{key}/"
        self._doorway = workspace.folder / _DOORWAY
        self._doorway.unlink(missing_ok=True)
        self._doorway.touch(0o600)
        self._doorway.write_text(
            f'<!doctype html><meta http-equiv="refresh" content="0; url={self.address}">'
            f'<a href="{self.address}">srstylo</a>\n',
            "utf-8",
        )

    def run(self) -> None:
        """Answer requests until the user presses Ctrl+C."""
        # A job's thread gives way more often, so that the page stays quick meanwhile.
        sys.setswitchinterval(0.001)
        self._workspace.tidy()
        Thread(target=self._warm_up, daemon=True).start()
        try:
            self._waitress.run()
        finally:
            self._doorway.unlink(missing_ok=True)
            self._workspace.close()

    def _warm_up(self) -> None:
        """Load what the first clicks will need, while the user reads the first screen."""
        self._workspace.corpora.preload()
        import_module("srstylo.report.pages")


def running_address(folder: Path) -> str | None:
    """The address of the page that already serves this folder, if one does."""
    with suppress(OSError, HTTPException):
        if found := _ADDRESS.search((folder / _DOORWAY).read_text("utf-8")):
            address = urlsplit(found[0])
            connection = HTTPConnection(address.netloc, timeout=2)
            connection.request("HEAD", address.path)
            return found[0] if connection.getresponse().status == 200 else None
    return None


def open_browser(folder: Path, address: str) -> None:
    """Outside Windows, other users can see a browser's arguments, so the key goes in a file."""
    target = address if os.name == "nt" else (folder / _DOORWAY).as_uri()
    Thread(target=webbrowser.open, args=[target]).start()
