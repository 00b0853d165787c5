"""Access tokens by OAuth's client credentials grant, for the servers that Mishu signs in to as itself."""

import ssl
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Literal
from urllib.parse import quote_plus

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError

from mishu.errors import MishuError

_MARGIN_SECONDS = 60
_LONGEST_REASON = 300


class OAuthSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    token_url: str = Field(pattern=r"^https?://[^\s@/]+(/\S*)?$")
    client_id: str = Field(min_length=1)
    client_secret: SecretStr
    scope: str | None = None
    client_auth: Literal["body", "basic"] = "body"
    """Where the id and the secret are sent: in the form, or in a Basic header."""


class TokenError(MishuError):
    """No access token could be had."""


class _TokenAnswer(BaseModel):
    access_token: str = Field(default="", pattern=r"^[!-~]*$")
    expires_in: float | None = None
    error: str = ""
    error_description: str | None = None


class AccessTokens:
    """Fetches a token, and keeps it until it is about to expire or is refused."""

    def __init__(self, settings: OAuthSettings, ca_file: Path | None) -> None:
        self._settings, self._ca_file = settings, ca_file
        self._host = settings.token_url.split("/")[2]
        self._kept: tuple[str, float] | None = None

    def get(self, timeout: float) -> str:
        kept = self._kept
        if kept is None or monotonic() >= kept[1]:
            answer = self._fetch(timeout)
            lasts = 3600 if answer.expires_in is None else answer.expires_in
            kept = self._kept = answer.access_token, monotonic() + lasts - _MARGIN_SECONDS
        return kept[0]

    def forget(self) -> None:
        self._kept = None

    def _fetch(self, timeout: float) -> _TokenAnswer:
        import httpx2

        settings, secret = self._settings, self._settings.client_secret.get_secret_value()
        form = {"grant_type": "client_credentials"} | ({"scope": settings.scope} if settings.scope else {})
        basic = (quote_plus(settings.client_id), quote_plus(secret)) if settings.client_auth == "basic" else None
        form |= {} if basic else {"client_id": settings.client_id, "client_secret": secret}
        try:
            # The provider is often public while the server has the company's own certificate, so both are trusted.
            trusted = ssl.create_default_context()
            if self._ca_file:
                trusted.load_verify_locations(self._ca_file)
            with httpx2.Client(auth=basic, verify=trusted, timeout=timeout, trust_env=False) as client:
                response = client.post(settings.token_url, data=form, headers={"Accept": "application/json"})
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
            raise TokenError(f"Cannot get a token from {self._host} ({error}): check `oauth.token_url`") from error
        try:
            answer = _TokenAnswer.model_validate_json(response.content)
        except ValidationError:
            answer = _TokenAnswer()
        if not answer.access_token:
            said = " ".join(f"HTTP {response.status_code} {answer.error} {answer.error_description or ''}".split())
            reason = (said.replace(secret, "…") if secret else said)[:_LONGEST_REASON]
            raise TokenError(f"{self._host} gave no token ({reason}): check the settings under `oauth`")
        return answer


@cache
def access_tokens(settings: OAuthSettings, ca_file: Path | None) -> AccessTokens:
    """Return the tokens of that client, which the whole process shares."""
    return AccessTokens(settings, ca_file)
