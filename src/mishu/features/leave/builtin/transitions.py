"""A request's changes of state, each with its hours, its notices and its line in the audit log."""

from collections import Counter
from datetime import date, datetime

from mishu.company import audit
from mishu.features.leave.builtin.approvers import approvers, needs_second_approver
from mishu.features.leave.builtin.ledger import LedgerEntry, add_entries, read_entries
from mishu.features.leave.builtin.overtime import time_off_earned
from mishu.features.leave.builtin.past_leave import ApprovedLeave, read_approved, save_approved, taken_part
from mishu.features.leave.builtin.requests import (
    EventKind,
    RequestEvent,
    StoredRequest,
    add_event,
    add_request,
    read_request,
    update_request,
)
from mishu.features.leave.builtin.transaction import LeaveTransaction
from mishu.features.leave.cards import WORDS
from mishu.features.leave.hr import ENDED, Application, Status
from mishu.features.leave.notices import LeaveNotice, kind_about
from mishu.features.leave.worktime import minutes_by_day
from mishu.immutable import immutable, replace
from mishu.language.locale import LOCALES
from mishu.notices.queue import NoticeQueue


@immutable
class _Effect:
    status: Status
    action: str
    for_deputy: str | None = None
    """The kind of notice that the deputy gets."""


_EFFECTS: dict[EventKind, _Effect] = {
    "submitted": _Effect("submitted", "submit", "deputy_named"),
    "changed": _Effect("submitted", "change", "deputy_named"),
    "endorsed": _Effect("submitted", "approve"),
    "approved": _Effect("approved", "approve", "deputy_confirmed"),
    "rejected": _Effect("rejected", "reject", "deputy_released"),
    "change_rejected": _Effect("approved", "reject"),
    "withdrawn": _Effect("withdrawn", "withdraw", "deputy_released"),
    "withdrawal_asked": _Effect("withdrawing", "ask_withdrawal"),
    "withdrawal_approved": _Effect("withdrawn", "approve_withdrawal", "deputy_released"),
    "withdrawal_rejected": _Effect("approved", "reject_withdrawal"),
}


def store_request(
    transaction: LeaveTransaction, application: Application, filed_by: str, now: datetime
) -> StoredRequest:
    """Stores the request, and holds its hours."""
    filed = add_request(transaction.connection, application, filed_by, now)
    held = holds(transaction, application, filed.id)
    add_entries(transaction.connection, [(application.employee, hold) for hold in held], now)
    return filed


def holds(transaction: LeaveTransaction, application: Application, request_id: int) -> list[LedgerEntry]:
    """The entries that hold a request's hours. Overtime holds none."""
    if application.paid_as:
        return []
    days = minutes_by_day(transaction.office(application.employee), application.start, application.end)
    return [LedgerEntry(application.type, "hold", -minutes, day, request_id) for day, minutes in days.items()]


def releases(transaction: LeaveTransaction, filed: StoredRequest) -> list[LedgerEntry]:
    """The entries that give back whatever a request still holds."""
    held: Counter[tuple[str, date | None]] = Counter()
    for entry in read_entries(transaction.connection, filed.application.employee):
        if entry.request_id == filed.id:
            held[entry.type, entry.day] -= entry.minutes
    return [LedgerEntry(code, "release", minutes, day, filed.id) for (code, day), minutes in held.items() if minutes]


@immutable
class RequestTransitions:
    """Changes requests as one person. The caller holds the applicant's lock, and has checked the right to act."""

    transaction: LeaveTransaction
    notices: NoticeQueue
    actor: str
    now: datetime

    def submit(self, application: Application) -> StoredRequest:
        filed = store_request(self.transaction, application, self.actor, self.now)
        self._audit_and_notify(filed, "", RequestEvent("submitted", self.actor, self.now), [])
        return filed

    def split_off(self, source: StoredRequest, application: Application) -> StoredRequest:
        """Submit a part of approved leave as a request of its own, whose history says where it came from."""
        filed, connection = self.submit(application), self.transaction.connection
        add_event(connection, filed, RequestEvent("split", self.actor, self.now, source.number), filed.status)
        if approved := read_approved(connection, source):
            save_approved(connection, filed, approved, self.now)
        return read_request(connection, filed.id)

    def change(self, filed: StoredRequest, application: Application) -> StoredRequest:
        """Replace a request's fields, and send it for approval again. Its history keeps the old period."""
        old = filed.application
        if filed.status == "approved":
            approved = ApprovedLeave(type=old.type, start=old.start, end=old.end)
            save_approved(self.transaction.connection, filed, approved, self.now)
        self._rewrite(filed, application)
        if old.deputy != application.deputy:
            self._release_deputy(old)
        return self._apply_event(filed, "changed", self._differences(old, application))

    def _rewrite(self, filed: StoredRequest, application: Application) -> None:
        transaction = self.transaction
        entries = releases(transaction, filed) + holds(transaction, application, filed.id)
        update_request(transaction.connection, filed, application)
        add_entries(transaction.connection, [(application.employee, entry) for entry in entries], self.now)

    def _release_deputy(self, old: Application) -> None:
        transaction = self.transaction
        if old.deputy and transaction.is_active(old.deputy):
            applicant = {"name": transaction.person(old.employee).name}
            notice = LeaveNotice("deputy_released", "/leave", applicant, period=(old.start, old.end))
            self.notices.post(transaction.connection, old.deputy, notice, self.now)

    def _differences(self, old: Application, new: Application) -> str:
        """Describe a change of type or period in the office's language, for the history and the approver."""
        rules, say = self.transaction.rules(old.employee), WORDS[self.transaction.office(old.employee).locale]
        before, after = (
            f"{rules.name(each.type, say.locale)} {say.period(each.start, each.end)}" for each in (old, new)
        )
        return f"{before} → {after}" if before != after else ""

    def withdraw(self, filed: StoredRequest, comment: str | None = None) -> StoredRequest:
        return self._apply_event(filed, "withdrawn" if filed.status == "submitted" else "withdrawal_asked", comment)

    def decide(self, filed: StoredRequest, approves: bool, comment: str | None) -> StoredRequest:
        if filed.status == "withdrawing":
            return self._apply_event(filed, "withdrawal_approved" if approves else "withdrawal_rejected", comment)
        if not approves:
            return self._reject(filed, comment)
        return self._apply_event(
            filed, "endorsed" if needs_second_approver(self.transaction, filed) else "approved", comment
        )

    def _reject(self, filed: StoredRequest, comment: str | None) -> StoredRequest:
        """End the request, or cut it back to the approved days that have been taken."""
        if (taken := taken_part(self.transaction, filed, self.now)) is None:
            return self._apply_event(filed, "rejected", comment)
        self._rewrite(filed, taken)
        if taken.end < filed.application.end:
            self._release_deputy(replace(filed.application, start=taken.end))
        return self._apply_event(filed, "change_rejected", comment)

    def _apply_event(self, filed: StoredRequest, kind: EventKind, comment: str | None) -> StoredRequest:
        connection, employee = self.transaction.connection, filed.application.employee
        event, status = RequestEvent(kind, self.actor, self.now, comment or None), _EFFECTS[kind].status
        relieved = approvers(self.transaction, filed, self.now) if kind == "withdrawn" else []
        add_event(connection, filed, event, status)
        entries = time_off_earned(filed, status) + (releases(self.transaction, filed) if status in ENDED else [])
        add_entries(connection, [(employee, entry) for entry in entries], self.now)
        before, filed = filed.status, read_request(connection, filed.id)
        self._audit_and_notify(filed, before, event, relieved)
        return filed

    def _audit_and_notify(self, filed: StoredRequest, before: str, event: RequestEvent, relieved: list[str]) -> None:
        transaction, application, effect = self.transaction, filed.application, _EFFECTS[event.kind]
        changes = audit.differences({"status": before}, {"status": filed.status})
        audit.record(transaction.connection, self.actor, f"leave.{effect.action}", filed.number, self.now, changes)
        when, applicant = (application.start, application.end), {"name": transaction.person(application.employee).name}
        notice = LeaveNotice(
            kind=kind_about(application, event.kind),
            page="/approvals",
            words=applicant | {"number": filed.number, "by": transaction.person(self.actor).name},
            type={locale: transaction.rules(application.employee).name(application.type, locale) for locale in LOCALES},
            period=when,
            comment=event.comment,
        )
        asking = "to_approve_withdrawal" if filed.status == "withdrawing" else "to_approve"
        asking = "to_approve_change" if event.kind == "changed" else asking
        asking = kind_about(application, asking)
        told = [(person, replace(notice, kind=asking)) for person in approvers(transaction, filed, self.now)]
        told += [(person, notice) for person in relieved]
        told.append((application.employee, replace(notice, page="/leave")))
        if application.deputy and effect.for_deputy:
            told.append((application.deputy, LeaveNotice(effect.for_deputy, "/leave", applicant, period=when)))
        for person, news in told:
            if person != self.actor and transaction.is_active(person):
                self.notices.post(transaction.connection, person, news, self.now)
