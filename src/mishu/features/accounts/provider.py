"""The company's OpenID Connect provider: the authorization code flow, with PKCE."""

import hmac
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import BaseModel

from mishu.features.accounts.bindings import ProviderAccount
from mishu.features.accounts.settings import OidcSettings
from mishu.refusals import ForbiddenError

_log = logging.getLogger(__name__)

_MARKS = ("email_verified", "xms_edov")
# At many providers people can change these claims themselves.
_SELF_CHOSEN = ("email", "preferred_username", "upn", "unique_name", "name", "nickname", "given_name", "family_name")
_UNVERIFIED_REMEDY = (
    "In Keycloak with LDAP, turn on Trust Email in the LDAP provider, and set Email verified for users that it has "
    "imported already. In Microsoft Entra, add the optional claim xms_edov."
)


class SignInFlow(BaseModel):
    """The state of a sign-in, which the browser keeps in a cookie while it visits the provider."""

    state: str
    nonce: str
    code_verifier: str
    next: str


@dataclass(frozen=True)
class Grant:
    """What the provider gave for someone who has signed in there."""

    account: ProviderAccount
    claims: Mapping[str, Any]
    token: Mapping[str, Any]


class OidcProvider:
    def __init__(self, settings: OidcSettings) -> None:
        self.settings = settings

    @cached_property
    def _client(self) -> Any:
        from authlib.integrations.starlette_client import OAuth

        return OAuth().register(
            "company",
            client_id=self.settings.client_id,
            client_secret=self.settings.client_secret.get_secret_value() or None,
            server_metadata_url=self.settings.discovery_url,
            client_kwargs={"scope": self.settings.scope, "code_challenge_method": "S256"},
        )

    async def begin(self, callback: str, next_path: str) -> tuple[str, SignInFlow]:
        """Start a sign-in, and return the provider's URL with the state to keep."""
        with _reporting_failure():
            started = await self._client.create_authorization_url(callback)
            return started["url"], SignInFlow(next=next_path, **started)

    async def finish(self, callback: str, flow: SignInFlow, answer: Mapping[str, str]) -> Grant:
        if not hmac.compare_digest(answer.get("state", "").encode(), flow.state.encode()):
            raise ForbiddenError("stale_sign_in")
        with _reporting_failure():
            if "code" not in answer:
                raise ValueError(f"it answered {answer.get('error')!r}: {answer.get('error_description', '')}")
            token = await self._client.fetch_access_token(
                callback, code=answer["code"], code_verifier=flow.code_verifier
            )
            if not (claims := await self._client.parse_id_token(token, flow.nonce)):
                raise ValueError("it gave no ID token: oidc.scope needs `openid`")
            return Grant(ProviderAccount(str(claims["iss"]), str(claims["sub"])), claims, token)

    async def verified_claim(self, grant: Grant) -> str:
        """Return the verified address or employee id, by which an account is first matched to a person."""
        claim, claims = self.settings.claim, grant.claims
        verdict = self._is_verified(claims) if claim in claims else None
        if verdict is None:
            with _reporting_failure():
                claims = await self._client.userinfo(token=grant.token)
                if claims.get("sub") != grant.claims["sub"] or not (claim in claims or claim in grant.claims):
                    raise ValueError(f"it gave no {claim!r} for this person: check oidc.claim and oidc.scope")
            # If the ID token marks the address as unverified, the user info cannot overrule it.
            claims = {**claims, **{mark: False for mark in _MARKS if _is_address_verified(grant.claims) is False}}
            verdict = claim in claims and self._is_verified(claims)
        if not verdict:
            _log.warning("The provider did not mark %r as verified. %s", claim, _UNVERIFIED_REMEDY)
            raise ForbiddenError("unverified_address")
        return str(claims[claim])

    def _is_verified(self, claims: Mapping[str, Any]) -> bool | None:
        """Return whether the identifying claim can be trusted, or None if the claims don't say."""
        value = str(claims[self.settings.claim])
        if "@" not in value and self.settings.claim not in _SELF_CHOSEN:
            return True
        verdict = _is_address_verified(claims)
        if verdict is False or (verdict and value.lower() == str(claims.get("email")).lower()):
            return verdict
        return self.settings.trust_claim or None


def _is_address_verified(claims: Mapping[str, Any]) -> bool | None:
    """Return whether the claims mark the address as verified, or None if they don't say.

    Microsoft Entra sends `xms_edov` where others send `email_verified`. Some send either as text.
    """
    marks = [str(claims[mark]).lower() for mark in _MARKS if claims.get(mark) is not None]
    return all(mark in ("true", "1") for mark in marks) if marks else None


@contextmanager
def _reporting_failure() -> Iterator[None]:
    from authlib.common.errors import AuthlibBaseError
    from httpx2 import HTTPError

    try:
        yield
    except (AuthlibBaseError, HTTPError, ValueError, KeyError, RuntimeError) as error:
        _log.error("Sign-in through the OpenID Connect provider failed: %s: %.500s", type(error).__name__, error)
        raise ForbiddenError("provider_failed") from error
