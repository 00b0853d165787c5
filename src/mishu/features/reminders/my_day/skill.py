"""Shows a person's day, and turns their morning message on and off."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Any

from mishu.company.commitments import AgendaEntry
from mishu.dialogue.cards import Card
from mishu.dialogue.skill import Claim, Response, Skill, Turn
from mishu.features.reminders.my_day.cards import MOST_ENTRIES, WORDS, entry_item
from mishu.features.reminders.my_day.morning import MorningMessages, MorningSetting
from mishu.features.reminders.my_day.parser import NAME, DayCommand, MyDayState, SetMorning, ShowDays, understand
from mishu.features.reminders.skill import ReadAgenda

_MOST_DAYS = 31
_HOURS = {"morning": (0, 12), "afternoon": (12, 18), "evening": (18, 24)}


class MyDaySkill(Skill[MyDayState, DayCommand]):
    name = NAME
    part_of = "reminders"
    state_type = MyDayState
    catalogue = WORDS
    serves = frozenset({"agenda"})

    def __init__(self, agenda: ReadAgenda, mornings: MorningMessages) -> None:
        self._agenda = agenda
        self._mornings = mornings

    def understand(self, turn: Turn, state: MyDayState) -> Claim[DayCommand] | None:
        return understand(turn, state)

    def step(self, turn: Turn, state: MyDayState, commands: Sequence[DayCommand]) -> Response:
        command, say = commands[0], WORDS[turn.locale]
        if command == "only_own":
            return Response("guide", Card(title=say("only-own")), {"unsupported": True})
        if command == "which":
            return Response("ask", Card(title=say("which-to-cancel")), {"missing": ["entry"]})
        state.day = command.first if isinstance(command, ShowDays) else None
        return self._show(turn, command) if isinstance(command, ShowDays) else self._set_morning(turn, command)

    def _show(self, turn: Turn, days: ShowDays) -> Response:
        say, first = WORDS[turn.locale], days.first
        last = min(days.last, first + timedelta(days=_MOST_DAYS - 1))
        opens, closes = _HOURS.get(days.part or "", (0, 24))
        start = datetime.combine(first, time(opens), turn.now.tzinfo)
        end = datetime.combine(last, time.min, turn.now.tzinfo) + timedelta(hours=closes)
        entries, day = self._agenda(turn.person, start, end, turn.now), first if first == last else None
        heading = say.day(first) if day else f"{say.day(first)} – {say.day(last)}"
        heading = say(f"part-{days.part}", day=heading) if days.part in _HOURS else heading
        card = Card(
            title=say("agenda" if entries else "agenda-empty", days=heading),
            body=say("day-off") if day and not turn.office.periods(day) else "",
            items=[entry_item(say, entry, day) for entry in entries[:MOST_ENTRIES]],
            footer=say("more", count=len(entries) - MOST_ENTRIES) if entries[MOST_ENTRIES:] else "",
        )
        data = {"start": _minute(start), "end": _minute(end), "agenda": list(map(_entry_data, entries))}
        return Response("info", card, data, sensitive=True, day=day)

    def _set_morning(self, turn: Turn, command: SetMorning) -> Response:
        say, setting = WORDS[turn.locale], self._mornings.setting(turn.person.id)
        if command.action != "show":
            setting = (
                MorningSetting(True, command.clock or setting.clock)
                if command.action == "on"
                else MorningSetting(False)
            )
            self._mornings.save(turn.person.id, setting, turn.office, turn.now)
        clock = setting.clock and setting.clock.isoformat("minutes")
        title = (
            say("morning-off") if not setting.is_on else say("morning-at", clock=clock) if clock else say("morning-on")
        )
        card = Card(title=title, footer=say("morning-on-hint" if setting.is_on else "morning-off-hint"))
        return Response("info", card, {"morning_message": {"on": setting.is_on, "at": clock}}, sensitive=True)


def _entry_data(entry: AgendaEntry) -> dict[str, Any]:
    end = entry.end and _minute(entry.end)
    return {"kind": entry.kind, "title": entry.title, "start": _minute(entry.start), "end": end, "detail": entry.detail}


def _minute(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M}"
