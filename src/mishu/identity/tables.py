"""Sessions, tokens, one-time links and request counts. Only a digest of each secret is stored."""

import sqlalchemy as sa

from mishu.db.columns import DIGEST, ID, NAME, SERIAL, WORD, Instant, table

# The link that creates the first administrator has no `person_id`.
credentials = table(
    "credentials",
    sa.Column("id", SERIAL, primary_key=True),
    sa.Column("digest", DIGEST, nullable=False, unique=True),
    sa.Column("kind", WORD, nullable=False),
    sa.Column("person_id", ID, sa.ForeignKey("people.id"), index=True),
    sa.Column("label", NAME, nullable=False),
    sa.Column("created_at", Instant, nullable=False),
    sa.Column("expires_at", Instant, index=True),
    sa.Column("used_at", Instant),
    sqlite_autoincrement=True,
)

# How many requests a busy caller has sent in the minute that ends then. `id` is a digest of who they are.
request_counts = table(
    "request_counts",
    sa.Column("id", DIGEST, primary_key=True),
    sa.Column("used", sa.Integer, nullable=False),
    sa.Column("ends_at", Instant, nullable=False),
)
