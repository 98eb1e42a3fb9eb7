"""Who may reach the editor: a browser on this computer that was given the secret link."""

import secrets
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.utils import redirect

LOOPBACK = "127.0.0.1"
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",  # the rest of it stands in the page
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = "This is not the editor's link. Use the one that score-edit printed when it started.\n"


class Guard:
    """Serves `app` under a secret path. A cookie would also go to other ports of this computer."""

    def __init__(self, app: WSGIApplication, port: int) -> None:
        self._app, self._address = app, f"http://{LOOPBACK}:{port}"
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}
        self._secret = secrets.token_urlsafe(24)
        self._ticket: str | None = None
        self.link = f"{self._address}/{self._secret}/"

    def single_use_link(self) -> str:
        """For starting a browser, whose command line other users of the computer can read."""
        self._ticket = secrets.token_urlsafe(24)
        return f"{self._address}/{self._ticket}/"

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response = Response.from_app(self._admit(Request(environ)), environ)
        response.headers.update(HEADERS)
        return response(environ, start_response)

    def _admit(self, request: Request) -> WSGIApplication:
        host, environ = request.headers.get("Host"), request.environ
        given, slash, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
        if host in self._hosts and request.origin in (None, f"http://{host}"):
            if _same(given, self._secret):
                environ.update(SCRIPT_NAME=f"/{given}", PATH_INFO=slash + rest)
                return self._app
            if self._ticket and _same(given, self._ticket):
                self._ticket = None
                return redirect(self.link)
        return Response(_REFUSAL, 403)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
