"""Who may talk to the service."""

import hmac
import socket
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from veridic.errors import InputError

SHORTEST_TOKEN = 16
_MAKE_TOKEN = 'python -c "import secrets; print(secrets.token_urlsafe())"'

# These hold nothing of the user's, and a browser cannot send a token for a page.
_OPEN_PATHS = ("/", "/health", "/docs", "/openapi.json")
DOCS_ASSETS = "/docs-assets"

_RESPONSE_HEADERS = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Content-Security-Policy": (
        "default-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; form-action 'none'"
    ),
}


class Access:
    def __init__(self, host: str = "127.0.0.1", token: str | None = None, allowed_hosts: Iterable[str] = ()) -> None:
        self.token = (token or "").strip()
        local = is_loopback(host)
        if not local and len(self.token) < SHORTEST_TOKEN:
            raise InputError(
                f"Serving on {host or 'every address'} needs a token of at least {SHORTEST_TOKEN} characters, since "
                f"other machines can reach it. Make one with {_MAKE_TOKEN} and put it in VERIDIC_TOKEN."
            )
        if not self.token.isascii():
            raise InputError(f"A token travels in a header, so it must be ASCII. Make one with {_MAKE_TOKEN}")
        self._named = {_name(allowed) or allowed.lower() for allowed in allowed_hosts}
        own = [] if local else [socket.gethostname().lower()]
        self._hosts = {"localhost", "127.0.0.1", "::1", host.lower(), *own, *self._named} - {""}

    def refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        # A web page can point a name of its own at this address, and would then count as the same origin.
        if _name(host) not in {*self._hosts, *(scope.get("server") or ())[:1]}:
            return error_response(403, "This Host is not served. Add it with: veridic serve --allow-host NAME")
        origin = headers.get("origin")
        if origin is not None:
            authority = origin.partition("://")[2]
            if authority.lower() != host.lower() and _name(authority) not in self._named:
                return error_response(403, "Pages of another origin may not use this service.")
        is_open = scope["path"] in _OPEN_PATHS or scope["path"].startswith(f"{DOCS_ASSETS}/")
        if self.token and not is_open and not self._has_token(headers):
            message = "This service needs its token, in the header Authorization: Bearer TOKEN"
            return error_response(401, message, {"WWW-Authenticate": "Bearer"})
        return None

    def _has_token(self, headers: Headers) -> bool:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        return scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), self.token.encode())


class Guard:
    """Middleware that turns a request away before any of its body is read."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._access.refusal(scope)
        await (refusal or self._app)(scope, receive, send_with_headers)


def error_response(status: int, message: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status, headers)


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _name(authority: str) -> str:
    """The host of "host:port", or "" when that is not all that it holds."""
    try:
        parts = urlsplit(f"//{authority}")
    except ValueError:
        return ""
    return (parts.hostname or "") if parts.netloc == authority and "@" not in authority else ""
