"""Books, moves and cancels by a form. A confirmation must carry the key of a preview of the very same values."""

import hashlib
import re
import secrets
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, Field, StringConstraints

from mishu.company.names import colleague_id
from mishu.company.people import Directory, Person
from mishu.db.columns import TITLE_LENGTH
from mishu.features.meetings.paths import meeting_page
from mishu.features.meetings.routes.views import MeetingViews, refusing_outage
from mishu.features.meetings.scheduling.availability import Availability, smallest_room
from mishu.features.meetings.scheduling.changes import BookingAction
from mishu.features.meetings.scheduling.errors import RoomTakenError
from mishu.features.meetings.scheduling.service import BookingRequest, BookingService
from mishu.features.meetings.storage import MeetingRecord
from mishu.language.catalogue import Wording
from mishu.refusals import ConflictError, ForbiddenError
from mishu.schemas import Day, Form, Id, Line, Note

ANY_ROOM = "*"

Title = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=TITLE_LENGTH, pattern=r"^[^\x00-\x1f\x7f]*$")
]
Moment = Annotated[AwareDatetime, Field(gt=datetime(1900, 1, 1, tzinfo=UTC), lt=datetime(2200, 1, 1, tzinfo=UTC))]
_SEPARATORS = re.compile("[,;，、；]")


class BookingForm(Form):
    """A new meeting or, with `meeting`, a change to one, which keeps whatever is left out. Times are the caller's."""

    meeting: Id | None = None
    at: Moment | None = None
    """The meeting's present start, which is needed to find it in a booking system."""
    day: Day
    starts: time
    ends: time
    last_day: Day | None = None
    room: Id | None = ANY_ROOM
    """A room's id, `*` for the smallest free one that seats everyone, or null for none."""
    title: Title | None = None
    attendees: Annotated[list[Line], Field(max_length=1000)] | None = None
    """Ids or names."""
    invite: Note = ""
    """More of them, separated by commas."""
    private: bool | None = None


class ConfirmedBooking(BookingForm):
    key: Id


class CancellationForm(Form):
    meeting: Id
    at: Moment | None = None


class ConfirmedCancellation(CancellationForm):
    key: Id


class MeetingPreview(BaseModel):
    facts: dict[str, str]
    """By `title`, `time`, `place`, `attendees`, `privacy`, `earlier` and `kept_in`, in the caller's language."""
    warnings: list[str]
    confirmation: ConfirmedBooking | ConfirmedCancellation
    """The body to send in order to confirm."""


class ChangedMeeting(BaseModel):
    id: str
    page: str


@dataclass(frozen=True)
class BookingForms:
    service: BookingService
    views: MeetingViews
    availability: Availability
    directory: Directory

    def preview(self, person: Person, form: BookingForm, say: Wording) -> MeetingPreview:
        seen = self.views.find(person, form.meeting, form.at).record if form.meeting else None
        action: BookingAction = "move" if seen else "book"
        self.service.check_allowed(person, action, seen, self.views.now(person))
        request = self._request(person, form, seen)
        if seen and request == BookingRequest.of(seen):
            raise ConflictError("nothing_to_change")
        with refusing_outage():
            request = self._with_room(person, request, seen)
            warnings = self._warnings(person, request, seen, say)
        facts = self._facts(person, action, seen, request, say)
        values = form.model_dump() | {"room": request.room_id, "attendees": request.attendee_ids, "invite": ""}
        confirmation = ConfirmedBooking(**values, key=_key(secrets.token_hex(16), action, seen, request))
        return MeetingPreview(facts=facts, warnings=warnings, confirmation=confirmation)

    def confirm(self, person: Person, form: ConfirmedBooking) -> ChangedMeeting:
        now = self.views.now(person)
        if not form.meeting:
            request = self._request(person, form, None)
            _check_key(form.key, "book", None, request)
            return _changed(self.service.book(form.key, person, request, now))
        # A repeat of a confirmation finds the meeting at its new time, with nothing left to do.
        seen = self.views.find(person, form.meeting, form.at, _wall_clock(form.day, form.starts, now)).record
        request = self._request(person, form, seen)
        if request == BookingRequest.of(seen) and seen.organizer_id == person.id and not seen.cancelled:
            return _changed(seen)
        _check_key(form.key, "move", seen, request)
        return _changed(self.service.move(form.key, person, seen, request, now))

    def preview_cancellation(self, person: Person, form: CancellationForm, say: Wording) -> MeetingPreview:
        seen = self.views.find(person, form.meeting, form.at).record
        request = BookingRequest.of(seen)
        confirmation = ConfirmedCancellation(
            **form.model_dump(), key=_key(secrets.token_hex(16), "cancel", seen, request)
        )
        return MeetingPreview(
            facts=self._facts(person, "cancel", seen, request, say), warnings=[], confirmation=confirmation
        )

    def cancel(self, person: Person, form: ConfirmedCancellation) -> ChangedMeeting:
        seen = self.views.find(person, form.meeting, form.at).record
        if seen.cancelled and seen.organizer_id == person.id:
            return _changed(seen)
        _check_key(form.key, "cancel", seen, BookingRequest.of(seen))
        return _changed(self.service.cancel(form.key, person, seen, self.views.now(person)))

    def obstacle(
        self, person: Person, action: BookingAction, meeting: MeetingRecord | None, room_id: str | None = None
    ) -> ForbiddenError | ConflictError | None:
        """Return why the person can't do this here, if they can't."""
        now = self.views.now(person)
        try:
            self.service.check_allowed(
                person, action, meeting, now, BookingRequest(now, now, room_id) if room_id else None
            )
        except (ForbiddenError, ConflictError) as refusal:
            return refusal
        return None

    def _request(self, person: Person, form: BookingForm, seen: MeetingRecord | None) -> BookingRequest:
        now = self.views.now(person)
        last_day = form.last_day or form.day + timedelta(days=form.ends == time())
        start, end = _wall_clock(form.day, form.starts, now), _wall_clock(last_day, form.ends, now)
        kept = BookingRequest.of(seen) if seen else BookingRequest(start, end, ANY_ROOM)
        typed = [*(kept.attendee_ids if form.attendees is None else form.attendees), *_SEPARATORS.split(form.invite)]
        ids = {colleague_id(self.service.database, each.strip()) for each in typed} - {person.id, ""}
        room = form.room if "room" in form.model_fields_set else kept.room_id
        return BookingRequest(
            start,
            end,
            room,
            kept.title if form.title is None else form.title,
            tuple(sorted(ids)),
            kept.private if form.private is None else form.private,
            None if room else kept.location,
        )

    def _with_room(self, person: Person, request: BookingRequest, seen: MeetingRecord | None) -> BookingRequest:
        """Check the request, and pick its room if any will do."""
        now, is_open = self.views.now(person), request.room_id == ANY_ROOM
        self.service.validate(person, seen, replace(request, room_id=None) if is_open else request, now)
        if request.room_id is None:
            return request
        free = self.availability.free_rooms(person, request.start, request.end, seen.id if seen else None)
        if not is_open:
            if all(room.id != request.room_id for room in free):
                raise RoomTakenError(self._place(request))
            return request
        seats = len(request.attendee_ids) + 1
        usable = [room for room in free if not self.obstacle(person, "move" if seen else "book", seen, room.id)]
        if not (room := smallest_room(usable, seats)):
            raise ConflictError("no_free_room", seats=seats)
        return replace(request, room_id=room.id)

    def _facts(
        self, person: Person, action: BookingAction, seen: MeetingRecord | None, request: BookingRequest, say: Wording
    ) -> dict[str, str]:
        now = self.views.now(person)
        owner = self.service.check_allowed(person, action, seen, now, request)

        def when_and_where(each: BookingRequest) -> tuple[str, str]:
            period = say.period(each.start.astimezone(now.tzinfo), each.end.astimezone(now.tzinfo))
            return period, self._place(each) or say("no-room")

        wanted = when_and_where(request)
        earlier = when_and_where(BookingRequest.of(seen)) if seen else wanted
        facts = {
            "title": request.title or say("untitled"),
            "time": wanted[0],
            "place": wanted[1],
            "attendees": say.listed([each.name for each in self._attendees(request)]),
            "privacy": say("private-note") if request.private else "",
            "earlier": " · ".join(was for was, will_be in zip(earlier, wanted, strict=True) if was != will_be),
            "kept_in": owner.name if owner else "",
        }
        return {name: text for name, text in facts.items() if text}

    def _warnings(self, person: Person, request: BookingRequest, seen: MeetingRecord | None, say: Wording) -> list[str]:
        people = [person, *self._attendees(request)]
        found = self.availability.unavailable(person, people, request.start, request.end, seen.id if seen else None)
        warnings = [
            say(f"warn-{reason}", names=say.listed([each.person.name for each in found if each.reason == reason]))
            for reason in sorted({each.reason for each in found})
        ]
        rooms = [room for room in self.availability.schedule.rooms() if room.id == request.room_id]
        if rooms and not smallest_room(rooms, len(people)):
            warnings.append(say("warn-seats", seats=rooms[0].capacity or 0, people=len(people)))
        return warnings

    def _attendees(self, request: BookingRequest) -> list[Person]:
        return list(filter(None, map(self.directory.get, request.attendee_ids)))

    def _place(self, request: BookingRequest) -> str:
        names = {room.id: room.name for room in self.availability.schedule.rooms()}
        return names.get(request.room_id or "", request.location or "")


def _wall_clock(day: date, clock: time, now: datetime) -> datetime:
    return datetime.combine(day, clock.replace(microsecond=0), clock.tzinfo or now.tzinfo).astimezone(now.tzinfo)


def _key(nonce: str, action: BookingAction, seen: MeetingRecord | None, request: BookingRequest) -> str:
    return f"{nonce}.{hashlib.sha256(repr((action, seen, request)).encode()).hexdigest()}"


def _check_key(key: str, action: BookingAction, seen: MeetingRecord | None, request: BookingRequest) -> None:
    if key != _key(key.partition(".")[0], action, seen, request):
        raise ConflictError("preview_changed")


def _changed(meeting: MeetingRecord) -> ChangedMeeting:
    return ChangedMeeting(id=meeting.id, page=meeting_page(meeting.id, meeting.starts_at))
