"""Reads a meeting's title and date from the name of its file."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import PurePath

from mishu.features.minutes.transcripts.labels import PHRASES
from mishu.language.folding import HAN, fold
from mishu.when.grammar.numeric_dates import ROC_OFFSET

_ZOOM_START = re.compile(r"GMT(\d{8}-\d{6})")
_TIME = r"(?P<time>(?:[-_ T]|[-_ ]at[-_ ])?[012]\d[-_.:]?[0-5]\d(?:[-_.:]?[0-5]\d)?(?!\d))?"
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"(?<!\d)(?P<year>20\d\d|1[01]\d)[-_. 年](?P<month>\d\d?)[-_. 月](?P<day>\d\d?)(?!\d)[日號号]?{_TIME}",
        rf"(?<!\d)(?P<year>20\d\d|1[01]\d)(?P<month>[01]\d)(?P<day>[0-3]\d){_TIME}(?!\d)",
        r"(?<!\d)(?P<month>\d\d?)月(?P<day>\d\d?)(?!\d)[日號号]?",
        r"(?<![\dA-Za-z])(?P<month>[01]\d)(?P<guess>[-_.]?)(?P<day>[0-3]\d)(?![\dA-Za-z])",
    )
]
# Four digits may be a counter or a room, so they are a date only if that day is recent.
_RECENT = timedelta(days=31)
_SHOPPING_DAYS = ("0618", "1111", "1212")
# These are ids, counters, sizes and versions, and the code of a Google Meet.
_CODES = re.compile(
    r"[0-9a-f]{8}(?:[-\s][0-9a-f]{4}){3}[-\s][0-9a-f]{12}|\b[a-z]{3}-[a-z]{4}-[a-z]{3}\b|\(\d+\)|gmt[-+]\d+"
    r"|(?<![a-z0-9])(?:(?=[a-z]*\d)[a-z0-9]{7,}|v\d+)(?![a-z0-9])"
)
_HAN = re.compile(f"[{HAN}]")
_LONGEST_TITLE = 80


def start_in_name(name: str) -> datetime | None:
    """Return when a Zoom recording began, which its name gives in UTC."""
    with suppress(ValueError):
        if (stamp := _ZOOM_START.search(name)) and stamp[1].startswith("20"):
            return datetime.strptime(stamp[1], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)
    return None


def day_in_name(name: str, today: date | None) -> date | None:
    """Return the day that the name states. One that is yet to come names an event, unless a recorder stamped it."""
    for match in (match for pattern in _DATES for match in pattern.finditer(_stem(name))):
        parts, day = match.groupdict(), _day(match, today)
        if not day or (today and day > today and not parts.get("time")):
            continue
        if "guess" not in parts or (
            today and today - day <= _RECENT and match[0] not in _SHOPPING_DAYS and title_in_name(name)
        ):
            return day
    return None


def title_in_name(name: str, talk: str = "") -> str | None:
    """Return what the name says of the meeting, or None if it only says what kind of file it is."""
    text = _stem(name).replace("_", " ")
    for pattern in _DATES:
        text = pattern.sub(lambda match: match[0] if match[0] in _SHOPPING_DAYS else " ", text)
    text = _without(_CODES, text)
    # A name's words may be joined by hyphens or dots, as in `hiring-sync`.
    text = text if " " in _stem(name) else re.sub(r"[-.](?!\d)", " ", text)
    text = _without(PHRASES.pattern("kind_of_file"), text)
    text = re.sub(r"[(\[【（][\W\d]*[)\]】）]", " ", text)
    title = re.sub(r"^[-–—.,+\s]+|(?:[-–—.,+\s]\d{0,2})+$", "", " ".join(text.split()))[:_LONGEST_TITLE]
    telling = _without(PHRASES.pattern("says_nothing"), title)
    if len(_HAN.findall(telling)) >= 2:
        return title
    # A name in lower case is only a handle for the file if it is one word, or not in the talk's language.
    is_a_handle = title.islower() and (" " not in title or bool(_HAN.search(talk)))
    return title[0].upper() + title[1:] if re.search("[A-Za-z]{3}", telling) and not is_a_handle else None


def _stem(name: str) -> str:
    return unicodedata.normalize("NFC", PurePath(name).stem)


def _without(pattern: re.Pattern[str], text: str) -> str:
    for match in reversed(list(pattern.finditer(fold(text)))):
        text = f"{text[: match.start()]} {text[match.end() :]}"
    return text


def _day(match: re.Match[str], today: date | None) -> date | None:
    month, day = int(match["month"]), int(match["day"])
    with suppress(ValueError):
        if year := int(match.groupdict().get("year") or 0):
            return date(year if year > ROC_OFFSET else year + ROC_OFFSET, month, day)
        if today:
            return date(today.year - ((month, day) > (today.month, today.day)), month, day)
    return None
