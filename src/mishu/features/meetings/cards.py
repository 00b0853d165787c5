"""How search results are shown."""

from collections.abc import Mapping
from datetime import datetime, time, tzinfo
from pathlib import Path
from typing import Any

from mishu.dialogue.cards import Card, Item, Row
from mishu.dialogue.controls import Control
from mishu.features.meetings.booking import Meeting, MeetingPage
from mishu.features.meetings.filters import Filters, ResultFilter, SearchWindow
from mishu.language.catalogue import Catalogue, Wording

WORDS = Catalogue(Path(__file__).parent / "locales")

_WHOLE_DAY = (time(0, 0, 1), time(23, 59, 59))
_LONGEST_CHOICE = 40
_UNREMARKABLE = ("NOT_STARTED", "PASSED", "NOT_NEED_AUDIT")


def meeting_data(meeting: Meeting, zone: tzinfo) -> dict[str, Any]:
    return {
        "id": meeting.id,
        "title": meeting.title,
        "start": wall_clock(meeting.start, zone),
        "end": wall_clock(meeting.end, zone),
        "room": meeting.room,
        "organizer": meeting.organizer,
        "attendees": list(meeting.attendees),
        "status": meeting.status,
        "approval": meeting.approval,
        "private": meeting.private,
    }


def wall_clock(moment: datetime, zone: tzinfo) -> str:
    return moment.astimezone(zone).replace(tzinfo=None).isoformat(timespec="minutes")


def row_choice(meeting: Meeting, zone: tzinfo) -> str:
    """Word the message that opens a row. It names the meeting, since an old list's button may be pressed too."""
    # A slash at the start would make the message a command.
    title = " ".join(meeting.title.split()).lstrip("/／ ")
    return f"{title[:_LONGEST_CHOICE].strip() or '…'} · {meeting.start.astimezone(zone):%Y/%m/%d %H:%M}"


def results_card(
    say: Wording, filters: Filters, page: MeetingPage, offset: int, zone: tzinfo, minutes: Mapping[str, str]
) -> Card:
    """`minutes` has the page of each meeting's minutes."""
    is_alone = page.total == 1
    items = [_item(say, meeting, zone, is_alone, meeting.id in minutes) for meeting in page.meetings]
    for number, (item, meeting) in enumerate(zip(items, page.meetings, strict=True), 1) if not is_alone else ():
        item.number, item.choice = number, row_choice(meeting, zone)
    last = offset + len(page.meetings)
    is_paged = page.meetings and len(page.meetings) < page.total
    footer = say("page", first=offset + 1, last=last) if is_paged else ""
    return Card(
        title=say("no-more" if offset and not page.meetings else "found", count=page.total),
        filters=filter_rows(say, filters),
        items=items,
        link=next(iter(minutes.values()), None) if is_alone else None,
        footer=f"{footer} {say('more-hint')}" if last < page.total else footer,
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
    return [
        Row(label=say(f"filter-{name}"), value=value, removal=Control(skill="meetings", values={"remove": name}))
        for name, value in rows
    ]


def _result_filter(say: Wording, wanted: ResultFilter) -> str:
    values = list(dict.fromkeys(value if isinstance(value, str) else _window(say, value) for value in wanted.values))
    return f"{say('none-of')} {say.listed(values)}" if wanted.excludes else f" {say('or')} ".join(values)


def _window(say: Wording, window: SearchWindow) -> str:
    start, end = window.start, window.end
    if (start.time(), end.time()) == _WHOLE_DAY:
        return " – ".join(dict.fromkeys((say.day(start), say.day(end))))
    return say.moment(start) if start.replace(second=0) == end.replace(second=0) else say.period(start, end)


def _item(say: Wording, meeting: Meeting, zone: tzinfo, is_alone: bool, has_minutes: bool) -> Item:
    details = [say.period(meeting.start.astimezone(zone), meeting.end.astimezone(zone)), meeting.room]
    details.append(meeting.organizer and say("organizer", name=meeting.organizer))
    if is_alone and meeting.attendees:
        details.append(say("filter-attendees") + say.colon + say.listed(list(meeting.attendees)))
    tags = [say(code) for code in (meeting.status, meeting.approval) if code not in _UNREMARKABLE]
    return Item(
        title=meeting.title or say("untitled"),
        details=list(filter(None, details)),
        tags=tags + ([say("private")] if meeting.private else []) + ([say("has-minutes")] if has_minutes else []),
        struck=meeting.status == "CANCELED",
    )
