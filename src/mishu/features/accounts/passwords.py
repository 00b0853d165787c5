"""Passwords, as Argon2id hashes."""

import unicodedata
from functools import cache
from threading import BoundedSemaphore
from typing import Annotated

import sqlalchemy as sa
from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from pydantic import StringConstraints

from mishu.db.database import upsert
from mishu.features.accounts.tables import passwords
from mishu.identity.credentials import revoke_all

SHORTEST = 12
Password = Annotated[str, StringConstraints(max_length=256)]
NewPassword = Annotated[str, StringConstraints(min_length=SHORTEST, max_length=256)]

_HASHER = PasswordHasher()
# Each hash takes 64 MB of memory, so only a few run at once.
_AT_ONCE = BoundedSemaphore(4)


def hashed(password: str) -> str:
    with _AT_ONCE:
        return _HASHER.hash(_normalized(password))


def matches(stored: str | None, password: str) -> bool:
    """Check a password against its hash.

    It takes as long with no stored hash, so that the time does not tell who has an account.
    """
    against = stored or _decoy()
    try:
        with _AT_ONCE:
            return _HASHER.verify(against, _normalized(password)) and stored is not None
    except VerifyMismatchError:
        return False


def read_hash(connection: sa.Connection, person_id: str) -> str | None:
    stored: str | None = connection.scalar(sa.select(passwords.c.hash).where(passwords.c.id == person_id))
    return stored


def save_hash(connection: sa.Connection, person_id: str, password_hash: str) -> None:
    """Store a new password's hash, and revoke the person's sessions, tokens and links."""
    upsert(connection, passwords, [{"id": person_id, "hash": password_hash}])
    revoke_all(connection, person_id, "session", "invitation", "token", "agent", "chat", "browser", "calendar")


def delete_hash(connection: sa.Connection, person_id: str) -> None:
    connection.execute(passwords.delete().where(passwords.c.id == person_id))


@cache
def _decoy() -> str:
    return hashed("")


def _normalized(password: str) -> str:
    """Normalize the full-width letters and digits that an input method may give."""
    return unicodedata.normalize("NFKC", password)
