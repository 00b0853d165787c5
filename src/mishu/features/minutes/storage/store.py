"""Stores minutes, their transcripts and people's open actions.

The uploader may always read them. Once they are made, so may the people they are shared with and the linked
meeting's attendees.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import fields
from datetime import date, datetime
from functools import cache
from typing import Any

import sqlalchemy as sa

from mishu.company.people import Directory
from mishu.db.database import Database, insert_all
from mishu.db.prepared import Prepared
from mishu.dialogue.storage.redaction import redact_replies
from mishu.features.minutes.names import people_called
from mishu.features.minutes.records import Action, Findings, History, Line, content_of
from mishu.features.minutes.stored import OPERATOR, Brief, Fault, Minutes, MinutesEntry, SourceFile, Todo, page_of
from mishu.features.minutes.tables import (
    minutes,
    minutes_attendees,
    minutes_lines,
    minutes_links,
    minutes_shares,
    minutes_sound,
    minutes_todos,
    minutes_told,
)
from mishu.features.minutes.wording import WORDS
from mishu.language.folding import fold, search_key
from mishu.notices.queue import erase_notices_of_page

_NAMES = [field.name for field in fields(MinutesEntry)]
_ENTRIES = sa.select(*(minutes.c[name] for name in _NAMES))
_IS_MADE = minutes.c.findings.is_not(None)
_LINKED = Prepared(
    sa.select(minutes.c.id).where(minutes.c.meeting_id.in_(sa.bindparam("ids", expanding=True)), _IS_MADE)
)
_MOST_WORDS = 20

Announce = Callable[[sa.Connection, Minutes], None]


class _StoredFindings(Findings):
    """The `findings` column, in which the history is saved together with what it describes."""

    history: History = History()


class MinutesStore:
    def __init__(self, database: Database, directory: Directory, announce: Announce) -> None:
        self._database = database
        self._directory = directory
        self._announce = announce

    def add(self, entry: MinutesEntry, lines: Sequence[Line]) -> None:
        row = {name: getattr(entry, name) for name in _NAMES}
        row |= {"source": entry.source.model_dump_json(), "brief": entry.brief.model_dump_json(), "attempts": 0}
        with self._database.write() as connection:
            connection.execute(minutes.insert(), row)
            insert_lines(connection, entry.id, lines)

    def entry(self, minutes_id: str, reader: str | None) -> MinutesEntry | None:
        """Return the entry if `reader` may see it; with no reader, skip the check."""
        query = _ENTRIES.where(minutes.c.id == minutes_id)
        return next(iter(self._entries(query if reader is None else query.where(_readable_by(reader)))), None)

    def unfinished(self, owner: str, digest: str) -> MinutesEntry | None:
        query = _ENTRIES.where(minutes.c.owner == owner, minutes.c.digest == digest, ~_IS_MADE)
        return next(iter(self._entries(query)), None)

    def lines(self, minutes_id: str) -> list[Line]:
        query = sa.select(*minutes_lines.c["speaker", "text", "starts", "ends"]).order_by(minutes_lines.c.position)
        with self._database.read() as connection:
            rows = connection.execute(query.where(minutes_lines.c.minutes_id == minutes_id)).all()
        return [Line(speaker=speaker, text=text, start=start, end=end) for speaker, text, start, end in rows]

    def load(self, minutes_id: str) -> Minutes | None:
        """Return the whole minutes, or None until they have been made."""
        query = _ENTRIES.add_columns(minutes.c.findings).where(minutes.c.id == minutes_id, _IS_MADE)
        with self._database.read() as connection:
            row = connection.execute(query).first()
        if row is None:
            return None
        stored = dict(_StoredFindings.model_validate_json(row.findings))
        history = stored.pop("history")
        findings = Findings(**stored)
        _mark_earlier_edits(findings, history)
        return Minutes(_entry(row), findings, self.lines(minutes_id), history)

    def listed(
        self, reader: str, words: str, days: tuple[date, date] | None, meeting_id: str | None, limit: int, offset: int
    ) -> list[MinutesEntry]:
        query = _ENTRIES.where(_matching(reader, words, days)).limit(limit).offset(offset)
        for word in fold(words).split()[:_MOST_WORDS]:
            heading = sa.func.substr(minutes.c.search_text, 1, sa.func.char_length(minutes.c.title))
            query = query.order_by(heading.contains(word, autoescape=True).desc())
        query = query.where(minutes.c.meeting_id == meeting_id) if meeting_id else query
        return self._entries(query.order_by(minutes.c.day.desc(), minutes.c.created_at.desc(), minutes.c.id))

    def of_meetings(self, reader: str, meeting_ids: Sequence[str]) -> dict[str, str]:
        """Return, by meeting, the id of the latest minutes that are linked to it and that the reader may see."""
        with self._database.read() as connection:
            # Few meetings have minutes, so the costly check of who may read them is usually spared.
            linked = _LINKED.scalars(connection, {"ids": meeting_ids})
            if not linked:
                return {}
            query = sa.select(minutes.c.meeting_id, minutes.c.id).where(minutes.c.id.in_(linked), _readable_by(reader))
            return {row.meeting_id: row.id for row in connection.execute(query.order_by(minutes.c.created_at))}

    def count(self, reader: str, words: str, days: tuple[date, date] | None) -> int:
        query = sa.select(sa.func.count()).select_from(minutes).where(_matching(reader, words, days))
        with self._database.read() as connection:
            return connection.execute(query).scalar_one()

    def save(self, made: Minutes, /, with_lines: bool = False, announce: bool = False) -> bool:
        """Save the minutes as ready. Return False if their version has changed since they were loaded.

        `announce` notifies their owner in the same transaction, so that no crash comes between the two.
        """
        entry, findings = made.entry, made.findings
        owners = people_called([action.owner for action in findings.actions], self._directory)
        todos = [
            {"minutes_id": entry.id, "position": index, "person_id": person.id, "action": action.model_dump_json()}
            for index, action in enumerate(findings.actions)
            if not action.done and (person := owners.get(action.owner or ""))
        ]
        stored = _StoredFindings(**dict(findings), history=made.history)
        row = {"title": findings.title, "day": findings.date, "findings": stored.model_dump_json()}
        row |= {"search_text": _search_text(made), "version": entry.version + 1, "status": "ready", "fault": None}
        with self._database.write() as connection:
            current = minutes.update().where(minutes.c.id == entry.id, minutes.c.version == entry.version)
            if not connection.execute(current.values(**row, lease=None, leased_until=None, share=1)).rowcount:
                return False
            connection.execute(minutes_todos.delete().where(minutes_todos.c.minutes_id == entry.id))
            insert_all(connection, minutes_todos, todos)
            if with_lines:
                connection.execute(minutes_lines.delete().where(minutes_lines.c.minutes_id == entry.id))
                insert_lines(connection, entry.id, made.lines)
            if announce:
                self._announce(connection, made)
        return True

    def todos(self, person_id: str) -> list[Todo]:
        """Return the person's open actions, in the minutes that they may read."""
        with self._database.read() as connection:
            rows = _todos_query().rows(connection, {"person": person_id})
        return [Todo(_entry(row), row.position, Action.model_validate_json(row.action)) for row in rows]

    def todos_by_person(self, minutes_id: str | None = None, due: Sequence[date] = ()) -> dict[str, list[Todo]]:
        """Return the open actions that their owners may read, in these minutes or due on these days."""
        todos = minutes_todos.c
        is_due = sa.or_(sa.false(), *(todos.action.contains(f'"due":"{day}"') for day in due))
        query = (
            _ENTRIES.add_columns(todos.person_id, todos.position, todos.action)
            .join_from(minutes_todos, minutes)
            .where(minutes.c.id == minutes_id if minutes_id else is_due, _readable_by(todos.person_id))
        )
        found = defaultdict(list)
        with self._database.read() as connection:
            for row in connection.execute(query.order_by(minutes.c.id, todos.position)):
                found[row.person_id].append(Todo(_entry(row), row.position, Action.model_validate_json(row.action)))
        return found

    def delete(self, minutes_id: str) -> None:
        with self._database.write() as connection:
            # A job that adds lines locks this row too, so it cannot add any after they are deleted.
            connection.execute(sa.select(minutes.c.id).where(minutes.c.id == minutes_id).with_for_update())
            connection.execute(minutes_sound.delete().where(minutes_sound.c.minutes_id == minutes_id))
            for table in (minutes_told, minutes_todos, minutes_shares, minutes_attendees, minutes_links, minutes_lines):
                connection.execute(table.delete().where(table.c.minutes_id == minutes_id))
            connection.execute(minutes.delete().where(minutes.c.id == minutes_id))
            redact_replies(connection, minutes_id, lambda locale: WORDS[locale]("redacted"))
            erase_notices_of_page(connection, page_of(minutes_id))
        self._database.scrub()

    def abandoned(self, before: datetime) -> list[MinutesEntry]:
        """Return the files sent before then that never became minutes, or that nobody can read."""
        is_unused = (minutes.c.status.in_(("held", "failed")) & ~_IS_MADE) | (minutes.c.owner == OPERATOR.id)
        return self._entries(_ENTRIES.where(is_unused, minutes.c.created_at < before))

    def _entries(self, query: sa.Select[*tuple[Any, ...]]) -> list[MinutesEntry]:
        with self._database.read() as connection:
            return list(map(_entry, connection.execute(query)))


def insert_lines(connection: sa.Connection, minutes_id: str, lines: Sequence[Line], first: int = 0) -> None:
    rows = [
        {"position": position, "speaker": line.speaker, "text": line.text, "starts": line.start, "ends": line.end}
        for position, line in enumerate(lines, first)
    ]
    insert_all(connection, minutes_lines, [row | {"minutes_id": minutes_id} for row in rows])


def _mark_earlier_edits(findings: Findings, history: History) -> None:
    """Mark the items that were edited under a release that kept no such mark."""
    generated = {item.id: item for item in history.generated.every_item()} if history.generated else {}
    for item in findings.every_item():
        if "edited" not in item.model_fields_set and (was := generated.get(item.id)):
            # Replacing words or naming a speaker also changes the quote or the participants, and is no edit.
            if isinstance(was, Action) and isinstance(item, Action) and was.owner not in (None, *findings.participants):
                was = was.model_copy(update={"owner": item.owner})
            item.edited = was.quote == item.quote and content_of(was) != content_of(item)


def _matching(reader: str, words: str, days: tuple[date, date] | None) -> sa.ColumnElement[bool]:
    holding = [minutes.c.search_text.contains(word, autoescape=True) for word in fold(words).split()[:_MOST_WORDS]]
    return sa.and_(_readable_by(reader), _IS_MADE, minutes.c.day.between(*days) if days else sa.true(), *holding)


@cache
def _todos_query() -> Prepared:
    """Build the query for open actions once, since that takes longer than running it."""
    person = sa.bindparam("person", type_=minutes.c.owner.type)
    return Prepared(
        _ENTRIES.add_columns(minutes_todos.c.position, minutes_todos.c.action)
        .join_from(minutes_todos, minutes)
        .where(minutes_todos.c.person_id == person, _readable_by(person))
        .order_by(minutes.c.day, minutes.c.created_at, minutes.c.id, minutes_todos.c.position)
    )


def _readable_by(person_id: str | sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
    shared = sa.select(minutes_shares.c.minutes_id).where(minutes_shares.c.person_id == person_id)
    attended = sa.select(minutes_attendees.c.minutes_id).where(minutes_attendees.c.person_id == person_id)
    return (minutes.c.owner == person_id) | (_IS_MADE & (minutes.c.id.in_(shared) | minutes.c.id.in_(attended)))


def _entry(row: Any) -> MinutesEntry:
    values = {name: getattr(row, name) for name in _NAMES}
    values["source"], values["brief"] = SourceFile.model_validate_json(row.source), Brief.model_validate_json(row.brief)
    values["fault"] = row.fault and Fault.model_validate_json(row.fault)
    return MinutesEntry(**values)


def _search_text(made: Minutes) -> str:
    """Return the folded text that a search looks in, which starts with the title."""
    findings = made.findings
    parts = [findings.title, made.entry.source.stem, findings.project or "", findings.summary, *findings.participants]
    parts += [action.task for action in findings.actions] + [decision.text for decision in findings.decisions]
    return "\n".join(map(search_key, [*parts, *(line.text for line in made.lines)]))
