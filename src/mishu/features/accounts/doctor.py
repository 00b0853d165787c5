"""Checks that someone can sign in."""

from collections.abc import Iterator

from mishu.doctor.check import CheckResult, Installation
from mishu.errors import MishuError
from mishu.features.accounts.settings import AccountSettings


def sign_in(site: Installation) -> Iterator[CheckResult]:
    import httpx2

    oidc = site.settings.of(AccountSettings).oidc
    if not oidc.issuer:
        if not site.settings.of(AccountSettings).sign_in.passwords:
            raise MishuError("Passwords are off and there is no provider: set oidc.issuer, or sign_in.passwords")
        yield CheckResult("With passwords, and no OpenID Connect provider")
        return
    try:
        issuer = httpx2.get(oidc.discovery_url).raise_for_status().json()["issuer"]
    except (httpx2.HTTPError, ValueError, LookupError, TypeError) as error:
        raise MishuError(f"No OpenID Connect provider answers at {oidc.discovery_url}: correct oidc.issuer") from error
    if str(issuer).rstrip("/") != oidc.issuer.rstrip("/"):
        # Microsoft Entra's shared addresses give a template for an issuer.
        fix = (
            "use your own tenant's issuer" if "{" in str(issuer) else "set oidc.issuer to that, or correct the provider"
        )
        raise MishuError(f"Nobody can sign in, since the provider at {oidc.issuer} calls itself {issuer}: {fix}")
    yield CheckResult(f"The provider {issuer} answers")
