"""Stores notices, and queues their copies for sending."""

import json
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cache

import sqlalchemy as sa
from pydantic import TypeAdapter

from mishu.company.notices import Notice
from mishu.db.database import delete_all, insert_all, insert_numbered
from mishu.dialogue.storage.tables import turns
from mishu.feature import features
from mishu.immutable import immutable
from mishu.language.locale import Locale
from mishu.notices.tables import notices, outbox


@cache
def _adapter(kind: str) -> TypeAdapter[Notice]:
    subclasses = (feature.load(part) for feature in features() for part in feature.notices)
    return TypeAdapter(next((each for each in subclasses if kind in each.kinds), Notice))


def load_notice(content: str) -> Notice:
    """Read a stored notice back, as the class that its feature registered for its kind."""
    stored = json.loads(content)
    return _adapter(stored["kind"]).validate_python(stored)


@immutable
class NoticeQueue:
    transports: Collection[str]
    """The names of the transports that are set up."""

    def post(self, connection: sa.Connection, person_id: str, notice: Notice, now: datetime) -> None:
        """Store a notice and queue a copy for each transport. Call it in the transaction of the change."""
        content = _adapter(notice.kind).dump_json(notice).decode()
        row = {"person_id": person_id, "content": content, "at": now, "is_read": False}
        copy = {"notice_id": insert_numbered(connection, notices, row), "attempts": 0, "due_at": now}
        insert_all(connection, outbox, [copy | {"transport": transport} for transport in self.transports])


def erase_notices(connection: sa.Connection, person_id: str, kinds: Collection[str]) -> None:
    """Delete the person's notices of these kinds, with any copies that are yet to be sent."""
    stored = connection.execute(sa.select(notices.c.id, notices.c.content).where(notices.c.person_id == person_id))
    _delete(connection, [notice_id for notice_id, content in stored if json.loads(content)["kind"] in kinds])


def erase_notices_of_page(connection: sa.Connection, page: str) -> None:
    """Delete everyone's notices that lead to the page, since they repeat what it showed."""
    leads_there = notices.c.content.contains(f'"page":{json.dumps(page)}', autoescape=True)
    _delete(connection, connection.scalars(sa.select(notices.c.id).where(leads_there)).all())


def _delete(connection: sa.Connection, ids: Sequence[int]) -> None:
    delete_all(connection, outbox.c.notice_id, ids)
    delete_all(connection, notices.c.id, ids)


def last_language(connection: sa.Connection, person_id: str) -> Locale | None:
    """Return the language of the last reply to the person, if the history still holds it."""
    latest = sa.select(turns.c.reply).where(turns.c.person_id == person_id).order_by(turns.c.id.desc()).limit(1)
    reply = connection.scalar(latest)
    return json.loads(reply).get("language") if reply else None
