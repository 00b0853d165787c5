"""Sets, lists, changes and cancels reminders, at once and with no preview."""

from collections.abc import Callable, Sequence
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any

from mishu.company.commitments import AgendaEntry
from mishu.company.people import Person
from mishu.dialogue.cards import Card, Item, Row
from mishu.dialogue.skill import Claim, Response, Skill, Turn
from mishu.features.reminders.parser import understand
from mishu.features.reminders.parser.timing import merged
from mishu.features.reminders.records import Reminder, next_occurrence
from mishu.features.reminders.selecting import matching, named_meetings
from mishu.features.reminders.state import NAME, ReminderRequest, ReminderState, Selection, Timing
from mishu.features.reminders.store import ReminderStore
from mishu.immutable import immutable
from mishu.language.catalogue import Catalogue, Wording
from mishu.language.lengths import clipped

WORDS = Catalogue(Path(__file__).parent / "locales")

MOST_REMINDERS = 100
_MOST_CHOICES = 8
_MEETINGS_AHEAD = timedelta(days=14)
_USUAL_HOURS = {"morning": (8, 9, 10), "afternoon": (14, 15, 17), "evening": (19, 20, 21), None: (9, 14, 17)}

ReadAgenda = Callable[[Person, datetime, datetime, datetime], list[AgendaEntry]]


class ReminderSkill(Skill[ReminderState, ReminderRequest]):
    name = NAME
    state_type = ReminderState
    catalogue = WORDS
    writes_for_agents = True
    serves = frozenset({"remind"})

    def __init__(self, store: ReminderStore, agenda: ReadAgenda) -> None:
        self._store = store
        self._agenda = agenda

    def understand(self, turn: Turn, state: ReminderState) -> Claim[ReminderRequest] | None:
        def is_stored(selection: Selection) -> bool:
            return bool(matching(self._store.of(turn.person.id), selection, state, turn.now))

        return understand(turn, state, is_stored)

    def step(self, turn: Turn, state: ReminderState, commands: Sequence[ReminderRequest]) -> Response:
        request, say = commands[0], WORDS[turn.locale]
        removed = state.removed
        state.pending, state.missing, state.choices, state.removed = None, None, {}, ()
        handler = _Handler(turn, state, say, self._store, self._agenda, self._store.of(turn.person.id))
        match request.action:
            case "set":
                return handler.set(request)
            case "list":
                return handler.show(request)
            case "undo":
                return handler.undo(removed)
            case "wonder":
                listed = handler.show(request)
                listed.card.notices.append(say("only-wondered"))
                return listed
            case "give_up":
                return _info(Card(title=say("given-up")))
            case "for_others":
                return Response("guide", Card(title=say("only-you")), {"unsupported": True})
            case _:
                return handler.alter(request)


@immutable
class _Handler:
    turn: Turn
    state: ReminderState
    say: Wording
    store: ReminderStore
    agenda: ReadAgenda
    stored: list[Reminder]

    def set(self, request: ReminderRequest, replaced: Reminder | None = None) -> Response:
        if len(self.stored) >= MOST_REMINDERS and not replaced:
            return _info(Card(title=self.say("too-many", limit=MOST_REMINDERS)), {"error": "too_many"})
        if request.shift_minutes and not request.timing.clock:
            return self._before_a_meeting(request)
        at = self._moment(request)
        if at is None or at <= self.turn.now:
            return self._ask_when(request, at)
        if request.text is None:
            blank = {self.say("choice-no-text"): request.model_copy(update={"text": ""})}
            return self._ask(self.say("ask-text", at=self.say.moment(at)), "text", request, blank)
        same = [each for each in self.stored if (each.due_at, each.text) == (at, request.text)]
        if old := replaced or next(iter(same), None):
            # Asking for one time of a series must not end the series.
            reminder = self.store.replace(old, request.text, at, request.repeats or old.repeats)
            self.state.removed = (old,)
        else:
            reminder = self.store.add(self.turn.person.id, request.text, at, request.repeats)
        self.state.latest, self.state.listed = reminder.id, ()
        values = {"at": self.say.moment(at), "repeats": self._repeats(reminder), "text": reminder.text}
        rows = [Row(label=self.say(f"field-{name}"), value=value) for name, value in values.items() if value]
        card = Card(title=self.say("changed" if replaced else "set"), rows=rows, footer=self.say("where"))
        data = {"reminder": self._data(reminder)}
        return Response("info", card, data, sensitive=True, day=at.date(), closes_question=True)

    def show(self, request: ReminderRequest) -> Response:
        self.state.latest = None
        found = matching(self.stored, request.selection, self.state, self.turn.now)
        self.state.listed = tuple(each.id for each in found)
        items = [self._item(each, f"{number}. ") for number, each in enumerate(found, 1)]
        title = self.say("none-then" if self.stored and not found else "listed", count=len(found))
        card = Card(title=title, items=items, footer=self.say("listed-hint") if found else "")
        return _info(card, {"reminders": [self._data(each) for each in found]})

    def alter(self, request: ReminderRequest) -> Response:
        """Cancel or change the reminders that the request names, once it is clear which they are."""
        selection = request.selection
        if not self.stored:
            return _info(Card(title=self.say("listed", count=0)), {"reminders": []})
        found = [] if selection.is_unclear else matching(self.stored, selection, self.state, self.turn.now)
        if not found or (len(found) > 1 and not (selection.is_all and request.action == "cancel")):
            choices = {
                f"{self._when(each)} {clipped(each.text)}".strip(): request.model_copy(
                    update={"selection": Selection(ids=(each.id,))}
                )
                for each in (found or self.stored)[:_MOST_CHOICES]
            }
            self.state.listed = tuple(each.selection.ids[0] for each in choices.values())
            key = f"which-to-{request.action}"
            title = self.say(key) if found or selection.is_unclear else self.say("no-match", question=self.say(key))
            return self._ask(title, "reminder", request, choices)
        if request.action == "change":
            return self._change(request, found[0])
        if request.is_question and len(found) > 1:
            return self._ask_if_all(found)
        self.store.delete(self.turn.person.id, [each.id for each in found])
        self.state.latest, self.state.removed = None, tuple(found)
        left = [self._data(each) for each in self.stored if each not in found]
        items = [self._item(each, struck=True) for each in found]
        card = Card(title=self.say("cancelled", count=len(found)), items=items, footer=self.say("undo-hint"))
        return _info(card, {"cancelled": [self._data(each) for each in found], "reminders": left})

    def undo(self, removed: Sequence[Reminder]) -> Response:
        """Bring back what was just cancelled or changed. One that has fallen due since comes at once."""
        person = self.turn.person.id
        if len(self.stored) + len(removed) - bool(self.state.latest) > MOST_REMINDERS:
            return _info(Card(title=self.say("too-many", limit=MOST_REMINDERS)), {"error": "too_many"})
        self.store.delete(person, [self.state.latest] if self.state.latest else [])
        restored = self.store.restore(removed)
        self.state.latest, self.state.listed = None, tuple(each.id for each in restored)
        card = Card(title=self.say("restored", count=len(restored)), items=[self._item(each) for each in restored])
        return _info(card, {"reminders": [self._data(each) for each in self.store.of(person)]})

    def _ask_if_all(self, found: list[Reminder]) -> Response:
        request = ReminderRequest(action="cancel", selection=Selection(is_all=True, ids=tuple(r.id for r in found)))
        choices = {self.say("choice-cancel-all"): request, self.say("choice-keep"): ReminderRequest(action="give_up")}
        asked = self._ask(self.say("ask-if-all", count=len(found)), "confirmation", request, choices)
        asked.card.items = [self._item(each) for each in found]
        return asked

    def _change(self, request: ReminderRequest, old: Reminder) -> Response:
        at = old.due_at.astimezone(self.turn.office.zone) + timedelta(minutes=request.shift_minutes)
        changes = {
            "text": old.text if request.text is None else request.text,
            "timing": merged([request.timing], Timing(day=at.date(), clock=at.time())),
            "repeats": request.repeats or old.repeats,
            "shift_minutes": 0,
            "selection": Selection(ids=(old.id,)),
        }
        return self.set(request.model_copy(update=changes), old)

    def _moment(self, request: ReminderRequest) -> datetime | None:
        """The time that the request names. What it leaves open is settled so that the time is still to come."""
        timing, now = request.timing, self.turn.now
        if timing.clock is None or timing.last_day:
            return None
        at = datetime.combine(timing.day or now.date(), timing.clock, now.tzinfo)
        at += timedelta(minutes=request.shift_minutes)
        if request.repeats:
            return next_occurrence(at, request.repeats, now, self.turn.office)
        if at <= now and not request.shift_minutes:
            return at + timedelta(days=1 if timing.day is None else 7 if timing.is_weekday else 0)
        return at

    def _before_a_meeting(self, request: ReminderRequest) -> Response:
        now, timing, lead = self.turn.now, request.timing, timedelta(minutes=request.shift_minutes)
        start = datetime.combine(timing.day, time.min, now.tzinfo) if timing.day else now
        end = (
            datetime.combine(timing.last_day or timing.day, time.max, now.tzinfo)
            if timing.day
            else now + _MEETINGS_AHEAD
        )
        entries = self.agenda(self.turn.person, start, end, now)
        meetings = [each for each in entries if each.kind == "meeting" and each.start + lead > now]
        choices = {
            f"{self.say.moment(each.start)} {clipped(each.title)}": request.model_copy(
                update={
                    "text": request.text or each.title,
                    "timing": Timing(day=each.start.date(), clock=each.start.time()),
                }
            )
            for each in named_meetings(meetings, request)[:_MOST_CHOICES]
        }
        if len(choices) == 1:
            return self.set(next(iter(choices.values())))
        return self._ask(self.say("which-meeting" if choices else "no-meeting"), "period", request, choices)

    def _ask_when(self, request: ReminderRequest, past: datetime | None) -> Response:
        timing, now = request.timing, self.turn.now
        if past or timing.last_day:
            title = self.say("is-past", at=self.say.moment(past)) if past else self.say("ask-day")
            unsettled = Timing(
                clock=None if past else timing.clock, day=timing.day if timing.day == now.date() else None
            )
            return self._ask(title, "period", request.model_copy(update={"timing": unsettled, "shift_minutes": 0}), {})
        choices = {}
        for hour in _USUAL_HOURS.get(timing.part, _USUAL_HOURS[None]):
            offered = request.model_copy(update={"timing": timing.model_copy(update={"clock": time(hour)})})
            if (at := self._moment(offered)) and at > now:
                choices[at] = offered
        title = self.say("ask-clock", day=self.say.day(timing.day)) if timing.day else self.say("ask-when")
        return self._ask(title, "period", request, {self.say.moment(at): choices[at] for at in sorted(choices)})

    def _ask(self, title: str, missing: str, request: ReminderRequest, choices: dict[str, ReminderRequest]) -> Response:
        self.state.pending, self.state.missing, self.state.choices = request, missing, choices
        return Response("ask", Card(title=title), {"missing": [missing]}, list(choices), sensitive=True)

    def _item(self, reminder: Reminder, number: str = "", struck: bool = False) -> Item:
        title, repeats = number + (reminder.text or self.say("no-text")), self._repeats(reminder)
        return Item(title=title, details=[self._when(reminder)], tags=[repeats] if repeats else [], struck=struck)

    def _when(self, reminder: Reminder) -> str:
        return self.say.moment(reminder.due_at.astimezone(self.turn.office.zone))

    def _repeats(self, reminder: Reminder) -> str:
        return self.say(f"every-{reminder.repeats}") if reminder.repeats else ""

    def _data(self, reminder: Reminder) -> dict[str, Any]:
        data = {"at": f"{reminder.due_at.astimezone(self.turn.office.zone):%Y-%m-%dT%H:%M}", "text": reminder.text}
        return data | ({"repeats": reminder.repeats} if reminder.repeats else {})


def _info(card: Card, data: dict[str, Any] | None = None) -> Response:
    return Response("info", card, data or {}, sensitive=True, closes_question=True)
