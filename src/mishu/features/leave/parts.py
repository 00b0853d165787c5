"""Edits a draft that may hold several requests, or change a submitted one."""

from collections.abc import Sequence

from mishu.features.leave import worktime
from mishu.features.leave.commands import DraftEdit, DropTime, EditTime, SetParts, SetPeriod, SetType
from mishu.features.leave.drafting import Drafter
from mishu.features.leave.hr import LeaveRequest
from mishu.features.leave.plan import Fault, LeavePeriod, Plan, WorkTimeCalculator
from mishu.features.leave.replan import Dates, Hours, Move, Several, Span, cut, plan_of, replan_all
from mishu.features.leave.state import Draft, DraftPart
from mishu.immutable import immutable, replace

MOST_PARTS = 20


def parts_of(draft: Draft) -> list[Draft]:
    """One draft for each request."""
    first = replace(draft, more=())
    return [first, *(replace(first, type=part.type, plan=part.plan) for part in draft.more)]


def draft_of(request: LeaveRequest, calculator: WorkTimeCalculator) -> Draft:
    """A draft that changes the request, or that files it anew if it was rejected."""
    old = request.application
    return Draft(
        type=old.type,
        plan=plan_of((old.start, old.end), calculator) or Plan(old.start.date(), old.end.date()),
        deputy=old.deputy,
        no_deputy=old.deputy is None,
        reason=old.reason,
        files=old.files,
        replaces=request if request.is_live else None,
    )


@immutable
class PartEditor:
    drafter: Drafter
    takes_several: bool
    """Whether the HR system can submit several requests together."""

    def apply(self, draft: Draft, edits: Sequence[DraftEdit]) -> Draft:
        parts = self._edited(parts_of(draft), edits)
        if not parts:
            return replace(draft, plan=Plan(), more=())
        if len(parts) > 1:
            parts = self._merged(parts, any(isinstance(edit, SetPeriod) and _may_split(edit) for edit in edits))
        if len(parts) > (MOST_PARTS if self.takes_several else 1):
            code = parts[0].type if len({part.type for part in parts}) == 1 else None
            fault: Fault = "too-many" if self.takes_several else "several-periods"
            return replace(parts[0], type=code, plan=replace(draft.plan, fault=fault))
        return replace(parts[0], more=tuple(DraftPart(part.type, part.plan) for part in parts[1:]))

    def _edited(self, parts: list[Draft], edits: Sequence[DraftEdit]) -> list[Draft]:
        if len(parts) == 1 and not any(map(_may_split, edits)):
            return [self.drafter.apply(parts[0], edits)]
        for edit in edits:
            match edit:
                case SetParts(new):
                    parts = [replace(parts[0], type=part.type, type_inferred=False, plan=part.plan) for part in new]
                case DropTime(spans):
                    parts = [piece for part in parts for piece in self._outside(part, spans)]
                case EditTime(spans, inner):
                    inside = [piece for part in parts for piece in self._inside(part, spans)]
                    parts = self._edited(parts, [DropTime(spans)]) + self._edited(inside, inner)
                case SetPeriod() if parts:
                    parts = self._with_period(parts, edit)
                case SetType() if any(part.type is None for part in parts):
                    parts = [part if part.type else self.drafter.apply(part, [edit]) for part in parts]
                case _:
                    parts = [self.drafter.apply(part, [edit]) for part in parts]
        return parts

    def _with_period(self, parts: list[Draft], edit: SetPeriod) -> list[Draft]:
        """Apply an edit that names none of the requests. If it could be for any one of them, nothing changes."""
        unsettled = [part for part in parts if self._period(part) is None]
        is_one_day = len({part.plan.first_day for part in parts}) == 1
        has_dates = any(isinstance(each, Dates | Several | Plan) for each in edit.edits)
        if unsettled:
            is_same_question = not has_dates or is_one_day
            chosen = unsettled if is_same_question else unsettled[:1]
        elif has_dates and len({part.type for part in parts}) == 1 and not is_one_day:
            parts = chosen = parts[:1]
        elif len(parts) == 1 or all(_suits_each(each, is_one_day) for each in edit.edits):
            chosen = parts
        else:
            chosen = []
        return [
            replace(part, plan=plan)
            for part in parts
            for plan in (
                replan_all(part.plan, edit.edits, self.drafter.calculator(part)) if part in chosen else [part.plan]
            )
        ]

    def _outside(self, part: Draft, spans: Sequence[Span]) -> list[Draft]:
        period = self._period(part)
        if period is None or not any(start < period.end and period.start < end for start, end in spans):
            return [part]
        return [replace(part, plan=plan) for plan in cut(period, spans, self.drafter.calculator(part))]

    def _inside(self, part: Draft, spans: Sequence[Span]) -> list[Draft]:
        if (period := self._period(part)) is None:
            return []
        shared = [(max(start, period.start), min(end, period.end)) for start, end in spans]
        plans = [plan_of(span, self.drafter.calculator(part)) for span in shared if span[0] < span[1]]
        return [replace(part, plan=plan) for plan in plans if plan]

    def _merged(self, parts: list[Draft], are_listed: bool) -> list[Draft]:
        """Put the requests in order, and join those of one type that have no working time between them.

        Days that were asked for one by one, such as every Friday and Monday, stay apart over a weekend.
        """
        settled = [(period, part) for part in parts if (period := self._period(part))]
        if len(settled) < len(parts):
            return parts
        merged: list[Draft] = []
        for period, part in sorted(settled, key=lambda pair: pair[0].start):
            last = self._period(merged[-1]) if merged and merged[-1].type == part.type else None
            is_apart = are_listed and last and (period.first_day - last.last_day).days > 1
            if last and not is_apart and not worktime.working_intervals(self.drafter.office, last.end, period.start):
                whole = plan_of((last.start, max(last.end, period.end)), self.drafter.calculator(part))
                merged[-1] = replace(part, plan=whole or part.plan)
            else:
                merged.append(part)
        return merged

    def _period(self, part: Draft) -> LeavePeriod | None:
        period = self.drafter.calculator(part).settle(part.plan)
        return period if isinstance(period, LeavePeriod) else None


def _may_split(edit: DraftEdit) -> bool:
    if isinstance(edit, SetPeriod):
        return any(isinstance(each, Several) for each in edit.edits)
    return isinstance(edit, SetParts | DropTime | EditTime)


def _suits_each(edit: object, is_one_day: bool) -> bool:
    """Requests on one day can move to another day together, and those on different days can share their hours."""
    if isinstance(edit, Move):
        return edit.what == "both"
    if isinstance(edit, Dates):
        return is_one_day and edit.plan == Plan(edit.plan.first_day) and not edit.whole_day
    return isinstance(edit, Hours) and not is_one_day
