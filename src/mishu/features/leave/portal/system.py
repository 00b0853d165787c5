"""The HR system that is a company's portal."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from mishu.company.files import Files, StoredFile
from mishu.company.office import Offices
from mishu.company.people import Directory, Person
from mishu.features.leave.hr import Application, Balance, Capability, Charge, LeaveRequest, RefusedError
from mishu.features.leave.portal.journal import Journal
from mishu.features.leave.portal.records import BalanceRecord, EmployeeRecord, Receipt, RequestRecord, Translator
from mishu.features.leave.portal.settings import PortalSettings
from mishu.features.leave.portal.writing import Write
from mishu.remote.calls import Caller, DeclinedError
from mishu.remote.client import RemoteError
from mishu.remote.paging import read_list
from mishu.remote.templates import UploadPart

logger = logging.getLogger(__name__)


class Portal:
    """An HR system that reads and submits a person's own requests.

    Approving and HR's work are done in the portal itself.
    """

    capabilities: frozenset[Capability] = frozenset()

    def __init__(
        self, settings: PortalSettings, journal: Journal, directory: Directory, offices: Offices, files: Files
    ) -> None:
        self.name = settings.name
        self._settings = settings
        self._caller = Caller(settings, settings.operations)
        self._journal = journal
        self._directory = directory
        self._offices = offices
        self._files = files
        self._last_seen: dict[str, Person | None] = {}

    def employee(self, employee: str) -> Person | None:
        """Read the employee. While the portal is down, give the last answer, so that a draft keeps its deputy."""
        with suppress(RefusedError), self._reading("employee", employee) as translator:
            record = self._caller.call_or_fail_fast("employee", translator.who).one(EmployeeRecord)
            self._last_seen[employee] = translator.employee(record) if record else None
        return self._last_seen.get(employee)

    def balances(self, employee: str, on: date, only: str | None = None) -> list[Balance]:
        with self._reading("balances", employee) as translator:
            records = read_list(self._caller, "balances", translator.who | {"on": on}, BalanceRecord)
            return list(map(translator.balance, records))

    def charges(self, application: Application) -> list[Charge]:
        """Return no charges, since a portal does not say where its balance years end."""
        return []

    def requests(self, employee: str) -> list[LeaveRequest]:
        with self._reading("requests", employee) as translator:
            records = read_list(self._caller, "requests", translator.who, RequestRecord)
            return list(map(translator.request, records))

    def validate(self, application: Application) -> RefusedError | None:
        start, end = application.start, application.end
        try:
            requests = self.requests(application.employee)
            failure = None
        except RefusedError as refusal:
            requests, failure = [], refusal if refusal.code == "unavailable" else None
        for request in requests:
            if request.is_live and request.application.start < end and request.application.end > start:
                return RefusedError("overlap", clash=request)
        if self._journal.is_in_doubt(application.employee, start, end):
            return RefusedError("unavailable", unknown=True)
        return failure

    def submit(self, key: str, application: Application, now: datetime) -> LeaveRequest:
        translator = self._translator(application.employee)
        receipt = self._write("submit", key, translator, translator.form(application), application.files)
        return LeaveRequest(receipt.number or "", translator.status(receipt.status) or "submitted", application)

    def validate_all(
        self, applications: Sequence[Application], now: datetime, replaces: LeaveRequest | None
    ) -> RefusedError | None:
        return RefusedError("other", elsewhere=self.name)

    def submit_all(
        self, key: str, applications: Sequence[Application], now: datetime, replaces: LeaveRequest | None = None
    ) -> list[LeaveRequest]:
        """Always refused, because separate calls to a portal can't be made to succeed or fail together."""
        raise RefusedError("other", elsewhere=self.name)

    def withdraw(self, key: str, employee: str, number: str, now: datetime) -> LeaveRequest:
        translator, before = self._translator(employee), self._own(key, employee, number)
        receipt = self._write("withdraw", key, translator, {"number": number}, ())
        status = translator.status(receipt.status)
        if status is None:
            with suppress(RefusedError):
                status = next((each.status for each in self.requests(employee) if each.number == number), "withdrawn")
        return replace(before, status=status or "withdrawing")

    def attach(self, key: str, employee: str, number: str, files: tuple[StoredFile, ...]) -> LeaveRequest:
        before = self._own(key, employee, number)
        self._write("attach", key, self._translator(employee), {"number": number}, files)
        names = {file.name for file in files}
        earlier = tuple(file for file in before.application.files if file.name not in names)
        return replace(before, application=replace(before.application, files=earlier + files))

    def _own(self, key: str, employee: str, number: str) -> LeaveRequest:
        """Return the request if the portal lists it as this person's, so that nobody else's number is ever sent."""
        is_repeat = self._journal.has(key)
        try:
            request = next((each for each in self.requests(employee) if each.number == number), None)
        except RefusedError as refusal:
            raise replace(refusal, unknown=is_repeat) from refusal
        if request is None or not (request.is_live or is_repeat):
            raise RefusedError("other", gone=True)
        return request

    def _write(
        self, action: str, key: str, translator: Translator, values: dict[str, Any], files: tuple[StoredFile, ...]
    ) -> Receipt:
        operation = self._settings.operations[action]
        if not operation.call:
            raise RefusedError("other", elsewhere=self.name)
        if files and "attachments" not in operation.placeholders:
            raise RefusedError("other", elsewhere=self.name, takes_no_files=True)
        attachments = [self._attachment(file, translator.person.id) for file in files]
        values = values | translator.who | {"key": key, "attachments": attachments}
        return Write(self._caller, self._journal, translator, action, values).once()

    def _attachment(self, file: StoredFile, owner: str) -> UploadPart:
        found = self._files.locate(file.id, owner)
        if found is None or not found[1].is_file():
            logger.error("The attachment %s is missing from the data folder", file.id)
            raise RefusedError("other", file.name)
        return UploadPart(file.name, file.media_type, found[1].read_bytes())

    def _translator(self, employee: str) -> Translator:
        person = self._directory.get(employee)
        if person is None:
            raise RefusedError("other")
        return Translator(self._settings, person, self._offices.of(person))

    @contextmanager
    def _reading(self, name: str, employee: str) -> Iterator[Translator]:
        if not self._caller.offers(name):
            raise RefusedError("other", elsewhere=self.name)
        try:
            yield self._translator(employee)
        except DeclinedError as declined:
            raise RefusedError("other", declined.text) from None
        except RemoteError as error:
            logger.warning("The HR portal gave no %s: %s", name, error)
            raise RefusedError("unavailable") from error
