"""Rooms, meetings, bookings, and where imported meetings came from."""

import sqlalchemy as sa

from mishu.db.columns import DIGEST, ID, LONG_TEXT, NAME, TITLE_LENGTH, WORD, Instant, table

_CANCELLED = sa.column("cancelled", sa.Boolean).is_(True)

calendars = table(
    "calendars",
    sa.Column("id", ID, primary_key=True),
    sa.Column("tried_at", Instant, nullable=False),
    sa.Column("synced_at", Instant),
)

# Each row is one calendar's copy of a meeting, as JSON. The row in `meetings` is merged from all its copies.
calendar_meetings = table(
    "calendar_meetings",
    sa.Column("calendar_id", ID, sa.ForeignKey("calendars.id"), primary_key=True),
    sa.Column("meeting_id", ID, primary_key=True, index=True),
    sa.Column("content", LONG_TEXT, nullable=False),
    sa.Column("changed_at", Instant, nullable=False),
)

# These are the series that each imported file had. `label` is a digest of the calendar's name, which several may share.
imported_series = table(
    "imported_series",
    sa.Column("id", ID, primary_key=True),
    sa.Column("label", DIGEST, nullable=False, index=True),
    sa.Column("calendar", DIGEST, nullable=False),
    sa.Column("series_id", ID, nullable=False, index=True),
)


rooms = table(
    "rooms",
    sa.Column("id", ID, primary_key=True),
    sa.Column("name", NAME, nullable=False),
    sa.Column("name_key", NAME, nullable=False),
    sa.Column("capacity", sa.Integer),
    sa.Column("position", sa.Integer, nullable=False, server_default="0"),
)


meetings = table(
    "meetings",
    sa.Column("id", ID, primary_key=True),
    sa.Column("title", sa.String(TITLE_LENGTH), nullable=False),
    sa.Column("title_key", sa.String(TITLE_LENGTH), nullable=False),
    sa.Column("starts_at", Instant, nullable=False),
    sa.Column("ends_at", Instant, nullable=False),
    sa.Column("room_id", ID, sa.ForeignKey("rooms.id")),
    sa.Column("location", NAME),
    sa.Column("location_key", NAME),
    sa.Column("organizer_id", ID, sa.ForeignKey("people.id"), index=True),
    sa.Column("cancelled", sa.Boolean, nullable=False),
    sa.Column("approval", WORD, nullable=False),
    sa.Column("private", sa.Boolean, nullable=False),
    # Only a meeting of over a day has this, so that all others can be found by a narrow range of starts.
    sa.Column("long_ends_at", Instant, index=True),
    sa.Index("ix_meetings_ends_at_starts_at", "ends_at", "starts_at"),
    # This index has the results' order and the usual filters, so that a search reads only the rows that it shows.
    sa.Index("ix_meetings_search", "starts_at", "id", "ends_at", "private", "cancelled", "title_key"),
    sa.Index("ix_meetings_room", "room_id", "starts_at", "id", "ends_at", "private"),
    # It is partial, or SQLite would also take it for the meetings that are not cancelled, in place of a narrower one.
    # Only its migration says so for PostgreSQL, since naming that dialect here would load it at every start.
    sa.Index(
        "ix_meetings_cancelled",
        *("cancelled", "starts_at", "id", "ends_at", "private", "title_key"),
        sqlite_where=_CANCELLED,
    ),
)


# The organiser has a row here too.
meeting_people = table(
    "meeting_people",
    sa.Column("meeting_id", ID, sa.ForeignKey("meetings.id"), primary_key=True),
    sa.Column("person_id", ID, sa.ForeignKey("people.id"), primary_key=True),
    # A copy of the meeting's start, so that a person's week is found without reading their whole past.
    sa.Column("starts_at", Instant),
    sa.Index("ix_meeting_people_agenda", "person_id", "starts_at", "meeting_id"),
)


# One row for each meeting that was booked or changed in Mishu. No import or sync changes such a meeting.
# `echo_id` is the id that it would get if its invitation came back in a calendar.
bookings = table(
    "bookings",
    sa.Column("id", ID, sa.ForeignKey("meetings.id"), primary_key=True),
    sa.Column("echo_id", ID, nullable=False, index=True),
    sa.Column("sequence", sa.Integer, nullable=False),
    sa.Column("last_key", DIGEST, nullable=False),
    sa.Column("changed_at", Instant, nullable=False),
)

# A row is made before its write is sent to an outside system. `content` is a digest of the meeting as it is wanted.
meeting_writes = table(
    "meeting_writes",
    sa.Column("id", DIGEST, primary_key=True),
    sa.Column("meeting_id", ID, nullable=False, index=True),
    sa.Column("content", DIGEST, nullable=False),
    sa.Column("room_id", ID),
    sa.Column("starts_at", Instant, nullable=False),
    sa.Column("ends_at", Instant, nullable=False),
    sa.Column("sent_at", Instant, nullable=False, index=True),
    sa.Column("is_done", sa.Boolean, nullable=False),
)
