"""Writes the audit log."""

import json
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from mishu.clock import Clock, real_time
from mishu.company.roles import Actor
from mishu.company.tables import audit_log
from mishu.db.columns import NAME_LENGTH
from mishu.db.database import Database, insert_all
from mishu.immutable import immutable

FieldChanges = dict[str, tuple[str, str]]
"""Each field that differs, before and after."""


def record(
    connection: sa.Connection, actor: str, action: str, subject: str, at: datetime, changes: FieldChanges | None = None
) -> None:
    """Add an entry to the audit log, in the transaction of the change that it records.

    `action` reads like "leave.approve". `subject` holds ids. Neither it nor `changes` ever holds a reason, a comment or
    other private words.
    """
    record_each(connection, actor, action, {subject: changes or {}}, at)


def record_each(
    connection: sa.Connection, actor: str, action: str, subjects: Mapping[str, FieldChanges], at: datetime
) -> None:
    common = {"actor": actor, "action": action, "at": at}
    rows = [
        common | {"subject": subject[:NAME_LENGTH], "changes": json.dumps(changes) if changes else None}
        for subject, changes in subjects.items()
    ]
    insert_all(connection, audit_log, rows)


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> FieldChanges:
    """Return the fields that differ, as text. A field inside another is named with a dot."""
    old, new = dict(_flattened(before)), dict(_flattened(after))
    pairs = {field: (old.get(field, ""), new.get(field, "")) for field in old | new}
    return {field: pair for field, pair in pairs.items() if pair[0] != pair[1]}


def _flattened(fields: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in fields.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
        elif isinstance(value, list | tuple):
            yield f"{prefix}{name}", ", ".join(map(str, value))
        elif isinstance(value, bool):
            yield f"{prefix}{name}", json.dumps(value)
        elif value is not None:
            yield f"{prefix}{name}", str(value)


@immutable
class AuditLog:
    """Records an action that takes several transactions. For any other, call `record` in its transaction."""

    database: Database
    clock: Clock = real_time

    def record(self, actor: Actor, action: str, subject: str, changes: FieldChanges | None = None) -> None:
        with self.database.write() as connection:
            record(connection, actor.id, action, "".join(filter(str.isprintable, subject)), self.clock(), changes)
