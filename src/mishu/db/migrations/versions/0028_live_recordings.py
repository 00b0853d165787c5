"""The sound of a meeting that is still being recorded, and when a transcription should finish."""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    op.add_column("minutes", sa.Column("sound_at", sa.DateTime()))
    op.add_column("minutes", sa.Column("finishes_at", sa.DateTime()))
    op.create_table(
        "minutes_sound",
        sa.Column("minutes_id", sa.String(32), nullable=False),
        sa.Column("ends", sa.BigInteger(), nullable=False, autoincrement=False),
        sa.Column("sound", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["minutes_id"], ["minutes.id"], name=op.f("fk_minutes_sound_minutes_id")),
        sa.PrimaryKeyConstraint("minutes_id", "ends", name=op.f("pk_minutes_sound")),
        mysql_collate="utf8mb4_bin",
        mariadb_collate="utf8mb4_bin",
    )
