"""Builds the services of accounts for an assistant."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import sqlalchemy as sa

from mishu.assistant import Assistant, component
from mishu.channels.messaging.accounts import ChatAccountService
from mishu.channels.messaging.components import chat_accounts
from mishu.checklist import ChecklistItem
from mishu.clock import real_time
from mishu.company.people import Person
from mishu.features.accounts.invitations import InvitationService
from mishu.features.accounts.links import LinkService
from mishu.features.accounts.passwords import delete_hash
from mishu.features.accounts.provider import OidcProvider
from mishu.features.accounts.sessions import SessionService
from mishu.features.accounts.settings import AccountSettings
from mishu.features.accounts.tokens import TokenService
from mishu.features.people.api import PeopleService, people_service
from mishu.identity.credentials import revoke_every_kind
from mishu.identity.events import ACCESS_RESET
from mishu.status import StatusPart


@dataclass(frozen=True)
class AccountServices:
    sessions: SessionService
    links: LinkService
    invitations: InvitationService
    tokens: TokenService
    chat_accounts: ChatAccountService
    people: PeopleService
    provider: OidcProvider | None


@component
def account_services(assistant: Assistant) -> AccountServices:
    database, settings = assistant.database, assistant.settings.of(AccountSettings)
    # Under a clock that `--now` has stopped, no session would expire and no lock-out would end.
    sessions = SessionService(database, settings.sign_in, real_time, partial(ACCESS_RESET.call, assistant))
    links = LinkService(database, sessions, real_time)
    return AccountServices(
        sessions=sessions,
        links=links,
        invitations=InvitationService(assistant, links),
        tokens=TokenService(database, real_time),
        chat_accounts=chat_accounts(assistant),
        people=people_service(assistant),
        provider=OidcProvider(settings.oidc) if settings.oidc.issuer else None,
    )


def secret_holder(assistant: Assistant, kind: Literal["token", "agent", "session"], secret: str) -> str | None:
    services = account_services(assistant)
    return services.sessions.holder(secret) if kind == "session" else services.tokens.holder(kind, secret)


def close_account(_assistant: Assistant, connection: sa.Connection, person_id: str) -> None:
    """Erase a leaver's password, sessions, tokens and links."""
    revoke_every_kind(connection, person_id)
    delete_hash(connection, person_id)


def setup_link(assistant: Assistant, site: str) -> list[str]:
    secret = account_services(assistant).links.setup_secret()
    return [f"There is no administrator yet. This link creates one, once: {site}/setup/{secret}"] if secret else []


def go_live(assistant: Assistant, staff: Sequence[Person]) -> list[ChecklistItem]:
    services = account_services(assistant)
    # With a provider, people sign in uninvited.
    return [] if services.provider else services.invitations.checklist(staff)


def status_parts(assistant: Assistant) -> list[StatusPart]:
    settings = assistant.settings.of(AccountSettings)
    hashing = "Argon2id" if settings.sign_in.passwords else None
    return [StatusPart("provider", settings.oidc.issuer), StatusPart("passwords", hashing)]
