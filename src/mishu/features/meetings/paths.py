"""The addresses of the meetings' pages."""

from datetime import UTC, datetime
from urllib.parse import quote

WEEK_PAGE = "/meetings"


def meeting_page(meeting_id: str, start: datetime) -> str:
    """Return a meeting's path. It holds the start, since a booking system can be searched by time but not by id."""
    return f"{WEEK_PAGE}/{quote(meeting_id, safe='')}?at={start.astimezone(UTC):%Y-%m-%dT%H:%M:%S}Z"
