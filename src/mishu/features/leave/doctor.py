"""Checks the HR portal. It only reads from it."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING
from uuid import uuid4

from mishu.doctor.check import NEEDS_PEOPLE, CheckResult, Installation
from mishu.errors import MishuError
from mishu.features.leave.components import rulebook
from mishu.features.leave.portal.journal import Journal
from mishu.features.leave.settings import LeaveSettings
from mishu.tables.faults import MAX_LISTED, counted

if TYPE_CHECKING:
    from mishu.features.leave.portal.records import Translator
    from mishu.remote.calls import Caller

_USUAL_PAGE_SIZES = (10, 20, 25, 30, 50, 100, 200, 500, 1000)


def hr_portal(site: Installation) -> Iterator[CheckResult]:
    settings, assistant = site.settings.of(LeaveSettings).hr_portal, site.assistant
    if settings is None:
        yield CheckResult("None is set, so Mishu keeps leave itself")
        return
    if assistant is None or not (people := assistant.directory.everyone()):
        yield NEEDS_PEOPLE
        return
    from mishu.features.leave.portal.records import Translator
    from mishu.remote.calls import Caller

    translator = Translator(settings, people[0], assistant.offices.get(people[0].office))
    caller = Caller(settings, settings.operations)
    types = set(rulebook(assistant).of(translator.office).types)
    probes: dict[str, Callable[[], CheckResult]] = {
        "employee": partial(_employee, caller, translator),
        "balances": partial(_balances, caller, translator, types),
        "requests": partial(_requests, caller, translator),
        "lookup": partial(_lookup, caller, translator),
    }
    for name, probe in probes.items():
        try:
            if caller.offers(name):
                yield probe()
            elif name == "lookup":
                yield CheckResult("It has no lookup, so a lost reply leaves the outcome unknown", "warning")
        except MishuError as error:
            yield CheckResult(f"hr_portal.{name}: {error}", "failed")
    if settings.leave_codes and (unmapped := types - settings.leave_codes.keys()):
        yield CheckResult(f"leave_codes lacks {', '.join(sorted(unmapped))}, which go under those names", "warning")
    for employee, key in Journal(assistant.database, assistant.clock).in_doubt()[:MAX_LISTED]:
        yield CheckResult(f"The outcome of a write for {employee} is unknown: look for the key {key} there", "warning")


def _employee(caller: "Caller", translator: "Translator") -> CheckResult:
    from mishu.features.leave.portal.records import EmployeeRecord

    host, person = translator.settings.host, translator.person.id
    if caller.call_or_fail_fast("employee", translator.who).one(EmployeeRecord):
        return CheckResult(f"{host} answers, and knows {person}")
    return CheckResult(f"{host} does not know {person}: check `url`, and that its ids are the directory's", "warning")


def _balances(caller: "Caller", translator: "Translator", types: set[str]) -> CheckResult:
    from mishu.features.leave.portal.records import BalanceRecord
    from mishu.remote.paging import read_list

    values = translator.who | {"on": datetime.now(translator.office.zone).date()}
    found = {translator.balance(record).type for record in read_list(caller, "balances", values, BalanceRecord)}
    if unknown := found - types:
        return CheckResult(f"It has the leave codes {', '.join(sorted(unknown))}: add them to leave_codes", "warning")
    return CheckResult(f"It gives {counted(len(found), 'balance')}")


def _requests(caller: "Caller", translator: "Translator") -> CheckResult:
    from mishu.features.leave.portal.records import RequestRecord
    from mishu.remote.paging import read_list

    requests = list(map(translator.request, read_list(caller, "requests", translator.who, RequestRecord)))
    if len(requests) in _USUAL_PAGE_SIZES and not translator.settings.requests.is_mapped:
        return CheckResult(f"It lists exactly {len(requests)} requests: if that is one page, map its paging", "warning")
    return CheckResult(f"It lists {counted(len(requests), 'request')}")


def _lookup(caller: "Caller", translator: "Translator") -> CheckResult:
    from mishu.features.leave.portal.records import Receipt

    if caller.call_or_fail_fast("lookup", translator.who | {"key": uuid4().hex}).one(Receipt):
        raise MishuError('It found something for a key that was never sent: correct it, or set call = ""')
    then = "and one that did not arrive is sent again" if translator.settings.may_resend else "and none is sent twice"
    return CheckResult(f"A write can be looked up by its key, {then}")
