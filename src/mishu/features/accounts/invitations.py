"""Invites at once everyone who can't sign in yet."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from time import monotonic
from uuid import uuid4

import sqlalchemy as sa
from pydantic import BaseModel

from mishu.assistant import Assistant
from mishu.checklist import ChecklistItem
from mishu.clock import real_time
from mishu.company.people import Person
from mishu.company.roles import Actor, require
from mishu.features.accounts.links import Invitation, LinkService
from mishu.features.accounts.tables import passwords, provider_accounts
from mishu.identity import credentials
from mishu.language.locale import Locale
from mishu.notices.mail import Mail
from mishu.notices.outbox import DeliveryError
from mishu.notices.wording import WORDS, NoticeText
from mishu.schemas import Colleague, Form, Id
from mishu.tables.writing import Cell, write_table

logger = logging.getLogger(__name__)

# Links are stored only as digests, so they are mailed during the request, which must end before a proxy times out.
_MAILING_SECONDS = 30


class InvitationsForm(Form):
    people: list[Id] | None = None
    """Whom to invite; by default, everyone who is waiting. Nobody who can already sign in is ever invited."""
    again: bool = False
    """Also invite those with an unused link, which the new one replaces."""
    mail: bool = True
    """Mail the links, if email and `public_url` are set up."""


class Invitee(Colleague):
    email: str | None
    has_link: bool
    """True if an earlier link still works."""


class HandedLink(BaseModel):
    id: str
    name: str
    url: str
    expires_at: datetime


class SentInvitations(BaseModel):
    mailed: int
    failed: int
    """How many mails the server did not take. Their links are in `links`."""
    remaining: list[str]
    """The ids that there was no time to mail. Ask again with them."""
    links: list[HandedLink]
    """The links that were not mailed. They are shown only this once."""
    csv: str
    """The same links as a CSV table."""


@dataclass(frozen=True)
class InvitationService:
    assistant: Assistant
    links: LinkService

    @property
    def can_mail(self) -> bool:
        return bool(self.assistant.settings.smtp.host and self.assistant.settings.public_url)

    def awaiting(self, actor: Actor) -> list[Invitee]:
        require(actor, "administrator")
        found = self._without_account(self.assistant.directory.everyone())
        return [Invitee(**dict(Colleague.of(person)), email=person.email, has_link=has) for person, has in found]

    def invite(self, actor: Actor, form: InvitationsForm, site: str, locale: Locale) -> SentInvitations:
        require(actor, "administrator")
        self.links.sessions.require_passwords()
        named = None if form.people is None else set(form.people)
        staff = [person for person in self.assistant.directory.everyone() if named is None or person.id in named]
        deadline, words = monotonic() + _MAILING_SECONDS, WORDS[locale]
        sent = SentInvitations(mailed=0, failed=0, remaining=[], links=[], csv="")
        for person in (person for person, has_link in self._without_account(staff) if form.again or not has_link):
            by_mail = form.mail and self.can_mail and bool(person.email)
            if by_mail and monotonic() > deadline:
                sent.remaining.append(person.id)
                continue
            invitation = self.links.invite(actor, person.id)
            if by_mail and self._mail(person, invitation):
                sent.mailed += 1
                continue
            sent.failed += by_mail
            url = f"{site}/invitation/{invitation.secret}"
            sent.links.append(HandedLink(id=person.id, name=person.name, url=url, expires_at=invitation.expires_at))
        zone = self.assistant.offices.main.zone
        table: list[list[Cell]] = [[words(f"invitations-{field}") for field in HandedLink.model_fields]]
        table += [[link.id, link.name, link.url, link.expires_at.astimezone(zone)] for link in sent.links]
        sent.csv = write_table("invitations", "csv", table).content.decode()
        return sent

    def checklist(self, staff: Sequence[Person]) -> list[ChecklistItem]:
        waiting = [person for person, has_link in self._without_account(staff) if not has_link]
        return [ChecklistItem("invited", not waiting, "/admin/invitations", "administrator", waiting, "/admin/people")]

    def _without_account(self, people: Sequence[Person]) -> list[tuple[Person, bool]]:
        """Return the active people with no way to sign in, each with whether they hold an unused link."""
        with self.assistant.database.read() as connection:
            known = set(connection.scalars(sa.union(sa.select(passwords.c.id), sa.select(provider_accounts.c.id))))
            invited = {row.person_id for row in connection.execute(credentials.live(real_time(), "invitation"))}
        return [(person, person.id in invited) for person in people if person.active and person.id not in known]

    def _mail(self, person: Person, invitation: Invitation) -> bool:
        settings, locale = self.assistant.settings, self.assistant.language_of(person)
        words, days = WORDS[locale], self.links.sessions.settings.invitation_days
        title = words("invitation-title", assistant=self.assistant.engine.name(locale))
        text = NoticeText(
            title, [words("invitation-text", id=person.id, days=days)], f"/invitation/{invitation.secret}"
        )
        try:
            Mail(settings.smtp, settings.public_url).send(person, text, uuid4().hex)
        except DeliveryError as error:
            logger.warning("An invitation was not mailed: %s", error)
            return False
        return True
