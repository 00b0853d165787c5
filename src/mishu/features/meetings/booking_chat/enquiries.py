"""Answers which rooms are free, and when people are."""

from datetime import date, datetime, timedelta
from itertools import groupby
from typing import Any

from mishu.dialogue.cards import Card, Item
from mishu.dialogue.skill import Response
from mishu.features.meetings.booking_chat.commands import AskFree
from mishu.features.meetings.booking_chat.drafts import edited
from mishu.features.meetings.booking_chat.parser import NAME
from mishu.features.meetings.booking_chat.previews import MOST_CHOICES, BookingPreviewer
from mishu.features.meetings.booking_chat.slots import TimeSlot, with_times
from mishu.features.meetings.booking_chat.state import BookingDraft, Enquiry
from mishu.features.meetings.cards import wall_clock
from mishu.features.meetings.scheduling.availability import Interval, smallest_room, without
from mishu.immutable import immutable, replace

_MOST_DAYS = 31
_MOST_ROOMS = 20
_COMING_DAYS = timedelta(days=6)


@immutable
class Enquirer:
    previewer: BookingPreviewer

    def ask(self, question: AskFree) -> Response:
        show, state, words = self.previewer.show, self.previewer.state, question.words
        base = self._context(question)
        if question.kind == "time" and not question.adds and words.invited:
            words = replace(words, replaces_people=True)
        ruled_out = [replace(each, use="set") for each in words.times if each.use == "excluded"]
        excluded = tuple(slot for each in ruled_out for slot in with_times(show.turn, TimeSlot(), [each]))
        names_self = any(each.candidates == (show.turn.person.id,) for each in words.invited)
        enquiry = replace(
            base,
            booking=edited(show.turn, base.booking, words, show.rooms),
            with_asker=base.with_asker or question.with_asker or names_self,
            excluded=base.excluded + excluded,
        )
        if question.kind == "time" and (strangers := [each.typed for each in words.invited if not each.candidates]):
            state.enquiry, state.topic = enquiry, "time"
            return self.previewer.ask("attendees", Card(title=show.say("ask-stranger", name=strangers[0])), {}, {})
        return self.answer(enquiry)

    def _context(self, question: AskFree) -> Enquiry:
        """Return what the question leaves to the last question, or to the draft on screen."""
        state, words, kind = self.previewer.state, question.words, question.kind
        topic = state.topic if self.previewer.show.turn.focus == NAME else None
        names_nobody = not (words.invited or question.with_asker)
        if topic == "draft" and (draft := state.draft) and draft.action != "cancel":
            slots = tuple(TimeSlot(each.day, minutes=each.minutes) for each in draft.slots)
            rooms = draft.room_ids if question.asks_when and kind == "rooms" else ()
            booking = replace(
                draft, room_ids=rooms, unknown_room=None, slots=slots if question.asks_when else draft.slots
            )
            return Enquiry(kind, booking, with_asker=not words.invited, draft=draft)
        if topic not in ("rooms", "time") or (last := state.enquiry) is None:
            return Enquiry(kind, BookingDraft("book"), with_asker=False)
        booking = last.booking
        if question.follows:
            return replace(last, kind=kind, booking=replace(booking, slots=booking.slots[: 1 if words.times else None]))
        slot = booking.slots[0]
        slots = (TimeSlot(slot.day, slot.last_day),) if words.times or question.asks_when else booking.slots
        if last.draft:
            return replace(last, kind=kind, booking=replace(booking, slots=slots, room_ids=()), with_asker=names_nobody)
        people = booking.attendee_ids if kind == "rooms" or names_nobody or question.adds else ()
        return Enquiry(kind, BookingDraft("book", slots=slots, attendee_ids=people), bool(people) and last.with_asker)

    def answer(self, enquiry: Enquiry) -> Response:
        previewer, booking = self.previewer, enquiry.booking
        previewer.state.enquiry, previewer.state.topic = enquiry, enquiry.kind
        if booking.open_names:
            card, options = previewer.who_is_meant(booking)
            return previewer.ask("attendees", card, {k: replace(enquiry, booking=v) for k, v in options.items()}, {})
        if doubt := booking.slots[0].doubt:
            return previewer.ask("period", Card(title=previewer.show.say(f"ask-{doubt}")), {}, {})
        return self._rooms(enquiry) if enquiry.kind == "rooms" else self._time(enquiry)

    def _rooms(self, enquiry: Enquiry) -> Response:
        previewer, booking = self.previewer, enquiry.booking
        show, say, turn, slot = previewer.show, previewer.show.say, previewer.show.turn, booking.slots[0]
        if len(booking.room_ids) == 1 and slot.start is None and (slot.day or slot.part):
            return self._room_day(enquiry)
        if len(booking.slots) > 1 or slot.last_day or (slot.day and slot.start is None and not slot.part):
            whole = {show.period(*at): each for each in booking.slots if (at := each.period(turn))}
            times = {k: replace(enquiry, booking=replace(booking, slots=(v,))) for k, v in whole.items()}
            return previewer.ask("period", Card(title=say("ask-rooms-when")), times, {})
        start, end = self._room_period(slot)
        free = previewer.availability.free_rooms(turn.person, start, end, booking.meeting_id)
        seats = max(booking.seats or 0, booking.least_capacity)
        fitting = [room for room in free if smallest_room([room], seats) and room.id not in booking.avoided_room_ids]
        asked = [room for room in show.rooms if room.id in booking.room_ids]
        period = show.period(start, end)
        lines = [say("room-free" if room in free else "room-taken", room=room.name, period=period) for room in asked]
        lines += [say("room-unknown", room=booking.unknown_room)] if booking.unknown_room else []
        offered = [room for room in asked if room in free]
        if not offered:
            offered = fitting
            lines.append(say("free-rooms", period=period, count=len(fitting)))
        card = Card(title=lines[0], body="\n".join(lines[1:]))
        card.items = [Item(title=show.seating(room)) for room in offered[:_MOST_ROOMS] if room not in asked]
        card.footer = say("more-rooms", count=len(offered) - _MOST_ROOMS) if offered[_MOST_ROOMS:] else ""
        card.warnings = [say("warn-outside-private")] if previewer.availability.schedule.remote else []
        if slot.start is not None or not slot.part:
            booking = replace(booking, slots=(TimeSlot.between(start, end),), unknown_room=None)
        previewer.state.enquiry = enquiry = replace(enquiry, booking=booking)
        booking = enquiry.as_booking()
        when = f"{start.month}/{start.day}" + (f" {start:%H:%M}-{end:%H:%M}" if booking.slots[0].start else "")
        options = {
            say("book-room", room=each.name, time=when): replace(booking, room_ids=(each.id,))
            for each in offered[:MOST_CHOICES]
        }
        data = {"free_rooms": [room.name for room in fitting], **self._times(start, end)}
        return self._info(card, data, options if end > turn.now else {}, start.date(), enquiry.draft is not None)

    def _room_period(self, slot: TimeSlot) -> Interval:
        """With no time it is the coming hour, and a part of the day is its working hours."""
        turn = self.previewer.show.turn
        now = turn.now.replace(second=0, microsecond=0)
        if slot.start is None and slot.part is None:
            return now, now + timedelta(minutes=slot.length)
        start, end = slot.window(turn.office, slot.day or now.date())
        if (slot.start is None or slot.is_open_ended) and slot.part != "noon" and (hours := self._working(start, end)):
            start, end = hours[0][0], hours[-1][1]
        return (now if slot.start is None and start < now < end else start), end

    def _room_day(self, enquiry: Enquiry) -> Response:
        previewer, booking = self.previewer, enquiry.booking
        show, room = previewer.show, previewer.show.room(booking.room_ids[0])
        free: list[Interval] = []
        for start, end in self._windows(enquiry):
            hours = self._working(start, end) or [(start, end)]
            free += previewer.availability.room_free_time(
                show.turn.person, booking.room_ids[0], hours[0][0], hours[-1][1]
            )
        # What follows is about a time, as after a question about people.
        previewer.state.topic = "time" if enquiry.draft else "rooms"
        return self._intervals(enquiry, free, room.name if room else "", [])

    def _time(self, enquiry: Enquiry) -> Response:
        show, ids = self.previewer.show, enquiry.booking.attendee_ids
        asker, say = show.turn.person, show.say
        people = [*([asker] if enquiry.with_asker or not ids else []), *filter(None, map(show.directory.get, ids))]
        free, warnings = [], []
        if windows := self._windows(enquiry):
            found = self.previewer.availability.free_time(asker, people, windows[0][0], windows[-1][1])
            free = without(found.intervals, without([(windows[0][0], windows[-1][1])], windows))
            warnings = [] if found.counts_leave else [say("warn-outside-leave")]
        who = say.listed([say("you") if person.id == asker.id else person.name for person in people])
        return self._intervals(enquiry, free, who, warnings)

    def _intervals(self, enquiry: Enquiry, free: list[Interval], who: str, warnings: list[str]) -> Response:
        previewer, slot = self.previewer, enquiry.booking.slots[0]
        say, turn = previewer.show.say, previewer.show.turn
        free = without(free, [each.window(turn.office, day) for each in enquiry.excluded for day in self._days(each)])
        if slot.minutes and (slot.start is None or slot.end):
            free = [(start, end) for start, end in free if end - start >= timedelta(minutes=slot.minutes)]
        days = sorted({day for each in enquiry.booking.slots for day in self._days(each)})
        period = slot.period(turn) if len(days) == 1 and not slot.is_open_ended else None
        asked = say.period(*period) if period else " – ".join(dict.fromkeys(map(say.day, (days[0], days[-1]))))
        card = Card(title=say("free-time" if free else "no-free-time", who=who, period=asked), warnings=warnings)
        card.items = [
            Item(title=say.day(day), details=[f"{start:%H:%M}–{end:%H:%M}" for start, end in on_day])
            for day, on_day in groupby(free, key=lambda each: each[0].date())
        ]
        booking = replace(
            enquiry.as_booking(), slots=(replace(slot, minutes=slot.minutes or (slot.length if period else None)),)
        )
        options = {say("book-time", time=label): each for label, each in previewer.suggestions(booking, free).items()}
        data = {"free": [self._times(*each) for each in free]}
        return self._info(card, data, options, days[0] if len(days) == 1 else None, True)

    def _info(
        self, card: Card, data: dict[str, Any], options: dict[str, BookingDraft], day: date | None, sensitive: bool
    ) -> Response:
        state = self.previewer.state
        state.options = dict(list(options.items())[:MOST_CHOICES])
        return Response("info", card, data, list(state.options), sensitive, day, closes_question=True)

    def _days(self, slot: TimeSlot) -> list[date]:
        today = self.previewer.show.turn.now.date()
        if slot == TimeSlot(minutes=slot.minutes):
            slot = TimeSlot(today, today + _COMING_DAYS)
        days = slot.days(today)
        return ([day for day in days if day >= today] or days)[:_MOST_DAYS]

    def _windows(self, enquiry: Enquiry) -> list[Interval]:
        """List the stretches that are asked about, in order, less what has passed."""
        turn = self.previewer.show.turn
        now = turn.now.replace(second=0, microsecond=0)
        found = {slot.window(turn.office, day) for slot in enquiry.booking.slots for day in self._days(slot)}
        return sorted((max(start, now), end) for start, end in found if end > now)

    def _working(self, start: datetime, end: datetime) -> list[Interval]:
        hours = self.previewer.availability.working_time(self.previewer.show.turn.person, start, end)
        return without([(start, end)], without([(start, end)], hours))

    def _times(self, start: datetime, end: datetime) -> dict[str, str]:
        zone = self.previewer.show.turn.office.zone
        return {"start": wall_clock(start, zone), "end": wall_clock(end, zone)}
