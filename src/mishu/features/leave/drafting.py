"""Applies edits to a draft, and says what it still lacks."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import reduce

from mishu.company.office import Office
from mishu.company.people import Directory, Person
from mishu.features.leave import worktime
from mishu.features.leave.commands import DraftEdit, DropFiles, Keep, SetCase, SetDeputy, SetPeriod, SetReason, SetType
from mishu.features.leave.hr import Application
from mishu.features.leave.plan import Fault, LeaveLength, LeavePeriod, Plan, WorkTimeCalculator
from mishu.features.leave.replan import Dates, replan
from mishu.features.leave.rules import LeaveRules, Terms
from mishu.features.leave.state import DeputyDoubt, Draft, Field
from mishu.features.leave.terms import NO_TERMS
from mishu.immutable import immutable, replace

SICK = "sick"
_FIELDS = {
    "type": ("type", "type_inferred", "unknown_type"),
    "period": ("plan", "open_ended", "more"),
    "deputy": ("deputy", "no_deputy", "deputy_doubt"),
}


@immutable
class Entitlement:
    """How a draft stands against a limit that depends on the person's case."""

    days: float | None = None
    is_exceeded: bool = False
    needs_case: bool = False


@immutable
class Review:
    """A draft as it stands against today's directory, calendar and rules."""

    draft: Draft
    employee: Person
    terms: Terms | None
    period: LeavePeriod | Fault
    deputy: Person | None
    needs_proof: bool
    entitlement: Entitlement

    @property
    def missing(self) -> list[Field]:
        draft, required = self.draft, (self.terms or NO_TERMS).required
        lacks: dict[Field, bool] = {
            "type": self.terms is None,
            "case": self.entitlement.needs_case,
            "period": not isinstance(self.period, LeavePeriod),
            "deputy": bool(draft.deputy_doubt) or ("deputy" in required and self.deputy is None),
            "reason": "reason" in required and not draft.reason,
            "attachment": self.needs_proof and not draft.files,
        }
        return [field for field, is_lacking in lacks.items() if is_lacking]

    @property
    def application(self) -> Application | None:
        """What would be submitted, once nothing is missing."""
        return None if self.missing else self.application_so_far

    @property
    def application_so_far(self) -> Application | None:
        """The same once the type and period hold, even if a required deputy, reason or file is missing."""
        draft, period = self.draft, self.period
        if self.terms is None or draft.type is None or not isinstance(period, LeavePeriod):
            return None
        deputy = self.deputy.id if self.deputy else None
        return Application(
            self.employee.id, draft.type, period.start, period.end, period.minutes, deputy, draft.reason, draft.files
        )


def before_last_edit(draft: Draft, earlier: Sequence[Draft], keep: Keep) -> Draft:
    """Give up the last edit, with any tries at it that failed. An answer to Mishu's question is no edit."""
    old = next(
        (each for each in reversed(earlier) if not (each.plan.fault or each.deputy_doubt or each.unknown_type)), draft
    )
    has_failed = draft.plan.fault or draft.deputy_doubt or draft.type is None
    was_asked = (draft.type and not old.type) or (draft.plan.first_day and not old.plan.first_day)
    if was_asked or not (has_failed or keep.takes_back):
        return draft
    fields = _FIELDS[keep.part] if keep.part else ()
    return (
        replace(draft, **{field: getattr(old, field) for field in fields})
        if fields
        else replace(old, files=draft.files)
    )


@immutable
class Drafter:
    """Edits and reviews one employee's draft, whether it comes from the chat or from HR's form."""

    office: Office
    now: datetime
    """In the office's zone."""
    employee: Person
    rules: LeaveRules
    directory: Directory

    def apply(self, draft: Draft, edits: Sequence[DraftEdit]) -> Draft:
        if any(isinstance(edit, SetType | SetCase) for edit in edits):
            draft = self._without_assumed_length(draft)
        for edit in edits:
            match edit:
                case SetType(code, inferred, unknown):
                    draft = replace(draft, type=code, type_inferred=inferred, unknown_type=unknown)
                case SetCase(case):
                    draft = replace(draft, case=case)
                case SetPeriod(changes):
                    for dates in (change for change in changes if isinstance(change, Dates | Plan)):
                        draft = replace(draft, open_ended=isinstance(dates, Dates) and dates.keeps_end)
                    calculator = self.calculator(draft)
                    plan = reduce(lambda plan, change: replan(plan, change, calculator), changes, draft.plan)
                    draft = replace(draft, plan=plan)
                case SetDeputy():
                    draft = self._with_deputy(replace(draft, deputy=None, no_deputy=False, deputy_doubt=None), edit)
                case SetReason(text):
                    draft = replace(draft, reason=text)
                case DropFiles(ids):
                    draft = replace(draft, files=tuple(file for file in draft.files if file.id not in ids))
        return replace(draft, plan=self._with_assumptions(draft))

    def review(self, draft: Draft) -> Review:
        deputy_id = None if draft.no_deputy or draft.deputy_doubt else draft.deputy or self.employee.deputy
        deputy = self.directory.get(deputy_id) if deputy_id and deputy_id != self.employee.id else None
        deputy = deputy if deputy and deputy.active else None
        office, terms, period = self.office, self._terms(draft), self.calculator(draft).settle(draft.plan)
        kind = self.rules.types.get(draft.type or "")
        days = worktime.days_in(office, period.start, period.end) if isinstance(period, LeavePeriod) else 0
        if kind and isinstance(period, LeavePeriod) and not kind.fits_unit(office, period):
            period = "unit"
        if terms and terms.per is None and draft.open_ended and self._lacks_end(draft):
            period = "how-long"
        needs_proof = bool(kind and terms and kind.needs_proof(terms, days))
        return Review(draft, self.employee, terms, period, deputy, needs_proof, self._entitlement(draft, period, days))

    def _entitlement(self, draft: Draft, period: LeavePeriod | Fault, days: float) -> Entitlement:
        kind, terms = self.rules.types.get(draft.type or ""), self._terms(draft)
        if not (kind and terms and (limits := kind.case_limits(terms))):
            return Entitlement()
        if terms.calendar_days and isinstance(period, LeavePeriod):
            days = (period.end.date() - period.start.date()).days + 1
        if (limit := kind.case_limit(terms, draft.case)) is not None:
            # Beyond the longest case, the type's own limit warns.
            return Entitlement(limit, is_exceeded=limit < days <= max(limits))
        return Entitlement(needs_case=self._lacks_end(draft) or days > min(limits))

    def _lacks_end(self, draft: Draft) -> bool:
        """Whether the day that was named only starts the leave, and nothing says where it ends."""
        plan, terms = draft.plan, self._terms(draft) or NO_TERMS
        if plan.first_day is None:
            return False
        if draft.open_ended:
            return plan == Plan(plan.first_day, starts=plan.starts)
        return bool(terms.calendar_days and terms.days and plan == Plan(plan.first_day))

    def _full_length(self, draft: Draft) -> LeaveLength | None:
        kind, terms = self.rules.types.get(draft.type or ""), self._terms(draft)
        if not (kind and terms and (terms.per == "request" or terms.calendar_days)):
            return None
        days = kind.case_limit(terms, draft.case) if kind.case_limits(terms) else terms.days
        return LeaveLength(days, "day") if days else None

    def _without_assumed_length(self, draft: Draft) -> Draft:
        if draft.plan.assumed and draft.plan.length and draft.plan.length == self._full_length(draft):
            return replace(draft, plan=replace(draft.plan, length=None, assumed=False))
        return draft

    def _terms(self, draft: Draft) -> Terms | None:
        return self.rules.terms(draft.type, draft.plan.first_day or date.max) if draft.type else None

    def calculator(self, draft: Draft) -> WorkTimeCalculator:
        return WorkTimeCalculator(self.office, self.now.date(), (self._terms(draft) or NO_TERMS).calendar_days)

    def _with_assumptions(self, draft: Draft) -> Plan:
        plan = draft.plan
        if draft.type == SICK and plan.first_day is None and plan.fault is None:
            return replace(plan, first_day=worktime.current_working_day(self.office, self.now), assumed=True)
        if self._lacks_end(draft) and (length := self._full_length(draft)):
            return replace(plan, length=length, assumed=True)
        return plan

    def _with_deputy(self, draft: Draft, edit: SetDeputy) -> Draft:
        if edit.role in ("usual", "none"):
            return replace(draft, no_deputy=edit.role == "none")
        named = [person.id for person in edit.candidates]
        if edit.role == "manager" and self.employee.manager:
            named = [self.employee.manager]
        others = tuple(person for person in named if person != self.employee.id)
        if len(named) == 1 and others and not edit.near_miss:
            return replace(draft, deputy=others[0])
        if edit.role == "applicant" or (named and not others):
            doubt = DeputyDoubt("applicant")
        elif named and not edit.near_miss:
            doubt = DeputyDoubt("several", edit.typed, others)
        else:
            doubt = DeputyDoubt("nobody" if edit.typed else "unnamed", edit.typed, others)
        return replace(draft, deputy_doubt=doubt)
