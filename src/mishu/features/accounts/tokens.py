"""Bearer tokens. One acts as its owner, in whatever roles they have at the time. An agent's opens only MCP."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel, Field

from mishu.clock import Clock
from mishu.company import audit
from mishu.company.names import find_person
from mishu.company.roles import Actor, require_own
from mishu.db.database import Database, DatabaseUnavailableError
from mishu.db.prepared import Prepared
from mishu.identity import credentials
from mishu.identity.tables import credentials as table
from mishu.refusals import ConflictError, NotFoundError
from mishu.schemas import Form, Line

# Use is recorded only this often, so that a busy token does not cost a write at each request.
_USE_NOTED_EVERY = timedelta(minutes=10)
_NOTE_USE = Prepared(table.update().where(table.c.id == sa.bindparam("token")))


class TokenForm(Form):
    label: Line = ""
    days: int | None = Field(default=None, ge=1, le=3650)
    """How many days it works. With none, it works until it is revoked."""
    for_agent: bool = False
    """Whether it opens only `/mcp`, where nothing can be confirmed."""


class TokenView(BaseModel):
    id: int
    person_id: str
    label: str
    for_agent: bool
    created_at: datetime
    expires_at: datetime | None
    used_at: datetime | None


class NewToken(BaseModel):
    id: int
    token: str
    """The secret, which is shown only this once."""


@dataclass(frozen=True)
class TokenService:
    database: Database
    clock: Clock

    def holder(self, kind: credentials.Kind, secret: str) -> str | None:
        now = self.clock()
        with self.database.read() as connection:
            token = credentials.find(connection, kind, secret, now)
        if token and (token.used_at is None or now - token.used_at >= _USE_NOTED_EVERY):
            # On a full disk or behind a long write, reading still works, and a later request notes the use.
            with suppress(DatabaseUnavailableError), self.database.write(wait=False) as connection:
                _NOTE_USE.run(connection, {"token": token.id, "used_at": now})
        return token.person_id if token else None

    def create(self, actor: Actor, person_id: str, form: TokenForm) -> NewToken:
        require_own(actor, person_id)
        now, life = self.clock(), timedelta(form.days) if form.days else None
        with self.database.write() as connection:
            if not find_person(connection, person_id).active:
                raise ConflictError("deactivated")
            kind: credentials.Kind = "agent" if form.for_agent else "token"
            number, secret = credentials.issue(connection, kind, person_id, now, life, form.label)
            audit.record(connection, actor.id, "token.create", f"{person_id} {number}", now)
        return NewToken(id=number, token=secret)

    def listed(self, actor: Actor, person_id: str | None) -> list[TokenView]:
        """Return one person's tokens, or everyone's if `person_id` is None."""
        require_own(actor, person_id)
        query = _live_tokens(self.clock()).order_by(table.c.id)
        with self.database.read() as connection:
            rows = connection.execute(query if person_id is None else query.where(table.c.person_id == person_id))
            return [TokenView.model_validate(row, from_attributes=True) for row in rows]

    def revoke(self, actor: Actor, token_id: int) -> None:
        now = self.clock()
        with self.database.write() as connection:
            token = connection.execute(_live_tokens(now).where(table.c.id == token_id)).first()
            if not token or not (token.person_id == actor.id or actor.may_act_as("administrator")):
                raise NotFoundError("no_token")
            credentials.revoke(connection, token_id)
            audit.record(connection, actor.id, "token.revoke", f"{token.person_id} {token_id}", now)


def _live_tokens(now: datetime) -> sa.Select[*tuple[Any, ...]]:
    return credentials.live(now, "token", "agent").add_columns((table.c.kind == "agent").label("for_agent"))
