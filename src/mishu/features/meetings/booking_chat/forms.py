"""The edits that a booking's filled-in form stands for."""

from collections.abc import Mapping
from datetime import datetime

from mishu.company.people import find_people
from mishu.features.meetings.booking_chat.cards import BookingPresenter
from mishu.features.meetings.booking_chat.commands import BookingWords, InvitedName
from mishu.features.meetings.booking_chat.drafts import edited
from mishu.features.meetings.booking_chat.slots import TimeSlot
from mishu.features.meetings.booking_chat.state import BookingDraft
from mishu.features.meetings.cards import wall_clock
from mishu.immutable import replace

_YEARS = range(1970, 2200)


def filled_in(show: BookingPresenter, draft: BookingDraft, values: Mapping[str, str]) -> tuple[BookingDraft, list[str]]:
    """Return the changed draft, and a notice for a name that fits nobody."""
    typed, room = values.get("invite", ""), show.room(values.get("room"))
    ids = (
        tuple(dict.fromkeys(person.id for person in find_people(show.directory, typed) if person.active))
        if typed
        else ()
    )
    words = BookingWords(
        rooms=(room.name,) if room else (),
        room_wish="none" if values.get("room") == "" else None,
        invited=(InvitedName(typed, ids),),
        title=" ".join(values["title"].split()) if "title" in values else None,
    )
    draft = edited(show.turn, draft, words, show.rooms)
    if ("start" in values or "end" in values) and (period := draft.slots[0].period(show.turn)):
        start = wall_clock(period[0], show.turn.office.zone)
        draft = replace(draft, slots=(_slot(draft.slots[0], values.get("start", start), values.get("end")),))
    return draft, [show.say("ask-stranger", name=typed)] if typed and not ids else []


def _slot(slot: TimeSlot, start: str, end: str | None) -> TimeSlot:
    """A new start alone keeps the length."""
    try:
        opens, closes = (datetime.strptime(each, "%Y-%m-%dT%H:%M") for each in (start, start if end is None else end))
    except ValueError:
        return replace(slot, doubt="no-such-date")
    if opens.year not in _YEARS or closes.year not in _YEARS:
        return replace(slot, doubt="no-such-date")
    if end is None:
        return TimeSlot(opens.date(), start=opens.time(), minutes=slot.length)
    return TimeSlot.between(opens, closes) if closes > opens else replace(slot, doubt="backwards")
