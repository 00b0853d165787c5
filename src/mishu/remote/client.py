"""HTTP to one server. It uses no proxy, keeps no cookie, and follows no redirect to another host."""

import ssl
from base64 import b64encode
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from time import monotonic
from typing import Any

import httpx2

from mishu.errors import MishuError
from mishu.oauth import TokenError, access_tokens
from mishu.remote.settings import ServerSettings

MAX_ANSWER_MB = 20
_MAX_REDIRECTS = 5
_READS = ("GET", "PROPFIND", "REPORT")


class RemoteError(MishuError):
    """The server gave no usable answer. It may have acted all the same."""


class RemoteTimeoutError(RemoteError):
    pass


class UnsentError(RemoteError):
    """The request was not sent, so the server has certainly not acted."""


class ConnectTimeoutError(RemoteTimeoutError, UnsentError):
    pass


@dataclass(frozen=True, slots=True)
class HttpResponse:
    status: int
    content: bytes
    next_url: str | None = None
    """The next page, from the header Link."""
    total_count: str | None = None
    """From the header X-Total-Count."""


class Client:
    def __init__(self, server: ServerSettings) -> None:
        self._server = server

    def send(self, method: str, url: str, headers: Mapping[str, str] | None = None, **body: Any) -> HttpResponse:
        """Send one request. `body` is httpx2's `content`, `json`, `data` or `files`."""
        if not (oauth := self._server.oauth):
            return self._send(method, url, headers, body)
        tokens = access_tokens(oauth, self._server.ca_file)

        def with_token() -> HttpResponse:
            try:
                bearer = f"Bearer {tokens.get(self._server.timeout_seconds)}"
            except TokenError as error:
                is_slow = isinstance(error.__cause__, httpx2.TimeoutException)
                raise (ConnectTimeoutError if is_slow else UnsentError)(str(error)) from error
            return self._send(method, url, {"Authorization": bearer, **(headers or {})}, body)

        if (answer := with_token()).status != 401:
            return answer
        # The token was revoked early. The server has done nothing, so even a write can be sent again.
        tokens.forget()
        return with_token()

    def _send(self, method: str, url: str, headers: Mapping[str, str] | None, body: dict[str, Any]) -> HttpResponse:
        host, seconds = self._server.host, self._server.timeout_seconds
        try:
            return self._follow(method, httpx2.URL(url), self._headers() | dict(headers or {}), body)
        except httpx2.ConnectTimeout as error:
            raise ConnectTimeoutError(f"{host} took no connection within {seconds:g} s: check `url`") from error
        except httpx2.ConnectError as error:
            fix = "set `ca_file`" if "CERTIFICATE" in str(error).upper() else "start it, or correct `url`"
            raise UnsentError(f"Cannot connect to {host} ({error}): {fix}") from error
        except httpx2.TimeoutException as error:
            raise RemoteTimeoutError(f"{host} did not answer within {seconds:g} s: raise `timeout_seconds`") from error
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise RemoteError(f"The answer of {host} broke off ({type(error).__name__}): look in its log") from error

    def _follow(self, method: str, url: httpx2.URL, headers: dict[str, str], body: dict[str, Any]) -> HttpResponse:
        host, seconds = self._server.host, self._server.timeout_seconds
        deadline, limits = monotonic() + seconds, {"timeout": httpx2.Timeout(seconds).as_dict()}
        for _ in range(_MAX_REDIRECTS + 1):
            request = httpx2.Request(method, url, headers=headers, extensions=limits, **body)
            with closing(self._exchange(request)) as response:
                if not response.has_redirect_location:
                    return self._read(response, deadline)
            target = url.join(response.headers["location"])
            if not is_same_site(url, target):
                where = f"{target.scheme}://{target.netloc.decode()}"
                raise RemoteError(
                    f"{host} redirects to {where}, which is not followed: if it is right, put it in `url`"
                )
            # After any other redirect a write may have been done, so it must not be sent again.
            if method not in _READS and response.status_code not in (307, 308):
                raise RemoteError(f"{host} redirects a {method} (HTTP {response.status_code}): check its address")
            url = target
        raise RemoteError(f"{host} redirects more than {_MAX_REDIRECTS} times: check `url`")

    def _exchange(self, request: httpx2.Request) -> httpx2.Response:
        """Send a request, and send it again if the server asks for the account by a Digest challenge."""
        server, response = self._server, self._transport.handle_request(request)
        if response.status_code != 401 or not server.username:
            return response
        response.request = request
        flow = httpx2.DigestAuth(server.username, server.password.get_secret_value()).auth_flow(request)
        try:
            next(flow)
            answering = flow.send(response)
        except StopIteration:
            return response
        except (httpx2.ProtocolError, NotImplementedError, KeyError, ValueError) as error:
            response.close()
            raise UnsentError(f"{server.host} asks for a kind of Digest sign-in that Mishu lacks ({error})") from error
        response.close()
        return self._transport.handle_request(answering)

    def _read(self, response: httpx2.Response, deadline: float) -> HttpResponse:
        content = bytearray()
        for piece in response.iter_bytes():
            content += piece
            if len(content) > MAX_ANSWER_MB * 2**20:
                raise RemoteError(f"The answer of {self._server.host} is over the limit of {MAX_ANSWER_MB} MB")
            if monotonic() > deadline:
                raise httpx2.ReadTimeout("It keeps trickling")
        next_url, total = response.links.get("next", {}).get("url"), response.headers.get("x-total-count")
        return HttpResponse(response.status_code, bytes(content), next_url, total)

    def _headers(self) -> dict[str, str]:
        server, headers = self._server, {"User-Agent": "Mishu", "Accept-Encoding": "gzip"}
        if server.token:
            headers["Authorization"] = f"Bearer {server.token.get_secret_value()}"
        if server.username:
            account = f"{server.username}:{server.password.get_secret_value()}"
            headers["Authorization"] = f"Basic {b64encode(account.encode()).decode()}"
        return headers | {name: value.get_secret_value() for name, value in server.headers.items()}

    @cached_property
    def _transport(self) -> httpx2.HTTPTransport:
        ca_file = self._server.ca_file
        try:
            trusted = ssl.create_default_context(cafile=ca_file) if ca_file else True
        except OSError as error:
            raise UnsentError(f"Cannot read {ca_file} as PEM certificates: correct `ca_file`") from error
        # Connections are not reused: if the server had just closed one, nobody could tell whether a write arrived.
        return httpx2.HTTPTransport(verify=trusted, limits=httpx2.Limits(max_keepalive_connections=0))


def status_error(server: ServerSettings, status: int) -> RemoteError:
    fix = {401: "check the account", 403: "check the account's rights", 404: "check the address"}
    kind = UnsentError if status in (401, 403, 404, 405, 429) else RemoteError
    return kind(f"{server.host} answered HTTP {status}: {fix.get(status, 'look in its log')}")


def is_same_site(url: httpx2.URL, target: httpx2.URL) -> bool:
    is_upgrade = (url.scheme, url.port, target.scheme, target.port) == ("http", None, "https", None)
    return target.host == url.host and (is_upgrade or (target.scheme, target.port) == (url.scheme, url.port))
