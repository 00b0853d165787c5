"""The interface to an HR system, built in or outside, and the records that pass through it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, Protocol

from mishu.company.commitments import Commitment, Deadline
from mishu.company.files import StoredFile
from mishu.company.office import Office
from mishu.company.people import Person
from mishu.features.leave.worktime import days_in
from mishu.immutable import immutable

RefusalCode = Literal["overlap", "balance", "unavailable", "other"]
# `submitted` waits for approval. `withdrawing` is approved leave whose withdrawal does.
Status = Literal["submitted", "approved", "rejected", "withdrawing", "withdrawn"]
# What an HR system may do in Mishu besides taking a person's own requests: deciding them (`approvals`), showing and
# filing everyone's (`records`), granting and adjusting hours (`ledger`), changing a request or
# taking several at once (`revisions`), and taking `overtime`.
Capability = Literal["approvals", "records", "ledger", "revisions", "overtime"]

WITHDRAWABLE: tuple[Status, ...] = ("submitted", "approved")
ENDED: tuple[Status, ...] = ("rejected", "withdrawn")

PaidAs = Literal["time_off", "pay"]
# Overtime is filed and approved as leave is, under these stored types. No leave type's code can hold a colon.
OVERTIME: dict[PaidAs, str] = {"time_off": "overtime:time_off", "pay": "overtime:pay"}
_PAID_AS = {code: paid_as for paid_as, code in OVERTIME.items()}


@immutable
class Application:
    """`start` and `end` are the wall clock of the employee's office."""

    employee: str
    type: str
    start: datetime
    end: datetime
    minutes: int
    deputy: str | None = None
    reason: str | None = None
    files: tuple[StoredFile, ...] = ()

    @property
    def paid_as(self) -> PaidAs | None:
        """How overtime is rewarded, or None for leave."""
        return _PAID_AS.get(self.type)

    def days(self, office: Office) -> float:
        """Its length in days, by the working time of its own dates."""
        return days_in(office, self.start, self.end, self.minutes)


@immutable
class LeaveRequest:
    number: str
    status: Status
    application: Application
    comment: str | None = None
    """Why it was rejected."""

    @property
    def is_live(self) -> bool:
        """Whether it still holds its hours: it was neither rejected nor withdrawn."""
        return self.status not in ENDED


@immutable
class Expiry:
    day: date
    """The last day on which the minutes can be used. They are then listed for pay-out."""
    minutes: int


@immutable
class Breakdown:
    """How a balance comes about, in minutes, over its year or month."""

    first: date
    last: date
    turns: bool = True
    """False where hours never expire, and the year only groups the amounts."""
    imported_on: date | None = None
    """Set if `opening` is a figure imported within the year. The other amounts then count from that figure."""
    opening: int = 0
    """Carried from the year before, or imported."""
    granted: int = 0
    adjusted: int = 0
    """By HR, and for overtime."""
    taken: int = 0
    """Approved, whether past or still to come."""
    held: int = 0
    """Waiting for approval."""
    paid_out: int = 0
    expiring: tuple[Expiry, ...] = ()
    next_grant: tuple[date, int] | None = None
    rests_on_rules: bool = True
    """False while it is only an imported figure, less leave."""

    @property
    def total(self) -> int:
        """It differs from the balance where booked leave rests on a later grant, or on hours to be carried over."""
        return self.opening + self.granted + self.adjusted - self.taken - self.held - self.paid_out


@immutable
class Balance:
    type: str
    minutes: int
    """What is left, after the hours that requests hold."""
    verified: bool = True
    """False when it rests on a preset figure that HR has yet to confirm."""
    breakdown: Breakdown | None = field(default=None, compare=False)
    """An outside system gives none."""


@immutable
class Charge:
    """The part of a request that falls in one balance year, with what that year has left before it."""

    balance: Balance
    minutes: int


@dataclass
class RefusedError(Exception):
    code: RefusalCode
    detail: str = ""
    """The system's own words, shown as they are."""
    clash: LeaveRequest | None = None
    short: Balance | None = None
    gone: bool = False
    """The request has been withdrawn or rejected meanwhile."""
    unknown: bool = False
    """A write was sent, and nobody can tell whether it was done."""
    elsewhere: str = ""
    """The name of the system in which the person has to do this themselves."""
    takes_no_files: bool = False
    is_taken: bool = False
    """It would give back approved leave of past days without an approval."""
    lacks_basis: bool = False
    """HR has supplied neither a hire date nor a balance."""


class HrSystem(Protocol):
    """The system of record for leave.

    Each write takes an idempotency key: a repeat of the key returns the first result and does nothing more.
    A system that can't be read raises RefusedError from `balances` and `requests` too.
    """

    @property
    def name(self) -> str:
        """What people call it, for telling them where to do what Mishu can't."""

    @property
    def capabilities(self) -> frozenset[Capability]: ...

    def employee(self, employee: str) -> Person | None: ...

    def balances(self, employee: str, on: date, only: str | None = None) -> list[Balance]:
        """For each type of leave that has a limit over a period of time. With `only`, others may be left out."""

    def charges(self, application: Application) -> list[Charge]:
        """What it would take from each balance year, if the system can tell."""

    def requests(self, employee: str) -> list[LeaveRequest]:
        """Oldest submission first."""

    def validate(self, application: Application) -> RefusedError | None:
        """The refusal that submitting would meet now, if the system can tell."""

    def submit(self, key: str, application: Application, now: datetime) -> LeaveRequest: ...

    def validate_all(
        self, applications: Sequence[Application], now: datetime, replaces: LeaveRequest | None
    ) -> RefusedError | None:
        """The refusal that `submit_all` would meet now."""

    def submit_all(
        self, key: str, applications: Sequence[Application], now: datetime, replaces: LeaveRequest | None = None
    ) -> list[LeaveRequest]:
        """Submit all or none. The first takes the place and number of `replaces`, unless that has changed since."""

    def withdraw(self, key: str, employee: str, number: str, now: datetime) -> LeaveRequest: ...

    def attach(self, key: str, employee: str, number: str, files: tuple[StoredFile, ...]) -> LeaveRequest: ...


Commitments = Callable[[str, datetime, datetime], list[Commitment]]
"""Given a person's id and two aware moments, the meetings that they are expected at, earliest first."""

Deadlines = Callable[[Person, date, date], list[Deadline]]
"""Given a person and two days, their open actions that fall due from the one to the other."""
