"""How drafts, requests and balances are shown."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from mishu.company.office import Office
from mishu.company.people import Directory, Person
from mishu.dialogue.cards import Item, Row
from mishu.features.leave.drafting import Review
from mishu.features.leave.hr import Application, Balance, LeaveRequest, RefusedError
from mishu.features.leave.plan import LeavePeriod
from mishu.features.leave.rules import LeaveRules
from mishu.immutable import immutable
from mishu.language.catalogue import Catalogue, Wording

WORDS = Catalogue(Path(__file__).parent / "locales")

CLOCK_FORMAT = "%Y-%m-%dT%H:%M"


def round_amount(number: float) -> float:
    """Round hours or days to two decimals, giving 8 for 8.0."""
    rounded = round(number, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def period_data(period: LeavePeriod | Application) -> dict[str, Any]:
    start, end = period.start.isoformat()[:16], period.end.isoformat()[:16]
    return {"start": start, "end": end, "hours": round_amount(period.minutes / 60)}


def application_data(application: Application) -> dict[str, Any]:
    return {
        "type": application.type,
        **({"paid_as": application.paid_as} if application.paid_as else {}),
        **period_data(application),
        "deputy": application.deputy,
        "reason": application.reason,
        "attachments": [file.name for file in application.files],
    }


def request_data(request: LeaveRequest) -> dict[str, Any]:
    return {"number": request.number, "status": request.status, **application_data(request.application)}


def draft_data(review: Review) -> dict[str, Any]:
    draft = review.draft
    inferred = {"type": draft.type_inferred, "deputy": review.deputy and not draft.deputy}
    return {
        "action": "request",
        "type": draft.type,
        **(period_data(review.period) if isinstance(review.period, LeavePeriod) else {}),
        "deputy": review.deputy.id if review.deputy else None,
        "reason": draft.reason,
        "attachments": [file.name for file in draft.files],
        "assumed": ["period"] if draft.plan.assumed else [],
        "inferred": [field for field, is_inferred in inferred.items() if is_inferred],
    }


def key_about(request: LeaveRequest, key: str) -> str:
    """The key of a message, or of its twin for overtime."""
    return f"{key}-overtime" if request.application.paid_as else key


def changed_fields(before: Application, after: Application) -> list[str]:
    def values(application: Application) -> dict[str, object]:
        return {
            "type": application.type,
            "period": (application.start, application.end),
            "hours": application.minutes,
            "reason": application.reason,
            "deputy": application.deputy,
            "attachments": application.files,
        }

    old = values(before)
    return [field for field, value in values(after).items() if value != old[field]]


@immutable
class LeavePresenter:
    say: Wording
    office: Office
    rules: LeaveRules
    directory: Directory

    def type_name(self, code: str) -> str:
        return self.rules.name(code, self.say.locale)

    def amount(self, minutes: int) -> str:
        return self.say(
            "amount", hours=round_amount(minutes / 60), days=round_amount(minutes / self.office.day_minutes)
        )

    def length(self, *applications: Application) -> str:
        """The hours of these requests, and the days that they make by the working time of their own dates."""
        hours = sum(each.minutes for each in applications) / 60
        if applications and all(each.paid_as for each in applications):
            return self.say("overtime-hours", hours=round_amount(hours))
        days = sum(each.days(self.office) for each in applications)
        return self.say("amount", hours=round_amount(hours), days=round_amount(days))

    def person(self, person: Person) -> str:
        """Describe a person so exactly that the text can be sent back as a choice."""
        return " · ".join(filter(None, (person.name, person.department, person.id)))

    def row(self, field: str, value: str, changed: Sequence[str] = (), assumed: Sequence[str] = ()) -> Row:
        label = self.say(f"field-{field}")
        if field not in changed and field not in assumed:
            return Row(label=label, value=value)
        mark: Literal["changed", "assumed"] = "changed" if field in changed else "assumed"
        return Row(label=label, value=value, mark=mark, mark_label=self.say(f"mark-{mark}"))

    def number_row(self, request: LeaveRequest) -> Row:
        return self.row("overtime-number" if request.application.paid_as else "number", request.number)

    def form(
        self, employee: Person, application: Application, changed: Sequence[str] = (), assumed: Sequence[str] = ()
    ) -> list[Row]:
        deputy = self.directory.get(application.deputy) if application.deputy else None
        values = {
            "name": employee.name,
            "employee": employee.id,
            "department": employee.department,
            "hired": employee.hired and self.say.day(employee.hired),
            "overtime-type" if application.paid_as else "type": self.type_name(application.type),
            "period": self.say.period(application.start, application.end),
            "hours": self.length(application),
            "reason": application.reason,
            "deputy": self.person(deputy) if deputy else application.deputy,
        }
        if application.paid_as:
            del values["deputy"]
        if application.files or "attachments" in changed:
            values["attachments"] = self.say.listed([file.name for file in application.files])
        return [self.row(field, value or self.say("none"), changed, assumed) for field, value in values.items()]

    def known_so_far(self, review: Review) -> list[Row]:
        draft, period = review.draft, review.period
        values = {
            "type": draft.type and self.type_name(draft.type),
            "period": self.say.period(period.start, period.end) if isinstance(period, LeavePeriod) else None,
            "reason": draft.reason,
            "deputy": self.person(review.deputy) if review.deputy and draft.deputy else None,
            "attachments": self.say.listed([file.name for file in draft.files]),
        }
        return [self.row(field, value) for field, value in values.items() if value]

    def balance(self, balance: Balance) -> str:
        amount = self.amount(balance.minutes)
        return amount if balance.verified else self.say("unverified", figure=amount)

    def summary(self, request: LeaveRequest) -> str:
        """Describe a request in one line. It includes the number, so it can be sent back as a choice."""
        application = request.application
        period = self.say.period(application.start, application.end)
        return f"{request.number} · {self.type_name(application.type)} · {period}"

    def item(self, request: LeaveRequest) -> Item:
        application = request.application
        details = [self.say.period(application.start, application.end), self.length(application)]
        comment = request.comment and self.say("approver-comment", comment=request.comment)
        return Item(
            title=f"{request.number} {self.type_name(application.type)}",
            details=details + list(filter(None, (application.reason, comment))),
            tags=[self.say(f"status-{request.status}")],
            struck=not request.is_live,
        )

    def refusal(self, refusal: RefusedError) -> str:
        if refusal.unknown:
            return self.say("warn-in-doubt")
        if refusal.elsewhere:
            return self.say(
                "refused-files" if refusal.takes_no_files else "refused-elsewhere", portal=refusal.elsewhere
            )
        if refusal.is_taken:
            return self.say("refused-taken")
        if refusal.gone:
            return self.say("refused-gone")
        if refusal.lacks_basis:
            return self.say("no-basis")
        if refusal.clash:
            return self.say("refused-clash", request=self.summary(refusal.clash))
        if short := refusal.short:
            return self.say("refused-short", type=self.type_name(short.type), left=self.balance(short))
        return f"{self.say(f'refused-{refusal.code}')} {refusal.detail}".strip()
