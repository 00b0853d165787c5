"""How a booking is shown."""

from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from mishu.company.people import Directory
from mishu.dialogue.cards import Row
from mishu.dialogue.controls import CardForm, Input
from mishu.dialogue.skill import Turn
from mishu.features.meetings.booking_chat.parser import NAME
from mishu.features.meetings.booking_chat.state import BookingDraft
from mishu.features.meetings.cards import wall_clock
from mishu.features.meetings.scheduling.service import BookingRequest
from mishu.features.meetings.storage import RoomRecord
from mishu.immutable import immutable, replace
from mishu.language.catalogue import Catalogue, Wording

WORDS = Catalogue(Path(__file__).parent / "locales")


@immutable
class BookingPresenter:
    turn: Turn
    directory: Directory
    rooms: Sequence[RoomRecord]

    @property
    def say(self) -> Wording:
        return WORDS[self.turn.locale]

    def room(self, room_id: str | None) -> RoomRecord | None:
        return next((room for room in self.rooms if room.id == room_id), None)

    def place(self, request: BookingRequest) -> str | None:
        return room.name if (room := self.room(request.room_id)) else request.location

    def period(self, start: datetime, end: datetime) -> str:
        return self.say.period(start.astimezone(self.turn.office.zone), end.astimezone(self.turn.office.zone))

    def names(self, ids: Collection[str]) -> str:
        return self.say.listed([person.name for person in map(self.directory.get, ids) if person])

    def seating(self, room: RoomRecord) -> str:
        return self.say("room-seats", room=room.name, seats=room.capacity) if room.capacity else room.name

    def data(self, draft: BookingDraft, request: BookingRequest) -> dict[str, Any]:
        zone = self.turn.office.zone
        return {
            "action": draft.action,
            **({"meeting": draft.meeting.id} if draft.meeting else {}),
            "room": self.place(request),
            "start": wall_clock(request.start, zone),
            "end": wall_clock(request.end, zone),
            "title": request.title or None,
            "attendees": sorted(request.attendee_ids),
            "private": request.private,
        }

    def rows(
        self, request: BookingRequest, before: BookingRequest | None = None, assumed: Collection[str] = ()
    ) -> list[Row]:
        """Mark the rows that differ from `before`, and those that Mishu filled in."""
        old, rows = self._values(before) if before else None, []
        for name, value in self._values(request).items():
            row = Row(label=self.say(f"field-{name}"), value=value or self.say("none"))
            if name in assumed:
                row = replace(row, mark="assumed", mark_label=self.say("mark-assumed"))
            elif old and old.get(name) != value:
                row = replace(row, mark="changed", mark_label=self.say("mark-changed"))
            rows += [row] if value or row.mark or name == "room" else []
        return rows

    def form(self, request: BookingRequest) -> CardForm:
        say, zone = self.say, self.turn.office.zone
        rooms = {room.id: room.name for room in self.rooms} | {"": say("none")}
        inputs = [
            Input(name="title", label=say("field-title"), kind="text", value=request.title),
            Input(name="room", label=say("field-room"), kind="choice", value=request.room_id or "", options=rooms),
            Input(name="start", label=say("field-start"), kind="moment", value=wall_clock(request.start, zone)),
            Input(name="end", label=say("field-end"), kind="moment", value=wall_clock(request.end, zone)),
            Input(name="invite", label=say("field-invite"), kind="person"),
        ]
        return CardForm(skill=NAME, inputs=inputs)

    def _values(self, request: BookingRequest) -> dict[str, str]:
        room = self.room(request.room_id)
        return {
            "title": request.title,
            "period": self.period(request.start, request.end),
            "room": self.seating(room) if room else request.location or "",
            "attendees": self.names(request.attendee_ids),
            "privacy": self.say("private") if request.private else "",
        }
