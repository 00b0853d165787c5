"""An office: its zone, working hours, holidays and leave rules."""

from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args
from zoneinfo import ZoneInfo

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from mishu.company.people import Person
from mishu.company.roster import NO_ROSTER, Roster, RosterShift, WorkPeriod
from mishu.errors import MishuError
from mishu.language.folding import fold
from mishu.language.locale import Locale

if TYPE_CHECKING:
    from holidays import HolidayBase

Region = Literal["TW", "CN"]
Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
Shift = Annotated[tuple[time, time], BeforeValidator(lambda text: text.split("-") if isinstance(text, str) else text)]

WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
# The last year for which each government has published its calendar.
ANNOUNCED_THROUGH: dict[Region, int] = {"TW": 2027, "CN": 2027}
_REMEMBERED_DAYS = 4096
_HOLIDAY_LANGUAGES: dict[Locale, str] = {"zh-Hant": "zh_TW", "zh-Hans": "zh_CN", "en": "en_US"}


class Office(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    zone: ZoneInfo = ZoneInfo("Asia/Taipei")
    region: Region = "TW"
    language: Locale | None = None
    workdays: frozenset[Weekday] = Field(default=frozenset(WEEKDAYS[:5]), min_length=1)
    hours: tuple[Shift, ...] = Field(default=((time(8, 30), time(12, 30)), (time(13, 30), time(17, 30))), min_length=1)
    hours_on: dict[Weekday | date, tuple[Shift, ...]] = {}
    hours_since: date | None = None
    """When changed hours or workdays take effect. By default, on the day that Mishu first sees them."""
    days_off: frozenset[date] = frozenset()
    extra_workdays: frozenset[date] = frozenset()
    announced_through: int | None = None
    leave_rules: Path | None = None

    @field_validator("hours", "hours_on")
    @classmethod
    def _in_order(cls, value: tuple[Shift, ...] | dict[Weekday | date, tuple[Shift, ...]]) -> object:
        for shifts in value.values() if isinstance(value, dict) else [value]:
            if any(start >= end for start, end in shifts) or any(a[1] > b[0] for a, b in pairwise(shifts)):
                raise ValueError('working hours must run forward within a day, such as ["09:00-12:00", "13:00-18:00"]')
        return value

    @property
    def locale(self) -> Locale:
        return self.language or ("zh-Hans" if self.region == "CN" else "zh-Hant")

    @property
    def day_minutes(self) -> int:
        """The length of an ordinary working day at present."""
        return _minutes_in(self.hours)

    @property
    def midday(self) -> time:
        """Where the morning ends: at the first break, or half way through a day that has none."""
        start, end = self.hours[0]
        return end if len(self.hours) > 1 else time(*divmod((_minute_of(start) + _minute_of(end)) // 2, 60))

    def on(self, day: date) -> "Office":
        """The office with the working week that is in force on that day."""
        return self

    def day_minutes_on(self, day: date) -> int:
        """The length of an ordinary working day then, which turns days of a balance into hours."""
        return self.on(day).day_minutes

    def is_rostered(self, day: date) -> bool:
        return False

    def roster_shift(self, day: date) -> RosterShift | None:
        return None

    def shifts(self, day: date) -> tuple[Shift, ...]:
        """Return the clock times of the day's working periods, which are none on a day off."""
        if not self._is_worked(day):
            return ()
        return self.hours_on.get(day, self.hours_on.get(WEEKDAYS[day.weekday()], self.hours))

    def periods(self, day: date) -> tuple[WorkPeriod, ...]:
        """Return the working time that starts on this day. A rostered shift may end on the next."""
        if shift := self.roster_shift(day):
            return shift.on(day)
        return _on_day(day, self.shifts(day))

    def shift_day(self, moment: datetime) -> date:
        """The day to which a moment belongs: the day before, while that day's night shift is still running."""
        before = moment.date() - timedelta(days=moment.date() > date.min)
        shift = self.roster_shift(before)
        return before if shift and moment < shift.on(before)[-1][1] else moment.date()

    def is_announced(self, year: int) -> bool:
        return year <= (self.announced_through or ANNOUNCED_THROUGH[self.region])

    def holiday(self, day: date, locale: Locale) -> str | None:
        """The name of the public holiday."""
        return _public_calendar(self.region, day.year, _HOLIDAY_LANGUAGES[locale]).get(day)

    def _is_worked(self, day: date) -> bool:
        if day in self.days_off or day in self.extra_workdays:
            return day not in self.days_off
        announced = _is_worked_by_law(self.region, day)
        return WEEKDAYS[day.weekday()] in self.workdays if announced is None else announced


class OfficeWeek(Office):
    """An office with one working week. It is never copied with changes, so it can remember its days."""

    @cached_property
    def _periods(self) -> Callable[[date], tuple[WorkPeriod, ...]]:
        return lru_cache(_REMEMBERED_DAYS)(self.periods)


class AmendedOffice(Office):
    """An office with HR's changes, its earlier and later working weeks, and perhaps one person's roster."""

    model_config = ConfigDict(arbitrary_types_allowed=True)

    rule_changes: str
    """JSON in the shape of a file of leave rules."""
    weeks: tuple[tuple[date, OfficeWeek], ...]
    """The office as it is from each date on, latest first. The last holds from the beginning."""
    roster: Roster = NO_ROSTER

    def on(self, day: date) -> OfficeWeek:
        weeks = self.weeks
        return next(office for since, office in weeks if since <= day) if len(weeks) > 1 else weeks[0][1]

    def is_rostered(self, day: date) -> bool:
        return self.roster is not NO_ROSTER and self.roster.month(day) is not None

    def roster_shift(self, day: date) -> RosterShift | None:
        return None if self.roster is NO_ROSTER else self.roster.shift(day)

    def periods(self, day: date) -> tuple[WorkPeriod, ...]:
        return self.on(day)._periods(day) if self.roster is NO_ROSTER else super().periods(day)

    def shift_day(self, moment: datetime) -> date:
        return moment.date() if self.roster is NO_ROSTER else super().shift_day(moment)

    def shifts(self, day: date) -> tuple[Shift, ...]:
        if not self.is_rostered(day):
            return self.on(day).shifts(day)
        shift = self.roster.shift(day)
        return tuple((opens.time(), closes.time()) for opens, closes in shift.on(day)) if shift else ()

    def entered_on(self, day: date, left: "AmendedOffice") -> "AmendedOffice":
        """The working time of someone who came here from that office on this day."""
        later = [week for week in self.weeks if week[0] > day]
        earlier = [week for week in left.weeks if week[0] < day]
        return self.model_copy(update={"weeks": (*later, (day, self.on(day)), *earlier)})

    def with_roster(self, roster: Roster) -> "AmendedOffice":
        return self.model_copy(update={"roster": roster}) if roster is not self.roster else self


def _minute_of(clock: time) -> int:
    return clock.hour * 60 + clock.minute


@lru_cache(_REMEMBERED_DAYS)
def _minutes_in(shifts: tuple[Shift, ...]) -> int:
    return sum(_minute_of(end) - _minute_of(start) for start, end in shifts)


def _on_day(day: date, shifts: tuple[Shift, ...]) -> tuple[WorkPeriod, ...]:
    return tuple((datetime.combine(day, start), datetime.combine(day, end)) for start, end in shifts)


@lru_cache(_REMEMBERED_DAYS)
def _is_worked_by_law(region: Region, day: date) -> bool | None:
    """Return False for a public holiday, True for a make-up day, and None for any other."""
    public = _public_calendar(region, day.year)
    if day in public:
        return False
    return True if day.weekday() >= 5 and public.is_working_day(day) else None


@cache
def _public_calendar(region: Region, year: int, language: str | None = None) -> "HolidayBase":
    from holidays import country_holidays

    # A make-up day in December can belong to next year's New Year holiday.
    return country_holidays(region, years=[year, year + 1], expand=False, language=language)


BUILT_IN_OFFICES = {"TW": Office(), "CN": Office(zone=ZoneInfo("Asia/Shanghai"), region="CN")}


class Offices:
    """The main office, and those that the directory's `office` column can name."""

    def __init__(self, main: Office, others: Mapping[str, Office]) -> None:
        self.main = main
        self.named = {**BUILT_IN_OFFICES, main.region: main, **others}
        self._by_key = {fold(name): office for name, office in self.named.items()}

    def key(self, name: str | None) -> str:
        """What tells one office from another. It is empty for the main one, also when that is named for its region."""
        key = fold(name or "")
        return "" if self._by_key.get(key) is self.main else key

    def knows(self, name: str | None) -> bool:
        return not name or fold(name) in self._by_key

    def of(self, person: Person) -> Office:
        """The person's office, with their own working time."""
        return self.get(person.office)

    def of_or_main(self, person: Person | None) -> Office:
        """The person's office, or the main one if theirs is no longer set up, which must not hold up other people."""
        return self.of(person) if person and self.knows(person.office) else self.main

    def day_at(self, name: str | None, moment: datetime) -> date:
        """The date in that office, or in the main one if it is no longer known."""
        return moment.astimezone(self._by_key.get(fold(name or ""), self.main).zone).date()

    def get(self, name: str | None) -> Office:
        if not name:
            return self.main
        if office := self._by_key.get(fold(name)):
            return office
        known = ", ".join(self.named)
        raise MishuError(f'unknown office "{name}": use one of {known}, or add [offices."{name}"] to mishu.toml')
