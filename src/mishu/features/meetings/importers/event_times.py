"""Puts the times of calendar events into one form, from the many in which calendar programs write them."""

import math
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

from dateutil.rrule import rrulestr
from icalendar import vDDDLists, vDDDTypes, vRecur

from mishu.features.meetings.importers.zones import named_zone
from mishu.tables.dates import YEARS
from mishu.tables.faults import BadValueError, quoted
from mishu.tables.messages import message

_MAX_REPEATS_A_DAY = 24
_SINGLES = ("DTSTART", "DTEND", "RECURRENCE-ID")
_LISTS = ("RDATE", "EXDATE")
_ESSENTIALS = {*_SINGLES, *_LISTS, "DURATION", "RRULE", "CLASS", "STATUS"}
_DAY_PARTS = ("BYDAY", "BYMONTHDAY", "BYYEARDAY")
_CLOCK_PARTS = ("BYHOUR", "BYMINUTE", "BYSECOND")
_RULE_PARTS = {
    *_DAY_PARTS,
    *_CLOCK_PARTS,
    "FREQ",
    "UNTIL",
    "COUNT",
    "INTERVAL",
    "WKST",
    "BYMONTH",
    "BYWEEKNO",
    "BYSETPOS",
}


def normalized(events: list[Any], office_zone: tzinfo, calendar_zone: tzinfo | None) -> list[Any]:
    """Return copies of a series' events, in which every time has a zone. `calendar_zone` is X-WR-TIMEZONE."""
    copies, zone = [], calendar_zone or office_zone
    # A RECURRENCE-ID with no zone takes that of its series, so the series is read before its exceptions.
    series_zone = None
    for event in sorted(events, key=lambda event: "RECURRENCE-ID" in event):
        _check_lines(event)
        copy = event.copy()
        start = _with_zone(event["DTSTART"].dt, event["DTSTART"], zone)
        own_zone = getattr(start, "tzinfo", None) or zone
        series_zone = series_zone or own_zone
        for name in filter(event.__contains__, _SINGLES):
            bare_zone = series_zone if name == "RECURRENCE-ID" else own_zone
            copy[name] = vDDDTypes(_with_zone(event[name].dt, event[name], bare_zone))
            copy[name].params.update(event[name].params)
        for name in filter(event.__contains__, _LISTS):
            lines = every(event, name)
            copy[name] = [vDDDLists([_with_zone(one.dt, line, own_zone)]) for line in lines for one in line.dts]
        _normalize_end(copy, zone)
        if "RRULE" in event:
            copy["RRULE"] = [_rule(rule, copy["DTSTART"].dt) for rule in every(event, "RRULE")]
        copies.append(copy)
    for copy in copies:
        if calendar_zone and "RRULE" in copy and _follows_local_clock(copy, copies, calendar_zone):
            for name in filter(copy.__contains__, ("DTSTART", "DTEND")):
                copy[name] = vDDDTypes(copy[name].dt.astimezone(calendar_zone))
    return copies


def every(event: Any, name: str) -> list[Any]:
    """Return the values of a property that may occur any number of times."""
    found = event.get(name, [])
    return found if isinstance(found, list) else [found]


def instant(value: date, zone: tzinfo) -> datetime:
    moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def _check_lines(event: Any) -> None:
    """Refuse an event with a broken property, which the libraries would silently drop."""
    for name, problem in event.errors:
        if name is None or name in _ESSENTIALS:
            raise BadValueError(
                message("broken-property", name=name or message("calendar-line"), cause=quoted(problem))
            )
    if "DTSTART" not in event:
        raise BadValueError(message("no-start"))


def _with_zone(value: Any, line: Any, zone: tzinfo) -> Any:
    """Give a time the zone that its line names, or else `zone`. For a period, do so with both ends."""
    if isinstance(value, tuple):
        return tuple(_with_zone(part, line, zone) for part in value)
    if not isinstance(value, datetime) or value.tzinfo:
        return value
    if not (name := line.params.get("TZID")):
        return value.replace(tzinfo=zone)
    if not (named := named_zone(name)):
        raise BadValueError(message("unknown-zone", zone=quoted(name)))
    return value.replace(tzinfo=named)


def _normalize_end(event: Any, zone: tzinfo) -> None:
    start = event["DTSTART"].dt
    if start.year not in YEARS:
        raise BadValueError(message("unreal-year", year=str(start.year)))
    if "DTEND" in event and "DURATION" in event:
        # Thunderbird leaves a DURATION of zero beside the end of an occurrence that was moved.
        del event["DTEND" if event["DTEND"].dt == start else "DURATION"]
    if "DTEND" not in event:
        is_backwards = "DURATION" in event and event["DURATION"].dt < timedelta()
    else:
        end = event["DTEND"].dt
        if isinstance(start, datetime) != isinstance(end, datetime):
            start, end = instant(start, zone), instant(end, getattr(start, "tzinfo", zone))
        elif end == start and not isinstance(start, datetime):
            end += timedelta(1)
        event["DTSTART"], event["DTEND"] = vDDDTypes(start), vDDDTypes(end)
        is_backwards = end < start
    if is_backwards:
        raise BadValueError(message("ends-before-start"))


def _rule(given: Any, start: date) -> Any:
    """Normalize a repeat rule, and refuse one that the libraries would misread or never finish."""
    rule = vRecur({part: value for part, value in given.items() if not part.startswith("X-")})
    if (scale := str(rule.pop("RSCALE", ["GREGORIAN"])[0]).upper()) != "GREGORIAN":
        raise BadValueError(
            message("lunar-repeat" if scale == "CHINESE" else "other-calendar-repeat", scale=quoted(scale))
        )
    if rule.get("SKIP") == ["OMIT"]:
        del rule["SKIP"]
    if unknown := sorted(rule.keys() - _RULE_PARTS):
        raise BadValueError(message("unknown-rule-part", part=quoted(unknown[0])))
    if "FREQ" not in rule:
        raise BadValueError(message("no-frequency"))
    a_day = math.prod(len(rule.get(part, [0])) for part in _CLOCK_PARTS)
    is_too_often = rule["FREQ"][0] in ("SECONDLY", "MINUTELY", "HOURLY") or a_day > _MAX_REPEATS_A_DAY
    if is_too_often or rule.get("INTERVAL", [1])[0] < 1:
        raise BadValueError(message("repeats-too-often"))
    if "UNTIL" in rule and isinstance(start, datetime) and start.tzinfo:
        # An UNTIL with no time of day includes that day's meeting.
        until = rule["UNTIL"][0]
        until = until if isinstance(until, datetime) else datetime.combine(until, time(23, 59, 59))
        rule["UNTIL"] = [until if until.year > YEARS[-1] else instant(until, start.tzinfo).astimezone(UTC)]
    return rule


def _follows_local_clock(event: Any, series: list[Any], zone: tzinfo) -> bool:
    """Whether a rule that starts in UTC is meant for the calendar's zone.

    It is, unless the series' own times show otherwise.
    """
    start = event["DTSTART"].dt
    if not isinstance(start, datetime) or start.tzname() != "UTC":
        return False
    local = start.astimezone(zone)
    for rule in event["RRULE"]:
        parts = (*_CLOCK_PARTS, *(_DAY_PARTS if local.date() != start.date() else ()))
        if any(part in rule for part in parts) and _begins_at(rule, start):
            return False
    slots = [
        *(one.dt for line in every(event, "EXDATE") for one in line.dts),
        *(other["RECURRENCE-ID"].dt for other in series if "RECURRENCE-ID" in other),
        *(until for rule in event["RRULE"] for until in rule.get("UNTIL", [])),
    ]
    return not any(
        slot.astimezone(UTC).time() == start.time() and slot.astimezone(zone).time() != local.time()
        for slot in slots
        if isinstance(slot, datetime) and slot.year in YEARS
    )


def _begins_at(rule: Any, start: datetime) -> bool:
    endless: Any = vRecur({part: value for part, value in rule.items() if part not in ("UNTIL", "COUNT")})
    return next(iter(rrulestr(endless.to_ical().decode(), dtstart=start)), None) == start
