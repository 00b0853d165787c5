"""Reminders, morning messages, and people's telephone extensions."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.mysql import LONGTEXT

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    op.add_column("people", sa.Column("extension", sa.String(255)))
    op.create_table(
        "reminders",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("person_id", sa.String(128), nullable=False),
        sa.Column("text", sa.Text().with_variant(LONGTEXT(), "mysql", "mariadb"), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("first_at", sa.DateTime(), nullable=False),
        sa.Column("repeats", sa.String(32)),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name=op.f("fk_reminders_person_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_reminders")),
        mysql_collate="utf8mb4_bin",
        mariadb_collate="utf8mb4_bin",
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_reminders_person_id"), "reminders", ["person_id"])
    op.create_index(op.f("ix_reminders_due_at"), "reminders", ["due_at"])
    op.create_table(
        "morning_messages",
        sa.Column("id", sa.String(128), nullable=False),
        sa.Column("minute", sa.Integer()),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["id"], ["people.id"], name=op.f("fk_morning_messages_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_morning_messages")),
        mysql_collate="utf8mb4_bin",
        mariadb_collate="utf8mb4_bin",
    )
    op.create_index(op.f("ix_morning_messages_due_at"), "morning_messages", ["due_at"])
