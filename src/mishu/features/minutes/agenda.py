"""A person's open actions, for their day at a glance."""

from datetime import date, datetime, time, timedelta

from mishu.assistant import Assistant
from mishu.company.commitments import AgendaEntry
from mishu.company.people import Person
from mishu.features.minutes.api import actions_due


def agenda_entries(
    assistant: Assistant, person: Person, start: datetime, end: datetime, now: datetime
) -> list[AgendaEntry]:
    """List the actions that fall due in the period, and with today those that are overdue."""
    today, last = now.date(), (end - timedelta(seconds=1)).date()
    first = date.min if start.date() <= today <= last else start.date()
    return [
        AgendaEntry(
            "overdue" if each.due < today else "action",
            each.task,
            datetime.combine(each.due, time.min, now.tzinfo),
            detail=each.meeting,
        )
        for each in actions_due(assistant, person, first, last)
    ]
