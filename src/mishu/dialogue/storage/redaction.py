"""Takes something that was deleted out of the stored replies that showed it."""

from collections.abc import Callable

import sqlalchemy as sa

from mishu.dialogue.cards import Card
from mishu.dialogue.messages import Reply
from mishu.dialogue.storage.tables import turns
from mishu.language.locale import Locale


def redact_replies(connection: sa.Connection, unique_id: str, note: Callable[[Locale], str]) -> None:
    """Replace with a note each reply that holds the id, whoever it was to."""
    holding = sa.select(turns.c.id, turns.c.reply).where(turns.c.reply.contains(unique_id, autoescape=True))
    for turn_id, stored in connection.execute(holding).all():
        old = Reply.model_validate_json(stored)
        text = note(old.language)
        kept = old.model_dump(include={"id", "to", "skill", "language", "new_session", "private"})
        new = Reply(**kept, kind="info", text=text, card=Card(title=text))
        connection.execute(turns.update().where(turns.c.id == turn_id), {"reply": new.model_dump_json()})
