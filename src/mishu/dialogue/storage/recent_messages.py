"""Reads back what was said lately, as context for a turn."""

from datetime import datetime

import sqlalchemy as sa

from mishu.db.database import Database
from mishu.dialogue.messages import Reply
from mishu.dialogue.recall import ContextScope, Remark
from mishu.dialogue.storage.tables import turns

_IS_OWN = turns.c.person_id == sa.bindparam("user")
_IS_HERE = turns.c.conversation == sa.bindparam("conversation")
_IN_SESSION = turns.c.session_id == sa.bindparam("session")
_SESSION_START = sa.select(sa.func.min(turns.c.id)).where(_IS_OWN, _IS_HERE, _IN_SESSION).correlate(None)
_IS_RECENT = (turns.c.at > sa.bindparam("since")) & (
    ~sa.bindparam("is_clean_start", type_=sa.Boolean) | (turns.c.id > _SESSION_START.scalar_subquery())
)
_LATEST = (
    sa.select(turns.c.person_id, turns.c.at, turns.c.text, turns.c.reach)
    .where(_IS_HERE)
    .order_by(turns.c.id.desc())
    .limit(sa.bindparam("limit"))
    .offset(sa.bindparam("skip"))
)
_OWN = _LATEST.where(
    _IS_OWN,
    turns.c.thread == sa.bindparam("thread"),
    turns.c.reach != "none",
    _IN_SESSION | (turns.c.session_id.is_(None) & _IS_RECENT),
)
_OWN_WITH_REPLIES = _OWN.add_columns(turns.c.reply)
_OTHERS = _LATEST.where(~_IS_OWN, turns.c.reach == "group", _IS_RECENT)


class StoredMessageHistory:
    def __init__(self, database: Database) -> None:
        self._database = database

    def own(self, scope: ContextScope, since: datetime, limit: int, skip: int = 0) -> list[Remark]:
        return self._read(_OWN if skip else _OWN_WITH_REPLIES, scope, since=since, limit=limit, skip=skip)

    def others(self, scope: ContextScope, since: datetime, limit: int) -> list[Remark]:
        return self._read(_OTHERS, scope, since=since, limit=limit, skip=0)

    def _read(self, query: sa.Executable, scope: ContextScope, **window: object) -> list[Remark]:
        whose = {
            "user": scope.message.user,
            "conversation": scope.message.conversation,
            "thread": scope.thread,
            "session": scope.session.id,
            "is_clean_start": scope.session.is_clean_start,
        }
        with self._database.read() as connection:
            rows = connection.execute(query, whose | window).all()
        return [
            Remark(user, at, text, reach == "group", Reply.model_validate_json(reply[0]).text if reply else "")
            for user, at, text, reach, *reply in reversed(rows)
        ]
