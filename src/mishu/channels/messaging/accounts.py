"""Links accounts on chat platforms to people."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa
from pydantic import BaseModel

from mishu.channels.messaging.tables import chat_accounts as accounts
from mishu.clock import Clock
from mishu.company import audit
from mishu.company.directory import read_person
from mishu.company.names import find_person
from mishu.company.people import Person
from mishu.company.roles import Actor, require_own
from mishu.company.tables import people
from mishu.db.database import Database
from mishu.identity import credentials
from mishu.refusals import ConflictError, NotFoundError

CODE_MINUTES = 30


class LinkCode(BaseModel):
    code: str
    """The code, shown only this once. Whoever sends it to the bot in a direct chat then acts as its owner there."""
    minutes: int = CODE_MINUTES


class ChatAccount(BaseModel):
    platform: str
    account: str
    linked_at: datetime


class LastSent(BaseModel):
    """The last thing that a person was sent in their direct chat."""

    reply_id: str | None = None
    conversation: str | None = None
    """The conversation that the direct chat continues."""
    shown_at: datetime | None = None


@dataclass(frozen=True)
class ChatAccountService:
    database: Database
    clock: Clock
    platforms: tuple[str, ...]
    """The platforms that are turned on."""

    def create_code(self, actor: Actor, person_id: str) -> LinkCode:
        """Create a link code, which replaces the person's earlier one."""
        require_own(actor, person_id)
        now = self.clock()
        with self.database.write() as connection:
            if not find_person(connection, person_id).active:
                raise ConflictError("deactivated")
            credentials.revoke_all(connection, person_id, "chat")
            _, secret = credentials.issue(connection, "chat", person_id, now, timedelta(minutes=CODE_MINUTES))
            audit.record(connection, actor.id, "chat.code", person_id, now)
        return LinkCode(code=secret)

    def listed(self, actor: Actor, person_id: str) -> list[ChatAccount]:
        require_own(actor, person_id)
        query = accounts.select().where(accounts.c.person_id == person_id).order_by(accounts.c.platform)
        with self.database.read() as connection:
            return [ChatAccount.model_validate(row, from_attributes=True) for row in connection.execute(query)]

    def unlink(self, actor: Actor, person_id: str, platform: str) -> None:
        require_own(actor, person_id)
        with self.database.write() as connection:
            if not connection.execute(accounts.delete().where(_of(person_id, platform))).rowcount:
                raise NotFoundError("no_chat_account")
            audit.record(connection, actor.id, "chat.unlink", f"{person_id} {platform}", self.clock())

    def redeem(self, code: str, platform: str, account: str) -> Person | None:
        with self.database.write() as connection:
            found = credentials.find(connection, "chat", code, self.clock())
            if not found or not credentials.revoke(connection, found.id):
                return None
            return self._link(connection, found.person_id, platform, account)

    def revoke_code(self, code: str) -> None:
        """Revoke a link code that others have seen."""
        with self.database.write() as connection:
            if found := credentials.find(connection, "chat", code, self.clock()):
                credentials.revoke(connection, found.id)

    def link_by_email(self, email: str, platform: str, account: str) -> Person | None:
        """Link the account if exactly one person has the address. The platform must have verified it."""
        query = sa.select(people.c.id).where(sa.func.lower(people.c.email) == email.lower(), people.c.active)
        with self.database.write() as connection:
            found = connection.scalars(query).all()
            return self._link(connection, found[0], platform, account) if len(found) == 1 else None

    def person_for(self, platform: str, account: str) -> Person | None:
        with self.database.read() as connection:
            person_id = connection.scalar(sa.select(accounts.c.person_id).where(_is(platform, account)))
            person = read_person(connection, person_id) if person_id else None
        return person if person and person.active else None

    def account_of(self, person_id: str, platform: str) -> str | None:
        with self.database.read() as connection:
            account: str | None = connection.scalar(sa.select(accounts.c.account).where(_of(person_id, platform)))
        return account

    def last_sent(self, platform: str, account: str) -> LastSent:
        with self.database.read() as connection:
            row = connection.execute(accounts.select().where(_is(platform, account))).first()
        return LastSent.model_validate(row, from_attributes=True) if row else LastSent()

    def save_last_sent(self, platform: str, account: str, shown: LastSent) -> None:
        with self.database.write() as connection:
            connection.execute(accounts.update().where(_is(platform, account)).values(shown.model_dump()))

    def forget_last_reply(self, platform: str, account: str) -> None:
        """Let no typed yes confirm the last reply. The chat goes on with the same conversation."""
        with self.database.write() as connection:
            connection.execute(accounts.update().where(_is(platform, account)).values(reply_id=None))

    def _link(self, connection: sa.Connection, person_id: str, platform: str, account: str) -> Person | None:
        person, now = read_person(connection, person_id), self.clock()
        if not person or not person.active:
            return None
        connection.execute(accounts.delete().where(_of(person_id, platform) | _is(platform, account)))
        row = {"person_id": person_id, "platform": platform, "account": account, "linked_at": now}
        connection.execute(accounts.insert(), row)
        audit.record(connection, person_id, "chat.link", f"{person_id} {platform}:{account}", now)
        return person


def _of(person_id: str, platform: str) -> sa.ColumnElement[bool]:
    return (accounts.c.person_id == person_id) & (accounts.c.platform == platform)


def _is(platform: str, account: str) -> sa.ColumnElement[bool]:
    return (accounts.c.platform == platform) & (accounts.c.account == account)
