"""The built-in HR system."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from functools import partial
from hashlib import sha256
from itertools import count, takewhile
from typing import get_args

import sqlalchemy as sa

from mishu.company import audit
from mishu.company.directory import StoredDirectory
from mishu.company.files import StoredFile
from mishu.company.office_changes import StoredOffices
from mishu.company.people import Person
from mishu.db.database import Database, insert_all
from mishu.db.prepared import Prepared
from mishu.features.leave.approving.system import PendingApproval, Verdict
from mishu.features.leave.builtin.approvers import approvers, needs_second_approver, waiting_for
from mishu.features.leave.builtin.ledger import LedgerEntry
from mishu.features.leave.builtin.overtime import find_overtime_refusal
from mishu.features.leave.builtin.past_leave import gives_back_past_leave, was_approved
from mishu.features.leave.builtin.requests import (
    REQUESTS,
    StoredRequest,
    add_files,
    clashes,
    find_request,
    read_history,
    read_request,
    read_requests,
)
from mishu.features.leave.builtin.transaction import LeaveTransaction
from mishu.features.leave.builtin.transitions import RequestTransitions, holds, releases
from mishu.features.leave.hr import WITHDRAWABLE, Application, Balance, Capability, Charge, LeaveRequest, RefusedError
from mishu.features.leave.rules import Rulebook
from mishu.features.leave.tables import leave_requests, leave_writes
from mishu.features.leave.worktime import minutes_by_day
from mishu.immutable import immutable
from mishu.notices.queue import NoticeQueue

_OWN = Prepared(REQUESTS.where(leave_requests.c.employee_id == sa.bindparam("employee")))
_DONE = Prepared(sa.select(leave_writes.c.request_id).where(leave_writes.c.idempotency_key == sa.bindparam("key")))


@immutable
class BuiltInHr:
    database: Database
    offices: StoredOffices
    rulebook: Rulebook
    notices: NoticeQueue
    clock: Callable[[], datetime]
    name: str = "Mishu"
    capabilities: frozenset[Capability] = frozenset(get_args(Capability))

    @contextmanager
    def reading(self) -> Iterator[LeaveTransaction]:
        with self.database.read() as connection:
            yield LeaveTransaction(connection, self.offices.recall, self.rulebook)

    @contextmanager
    def writing(self) -> Iterator[LeaveTransaction]:
        with self.database.write() as connection:
            yield LeaveTransaction(connection, self.offices.read, self.rulebook)
        self.offices.forget()

    def employee(self, employee: str) -> Person | None:
        return StoredDirectory(self.database).get(employee)

    def balances(self, employee: str, on: date, only: str | None = None) -> list[Balance]:
        with self.reading() as transaction:
            return transaction.accounts(employee).balances(on, only)

    def charges(self, application: Application) -> list[Charge]:
        with self.reading() as transaction:
            accounts = transaction.accounts(application.employee)
            days = minutes_by_day(accounts.office, application.start, application.end)
            return accounts.charges(application.type, days)

    def requests(self, employee: str) -> list[LeaveRequest]:
        with self.reading() as transaction:
            return [
                _with_rejection_comment(transaction, filed)
                for filed in read_requests(transaction.connection, _OWN, employee=employee)
            ]

    def validate(self, application: Application) -> RefusedError | None:
        with self.reading() as transaction:
            return _find_refusal(transaction, application)

    def submit(self, key: str, application: Application, now: datetime, filed_by: str | None = None) -> LeaveRequest:
        def record(transaction: LeaveTransaction) -> StoredRequest:
            if refusal := _find_refusal(transaction, application):
                raise refusal
            actor = application.employee if filed_by is None else filed_by
            return RequestTransitions(transaction, self.notices, actor, now).submit(application)

        return self._once(key, application.employee, record).request

    def validate_all(
        self, applications: Sequence[Application], now: datetime, replaces: LeaveRequest | None
    ) -> RefusedError | None:
        with self.reading() as transaction:
            return _first_refusal(transaction, applications, now, replaces)

    def submit_all(
        self, key: str, applications: Sequence[Application], now: datetime, replaces: LeaveRequest | None = None
    ) -> list[LeaveRequest]:
        employee = applications[0].employee
        with self.writing() as transaction:
            transaction.lock(employee)
            if done := _submitted_with(transaction, key, employee):
                return done
            if refusal := _first_refusal(transaction, applications, now, replaces):
                raise refusal
            transitions = RequestTransitions(transaction, self.notices, employee, now)
            old = _live_request(transaction, employee, replaces.number) if replaces else None
            filed = [transitions.change(old, applications[0])] if old else []
            submit = (
                partial(transitions.split_off, old) if old and was_approved(transaction, old) else transitions.submit
            )
            filed += [submit(application) for application in applications[len(filed) :]]
            rows = [{"idempotency_key": _part_key(key, n), "request_id": each.id} for n, each in enumerate(filed)]
            transaction.connection.execute(leave_writes.insert(), rows)
            return [each.request for each in filed]

    def submitted_with(self, key: str, employee: str) -> list[LeaveRequest]:
        """The requests that `submit_all` has written for this key, if any."""
        with self.reading() as transaction:
            return _submitted_with(transaction, key, employee)

    def withdraw(
        self,
        key: str,
        employee: str,
        number: str,
        now: datetime,
        *,
        by: str | None = None,
        step: int | None = None,
        comment: str | None = None,
    ) -> LeaveRequest:
        """Withdraw a request, or ask to if it is approved. With `step`, refuse unless it can be done at that step."""

        def release(transaction: LeaveTransaction) -> StoredRequest:
            filed = _live_request(transaction, employee, number)
            is_withdrawable = filed.status in WITHDRAWABLE
            if step is not None and not (is_withdrawable and filed.step == step):
                raise RefusedError("other", gone=True)
            if not is_withdrawable:
                return filed
            actor = employee if by is None else by
            if actor == employee and filed.status == "submitted" and gives_back_past_leave(transaction, filed, (), now):
                raise RefusedError("other", is_taken=True)
            return RequestTransitions(transaction, self.notices, actor, now).withdraw(filed, comment)

        return self._once(key, employee, release).request

    def attach(self, key: str, employee: str, number: str, files: tuple[StoredFile, ...]) -> LeaveRequest:
        def add(transaction: LeaveTransaction) -> StoredRequest:
            filed = _live_request(transaction, employee, number)
            add_files(transaction.connection, filed.id, filed.application.files, files)
            audit.record(transaction.connection, employee, "leave.attach", number, self.clock())
            return read_request(transaction.connection, filed.id)

        return self._once(key, employee, add).request

    def waiting(self, approver: str, now: datetime) -> list[PendingApproval]:
        with self.reading() as transaction:
            return [_as_pending(transaction, filed) for filed in waiting_for(transaction, approver, now)]

    def decide(
        self, key: str, approver: str, number: str, step: int, verdict: Verdict, comment: str | None, now: datetime
    ) -> PendingApproval | None:
        def settle(transaction: LeaveTransaction) -> StoredRequest:
            filed = find_request(transaction.connection, number)
            if filed is None or filed.step != step or approver not in approvers(transaction, filed, now):
                raise RefusedError("other", gone=True)
            return RequestTransitions(transaction, self.notices, approver, now).decide(
                filed, verdict == "approve", comment
            )

        with self.database.read() as connection:
            seen = find_request(connection, number)
        if seen is None:
            return None
        try:
            decided = self._once(key, seen.application.employee, settle)
        except RefusedError:
            return None
        with self.reading() as transaction:
            return _as_pending(transaction, decided)

    def _once(self, key: str, employee: str, change: Callable[[LeaveTransaction], StoredRequest]) -> StoredRequest:
        with self.writing() as transaction:
            transaction.lock(employee)
            if done := _DONE.first(transaction.connection, {"key": key}):
                return read_request(transaction.connection, done.request_id)
            filed = change(transaction)
            insert_all(transaction.connection, leave_writes, [{"idempotency_key": key, "request_id": filed.id}])
            return filed


def _part_key(key: str, position: int) -> str:
    return sha256(f"{key} {position}".encode()).hexdigest()


def _submitted_with(transaction: LeaveTransaction, key: str, employee: str) -> list[LeaveRequest]:
    connection = transaction.connection
    done = takewhile(bool, (_DONE.first(connection, {"key": _part_key(key, position)}) for position in count()))
    found = [read_request(connection, row.request_id) for row in done]
    return [filed.request for filed in found if filed.application.employee == employee]


def _first_refusal(
    transaction: LeaveTransaction, applications: Sequence[Application], now: datetime, replaces: LeaveRequest | None
) -> RefusedError | None:
    """Check each application as if the replaced request were gone, and those before it were stored."""
    old = find_request(transaction.connection, replaces.number) if replaces else None
    if replaces and not (old and old.application == replaces.application and old.status in WITHDRAWABLE):
        return RefusedError("other", gone=True)
    if old and (old.application.employee != applications[0].employee or old.application.paid_as):
        return RefusedError("other", gone=True)
    if old and gives_back_past_leave(transaction, old, applications, now):
        return RefusedError("other", is_taken=True)
    supposed = releases(transaction, old) if old else []
    for position, application in enumerate(applications):
        if any(each.start < application.end and application.start < each.end for each in applications[:position]):
            return RefusedError("overlap")
        if refusal := _find_refusal(transaction, application, supposed, old):
            return refusal
        # A request that is not stored yet has no id, so it is given one that no row can have.
        supposed += holds(transaction, application, old.id if old and not position else -1 - position)
    return None


def _find_refusal(
    transaction: LeaveTransaction,
    application: Application,
    supposed: Sequence[LedgerEntry] = (),
    replaced: StoredRequest | None = None,
) -> RefusedError | None:
    if not transaction.is_active(application.employee):
        return RefusedError("other")
    if application.paid_as:
        return find_overtime_refusal(transaction, application)
    if found := [filed for filed in clashes(transaction.connection, application) if filed != replaced]:
        return RefusedError("overlap", clash=found[0].request)
    accounts = transaction.accounts(application.employee).suppose(supposed)
    days = minutes_by_day(accounts.office, application.start, application.end)
    terms = accounts.rules.terms(application.type, application.start.date())
    if terms is None or not days or days.total() != application.minutes:
        return RefusedError("other")
    if terms.enforced and terms.excess(application, accounts.office, accounts.employee.hired) is not None:
        return RefusedError("balance")
    if terms.enforced and accounts.lacks_basis(application.type, application.start.date()):
        return RefusedError("balance", lacks_basis=True)
    short = accounts.shortfall(application.type, days)
    return RefusedError("balance", short=short) if short else None


def _as_pending(transaction: LeaveTransaction, filed: StoredRequest) -> PendingApproval:
    employee = filed.application.employee
    applicant, office, rules = transaction.person(employee), transaction.office(employee), transaction.rules(employee)
    return PendingApproval(
        filed.request, filed.step, applicant, office, rules, needs_second_approver(transaction, filed)
    )


def _with_rejection_comment(transaction: LeaveTransaction, filed: StoredRequest) -> LeaveRequest:
    comment = read_history(transaction.connection, filed)[-1].comment if filed.status == "rejected" else None
    return LeaveRequest(filed.number, filed.status, filed.application, comment)


def _live_request(transaction: LeaveTransaction, employee: str, number: str) -> StoredRequest:
    filed = find_request(transaction.connection, number)
    if filed is None or filed.application.employee != employee or not filed.request.is_live:
        raise RefusedError("other", gone=True)
    return filed
