"""How search results are shown."""

from collections.abc import Mapping
from datetime import UTC, datetime, time, tzinfo
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from mishu.dialogue.cards import Card, Item, Row
from mishu.dialogue.controls import Control
from mishu.features.meetings.booking import Approval, Meeting, Status
from mishu.features.meetings.filters import Filters, ResultFilter, SearchWindow
from mishu.language.catalogue import Catalogue, Wording
from mishu.language.locale import Locale
from mishu.lazy import Memo

WORDS = Catalogue(Path(__file__).parent / "locales")

_WHOLE_DAY = (time(0, 0, 1), time(23, 59, 59))
_LONGEST_CHOICE = 40
_REMEMBERED_TIMES = 2048
_REMOVALS = Memo[str, Control](lambda name: Control(skill="meetings", values={"remove": name}))
_UNREMARKABLE = ("NOT_STARTED", "PASSED", "NOT_NEED_AUDIT")


class MeetingTimes:
    """A meeting's times in the asker's zone, as each part of a reply writes them."""

    def __init__(self, start: datetime, end: datetime, zone: tzinfo) -> None:
        self.day = start.astimezone(zone).date()
        self.start, self.end = wall_clock(start, zone), wall_clock(end, zone)
        self.in_choice = self.start.replace("-", "/").replace("T", " ")
        self.periods = Memo[Locale, str](
            lambda locale: WORDS[locale].period(start.astimezone(zone), end.astimezone(zone))
        )


# A company's meetings share few slots.
_times = lru_cache(_REMEMBERED_TIMES)(MeetingTimes)


class ShownMeeting:
    """A meeting in the asker's zone. Its row, its data and its place in the list share what is worked out here."""

    __slots__ = ("choice", "meeting", "times")

    def __init__(self, meeting: Meeting, zone: tzinfo) -> None:
        self.meeting = meeting
        self.times = _times(meeting.start.astimezone(UTC), meeting.end.astimezone(UTC), zone)
        # A slash at the start would make the message a command.
        title = " ".join(meeting.title.split()).lstrip("/／ ")[:_LONGEST_CHOICE].strip()
        self.choice = f"{title or '…'} · {self.times.in_choice}"
        """The message that opens its row. It names the meeting, since an old list's button may be pressed too."""

    def data(self) -> dict[str, Any]:
        meeting = self.meeting
        return {
            "id": meeting.id,
            "title": meeting.title,
            "start": self.times.start,
            "end": self.times.end,
            "room": meeting.room,
            "organizer": meeting.organizer,
            "attendees": list(meeting.attendees),
            "status": meeting.status,
            "approval": meeting.approval,
            "private": meeting.private,
        }


def wall_clock(moment: datetime, zone: tzinfo) -> str:
    return moment.astimezone(zone).isoformat()[:16]


def results_card(
    say: Wording, filters: Filters, shown: list[ShownMeeting], total: int, offset: int, minutes: Mapping[str, str]
) -> Card:
    """`minutes` has the page of each meeting's minutes."""
    is_alone, last = total == 1, offset + len(shown)
    items = [_item(say, each, None if is_alone else n, each.meeting.id in minutes) for n, each in enumerate(shown, 1)]
    footer = say("page", first=offset + 1, last=last) if 0 < len(shown) < total else ""
    return Card(
        title=say("no-more" if offset and not shown else "found", count=total),
        filters=filter_rows(say, filters),
        items=items,
        link=next(iter(minutes.values()), None) if is_alone else None,
        footer=f"{footer} {say('more-hint')}" if last < total else footer,
    )


def filter_rows(say: Wording, filters: Filters) -> list[Row]:
    values = {
        "scope": say("scope-booked") if filters.booked else say("scope-own") if filters.own else None,
        "time": filters.time and _window(say, filters.time),
        "title": filters.title,
        "room": filters.room,
        "attendees": say.listed(list(filters.attendees)),
        "statuses": say.listed([say(code) for code in filters.statuses]),
        "approvals": say.listed([say(code) for code in filters.approvals]),
    }
    rows = [(name, value) for name, value in values.items() if value]
    rows += [(each.name, _result_filter(say, each)) for each in filters.on_results]
    return [Row(label=say(f"filter-{name}"), value=value, removal=_REMOVALS[name]) for name, value in rows]


def _result_filter(say: Wording, wanted: ResultFilter) -> str:
    values = list(dict.fromkeys(value if isinstance(value, str) else _window(say, value) for value in wanted.values))
    return f"{say('none-of')} {say.listed(values)}" if wanted.excludes else f" {say('or')} ".join(values)


def _window(say: Wording, window: SearchWindow) -> str:
    start, end = window.start, window.end
    if (start.time(), end.time()) == _WHOLE_DAY:
        return " – ".join(dict.fromkeys((say.day(start), say.day(end))))
    return say.moment(start) if start.replace(second=0) == end.replace(second=0) else say.period(start, end)


def _item(say: Wording, shown: ShownMeeting, number: int | None, has_minutes: bool) -> Item:
    """A meeting that is shown alone has no number."""
    meeting = shown.meeting
    details = [shown.times.periods[say.locale]]
    if meeting.room:
        details.append(meeting.room)
    if meeting.organizer:
        details.append(say("organizer", name=meeting.organizer))
    if not number and meeting.attendees:
        details.append(say("filter-attendees") + say.colon + say.listed(list(meeting.attendees)))
    tags = list(_tags(say, meeting.status, meeting.approval, meeting.private, has_minutes))
    is_struck, choice = meeting.status == "CANCELED", shown.choice if number else None
    return Item(meeting.title or say("untitled"), details, tags, is_struck, number, choice)


@cache
def _tags(say: Wording, status: Status, approval: Approval, is_private: bool, has_minutes: bool) -> tuple[str, ...]:
    tags = [status, approval, *["private"] * is_private, *["has-minutes"] * has_minutes]
    return tuple(say(tag) for tag in tags if tag not in _UNREMARKABLE)
