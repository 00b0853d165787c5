"""Checks and headers for every request."""

from dataclasses import dataclass
from functools import cache
from urllib.parse import urlsplit

from fastapi import Request
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mishu.web.cookies import is_https

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
    "media-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


@cache
def _headers(is_static: bool, is_secure: bool) -> dict[bytes, bytes]:
    headers = _HEADERS | {"Cache-Control": "no-cache" if is_static else "no-store"}
    headers |= {"Strict-Transport-Security": "max-age=31536000"} if is_secure else {}
    return {name.lower().encode(): value.encode() for name, value in headers.items()}


# This is plain ASGI middleware, because Starlette's `call_next` costs a task and a stream for each request.
@dataclass(frozen=True)
class SecurityHeaders:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                ours = _headers(scope["path"].startswith("/static/"), is_https(Request(scope)))
                others = [header for header in message.get("headers", ()) if header[0] not in ours]
                message["headers"] = [*others, *ours.items()]
            await send(message)

        await self.app(scope, receive, send_guarded)


@dataclass(frozen=True)
class RefuseCrossSiteWrites:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD") or _is_from_our_page(Request(scope)):
            await self.app(scope, receive, send)
        else:
            await JSONResponse({"detail": "Another site may not send requests to Mishu."}, 403)(scope, receive, send)


def _is_from_our_page(request: Request) -> bool:
    """Whether the request is not cross-site.

    One with neither header is not from a browser, so it carries no victim's cookies.
    """
    if site := request.headers.get("sec-fetch-site"):
        return site in ("same-origin", "none")
    if (origin := request.headers.get("origin")) is None:
        return True
    try:
        return urlsplit(origin).netloc == request.headers.get("host")
    except ValueError:
        return False
