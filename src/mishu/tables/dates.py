"""Reads dates and times as spreadsheets spell them, and never guesses between day and month."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from dateutil import parser

from mishu.language.folding import fold
from mishu.tables.faults import BadValueError
from mishu.tables.messages import chained, message
from mishu.tables.options import DateOrder
from mishu.when.grammar.numeric_dates import ROC_OFFSET

YEARS = range(1900, 2200)
_EXCEL_DAY_ZERO = date(1899, 12, 30)
_LONGEST = 80
_CENTURIES = parser.parserinfo()

_WEEKDAY = re.compile(
    r"\(?(?:星期|周|礼拜)[一二三四五六日天]\)?|\([一二三四五六日]\)|\(?\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b[.,)]*"
)
_CLOCK = re.compile(
    r"(?P<part>凌晨|早上|上午|中午|下午|晚上|[ap]m)? ?(?<![\d:])(?P<hour>\d{1,2})"
    r"(?:[:点时](?P<minute>\d\d?)分?(?::?(?P<second>\d\d)秒?(?:[.,]\d+)?)?|[点时](?P<half>半)?|(?= ?[ap]\.?m))"
    r" ?(?P<suffix>[ap]\.?m\.?|上午|下午)?"
    r" ?(?P<zone>z|utc|gmt)?(?: ?(?P<sign>[+-])(?P<zone_hours>\d\d?):?(?P<zone_minutes>\d\d)?)?$"
)
_SERIAL = re.compile(r"(\d{5}|0)(?:[.,](\d+))?")
_COMPACT_CLOCK = re.compile(r"^(\d{8})[t ]?(\d\d)(\d\d)(\d\d)?(?=$|[z+-])")
_COMPACT_DAY = re.compile(r"(\d{3,4})(\d\d)(\d\d)")
_NUMERIC_DAY = re.compile(r"(?P<roc>(?:中华)?民国 ?)?(\d{1,4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d{1,4}) ?[日号.]?")


@dataclass(frozen=True, slots=True)
class Moment:
    """A day, a time of day, or both."""

    day: date | None
    clock: timedelta | None
    zone: tzinfo | None = None

    def on(self, day: date, default_zone: tzinfo) -> datetime:
        return datetime.combine(day, time(), self.zone or default_zone) + (self.clock or timedelta())


class DateReader:
    """Reads the dates of one file, whose other dates settle what 01/02/2024 and 99/4/6 mean."""

    def __init__(self, texts: Iterable[str], order: DateOrder | None) -> None:
        self._orders = {order} if order else {"dmy", "mdy", "ymd"}
        self._has_roc_years = False
        for text in set(texts):
            with suppress(ValueError):
                if numbers := _NUMERIC_DAY.fullmatch(_split(text)[0]):
                    self._has_roc_years |= _is_roc(numbers)
                    if not order and not _is_year_first(numbers) and (readings := _readings(numbers)):
                        self._orders &= readings.keys()

    def day(self, text: str) -> date:
        if day := self.moment(text).day:
            return day
        raise BadValueError(message("not-a-date"))

    def moment(self, text: str) -> Moment:
        try:
            day_text, clock = _split(text)
            if serial := _SERIAL.fullmatch(day_text):
                days, seconds = int(serial[1]), round(float(f"0.{serial[2] or 0}") * 24 * 60) * 60
                day = _EXCEL_DAY_ZERO + timedelta(days) if days else None
                moment = Moment(day, timedelta(seconds=seconds) if serial[2] else clock.clock, clock.zone)
            else:
                moment = Moment(self._day(day_text) if day_text else None, clock.clock, clock.zone)
            if (moment.day.year not in YEARS) if moment.day else (moment.clock is None):
                raise ValueError(text)
        except (ValueError, OverflowError) as error:
            raise BadValueError(message("unreal-date")) from error
        return moment

    def _day(self, text: str) -> date:
        if compact := _COMPACT_DAY.fullmatch(text):
            text = "/".join(compact.groups())
        numbers = _NUMERIC_DAY.fullmatch(text)
        if not numbers:
            return _day_with_month_name(text)
        year, month, day = map(int, numbers.groups()[1:])
        if _is_roc(numbers) or (self._has_roc_years and 31 < year < 100):
            return date(year + ROC_OFFSET, month, day)
        if _is_year_first(numbers):
            return date(year, month, day)
        return self._settle(_readings(numbers))

    def _settle(self, readings: dict[str, date]) -> date:
        if not readings:
            raise ValueError("no such day")
        if readings.keys() == {"ymd"}:
            raise BadValueError(message("short-year"))
        days = {day for order, day in readings.items() if order in self._orders}
        if len(days) == 1:
            return days.pop()
        if days:
            raise BadValueError(message("ambiguous-date", days=chained("either", sorted(map(str, days)))))
        raise BadValueError(message("wrong-date-order"))


def _split(text: str) -> tuple[str, Moment]:
    """Split the text into the words for the day and the time that follows them."""
    if len(text) > _LONGEST:
        raise ValueError("too long")
    text = " ".join(_WEEKDAY.sub(" ", fold(text)).split())
    text = _COMPACT_CLOCK.sub(lambda found: f"{found[1]} {found[2]}:{found[3]}:{found[4] or '00'}", text)
    clock = _CLOCK.search(text)
    if not clock:
        return text, Moment(None, None)
    day_text = text[: clock.start()]
    is_iso = bool(re.search(r"\dt$", day_text))
    if clock["sign"] == "-" and not (is_iso or clock["second"] or clock["zone"]):
        raise ValueError("09:00-10:00 is a range, not an offset")
    return re.sub(r"(?<=\d)t$|,? at ?$", "", day_text).strip(" ,"), Moment(None, _since_midnight(clock), _zone(clock))


def _since_midnight(clock: re.Match[str]) -> timedelta:
    hour, minute, second = int(clock["hour"]), int(clock["minute"] or (30 if clock["half"] else 0)), clock["second"]
    part = (clock["part"] or clock["suffix"] or "").replace(".", "")
    if part == "晚上" and hour == 12:
        hour = 24
    elif (part in ("pm", "下午", "晚上") and hour < 12) or (part == "中午" and hour < 3):
        hour += 12
    elif part in ("am", "上午", "早上", "凌晨") and hour == 12:
        hour = 0
    elapsed = timedelta(hours=hour, minutes=minute, seconds=int(second or 0))
    if minute > 59 or int(second or 0) > 59 or elapsed > timedelta(days=1):
        raise ValueError("no such time")
    return elapsed


def _zone(clock: re.Match[str]) -> tzinfo | None:
    if not clock["sign"]:
        return UTC if clock["zone"] else None
    offset = timedelta(hours=int(clock["zone_hours"]), minutes=int(clock["zone_minutes"] or 0))
    return timezone(-offset if clock["sign"] == "-" else offset)


def _is_roc(numbers: re.Match[str]) -> bool:
    return bool(numbers["roc"]) or (len(numbers[2]) > 2 and 0 < int(numbers[2]) < 200)


def _is_year_first(numbers: re.Match[str]) -> bool:
    return len(numbers[2]) > 2 or bool(numbers["roc"]) or "年" in numbers[0]


def _readings(numbers: re.Match[str]) -> dict[str, date]:
    """The real days that three numbers could be, by the order in which they are read."""
    first, second, third = map(int, numbers.groups()[1:])
    orders = {"dmy": (third, second, first), "mdy": (third, first, second)} if len(numbers[4]) > 1 else {}
    if len(numbers[2]) == 2 and len(numbers[4]) <= 2:
        orders["ymd"] = (first, second, third)
    readings = {}
    for order, (year, month, day) in orders.items():
        with suppress(ValueError):
            readings[order] = date(_CENTURIES.convertyear(year), month, day)
    return readings


def _day_with_month_name(text: str) -> date:
    if not re.search("[a-z]{3}", text) or ":" in text:
        raise ValueError("no month name")
    # dateutil fills in whatever is missing, which two different defaults bring to light.
    first, second = (parser.parse(text, default=datetime(2000 + n * 4, n, n), ignoretz=True) for n in (1, 3))
    if first != second or first.time() != time():
        raise ValueError("not a whole date")
    return first.date()
