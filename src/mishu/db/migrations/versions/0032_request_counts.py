"""Request counts that processes share, and an index of departments."""

import sqlalchemy as sa
from alembic import op

revision = "0032"
down_revision = "0031"


def upgrade() -> None:
    op.create_table(
        "request_counts",
        sa.Column("id", sa.String(64), nullable=False),
        sa.Column("used", sa.Integer(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_request_counts")),
        mysql_collate="utf8mb4_bin",
        mariadb_collate="utf8mb4_bin",
    )
    op.create_index("ix_people_department_active", "people", ["department", "active"])
