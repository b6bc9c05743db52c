"""Who may reach the page: only a browser that was given its address."""

from collections.abc import Iterable
from dataclasses import dataclass
from hmac import compare_digest
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Response

HOST = "127.0.0.1"

_REFUSAL = (
    "Otvorite adresu koju je srstylo ispisao pri pokretanju.\n"
    "Open the address that srstylo printed when it started.\n"
)


@dataclass(frozen=True)
class Guard:
    """Serves `app` under /KEY/, and refuses every other request.

    The key is in the path, not in a cookie, since a browser sends cookies to every port of a host.
    """

    app: WSGIApplication
    key: str

    def __call__(self, environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        key, slash, path = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if not (compare_digest(key.encode(), self.key.encode()) and _is_from_here(environ)):
            return Response(_REFUSAL, 403)(environ, respond)
        environ.update(SCRIPT_NAME=f"/{key}", PATH_INFO=slash + path)
        return self.app(environ, respond)


def _is_from_here(environ: WSGIEnvironment) -> bool:
    """Another site can point a name of its own at this machine, or post a form to it."""
    host = f"{HOST}:{environ['SERVER_PORT']}"
    origin = environ.get("HTTP_ORIGIN")
    return environ.get("HTTP_HOST") == host and origin in (None, f"http://{host}")
