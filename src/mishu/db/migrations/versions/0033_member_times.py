"""Indexes that find the meetings of a person or a room in a period, the cancelled ones, and members' names."""

import sqlalchemy as sa
from alembic import op

revision = "0033"
down_revision = "0032"


def upgrade() -> None:
    op.add_column("meeting_people", sa.Column("starts_at", sa.DateTime()))
    members = sa.table("meeting_people", sa.column("meeting_id"), sa.column("starts_at"))
    meetings = sa.table("meetings", sa.column("id"), sa.column("starts_at"))
    start = sa.select(meetings.c.starts_at).where(meetings.c.id == members.c.meeting_id).scalar_subquery()
    op.execute(members.update().values(starts_at=start))
    op.create_index("ix_meeting_people_agenda", "meeting_people", ["person_id", "starts_at", "meeting_id"])
    op.drop_index("ix_meeting_people_person_id", "meeting_people")
    op.create_index("ix_people_id_position_name", "people", ["id", "position", "name"])
    op.create_index("ix_meetings_room", "meetings", ["room_id", "starts_at", "id", "ends_at", "private"])
    op.drop_index("ix_meetings_room_id", "meetings")
    columns = ["cancelled", "starts_at", "id", "ends_at", "private", "title_key"]
    only = sa.column("cancelled", sa.Boolean).is_(True)
    op.create_index("ix_meetings_cancelled", "meetings", columns, sqlite_where=only, postgresql_where=only)
