"""Meetings that were booked or changed in Mishu, the order of rooms, and an index of long meetings."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"

_OVER_A_DAY = {
    "sqlite": "datetime(ends_at) > datetime(starts_at, '+1 day')",
    "postgresql": "ends_at > starts_at + INTERVAL '1 day'",
}


def upgrade() -> None:
    op.create_table(
        "bookings",
        sa.Column("id", sa.String(128), nullable=False),
        sa.Column("echo_id", sa.String(128), nullable=False),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("last_key", sa.String(64), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["id"], ["meetings.id"], name=op.f("fk_bookings_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_bookings")),
        mysql_collate="utf8mb4_bin",
        mariadb_collate="utf8mb4_bin",
    )
    op.create_index(op.f("ix_bookings_echo_id"), "bookings", ["echo_id"])
    op.add_column("rooms", sa.Column("position", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("meetings", sa.Column("long_ends_at", sa.DateTime()))
    is_long = _OVER_A_DAY.get(op.get_bind().dialect.name, "ends_at > starts_at + INTERVAL 1 DAY")
    op.execute(f"UPDATE meetings SET long_ends_at = ends_at WHERE {is_long}")
    op.create_index(op.f("ix_meetings_long_ends_at"), "meetings", ["long_ends_at"])
