"""Previews a draft, or asks for what it lacks."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from mishu.db.columns import TITLE_LENGTH
from mishu.dialogue.cards import Card, Row
from mishu.dialogue.skill import Response
from mishu.features.meetings.booking_chat.cards import BookingPresenter
from mishu.features.meetings.booking_chat.slots import USUAL_MINUTES, TimeSlot
from mishu.features.meetings.booking_chat.state import BookingDraft, BookingState, Enquiry
from mishu.features.meetings.scheduling.availability import Availability, Interval, smallest_room, without
from mishu.features.meetings.scheduling.service import LONGEST_BOOKING, BookingRequest
from mishu.features.meetings.storage import RoomRecord
from mishu.immutable import immutable, replace

MOST_CHOICES = 9

_MOST_SUGGESTED = 4
_STEP_MINUTES = 30
# A meeting that began this long ago can still be booked, as by someone who has just walked into the room.
_LATE = timedelta(minutes=30)
_VERBS = {
    "book": (
        "订吧",
        "定吧",
        "预约吧",
        "预订吧",
        "帮我订",
        "就订",
        "订下去",
        "订下来",
        "订起来",
        "book it",
        "reserve it",
    ),
    "move": ("改吧", "这样改", "这么改", "确认改期", "确认修改", "确认变更", "确认更改", "确认改", "确定改", "move it"),
    "cancel": ("取消吧",),
}
_ECHOES = {
    "book": ("预约", "预订", "预定", "订", "这间", "book", "reserve"),
    "move": (),
    "cancel": ("取消", "这场", "会议", "cancel", "meeting"),
}


@immutable
class BookingPreviewer:
    show: BookingPresenter
    availability: Availability
    state: BookingState

    def present(self, draft: BookingDraft, *notices: str) -> Response:
        self.state.draft, self.state.topic = draft, "draft"
        response = self._respond(draft)
        response.card.notices += notices
        return response

    def ask(
        self, missing: str, card: Card, options: Mapping[str, BookingDraft | Enquiry], known: Mapping[str, Any]
    ) -> Response:
        self.state.asked, self.state.options = missing, dict(list(options.items())[:MOST_CHOICES])
        return Response("ask", card, {**known, "missing": [missing]}, list(self.state.options), sensitive=True)

    def who_is_meant(self, draft: BookingDraft) -> tuple[Card, dict[str, BookingDraft]]:
        name, options = draft.open_names[0], {}
        for person in filter(None, map(self.show.directory.get, name.candidates)):
            label = " · ".join(filter(None, (person.name, person.department, person.id)))
            ids = tuple(sorted({*draft.attendee_ids, person.id}))
            options[label] = replace(draft, attendee_ids=ids, open_names=draft.open_names[1:])
        return Card(title=self.show.say("ask-who", name=name.typed)), options

    def suggestions(self, draft: BookingDraft, free: Sequence[Interval]) -> dict[str, BookingDraft]:
        """Offer the first half-hour mark of each free interval that is long enough."""
        options: dict[str, BookingDraft] = {}
        length = timedelta(minutes=draft.slots[0].minutes or USUAL_MINUTES)
        for opens, closes in free:
            start = opens + timedelta(minutes=-opens.minute % _STEP_MINUTES)
            if start + length <= closes and len(options) < _MOST_SUGGESTED:
                options[self.show.period(start, start + length)] = _at(draft, TimeSlot.between(start, start + length))
        return options

    def _respond(self, draft: BookingDraft) -> Response:
        say, known = self.show.say, _known(draft)
        if draft.meeting and draft.action == "cancel":
            return self._preview(draft, BookingRequest.of(draft.meeting), [])
        if draft == self.state.in_doubt and self.state.previewed:
            return self._preview(draft, self.state.previewed, [])
        if draft.open_names:
            return self.ask("attendees", *self.who_is_meant(draft), known)
        if len(draft.title) > TITLE_LENGTH:
            return self.ask("title", Card(title=say("ask-shorter-title", limit=TITLE_LENGTH)), {}, known)
        period = draft.slots[0].period(self.show.turn) if len(draft.slots) == 1 else None
        if period is None or self._fault(draft, *period):
            return self._ask_period(draft, period)
        room = self._room(draft, *period)
        if isinstance(room, Response):
            return room
        request = BookingRequest(
            *period, room.id if room else None, draft.title, draft.attendee_ids, draft.private, draft.location
        )
        if draft.meeting and request == BookingRequest.of(draft.meeting):
            card = Card(title=say("ask-new-time"), rows=self.show.rows(request))
            return self.ask("period", card, {}, known)
        assumed = ["room"] * bool(room and not draft.room_ids) + ["period"] * (draft.slots[0].day is None)
        # The day is fixed now, so that a draft which is resumed tomorrow does not move with it.
        self.state.draft = draft = _at(draft, replace(draft.slots[0], day=period[0].date()))
        return self._preview(draft, request, assumed)

    def _fault(self, draft: BookingDraft, start: datetime, end: datetime) -> str | None:
        now = self.show.turn.now
        has_begun = draft.meeting is not None and draft.meeting.starts_at == start
        if end <= now or (start < now - _LATE and not has_begun):
            return "past"
        return "too-long" if end - start > LONGEST_BOOKING else None

    def _ask_period(self, draft: BookingDraft, period: Interval | None) -> Response:
        turn, say, slot = self.show.turn, self.show.say, draft.slots[0]
        today, options = turn.now.date(), {}
        if period:
            why = self._fault(draft, *period)
            slots = [replace(slot, day=today + timedelta(days=1))] if slot.day is None else []
        elif len(draft.slots) > 1 or (slot.last_day and slot.start):
            why = "which-time"
            days = [day for day in slot.days(today) if day >= today and turn.office.shifts(day)]
            slots = list(draft.slots) if draft.slots[1:] else [replace(slot, day=day, last_day=None) for day in days]
        else:
            why, slots = slot.doubt or ("clock" if slot.day and not slot.last_day else "time"), []
            options = self.suggestions(draft, self._free(draft, slot)) if slot.day and not slot.doubt else {}
        for each in slots:
            whole = each.period(turn)
            options[self.show.period(*whole) if whole else say.day(each.day or today)] = _at(draft, each)
        title = say(f"ask-{why}", day=say.day(slot.day or today), days=LONGEST_BOOKING.days)
        return self.ask("period", Card(title=title), options, _known(draft))

    def _free(self, draft: BookingDraft, slot: TimeSlot) -> list[Interval]:
        turn, free = self.show.turn, []
        people = [turn.person, *filter(None, map(self.show.directory.get, draft.attendee_ids))]
        for day in [day for day in slot.days(turn.now.date()) if day >= turn.now.date()][:_MOST_SUGGESTED]:
            start, end = slot.window(turn.office, day)
            shared = self.availability.free_time(turn.person, people, start, end).intervals
            for room_id in draft.room_ids[:1]:
                in_room = self.availability.room_free_time(turn.person, room_id, start, end)
                shared = without(shared, without([(start, end)], in_room))
            free += without(shared, [(start, turn.now.replace(second=0, microsecond=0))])
        return free

    def _room(self, draft: BookingDraft, start: datetime, end: datetime) -> RoomRecord | Response | None:
        show, say = self.show, self.show.say
        if not show.rooms or (draft.room_choice == "none" and not draft.room_ids):
            return None
        free = self.availability.free_rooms(show.turn.person, start, end, draft.meeting_id)
        if asked := next((room for key in draft.room_ids for room in free if room.id == key), None):
            return asked
        free = [room for room in free if room.id not in draft.avoided_room_ids]
        seats, period = max(draft.headcount, draft.least_capacity), show.period(start, end)
        is_open = not (draft.room_ids or draft.unknown_room or draft.room_choice == "ask")
        if is_open and (smallest := smallest_room(free, seats)):
            return smallest
        if draft.room_ids:
            taken = say.listed([room.name for room in map(show.room, draft.room_ids) if room])
            title = say("room-taken", room=taken, period=period)
        elif draft.unknown_room:
            title = say("room-unknown", room=draft.unknown_room)
        else:
            title = say("room-too-small", seats=seats, period=period) if is_open else period
        offered = [room for room in free if smallest_room([room], draft.headcount)] or free
        options = {room.name: replace(draft, room_ids=(room.id,), unknown_room=None) for room in offered[:MOST_CHOICES]}
        return self.ask(
            "room", Card(title=title, body=say("ask-room" if offered else "no-room")), options, _known(draft)
        )

    def _preview(self, draft: BookingDraft, request: BookingRequest, assumed: list[str]) -> Response:
        show, say, state = self.show, self.show.say, self.state
        was = BookingRequest.of(draft.meeting) if draft.meeting and draft.action == "move" else None
        rows = show.rows(request, was or state.previewed, assumed)
        if was:
            before = " · ".join(filter(None, (show.period(was.start, was.end), show.place(was))))
            rows.append(Row(label=say("field-was"), value=before))
        state.previewed, state.key = request, uuid4().hex
        card = Card(title=say(f"preview-{draft.action}"), rows=rows, footer=say(f"footer-{draft.action}"))
        if draft.action != "cancel":
            card.warnings, card.form = self._warnings(draft, request), show.form(request)
        return Response(
            "preview",
            card,
            show.data(draft, request) | {"assumed": assumed},
            [say(f"confirm-{draft.action}"), say(f"discard-{draft.action}")],
            sensitive=True,
            day=request.start.astimezone(show.turn.office.zone).date(),
            verbs=_VERBS[draft.action],
            echoes=_ECHOES[draft.action],
        )

    def _warnings(self, draft: BookingDraft, request: BookingRequest) -> list[str]:
        show, say, asker = self.show, self.show.say, self.show.turn.person
        people = [asker, *filter(None, map(show.directory.get, request.attendee_ids))]
        found = self.availability.unavailable(asker, people, request.start, request.end, draft.meeting_id)
        warnings = [say(f"warn-own-{each.reason}") for each in found if each.person.id == asker.id]
        for reason in ("away", "busy", "off_duty"):
            if names := [each.person.name for each in found if each.reason == reason and each.person.id != asker.id]:
                warnings.append(say(f"warn-{reason}", names=say.listed(names)))
        if (room := show.room(request.room_id)) and room.capacity and room.capacity < draft.headcount:
            warnings.append(say("warn-seats", room=room.name, seats=room.capacity, people=draft.headcount))
        slot = draft.slots[0]
        if slot.end and slot.minutes not in (None, slot.length):
            warnings.append(say("warn-length", minutes=slot.minutes or 0))
        return warnings


def _at(draft: BookingDraft, slot: TimeSlot) -> BookingDraft:
    return replace(draft, slots=(slot,))


def _known(draft: BookingDraft) -> dict[str, Any]:
    return {"action": draft.action, **({"meeting": draft.meeting.id} if draft.meeting else {})}
