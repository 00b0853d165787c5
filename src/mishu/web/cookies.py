"""The cookies that hold a secret."""

import hmac

from fastapi import Request, Response

SESSION = "mishu_session"


def site_url(request: Request) -> str:
    """Return the address at which people reach Mishu, with no slash at the end."""
    return request.app.state.backend.public_url or str(request.base_url).rstrip("/")


def is_https(request: Request) -> bool:
    public_url: str | None = request.app.state.backend.public_url
    return public_url.startswith("https:") if public_url else request.scope.get("scheme") == "https"


def read_secret_cookie(request: Request, name: str) -> str:
    return request.cookies.get(_full_name(request, name), "")


def set_secret_cookie(request: Request, response: Response, name: str, secret: str, seconds: int) -> None:
    response.set_cookie(_full_name(request, name), secret, seconds, secure=is_https(request), httponly=True)


def delete_secret_cookie(request: Request, response: Response, name: str) -> None:
    set_secret_cookie(request, response, name, "", 0)


def csrf_token(request: Request) -> str:
    """Derive the CSRF token from the session's secret, so that it needs no storage and no key."""
    secret = read_secret_cookie(request, SESSION)
    return secret and hmac.new(secret.encode(), b"csrf", "sha256").hexdigest()


def _full_name(request: Request, name: str) -> str:
    # With this prefix, a browser lets no other host of the company's domain set it.
    return f"__Host-{name}" if is_https(request) else name
