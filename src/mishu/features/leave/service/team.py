"""Who is away, and never why."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

import sqlalchemy as sa
from pydantic import BaseModel

from mishu.company.commitments import TimeAway
from mishu.company.directory import PEOPLE
from mishu.company.people import Person
from mishu.company.role_holders import as_actors
from mishu.company.roles import Actor, require
from mishu.company.tables import people
from mishu.db.database import batches
from mishu.features.leave.builtin.requests import IS_LIVE
from mishu.features.leave.builtin.system import BuiltInHr
from mishu.features.leave.builtin.transaction import LeaveTransaction
from mishu.features.leave.service.calendar import CalendarDay, days_of
from mishu.features.leave.service.views import BalanceView, Month, RequestViewBuilder, month_days
from mishu.features.leave.tables import leave_requests
from mishu.features.leave.worktime import day_bounds, working_intervals
from mishu.language.locale import Locale
from mishu.schemas import Colleague, Filter, Line


class TeamQuery(Filter):
    month: Month | None = None
    department: Line | None = None
    """For HR: that department, in place of the actor's own team."""


class Absence(BaseModel):
    person: Colleague
    start: datetime
    end: datetime
    approved: bool


class DayAbsence(Absence):
    whole_day: bool


class TeamDay(CalendarDay):
    away: list[DayAbsence]


class TeamMonth(BaseModel):
    today: date
    days: list[TeamDay]


class ReportBalances(BaseModel):
    person: Colleague
    balances: list[BalanceView]


@dataclass(frozen=True)
class TeamService:
    hr: BuiltInHr

    def month(self, actor: Actor, query: TeamQuery, locale: Locale) -> TeamMonth:
        require(actor, "hr" if query.department else "employee")
        with self.hr.reading() as transaction:
            office = transaction.office(actor.id)
            today = self.hr.clock().astimezone(office.zone).date()
            first, last = month_days(query.month, today)
            team = (
                _where(transaction, people.c.department == query.department)
                if query.department
                else teammates(transaction, actor.person)
            )
            span = datetime.combine(first, time.min), datetime.combine(last + timedelta(days=1), time.max)
            found = absences(transaction, [person.id for person in team], *span)
            days = [
                TeamDay(**dict(day), away=[part for each in found if (part := _on(transaction, each, day.day))])
                for day in days_of(office, first, last, locale)
            ]
        return TeamMonth(today=today, days=days)

    def away(
        self, asker: Person, named: Sequence[str], spans: Sequence[tuple[datetime, datetime]]
    ) -> tuple[list[Person], list[Absence]]:
        """Those asked about whom the team calendar shows the asker, and their leave in these spans.

        With nobody named it is the asker's team. HR may name anyone, as it may open any department's calendar.
        """
        with self.hr.reading() as transaction:
            seen = _shown_to(transaction, asker, named)
            found = {
                (each.start, each.person.id): each
                for start, end in spans
                for each in absences(transaction, [person.id for person in seen], start, end)
                if working_intervals(transaction.office(each.person.id), max(start, each.start), min(end, each.end))
            }
        return seen, [found[key] for key in sorted(found)]

    def time_away(self, asker: Person, named: Sequence[Person], start: datetime, end: datetime) -> list[TimeAway]:
        """Return these people's leave between two aware moments, whatever their offices' zones."""
        margin = timedelta(days=2)
        first, last = start.replace(tzinfo=None) - margin, end.replace(tzinfo=None) + margin
        with self.hr.reading() as transaction:
            found = []
            for each in absences(transaction, [person.id for person in named], first, last):
                zone = transaction.office(each.person.id).zone
                if (opens := each.start.replace(tzinfo=zone)) < end and (
                    closes := each.end.replace(tzinfo=zone)
                ) > start:
                    found.append((each.person.id, opens, closes, each.approved))
            shown = (
                {person.id for person in _shown_to(transaction, asker, [each[0] for each in found])} if found else ()
            )
        return [TimeAway(key, opens, closes, key in shown, approved) for key, opens, closes, approved in found]

    def balances(self, actor: Actor, locale: Locale) -> list[ReportBalances]:
        """The balances of those whom the actor manages."""
        require(actor, "employee")
        with self.hr.reading() as transaction:
            views = RequestViewBuilder(transaction, locale, self.hr.clock())
            reports = _where(transaction, people.c.manager == actor.id)
            return [ReportBalances(person=Colleague.of(each), balances=views.balances(each.id)) for each in reports]

    def departments(self, actor: Actor) -> list[str]:
        require(actor, "hr")
        named = sa.select(people.c.department).where(people.c.active, people.c.department.is_not(None)).distinct()
        with self.hr.database.read() as connection:
            return sorted(connection.scalars(named))


def teammates(transaction: LeaveTransaction, person: Person) -> list[Person]:
    """The person, their department, their manager, their reports, their deputy, and those they are deputy for."""
    row = people.c
    ties = [
        row.id.in_([person.id, person.manager or "", person.deputy or ""]),
        row.manager == person.id,
        row.deputy == person.id,
    ]
    if person.department:
        ties.append(row.department == person.department)
    return _where(transaction, sa.or_(*ties))


def absences(transaction: LeaveTransaction, employees: Sequence[str], start: datetime, end: datetime) -> list[Absence]:
    row = leave_requests.c
    query = sa.select(row.starts, row.employee_id, row.ends, row.status).where(
        IS_LIVE, row.minutes > 0, row.starts < end, row.ends > start
    )
    rows = [
        r
        for batch in batches(employees)
        for r in transaction.connection.execute(query.where(row.employee_id.in_(batch)))
    ]
    return [
        Absence(
            person=Colleague.of(transaction.person(employee)), start=starts, end=ends, approved=status != "submitted"
        )
        for starts, employee, ends, status in sorted(map(tuple, rows))
    ]


def _shown_to(transaction: LeaveTransaction, asker: Person, named: Sequence[str]) -> list[Person]:
    if named and as_actors(transaction.connection, [asker])[0].may_act_as("hr"):
        return _where(transaction, people.c.id.in_(named))
    return [person for person in teammates(transaction, asker) if person.id in named or not named]


def _where(transaction: LeaveTransaction, condition: sa.ColumnElement[bool]) -> list[Person]:
    return [Person(*row) for row in transaction.connection.execute(PEOPLE.where(people.c.active, condition))]


def _on(transaction: LeaveTransaction, absence: Absence, day: date) -> DayAbsence | None:
    if (absence.start.date() - day).days > 1 or day > absence.end.date():
        return None
    office = transaction.office(absence.person.id)
    opens, closes = day_bounds(office, day)
    if not (off := working_intervals(office, max(absence.start, opens), min(absence.end, closes))):
        return None
    is_whole = off == working_intervals(office, opens, closes)
    return DayAbsence(
        person=absence.person, start=off[0][0], end=off[-1][1], approved=absence.approved, whole_day=is_whole
    )
