"""Tells attendees of a booking, a move or a cancellation."""

from dataclasses import dataclass
from datetime import datetime, tzinfo

import sqlalchemy as sa

from mishu.assistant import Assistant
from mishu.company.notices import CalendarInvitation, Notice
from mishu.features.meetings.invitations.events import CalendarEvent, EventIdentity, MeetingNames
from mishu.features.meetings.paths import WEEK_PAGE, meeting_page
from mishu.features.meetings.scheduling.changes import BookingChange
from mishu.immutable import replace
from mishu.language.catalogue import Wording

# Each attendee's notice holds the list, so a large meeting's would grow with the square of its size.
_MOST_LISTED = 50


@dataclass(frozen=True, slots=True)
class MeetingNotice(Notice):
    """A notice with a meeting's details in its reader's zone. Its kinds and field names are stored."""

    kinds = ("meeting_booked", "meeting_moved", "meeting_changed", "meeting_cancelled", "meeting_uninvited")

    event: CalendarEvent | None = None
    earlier_period: tuple[datetime, datetime] | None = None
    earlier_place: str | None = None
    invites: bool = True

    def lines(self, say: Wording) -> list[str]:
        if not (event := self.event):
            return []
        earlier = [self.earlier_period and say.period(*self.earlier_period), self.earlier_place]
        details = {
            "time": say.period(event.start, event.end),
            "place": event.place,
            "earlier": " · ".join(each for each in earlier if each),
        }
        return [f"{say(f'meeting-{name}')}{say.colon}{value}" for name, value in details.items() if value]

    def arguments(self, say: Wording) -> dict[str, str]:
        return self.words | {"title": self.words["title"] or say("meeting-untitled")}

    def invitation(self, say: Wording) -> CalendarInvitation | None:
        if not (self.event and self.invites):
            return None
        event = replace(self.event, title=self.arguments(say)["title"])
        method = "CANCEL" if event.status == "CANCELLED" else "REQUEST"

        def write(sender: str) -> bytes:
            from mishu.features.meetings.invitations.writing import invitation_text

            return invitation_text(event, method, sender)

        return CalendarInvitation(method, write)


def notify_attendees(assistant: Assistant, connection: sa.Connection, change: BookingChange) -> None:
    before, after = change.before, change.after
    names, identity = MeetingNames.read(connection, before, after), EventIdentity(change.uid, change.sequence)
    identity = change.identity or identity
    event = names.event(after, identity, change.at)
    earlier = names.event(before, identity, change.at) if before else event
    period = (earlier.start, earlier.end) if (earlier.start, earlier.end) != (event.start, event.end) else None
    page = meeting_page(after.id, after.starts_at)
    base = MeetingNotice("meeting_booked", page, {"name": change.actor.name}, event, invites=change.invites)
    kind = "meeting_cancelled" if after.cancelled else "meeting_moved" if period else "meeting_changed"
    place = earlier.place if earlier.place != event.place else None
    update = replace(base, kind=kind, earlier_period=period, earlier_place=place)
    # Someone who is taken off sees the meeting as they knew it, since it may have turned private.
    removal = replace(base, kind="meeting_uninvited", page=WEEK_PAGE, event=replace(earlier, status="CANCELLED"))
    notices = dict.fromkeys(after.attendee_ids, base)
    notices |= dict.fromkeys(before.attendee_ids if before else (), update) | dict.fromkeys(change.uninvited, removal)
    for key, notice in notices.items():
        if (person := names.people[key]).active:
            own = _addressed(notice, key, assistant.offices.of_or_main(person).zone)
            assistant.notices.post(connection, key, own, change.at)


def _addressed(notice: MeetingNotice, person_id: str, zone: tzinfo) -> MeetingNotice:
    if not (event := notice.event):
        return notice
    # A CANCEL names those whom it takes off, so that of one attendee must name nobody else.
    if notice.kind == "meeting_uninvited" or len(event.attendees) > _MOST_LISTED:
        event = replace(event, attendees=tuple(each for each in event.attendees if each.id == person_id))
    period = notice.earlier_period
    return replace(
        notice,
        words=notice.words | {"title": event.title},
        event=replace(event, start=event.start.astimezone(zone), end=event.end.astimezone(zone)),
        earlier_period=period and (period[0].astimezone(zone), period[1].astimezone(zone)),
    )
