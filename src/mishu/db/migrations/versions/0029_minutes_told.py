"""What each person has had a notice of in some minutes."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    told = op.create_table(
        "minutes_told",
        sa.Column("minutes_id", sa.String(32), nullable=False),
        sa.Column("person_id", sa.String(128), nullable=False),
        sa.Column("subject", sa.String(32), nullable=False),
        sa.ForeignKeyConstraint(["minutes_id"], ["minutes.id"], name=op.f("fk_minutes_told_minutes_id")),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name=op.f("fk_minutes_told_person_id")),
        sa.PrimaryKeyConstraint("minutes_id", "person_id", "subject", name=op.f("pk_minutes_told")),
        mysql_collate="utf8mb4_bin",
        mariadb_collate="utf8mb4_bin",
    )
    op.create_index(op.f("ix_minutes_told_person_id"), "minutes_told", ["person_id"])
    # What people could already read is no news to them.
    shared = set(_rows("minutes_shares"))
    readers, known = shared | set(_rows("minutes_attendees")), {(*key, "shared") for key in shared}
    for minutes_id, person_id, position, action in _rows("minutes_todos", "position", "action"):
        if (minutes_id, person_id) in readers:
            known.add((minutes_id, person_id, f"action:{json.loads(action).get('id') or position + 1}"))
    op.bulk_insert(told, [dict(zip(told.c.keys(), row, strict=True)) for row in sorted(known)])


def _rows(name: str, *more: str) -> list[tuple[Any, ...]]:
    table = sa.table(name, *map(sa.column, ("minutes_id", "person_id", *more)))
    return list(map(tuple, op.get_bind().execute(sa.select(table))))
