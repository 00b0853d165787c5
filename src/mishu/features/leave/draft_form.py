"""A draft as a form, and the edits that a filled-in form stands for."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime

from mishu.company.people import Directory, name_key
from mishu.dialogue.controls import Button, CardForm, Control, Input, Subject
from mishu.features.leave.cards import CLOCK_FORMAT, LeavePresenter
from mishu.features.leave.commands import Command, SetDeputy, SetPeriod, SetReason, SetType, Signal
from mishu.features.leave.drafting import Review
from mishu.features.leave.plan import LeavePeriod, Plan
from mishu.features.leave.replan import Unclear

_SKILL = "leave"
_SIGNALS = {"resume": Signal("resume"), "cancel": Signal("cancel")}


def form(show: LeavePresenter, review: Review) -> CardForm:
    say, draft, ends = show.say, review.draft, _ends(review)
    types = dict(show.rules.offered(draft.plan.first_day or date.max, say.locale))
    deputy = review.deputy.name if review.deputy else ""
    inputs = [
        Input(name="type", label=say("field-type"), kind="choice", value=draft.type or "", options=types),
        Input(name="deputy", label=say("field-deputy"), kind="person", value=deputy),
        *(Input(name=end, label=say(f"field-{end}"), kind="moment", value=value) for end, value in ends.items()),
        Input(name="reason", label=say("field-reason"), kind="text", value=draft.reason or ""),
    ]
    return CardForm(skill=_SKILL, inputs=inputs)


def subject(show: LeavePresenter, review: Review) -> Subject:
    say, kind, period = show.say, review.draft.type, review.period
    known = [kind and show.type_name(kind), isinstance(period, LeavePeriod) and say.period(period.start, period.end)]
    buttons = [Button(label=say(f"draft-{do}"), control=Control(skill=_SKILL, values={"do": do})) for do in _SIGNALS]
    return Subject(label=" · ".join(part for part in [say("draft-subject"), *known] if part), buttons=buttons)


def commands(show: LeavePresenter, review: Review, values: Mapping[str, str]) -> Iterator[Command]:
    if signal := _SIGNALS.get(values.get("do", "")):
        yield signal
        return
    if "type" in values:
        yield SetType(values["type"] if values["type"] in show.rules.types else None)
    if "start" in values or "end" in values:
        yield SetPeriod((_plan({**_ends(review), **values}),))
    if "deputy" in values:
        yield _deputy(values["deputy"], show.directory)
    if "reason" in values:
        yield SetReason(values["reason"] or None)


def _ends(review: Review) -> dict[str, str]:
    """A period that does not hold is given as it was asked for, so that one end can be mended."""
    plan, period = review.draft.plan, review.period
    span = period if isinstance(period, LeavePeriod) else plan if plan.first_day else None
    return {end: getattr(span, end).isoformat(timespec="minutes") if span else "" for end in ("start", "end")}


def _plan(values: Mapping[str, str]) -> Plan | Unclear:
    if not (values["start"] and values["end"]):
        return Unclear("no-date")
    try:
        start, end = (datetime.strptime(values[name], CLOCK_FORMAT) for name in ("start", "end"))
    except ValueError:
        return Unclear("no-such-date")
    return Plan(start.date(), end.date(), start.time(), end.time())


def _deputy(typed: str, directory: Directory) -> SetDeputy:
    if not typed:
        return SetDeputy(role="none")
    by_id = directory.get(typed)
    people = [by_id] if by_id else [match.person for match in directory.named({name_key(typed)})]
    return SetDeputy(tuple(dict.fromkeys(person for person in people if person.active)), typed)
