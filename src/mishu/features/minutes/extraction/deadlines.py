"""Works out the day of a deadline."""

from datetime import date, datetime, time, timedelta

from mishu import when
from mishu.features.minutes.extraction.clauses import Clause
from mishu.language.scan import Mention, Stretch

_AHEAD = when.Reading("future", "future", "future")
_FURTHEST = timedelta(300)  # A date with no year that seems further off has just passed.
_DAYS_IN = {"day": 1, "week": 7}
_FRIDAY = 4
_HALF_A_MONTH = timedelta(14)


def day_of(clause: Clause, mention: Mention[when.Expression], today: date, current: date | None) -> date | None:
    """Return the deadline that a time expression gives, if any.

    `current` is the deadline under discussion, to which a bare weekday, a bare hour or a delay refers.
    """
    words = Stretch(mention.start, mention.end)
    since = today
    if current and clause.said("bare_weekday", words):
        since = max(today, current - timedelta(current.weekday()))
    elif current and clause.said("bare_day", words):
        since = max(today, current - _HALF_A_MONTH)
    periods = mention.value.resolve(datetime.combine(since, time()), _AHEAD)
    if not periods:
        return None
    period = periods[-1]
    edge = period.last or period.first
    if edge is None:
        if not (length := period.length) or length.unit not in _DAYS_IN:
            return None
        return (current if current and clause.has("puts_off") else today) + timedelta(
            length.amount * _DAYS_IN[length.unit]
        )
    day = edge.day if edge.dated else current or today
    if day == today and clause.said("bare_weekday", words):
        # Nobody calls today by its weekday.
        day += timedelta(_DAYS_IN["week"])
    if period.grain == "week":
        day = max(day - timedelta(max(day.weekday() - _FRIDAY, 0)), min(today, day))
    return day if today <= day <= today + _FURTHEST or (day > today and str(day.year) in clause.folded) else None
