"""The overtime skill's state machine."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any
from uuid import uuid4

from mishu.company.people import Directory
from mishu.dialogue.cards import Card, Row
from mishu.dialogue.roles.interface import Screen
from mishu.dialogue.skill import Claim, Response, Turn, WritingSkill
from mishu.features.leave import cards
from mishu.features.leave.hr import OVERTIME, Application, HrSystem, RefusedError
from mishu.features.leave.overtime.hours import FARTHEST, overtime_minutes, overtime_span
from mishu.features.leave.overtime.parser import NAME, understand
from mishu.features.leave.overtime.state import Command, OvertimeDraft, OvertimeState
from mishu.features.leave.rules import Rulebook
from mishu.immutable import replace
from mishu.language.catalogue import Catalogue
from mishu.language.locale import Locale

WORDS = Catalogue(Path(__file__).parent / "locales")

_LONGEST_MINUTES = 24 * 60


class OvertimeSkill(WritingSkill[OvertimeState, Command]):
    name = NAME
    part_of = "leave"
    state_type = OvertimeState
    catalogue = WORDS
    serves = frozenset({"overtime", "edit", "discard", "keep"})

    def __init__(self, hr: HrSystem, rulebook: Rulebook, directory: Directory) -> None:
        self._hr = hr
        self._rulebook = rulebook
        self._directory = directory

    def understand(self, turn: Turn, state: OvertimeState) -> Claim[Command] | None:
        return understand(turn, state, self._rulebook.of(turn.office))

    def step(self, turn: Turn, state: OvertimeState, commands: Sequence[Command]) -> Response:
        say = WORDS[turn.locale]
        if "overtime" not in self._hr.capabilities:
            return Response("info", Card(title=say("elsewhere", portal=self._hr.name)), sensitive=True)
        for command in commands:
            match command:
                case "start":
                    state.draft = None
                case OvertimeDraft():
                    state.draft = _edited(state.draft or OvertimeDraft(), command)
                case "unsure-of-pay" if state.draft:
                    state.draft = replace(state.draft, paid_as=None)
                case "cancel":
                    state.draft = state.previewed = None
                    return Response("cancelled", Card(title=say("cancelled")), {"action": NAME}, sensitive=True)
                case "hold" | "for-another" | "already-sent":
                    return Response("info", Card(title=say(command)), sensitive=True)
        return self._present(turn, state)

    def recheck(self, turn: Turn, state: OvertimeState) -> Response | None:
        shown = state.previewed
        response = self._present(turn, state)
        return None if response.kind == "preview" and state.previewed == shown else response

    def write(self, turn: Turn, state: OvertimeState) -> Response:
        say, application = WORDS[turn.locale], state.previewed
        if application is None:
            raise LookupError("a write was confirmed with no preview")
        try:
            request = self._hr.submit(state.key, application, turn.now)
        except RefusedError as refusal:
            card = Card(title=say("refused"), warnings=[self._show(turn).refusal(refusal)], footer=say("hold"))
            return Response("rejected", card, _data(application) | {"error": refusal.code}, sensitive=True)
        state.draft = state.previewed = None
        card = Card(title=say("done", number=request.number), rows=self._rows(turn, application))
        card.footer = say(f"once-approved-{application.paid_as}")
        return Response("submitted", card, _data(application) | {"number": request.number}, sensitive=True)

    def screen(self, state: OvertimeState) -> Screen:
        return Screen.DRAFT if state.draft else Screen.NONE

    def carry_over(self, state: OvertimeState) -> OvertimeState:
        return state

    def status(self, locale: Locale, state: OvertimeState) -> str | None:
        return WORDS[locale]("draft-open") if state.draft else None

    def _present(self, turn: Turn, state: OvertimeState) -> Response:
        say, draft = WORDS[turn.locale], state.draft or OvertimeDraft()
        span = _span(turn, draft)
        worked = overtime_minutes(turn.office, *span) if span else 0
        minutes = worked - (draft.break_minutes or 0)
        is_far = span and abs(span[0].date() - turn.now.date()) > FARTHEST
        known: dict[str, Any] = {"action": NAME, "paid_as": draft.paid_as}
        if draft.doubt or span is None or minutes <= 0 or is_far:
            why = draft.doubt or ("when" if span is None else "too-far" if is_far else "working-hours")
            missing = ["period", *["paid_as"] * (draft.paid_as is None)]
            return Response("ask", Card(title=say(f"ask-{why}")), known | {"missing": missing}, sensitive=True)
        if draft.paid_as is None:
            card, choices = (
                Card(title=say("ask-paid-as", period=say.period(*span))),
                [say(f"choice-{each}") for each in OVERTIME],
            )
            return Response("ask", card, known | {"missing": ["paid_as"]}, choices, sensitive=True)
        application = Application(turn.person.id, OVERTIME[draft.paid_as], *span, minutes, reason=draft.reason)
        if application != state.previewed:
            state.previewed, state.key = application, uuid4().hex
        assumed = ["period"] if draft.day is None or draft.starts is None else []
        card = Card(title=say("preview"), rows=self._rows(turn, application, assumed), footer=say("preview-footer"))
        if refusal := self._hr.validate(application):
            card.warnings.append(self._show(turn).refusal(refusal))
        if span[1] - span[0] > timedelta(minutes=worked):
            card.warnings.append(say("warn-working-hours"))
        if draft.minutes and draft.minutes != minutes:
            card.warnings.append(say("warn-length", hours=cards.round_amount(draft.minutes / 60)))
        data, choices = _data(application) | {"assumed": assumed}, [say("choice-confirm"), say("choice-cancel")]
        return Response("preview", card, data, choices, sensitive=True, day=span[0].date())

    def _rows(self, turn: Turn, application: Application, assumed: Sequence[str] = ()) -> list[Row]:
        return self._show(turn).form(turn.person, application, assumed=assumed)

    def _show(self, turn: Turn) -> cards.LeavePresenter:
        return cards.LeavePresenter(
            cards.WORDS[turn.locale], turn.office, self._rulebook.of(turn.office), self._directory
        )


def _data(application: Application) -> dict[str, Any]:
    return {"action": NAME, "paid_as": application.paid_as, "reason": application.reason} | cards.period_data(
        application
    )


def _edited(draft: OvertimeDraft, edit: OvertimeDraft) -> OvertimeDraft:
    if edit.doubt:
        return OvertimeDraft(
            paid_as=edit.paid_as or draft.paid_as, reason=edit.reason or draft.reason, doubt=edit.doubt
        )
    if edit.minutes and not edit.ends and (edit.starts or draft.starts):
        draft = replace(draft, ends=None)
    elif edit.ends and draft.ends:
        draft = replace(draft, minutes=None)
    return replace(draft, doubt=None, **{name: value for name, value in asdict(edit).items() if value is not None})


def _span(turn: Turn, draft: OvertimeDraft) -> tuple[datetime, datetime] | None:
    """With no date it is today's, and with only an end it starts when the day's work ends."""
    day, length = draft.day or turn.now.date(), timedelta(minutes=min(draft.minutes or 0, _LONGEST_MINUTES + 1))
    length += timedelta(minutes=min(draft.break_minutes or 0, _LONGEST_MINUTES)) if length else length
    if draft.starts and draft.ends:
        return overtime_span(day, draft.starts, draft.ends)
    if draft.starts and length:
        return datetime.combine(day, draft.starts), datetime.combine(day, draft.starts) + length
    if draft.ends and length:
        end = overtime_span(day, time(6), draft.ends)[1]
        return end - length, end
    worked = turn.office.periods(day)
    return overtime_span(worked[-1][1].date(), worked[-1][1].time(), draft.ends) if draft.ends and worked else None
