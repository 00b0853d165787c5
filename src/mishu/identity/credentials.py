"""Sessions, tokens and one-time links: random secrets, of which only a digest is kept."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Any, Literal

import sqlalchemy as sa

from mishu.db.database import insert_numbered
from mishu.db.prepared import Prepared
from mishu.identity.tables import credentials

Kind = Literal["session", "token", "agent", "invitation", "setup", "chat", "browser", "calendar"]

AGENT_PREFIX = "mishu-agent_"

# A prefix lets a secret scanner recognise a token, and keeps one from starting with a dash.
_PREFIXES: dict[Kind, str] = {"token": "mishu_", "agent": AGENT_PREFIX, "chat": "link_", "calendar": "calendar_"}

_UNEXPIRED = sa.or_(credentials.c.expires_at.is_(None), credentials.c.expires_at > sa.bindparam("now"))
_LIVE = sa.select(credentials).where(_UNEXPIRED)
_BY_DIGEST = Prepared(_LIVE.filter_by(kind=sa.bindparam("kind"), digest=sa.bindparam("digest")))


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue(
    connection: sa.Connection, kind: Kind, owner: str | None, now: datetime, life: timedelta | None, label: str = ""
) -> tuple[int, str]:
    """Create a credential, and return its id and its secret."""
    connection.execute(credentials.delete().where(credentials.c.expires_at <= now))
    secret = _PREFIXES.get(kind, "") + secrets.token_urlsafe(32)
    row = {"digest": digest(secret), "kind": kind, "person_id": owner, "label": label, "created_at": now}
    return insert_numbered(connection, credentials, row | {"expires_at": now + life if life else None}), secret


def live(now: datetime, *kinds: Kind) -> sa.Select[*tuple[Any, ...]]:
    return _LIVE.where(credentials.c.kind.in_(kinds)).params(now=now)


def find(connection: sa.Connection, kind: Kind, secret: str, now: datetime) -> Any:
    """Return the row of the unexpired credential with this secret, or None."""
    return _BY_DIGEST.first(connection, {"kind": kind, "now": now, "digest": digest(secret)})


def revoke(connection: sa.Connection, credential_id: int) -> bool:
    """Delete a credential, and return whether it existed. Of two who race to use a link, only one gets True."""
    return bool(connection.execute(credentials.delete().where(credentials.c.id == credential_id)).rowcount)


def revoke_all(connection: sa.Connection, owner: str | None, *kinds: Kind) -> None:
    connection.execute(credentials.delete().where(credentials.c.person_id == owner, credentials.c.kind.in_(kinds)))


def revoke_every_kind(connection: sa.Connection, owner: str) -> None:
    connection.execute(credentials.delete().where(credentials.c.person_id == owner))
