"""People, their roles and names, HR's changes to offices, and the audit log."""

import sqlalchemy as sa

from mishu.db.columns import ID, LONG_TEXT, NAME, SERIAL, WORD, Instant, table

people = table(
    "people",
    sa.Column("id", ID, primary_key=True),
    sa.Column("position", sa.Integer, nullable=False),
    sa.Column("name", NAME, nullable=False),
    sa.Column("english_name", NAME),
    sa.Column("email", NAME),
    sa.Column("department", NAME),
    sa.Column("hired", sa.Date),
    sa.Column("manager", ID, index=True),
    sa.Column("deputy", ID, index=True),
    sa.Column("office", NAME),
    sa.Column("active", sa.Boolean, nullable=False, server_default=sa.true()),
    sa.Column("language", WORD),
    sa.Column("last_day", sa.Date),
    sa.Column("weekly_hours", sa.Double),
    sa.Column("earlier_service_months", sa.Integer),
    sa.Column("extension", NAME),
    sa.Index("ix_people_department_active", "department", "active"),
    sa.Index("ix_people_id_position_name", "id", "position", "name"),
)

person_roles = table(
    "person_roles",
    sa.Column("person_id", ID, sa.ForeignKey("people.id"), primary_key=True),
    sa.Column("role", WORD, primary_key=True),
)

person_names = table(
    "person_names",
    sa.Column("name_key", NAME, primary_key=True),
    sa.Column("person_id", ID, sa.ForeignKey("people.id"), primary_key=True, index=True),
    sa.Column("kind", WORD, nullable=False),
)


# What HR has laid over an office's settings, as JSON. `id` is the office's folded name, and empty for the main one.
office_changes = table(
    "office_changes",
    sa.Column("id", NAME, primary_key=True),
    sa.Column("calendar", LONG_TEXT, nullable=False),
    sa.Column("rules", LONG_TEXT, nullable=False),
)

# The hours and calendar that the settings have given each office over time, as JSON. `id` is as above.
office_history = table(
    "office_history",
    sa.Column("id", NAME, primary_key=True),
    sa.Column("history", LONG_TEXT, nullable=False),
)

# One person's shifts in one month, as JSON. `month` is its first day.
rosters = table(
    "rosters",
    sa.Column("person_id", ID, sa.ForeignKey("people.id"), primary_key=True),
    sa.Column("month", sa.Date, primary_key=True),
    sa.Column("shifts", LONG_TEXT, nullable=False),
)

# The office that a person left. `day` is their first in the next one, and `office` is empty for the main one.
office_moves = table(
    "office_moves",
    sa.Column("person_id", ID, sa.ForeignKey("people.id"), primary_key=True),
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("office", NAME, nullable=False),
)

audit_log = table(
    "audit_log",
    sa.Column("id", SERIAL, primary_key=True),
    sa.Column("actor", ID, nullable=False, index=True),
    sa.Column("action", sa.String(64), nullable=False),
    sa.Column("subject", NAME, nullable=False),
    sa.Column("at", Instant, nullable=False, index=True),
    sa.Column("changes", LONG_TEXT),
)
