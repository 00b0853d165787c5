"""A person's meetings, for their day at a glance."""

from datetime import datetime

from mishu.assistant import Assistant
from mishu.company.commitments import AgendaEntry
from mishu.company.people import Person
from mishu.features.meetings.booking import SearchFailedError
from mishu.features.meetings.components import meeting_schedule


def agenda_entries(
    assistant: Assistant, person: Person, start: datetime, end: datetime, now: datetime
) -> list[AgendaEntry]:
    try:
        views = meeting_schedule(assistant).meetings_of(person, start, end)
    except SearchFailedError:
        return [AgendaEntry("unavailable", "", start)]
    return [
        AgendaEntry(
            "meeting",
            view.record.title,
            view.record.starts_at.astimezone(now.tzinfo),
            view.record.ends_at.astimezone(now.tzinfo),
            view.place or "",
        )
        for view in views
    ]
