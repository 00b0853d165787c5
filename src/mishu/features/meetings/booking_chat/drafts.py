"""Applies what a message says to a draft."""

from collections.abc import Sequence

from mishu.dialogue.skill import Turn
from mishu.features.meetings.booking_chat.commands import BookingWords
from mishu.features.meetings.booking_chat.slots import with_times
from mishu.features.meetings.booking_chat.state import BookingDraft
from mishu.features.meetings.storage import RoomRecord
from mishu.immutable import replace


def edited(
    turn: Turn, draft: BookingDraft, words: BookingWords, rooms: Sequence[RoomRecord], shown_room: str | None = None
) -> BookingDraft:
    """Change only what the words name. `shown_room` is the id of the room in the last preview."""
    slots = [new for slot in draft.slots for new in with_times(turn, slot, words.times, words.keeps_weekday)]
    draft = replace(
        draft,
        slots=tuple(dict.fromkeys(slots)),
        seats=words.seats or draft.seats,
        title=draft.title if words.title is None else words.title,
        private=draft.private if words.private is None else words.private,
    )
    return _with_people(turn, _with_room(draft, words, rooms, shown_room), words)


def _with_room(
    draft: BookingDraft, words: BookingWords, rooms: Sequence[RoomRecord], shown_room: str | None
) -> BookingDraft:
    ids = {room.name: room.id for room in rooms}
    avoided = (*draft.avoided_room_ids, *(ids[name] for name in words.avoided_rooms if name in ids))
    current = next((room for room in rooms if room.id == (shown_room or next(iter(draft.room_ids), None))), None)
    cleared = replace(draft, room_ids=(), room_choice="smallest", location=None, unknown_room=None, least_capacity=0)
    if wanted := tuple(ids[name] for name in words.rooms if name in ids):
        return replace(cleared, room_ids=wanted, avoided_room_ids=tuple(key for key in avoided if key not in wanted))
    cleared = replace(cleared, avoided_room_ids=avoided)
    if words.rooms:
        return replace(cleared, unknown_room=words.rooms[0])
    match words.room_wish:
        case "none":
            return replace(cleared, room_choice="none")
        case "bigger" if current and current.capacity:
            return replace(cleared, least_capacity=current.capacity + 1)
        case "other" | "bigger" | "smaller" if current:
            return replace(cleared, room_choice="ask", avoided_room_ids=(*avoided, current.id))
        case "bigger" if not words.seats:
            return replace(cleared, room_choice="ask")
        case "any" | "other" | "smaller" | "bigger":
            return cleared
    return cleared if set(draft.room_ids) & set(avoided) else replace(draft, avoided_room_ids=avoided)


def _with_people(turn: Turn, draft: BookingDraft, words: BookingWords) -> BookingDraft:
    gone = {key for each in words.uninvited for key in each.candidates}
    is_replaced = words.replaces_people and not gone
    ids = [] if is_replaced else [key for key in draft.attendee_ids if key not in gone]
    open_names = [] if is_replaced else [each for each in draft.open_names if gone.isdisjoint(each.candidates)]
    for each in words.invited:
        others = tuple(key for key in each.candidates if key != turn.person.id)
        if len(others) == 1:
            ids += others
            open_names = [name for name in open_names if others[0] not in name.candidates]
        elif others:
            open_names.append(replace(each, candidates=others))
    return replace(draft, attendee_ids=tuple(sorted(set(ids))), open_names=tuple(dict.fromkeys(open_names)))
