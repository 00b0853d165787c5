"""Reads the day that a header or a file's name states."""

import re
from datetime import date, datetime, time
from functools import lru_cache

from mishu import when

_LONGEST_TEXT = 80
_YEAR = re.compile(r"(?<!\d)(?:20\d\d|1\d\d\s*[年/.])")
_MONTH_AND_DAY = re.compile(r"\d\s*[/月]\s*\d|[一二三四五六七八九十]月|[A-Za-z]{3}\.? \d\d?\b(?!:)|\d [A-Za-z]{3}")


@lru_cache(maxsize=64)
def stated_day(text: str, today: date | None = None) -> date | None:
    """Return the first single day in the text. One without a year is the latest by `today`, if that is given."""
    for span in when.parse(text[:_LONGEST_TEXT], datetime.combine(today or date(2000, 1, 1), time.max), "past"):
        is_stated = _YEAR.search(span.text) or (today and _MONTH_AND_DAY.search(span.text))
        if is_stated and (span.end - span.start).days <= 1:
            return span.start.date()
    return None
