"""Minutes, with the state of the job that makes them."""

import sqlalchemy as sa

from mishu.db.columns import DIGEST, ID, LONG_TEXT, WORD, Instant, table

minutes = table(
    "minutes",
    sa.Column("id", WORD, primary_key=True),
    sa.Column("owner", ID, nullable=False, index=True),  # It is empty for the command line.
    sa.Column("created_at", Instant, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("digest", DIGEST, nullable=False),
    sa.Column("source", LONG_TEXT, nullable=False),
    sa.Column("brief", LONG_TEXT, nullable=False),
    sa.Column("title", LONG_TEXT, nullable=False),
    sa.Column("day", sa.Date, nullable=False),
    sa.Column("meeting_id", ID, index=True),  # It has no foreign key, since a calendar's import may drop the meeting.
    sa.Column("status", WORD, nullable=False, index=True),
    sa.Column("share", sa.Double, nullable=False),
    sa.Column("heard_until", sa.Double, nullable=False),
    sa.Column("fault", LONG_TEXT),
    sa.Column("lease", WORD),
    sa.Column("leased_until", Instant),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("published", DIGEST),  # It digests the version and readers that the knowledge base has.
    sa.Column("findings", LONG_TEXT),
    sa.Column("search_text", LONG_TEXT),
    sa.Column("sound_at", Instant),
    sa.Column("finishes_at", Instant),
)

# This holds a meeting's sound while it is being recorded. `ends` is the number of bytes up to the end of the piece.
minutes_sound = table(
    "minutes_sound",
    sa.Column("minutes_id", WORD, sa.ForeignKey("minutes.id"), primary_key=True),
    sa.Column("ends", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("sound", sa.LargeBinary, nullable=False),
)

minutes_lines = table(
    "minutes_lines",
    sa.Column("minutes_id", WORD, sa.ForeignKey("minutes.id"), primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("speaker", sa.Text),
    sa.Column("text", LONG_TEXT, nullable=False),
    sa.Column("starts", sa.Double),
    sa.Column("ends", sa.Double),
)

minutes_shares = table(
    "minutes_shares",
    sa.Column("minutes_id", WORD, sa.ForeignKey("minutes.id"), primary_key=True),
    sa.Column("person_id", ID, sa.ForeignKey("people.id"), primary_key=True, index=True),
)

# This copies the open actions whose owner is in the directory, so that they can be found by person.
minutes_todos = table(
    "minutes_todos",
    sa.Column("minutes_id", WORD, sa.ForeignKey("minutes.id"), primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("person_id", ID, sa.ForeignKey("people.id"), nullable=False, index=True),
    sa.Column("action", LONG_TEXT, nullable=False),
)

# This records what each person has had a notice of, so that they get it once.
minutes_told = table(
    "minutes_told",
    sa.Column("minutes_id", WORD, sa.ForeignKey("minutes.id"), primary_key=True),
    sa.Column("person_id", ID, sa.ForeignKey("people.id"), primary_key=True, index=True),
    sa.Column("subject", WORD, primary_key=True),
)

# This copies the linked meeting, which may be in an outside booking system.
minutes_links = table(
    "minutes_links",
    sa.Column("minutes_id", WORD, sa.ForeignKey("minutes.id"), primary_key=True),
    sa.Column("title", LONG_TEXT, nullable=False),
    sa.Column("starts_at", Instant, nullable=False),
    sa.Column("private", sa.Boolean, nullable=False),
    sa.Column("is_remote", sa.Boolean, nullable=False),
    sa.Column("checked_at", Instant, nullable=False),
)

# These are the linked meeting's organiser and attendees, who may read the minutes.
minutes_attendees = table(
    "minutes_attendees",
    sa.Column("minutes_id", WORD, sa.ForeignKey("minutes.id"), primary_key=True),
    sa.Column("person_id", ID, sa.ForeignKey("people.id"), primary_key=True, index=True),
)
