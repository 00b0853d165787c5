"""Conversation state, history, and the receipts that make a repeated message harmless."""

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime
from functools import lru_cache
from typing import Literal

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from mishu.db.database import Database, insert_all, insert_numbered
from mishu.db.functions import cast_on_sqlite
from mishu.db.prepared import Prepared
from mishu.db.write_guard import WriteGuard
from mishu.dialogue.messages import Exchange, Message, Reply
from mishu.dialogue.state import (
    NO_THREAD,
    Activity,
    Conversation,
    Erasure,
    Record,
    StaleConversationError,
    read_conversation,
)
from mishu.dialogue.storage.question_counts import StoredQuestionCounts, take_question
from mishu.dialogue.storage.tables import conversations, receipts, turns
from mishu.encoding import encode_json
from mishu.immutable import immutable


def _of_person(table: sa.Table) -> sa.ColumnElement[bool]:
    return (table.c.person_id == sa.bindparam("user")) & (table.c.conversation == sa.bindparam("name"))


# A receipt has this turn number while its message has written but has no reply yet.
_UNANSWERED = 0
_TURNS_AT_ONCE = 64

_STATE = cast_on_sqlite(conversations.c.state, "BLOB").label("state")
_LOAD = Prepared(sa.select(conversations.c.version, _STATE).where(_of_person(conversations)))
_ADVANCE = Prepared(
    conversations.update().where(_of_person(conversations), conversations.c.version == sa.bindparam("loaded"))
)
_FIRST_REPLY = Prepared(
    sa.select(turns.c.reply, receipts.c.turn_id)
    .select_from(receipts.outerjoin(turns, turns.c.id == receipts.c.turn_id))
    .where(receipts.c.digest == sa.bindparam("digest"))
)
_THREADS = (
    sa.select(
        turns.c.thread,
        sa.func.min(sa.case((turns.c.reach != "none", turns.c.id))).label("first_id"),
        sa.func.max(turns.c.at).label("last_at"),
    )
    .where(_of_person(turns))
    .group_by(turns.c.thread)
    .subquery()
)
_ACTIVITY = sa.select(_THREADS, turns.c.text).select_from(_THREADS.outerjoin(turns, turns.c.id == _THREADS.c.first_id))


@immutable
class ErasedHistory:
    """The part of a person's history that is about to be erased."""

    person_id: str
    conversation: str | None
    """None for all of theirs."""
    turns: sa.ColumnElement[bool]
    """Selects its rows of the table `turns`."""


class StoredConversations:
    def __init__(
        self,
        database: Database,
        on_erase: Callable[[sa.Connection, ErasedHistory], object] = lambda *_: None,
        on_prepared: Callable[[sa.Connection, str], object] = lambda *_: None,
    ) -> None:
        self._on_prepared = on_prepared
        self._on_erase = on_erase
        self._database = database
        self._questions = StoredQuestionCounts(database)

    def load(self, user: str, conversation: str) -> Conversation:
        with self._database.read() as connection:
            row = _LOAD.first(connection, _key(user, conversation))
        state = read_conversation(row.state) if row else Conversation()
        state.version = row.version if row else 0
        return state

    def caching_reads(self) -> AbstractContextManager[None]:
        return self._database.caching_reads()

    def load_all(self, user: str) -> dict[str, Conversation]:
        # Where the person has only been overheard, there is history but no state.
        query = sa.union(*(sa.select(t.c.conversation).where(t.c.person_id == user) for t in (conversations, turns)))
        with self._database.read() as connection:
            names = sorted(connection.scalars(query))
        return {name: self.load(user, name) for name in names}

    def load_prepared(self, user: str) -> dict[str, Conversation]:
        has_some = conversations.c.state.contains('"prepared":{"')
        query = sa.select(conversations.c.conversation).where(conversations.c.person_id == user, has_some)
        with self._database.read() as connection:
            names = connection.scalars(query).all()
        return {name: self.load(user, name) for name in names}

    def save(self, user: str, conversation: str, state: Conversation) -> None:
        with self._database.write() as connection:
            _advance(connection, user, conversation, state)

    def commit(self, record: Record) -> bool:
        message, erasure = record.message, record.erasure
        states = dict(record.elsewhere)
        if record.conversation:
            states[message.conversation] = record.conversation
        if record.charge:
            self._questions.prepare(record.charge)
        row = _turn_row(record)
        with self._database.write() as connection:
            for name in sorted(states):
                _advance(connection, message.user, name, states[name])
            if record.charge and not take_question(connection, record.charge):
                raise StaleConversationError
            if erasure:
                conversation = None if erasure.thread is None else message.conversation
                erased = ErasedHistory(message.user, conversation, _erased_by(erasure, message))
                self._on_erase(connection, erased)
                connection.execute(turns.delete().where(erased.turns))
            if record.has_prepared:
                self._on_prepared(connection, message.user)
            turn_id = insert_numbered(connection, turns, row)
            if message.id and record.has_written:
                connection.execute(receipts.update().where(receipts.c.digest == _digest(message)), {"turn_id": turn_id})
            # A download is not kept, so a repeat of its message has to make it again.
            elif message.id and not _has_download(record):
                _insert_once(connection, receipts, {"digest": _digest(message), "turn_id": turn_id, "at": record.at})
        return not erasure or self._database.scrub()

    def write_guard(self, message: Message, state: Conversation, at: datetime) -> WriteGuard:
        def reserve(connection: sa.Connection) -> str | bytes:
            key = _key(message.user, message.conversation)
            if not state.version:
                _advance(connection, message.user, message.conversation, Conversation())
            elif not _ADVANCE.run(connection, key | {"loaded": state.version, "version": state.version + 1}).rowcount:
                raise StaleConversationError
            if message.id:
                _insert_once(connection, receipts, {"digest": _digest(message), "turn_id": _UNANSWERED, "at": at})
            loaded: str | bytes = _LOAD.first(connection, key).state
            return loaded

        def on_written() -> None:
            state.version += 1

        return WriteGuard(reserve, on_written)

    def first_reply(self, message: Message) -> Reply | Literal["unanswered"] | bool:
        with self._database.read() as connection:
            row = _FIRST_REPLY.first(connection, {"digest": _digest(message)})
        if row and row.turn_id == _UNANSWERED:
            return "unanswered"
        return Reply.model_validate_json(row.reply) if row and row.reply else row is not None

    def history(self, user: str, conversation: str, limit: int | None, thread: int = 1) -> list[Exchange]:
        latest = (
            sa.select(turns).where(_of_person(turns), turns.c.thread == thread).order_by(turns.c.id.desc()).limit(limit)
        )
        with self._database.read() as connection:
            rows = connection.execute(latest, _key(user, conversation)).all()
        return [
            Exchange(at=row.at, text=row.text, attachments=row.attachments, reply=Reply.model_validate_json(row.reply))
            for row in reversed(rows)
        ]

    def count(self, user: str, conversation: str | None = None, thread: int | None = None) -> int:
        query = sa.select(sa.func.count()).where(turns.c.person_id == user)
        query = query.where(turns.c.thread == thread if thread else turns.c.thread != NO_THREAD)
        with self._database.read() as connection:
            narrowed = query.where(turns.c.conversation == conversation) if conversation else query
            return connection.execute(narrowed).scalar_one()

    def activity(self, user: str, conversation: str) -> dict[int, Activity]:
        with self._database.read() as connection:
            rows = connection.execute(_ACTIVITY, _key(user, conversation))
            return {row.thread: Activity(row.text or "", row.last_at) for row in rows}


def _turn_row(record: Record) -> dict[str, object]:
    message, reply = record.message, record.reply
    session = record.conversation and record.conversation.current.session
    stored = reply.model_dump_json(exclude={"card": {"download"}}) if _has_download(record) else reply.as_json
    return {
        "person_id": message.user,
        "conversation": message.conversation,
        "thread": record.thread,
        "session_id": session.id if session else None,
        "at": record.at,
        "reach": record.reach,
        # The text is not stored, or `/delete NAME` would leave the name behind.
        "text": "" if record.thread == NO_THREAD else message.text,
        "attachments": [path.name for path in message.attachments],
        "reply": stored,
    }


def _has_download(record: Record) -> bool:
    return bool(record.reply.card and record.reply.card.download)


def _erased_by(erasure: Erasure, message: Message) -> sa.ColumnElement[bool]:
    own = turns.c.person_id == message.user
    if erasure.thread is None:
        return own
    return own & (turns.c.conversation == message.conversation) & turns.c.thread.in_([erasure.thread, NO_THREAD])


def _key(user: str, conversation: str) -> dict[str, str]:
    return {"user": user, "name": conversation}


def _advance(connection: sa.Connection, user: str, conversation: str, state: Conversation) -> None:
    row = {"version": state.version + 1, "state": encode_json(state), "idle_since": state.idle_since}
    if not state.version:
        _insert_once(connection, conversations, row | {"person_id": user, "conversation": conversation})
    elif not _ADVANCE.run(connection, row | _key(user, conversation) | {"loaded": state.version}).rowcount:
        raise StaleConversationError
    state.version += 1


def _insert_once(connection: sa.Connection, table: sa.Table, row: dict[str, object]) -> None:
    try:
        insert_all(connection, table, [row])
    except IntegrityError as error:
        raise StaleConversationError from error


def _digest(message: Message) -> str:
    return _digest_of(message.user, message.conversation, message.id)


@lru_cache(_TURNS_AT_ONCE)
def _digest_of(*key: str | None) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()
