"""The writes that are sent to outside calendars and booking systems."""

import sqlalchemy as sa
from alembic import op

revision = "0031"
down_revision = "0030"


def upgrade() -> None:
    op.create_table(
        "meeting_writes",
        sa.Column("id", sa.String(64), nullable=False),
        sa.Column("meeting_id", sa.String(128), nullable=False),
        sa.Column("content", sa.String(64), nullable=False),
        sa.Column("room_id", sa.String(128)),
        sa.Column("starts_at", sa.DateTime(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=False),
        sa.Column("sent_at", sa.DateTime(), nullable=False),
        sa.Column("is_done", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_meeting_writes")),
        mysql_collate="utf8mb4_bin",
        mariadb_collate="utf8mb4_bin",
    )
    op.create_index(op.f("ix_meeting_writes_meeting_id"), "meeting_writes", ["meeting_id"])
    op.create_index(op.f("ix_meeting_writes_sent_at"), "meeting_writes", ["sent_at"])
