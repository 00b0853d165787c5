"""Tells people of minutes shared with them, of their actions, and of deadlines that are near.

Only someone who may read the minutes is told anything, and each thing once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import groupby

import sqlalchemy as sa

from mishu.company.notices import Notice
from mishu.company.office import Office, Offices
from mishu.company.people import Directory
from mishu.db.database import Database, insert_all
from mishu.features.minutes.storage import AccessStore, MinutesStore
from mishu.features.minutes.stored import OPERATOR, MinutesEntry, Todo, page_of
from mishu.features.minutes.tables import minutes, minutes_told
from mishu.immutable import immutable
from mishu.language.catalogue import Wording
from mishu.language.lengths import clipped
from mishu.notices.queue import NoticeQueue

_SHARED = "shared"
_REMINDERS_FROM = time(9)
_LONGEST_HOLIDAY = 14


@dataclass(frozen=True, slots=True)
class ActionsNotice(Notice):
    """A notice that lists actions. Its kinds and field names are stored, so they must stay."""

    kinds = ("actions_assigned", "actions_due")

    actions: list[tuple[str, date | None]] = field(default_factory=list)

    def lines(self, say: Wording) -> list[str]:
        return [say("action-due-on", task=task, day=say.day(due)) if due else task for task, due in self.actions]


@immutable
class MinutesNotifier:
    database: Database
    store: MinutesStore
    access: AccessStore
    directory: Directory
    offices: Offices
    queue: NoticeQueue
    clock: Callable[[], datetime]

    def tell_readers(self, entry: MinutesEntry) -> None:
        """Tell owners of their new actions, and anyone else with whom the minutes are newly shared."""
        todos, shared = self.store.todos_by_person(entry.id), self.access.shared_with(entry.id)
        for person_id in sorted({*todos, *shared} - {entry.owner}):
            subjects: dict[str, Todo | None] = {f"action:{_id_of(todo)}": todo for todo in todos.get(person_id, [])}
            subjects |= {_SHARED: None} if person_id in shared else {}
            self._tell(entry, person_id, "actions_assigned", subjects, self.clock())

    def remind(self, now: datetime) -> None:
        """Remind owners of open actions, from the morning of the last working day before the deadline."""
        days = [now.date() + timedelta(days=ahead) for ahead in range(-1, _LONGEST_HOLIDAY + 2)]
        for person_id, todos in self.store.todos_by_person(due=days).items():
            if not (person := self.directory.get(person_id)) or not self.offices.knows(person.office):
                continue
            office = self.offices.of(person)
            near = (todo for todo in todos if _is_near(todo.action.due, office, now.astimezone(office.zone)))
            for entry, own in groupby(near, key=lambda todo: todo.entry):
                subjects: dict[str, Todo | None] = {f"due:{_id_of(todo)}:{todo.action.due}": todo for todo in own}
                self._tell(entry, person_id, "actions_due", subjects, now)

    def _tell(
        self, entry: MinutesEntry, person_id: str, kind: str, subjects: dict[str, Todo | None], now: datetime
    ) -> None:
        """Post one notice of the subjects that the person has not been told of."""
        key = {"minutes_id": entry.id, "person_id": person_id}
        told = sa.select(minutes_told.c.subject).filter_by(**key)
        with self.database.read() as connection:
            if entry.owner == OPERATOR.id or subjects.keys() <= set(connection.scalars(told)):
                return
        uploader = self.directory.get(entry.owner) or OPERATOR
        with self.database.write() as connection:
            # The row's lock keeps two servers from both posting, and a deletion from coming between.
            if not connection.scalar(sa.select(minutes.c.id).where(minutes.c.id == entry.id).with_for_update()):
                return
            known = set(connection.scalars(told.with_for_update()))
            if new := {subject: todo for subject, todo in subjects.items() if subject not in known}:
                insert_all(connection, minutes_told, [key | {"subject": subject} for subject in new])
                notice = _notice(entry, kind, [todo for todo in new.values() if todo], uploader.name)
                self.queue.post(connection, person_id, notice, now)


def _notice(entry: MinutesEntry, kind: str, todos: Sequence[Todo], uploader: str) -> Notice:
    if not todos:
        return Notice("minutes_shared", page_of(entry.id), {"title": entry.title, "name": uploader})
    actions = [(clipped(" ".join(todo.action.task.split()), 200), todo.action.due) for todo in todos]
    return ActionsNotice(kind, page_of(entry.id), {"title": entry.title}, actions)


def _id_of(todo: Todo) -> int:
    """Return the action's id. One that was stored before items had ids gets this one when it is next saved."""
    return todo.action.id or todo.index + 1


def _is_near(due: date | None, office: Office, now: datetime) -> bool:
    if due is None or due < now.date() or now.time() < _REMINDERS_FROM:
        return False
    between = (now.date() + timedelta(days=ahead) for ahead in range(1, (due - now.date()).days))
    return not any(office.shifts(day) for day in between)
