"""What a change to the directory does to reports, deputies and waiting requests."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import field
from datetime import datetime

from mishu.company.people import Person
from mishu.features.leave.builtin.approvers import approvers
from mishu.features.leave.builtin.requests import IS_LIVE, REQUESTS, WAITING, StoredRequest, read_requests
from mishu.features.leave.builtin.transaction import LeaveTransaction
from mishu.features.leave.tables import leave_requests
from mishu.immutable import immutable
from mishu.language.locale import Locale
from mishu.notices.wording import WORDS

_MOST_NAMED = 10


@immutable
class MovedRequest:
    filed: StoredRequest
    before: list[str]
    after: list[Person]


@immutable
class Handover:
    """The reports, requests and deputy duties that one leaver's departure affects."""

    leaver: Person
    reports: list[Person] = field(default_factory=list)
    requests: list[MovedRequest] = field(default_factory=list)
    deputy_of: list[Person] = field(default_factory=list)
    """Those whose usual deputy they were."""
    covered: list[StoredRequest] = field(default_factory=list)
    """Leave that is not over, and names them as its deputy."""

    def lines(self, locale: Locale) -> Iterator[str]:
        say = WORDS[locale]

        def listed(items: list[str]) -> str:
            more = len(items) - _MOST_NAMED
            return say.listed(items[:_MOST_NAMED]) + (f" (+{more})" if more > 0 else "")

        numbers = defaultdict(list)
        for request in self.requests:
            numbers[listed([person.name for person in request.after])].append(request.filed.number)
        name = self.leaver.name
        if self.reports:
            yield say("handover-reports", name=name, names=listed([person.name for person in self.reports]))
        for new_approvers, moved in numbers.items():
            yield say(
                "handover-requests" if new_approvers else "handover-stranded",
                name=name,
                numbers=listed(moved),
                to=new_approvers,
            )
        if self.deputy_of:
            yield say("handover-deputy", name=name, names=listed([person.name for person in self.deputy_of]))
        if self.covered:
            yield say("handover-covered", name=name, numbers=listed([filed.number for filed in self.covered]))


def moved_requests(before: LeaveTransaction, after: LeaveTransaction, now: datetime) -> list[MovedRequest]:
    """Return the waiting requests whose approvers the change alters."""
    moved = []
    for filed in read_requests(before.connection, REQUESTS.where(leave_requests.c.status.in_(WAITING))):
        earlier, later = approvers(before, filed, now), approvers(after, filed, now)
        if earlier != later:
            moved.append(MovedRequest(filed, earlier, [after.person(person_id) for person_id in later]))
    return moved


def handovers(
    after: LeaveTransaction,
    everyone: Mapping[str, Person],
    leavers: list[Person],
    moved: list[MovedRequest],
    now: datetime,
) -> list[Handover]:
    found = {leaver.id: Handover(leaver) for leaver in leavers}
    if not found:
        return []
    for person in everyone.values():
        if person.active and person.manager in found:
            found[person.manager].reports.append(person)
        if person.active and person.deputy in found:
            found[person.deputy].deputy_of.append(person)
    for request in moved:
        for leaver_id in found.keys() & request.before:
            found[leaver_id].requests.append(request)
    local_now = now.astimezone(after.office(leavers[0].id).zone).replace(tzinfo=None)
    for filed in read_requests(after.connection, REQUESTS.where(IS_LIVE, leave_requests.c.ends > local_now)):
        if filed.application.deputy in found and after.is_active(filed.application.employee):
            found[filed.application.deputy].covered.append(filed)
    return list(found.values())
