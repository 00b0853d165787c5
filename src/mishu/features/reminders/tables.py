"""Reminders that are yet to be sent, and who wants a morning message."""

import sqlalchemy as sa

from mishu.db.columns import ID, LONG_TEXT, SERIAL, WORD, Instant, table

# A row is deleted once it is sent, unless it repeats. `first_at` keeps the clock time and the day of the month.
reminders = table(
    "reminders",
    sa.Column("id", SERIAL, primary_key=True),
    sa.Column("person_id", ID, sa.ForeignKey("people.id"), nullable=False, index=True),
    sa.Column("text", LONG_TEXT, nullable=False),
    sa.Column("due_at", Instant, nullable=False, index=True),
    sa.Column("first_at", Instant, nullable=False),
    sa.Column("repeats", WORD),
    sqlite_autoincrement=True,
)

# `id` is the person's. `minute` counts from midnight in their zone; with none, the message comes when work starts.
morning_messages = table(
    "morning_messages",
    sa.Column("id", ID, sa.ForeignKey("people.id"), primary_key=True),
    sa.Column("minute", sa.Integer),
    sa.Column("due_at", Instant, nullable=False, index=True),
)
