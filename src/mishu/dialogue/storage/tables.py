"""The state and history of conversations."""

import sqlalchemy as sa

from mishu.db.columns import DIGEST, ID, LONG_TEXT, SERIAL, WORD, EncodedText, Instant, table

conversations = table(
    "conversations",
    sa.Column("person_id", ID, primary_key=True),
    sa.Column("conversation", ID, primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("state", EncodedText, nullable=False),
    sa.Column("idle_since", Instant, index=True),
)

turns = table(
    "turns",
    sa.Column("id", SERIAL, primary_key=True),
    sa.Column("person_id", ID, nullable=False, index=True),
    sa.Column("conversation", ID, nullable=False),
    sa.Column("session_id", sa.String(36)),
    sa.Column("at", Instant, nullable=False, index=True),
    sa.Column("text", LONG_TEXT, nullable=False),
    sa.Column("attachments", sa.JSON, nullable=False),
    sa.Column("reply", EncodedText, nullable=False),
    sa.Column("thread", sa.Integer, nullable=False, server_default="1"),
    sa.Column("reach", WORD, nullable=False, server_default="own"),
    sa.Index("ix_turns_conversation_at", "conversation", "at"),
    sa.Index("ix_turns_conversation_person_id", "conversation", "person_id", "id"),
    sqlite_autoincrement=True,
)


# A receipt holds no words and outlives its turn, so a message repeated after /clear still has no second effect.
receipts = table(
    "receipts",
    sa.Column("digest", DIGEST, primary_key=True),
    sa.Column("turn_id", SERIAL, nullable=False),
    sa.Column("at", Instant, nullable=False, index=True),
)

# The count for everyone together has an empty person_id.
question_counts = table(
    "question_counts",
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("person_id", ID, primary_key=True),
    sa.Column("used", sa.Integer, nullable=False),
)

reports = table(
    "reports",
    sa.Column("id", ID, primary_key=True),
    sa.Column("person_id", ID, sa.ForeignKey("people.id"), nullable=False, index=True),
    sa.Column("at", Instant, nullable=False),
    sa.Column("text", LONG_TEXT, nullable=False),
    sa.Column("meant", LONG_TEXT, nullable=False),
    sa.Column("skill", WORD),
    sa.Column("kind", WORD, nullable=False),
    sa.Column("quotes", sa.JSON),
)
