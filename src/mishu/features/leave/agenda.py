"""Who is away and what waits for approval, for a person's day at a glance. It shows no type and no reason."""

from datetime import datetime

from mishu.assistant import Assistant
from mishu.company.commitments import AgendaEntry
from mishu.company.people import Person
from mishu.features.leave.components import built_in_hr, hr_system
from mishu.features.leave.service.team import TeamService


def agenda_entries(
    assistant: Assistant, person: Person, start: datetime, end: datetime, now: datetime
) -> list[AgendaEntry]:
    capabilities, hr, zone = hr_system(assistant).capabilities, built_in_hr(assistant), now.tzinfo
    entries = []
    if "records" in capabilities:
        _, absences = TeamService(hr).away(person, (), [(start.replace(tzinfo=None), end.replace(tzinfo=None))])
        for each in absences:
            period = each.start.replace(tzinfo=zone), each.end.replace(tzinfo=zone)
            entries.append(
                AgendaEntry("own_leave" if each.person.id == person.id else "away", each.person.name, *period)
            )
    if "approvals" in capabilities and end > now:
        for case in hr.waiting(person.id, now):
            filed = case.request.application
            period = filed.start.replace(tzinfo=zone), filed.end.replace(tzinfo=zone)
            entries.append(AgendaEntry("approval", case.applicant.name, *period, case.request.number))
    return entries
