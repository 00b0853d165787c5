"""Base classes for the client of a platform's JSON API."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import lru_cache
from http import HTTPStatus
from threading import Lock
from time import monotonic
from typing import Any

import httpx2

from mishu.channels.messaging.platform import Payload, PermanentPlatformError, PlatformError, RateLimitedError

_TIMEOUT_SECONDS = 20
_USUAL_WAIT_SECONDS = 2
_RENEW_EARLY_SECONDS = 300
_NAME_SECONDS, _MOST_NAMES = 3600, 4096


class ExpiredTokenError(PlatformError):
    """The platform no longer accepts an access token that it gave."""


class JsonApi(ABC):
    """Calls a platform over HTTP. No error quotes a URL, which may hold a token."""

    def __init__(self, root: object) -> None:
        self.root = str(root).rstrip("/")
        self._client = httpx2.Client(base_url=self.root, timeout=_TIMEOUT_SECONDS)

    def close(self) -> None:
        self._client.close()

    @abstractmethod
    def error_in(self, response: httpx2.Response, body: Payload) -> PlatformError | None:
        """Return the failure that a response reports, if any."""

    @abstractmethod
    def authorization(self) -> dict[str, str]:
        """Return the headers that say who is calling."""

    def call(self, method: str, path: str, headers: Mapping[str, str] | None = None, **options: Any) -> Payload:
        return self.request(method, path, headers={**self.authorization(), **(headers or {})}, **options)

    def request(self, method: str, url: str, **options: Any) -> Payload:
        """Make a request with no authorization, and return the JSON of the response."""
        try:
            response = self._client.request(method, url, **options)
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise PlatformError(f"The call to {self._client.base_url.host} failed: {type(error).__name__}") from None
        try:
            body = response.json() if response.content else {}
        except ValueError:
            body = None
        if not isinstance(body, dict):
            raise error_for(response, f"{response.url.host} gave status {response.status_code} and no JSON", False)
        if failure := self.error_in(response, body):
            raise failure
        return body


class TokenApi(JsonApi):
    """An API whose access token is bought with the app's credentials, and expires."""

    def __init__(self, root: object) -> None:
        super().__init__(root)
        self._token, self._renew_at, self._lock = "", 0.0, Lock()

    @abstractmethod
    def new_token(self) -> tuple[str, float]:
        """Return an access token and its life in seconds."""

    @property
    def token(self) -> str:
        with self._lock:
            if monotonic() >= self._renew_at:
                try:
                    self._token, seconds = self.new_token()
                except PermanentPlatformError as error:
                    # The message is not at fault, and can go once the settings are mended.
                    raise PlatformError(str(error)) from None
                self._renew_at = monotonic() + seconds - _RENEW_EARLY_SECONDS
            return self._token

    def call(self, method: str, path: str, headers: Mapping[str, str] | None = None, **options: Any) -> Payload:
        try:
            return super().call(method, path, headers, **options)
        except ExpiredTokenError:
            self._renew_at = 0
            return super().call(method, path, headers, **options)


def error_for(response: httpx2.Response, cause: str, is_understood: bool = True) -> PlatformError:
    """Classify a failure by its status. One in words that are not the platform's may be a proxy's, and may pass."""
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return rate_limit(response)
    return PermanentPlatformError(cause) if is_understood and not response.is_server_error else PlatformError(cause)


def rate_limit(response: httpx2.Response, header: str = "retry-after") -> RateLimitedError:
    seconds = response.headers.get(header, "")
    return RateLimitedError(int(seconds) if seconds.isdecimal() else _USUAL_WAIT_SECONDS)


def cached_names(look_up: Callable[[str], str]) -> Callable[[str], str]:
    """Cache a look-up of people's names for an hour. A name is never worth a wait, so a failure gives an empty one."""

    @lru_cache(_MOST_NAMES)
    def cached(key: str, _period: float) -> str:
        try:
            return look_up(key)
        except PlatformError:
            return ""

    return lambda key: cached(key, monotonic() // _NAME_SECONDS)
