"""Fetches a whole calendar, or fails. A partial one would look as if the rest had been deleted."""

from dataclasses import dataclass
from datetime import UTC, datetime
from urllib.parse import unquote, urljoin
from xml.etree import ElementTree

from mishu.features.meetings.calendars.settings import CalendarSettings
from mishu.remote.calls import one_line
from mishu.remote.client import Client, RemoteError, status_error

_NAMESPACES = {"d": "DAV:", "c": "urn:ietf:params:xml:ns:caldav"}
_XMLNS = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in _NAMESPACES.items())
_RESOURCE_TYPE_QUERY = f"<d:propfind {_XMLNS}><d:prop><d:resourcetype/></d:prop></d:propfind>"
_EVENTS_QUERY = (
    f"<c:calendar-query {_XMLNS}><d:prop><d:getetag/><c:calendar-data/></d:prop><c:filter>"
    '<c:comp-filter name="VCALENDAR"><c:comp-filter name="VEVENT">{period}</c:comp-filter></c:comp-filter>'
    "</c:filter></c:calendar-query>"
)
_MOST_SUGGESTED = 10


@dataclass(frozen=True, slots=True)
class DavResource:
    """One series, as iCalendar text."""

    url: str
    etag: str
    text: bytes


def fetch_feed(settings: CalendarSettings) -> bytes:
    answer = Client(settings).send("GET", settings.url, {"Accept": "text/calendar, */*"})
    if answer.status != 200:
        raise status_error(settings, answer.status)
    return answer.content


def fetch_caldav(settings: CalendarSettings, period: tuple[datetime, datetime] | None = None) -> list[DavResource]:
    """Fetch a CalDAV calendar's series, or those that have a meeting in the period."""
    client = Client(settings)
    # A folder that is no calendar answers a query with no events, and no error.
    if not _calendars(_dav_request(client, settings, "PROPFIND", "0", _RESOURCE_TYPE_QUERY)):
        inside = _calendars(_dav_request(client, settings, "PROPFIND", "1", _RESOURCE_TYPE_QUERY))[:_MOST_SUGGESTED]
        offer = " or ".join(one_line(urljoin(settings.url, href)) for href in inside) or "one calendar's address"
        raise RemoteError(f"That address on {settings.host} is no calendar: set `url` to {offer}")
    bounds = [f"{each.astimezone(UTC):%Y%m%dT%H%M%SZ}" for each in period or ()]
    query = _EVENTS_QUERY.format(period='<c:time-range start="{}" end="{}"/>'.format(*bounds) if bounds else "")
    resources = []
    for response in _dav_request(client, settings, "REPORT", "1", query):
        href, status = (response.findtext(f"d:{name}", "", _NAMESPACES) for name in ("href", "status"))
        if text := response.findtext(".//c:calendar-data", "", _NAMESPACES).strip():
            etag = response.findtext(".//d:getetag", "", _NAMESPACES).strip()
            resources.append(DavResource(urljoin(settings.url, href.strip()), etag, text.encode()))
        elif " 507" in status or not (href.endswith("/") or " 404" in status):
            raise RemoteError(f"{settings.host} held back some events ({one_line(status or unquote(href))})")
    return resources


def _dav_request(
    client: Client, settings: CalendarSettings, method: str, depth: str, body: str
) -> list[ElementTree.Element]:
    headers = {"Depth": depth, "Content-Type": "application/xml; charset=utf-8"}
    answer = client.send(method, settings.url, headers, content=body.encode())
    no_caldav = RemoteError(f'{settings.host} does not speak CalDAV at that address: for a feed, set kind = "ics"')
    if answer.status != 207:
        raise no_caldav if answer.status in (200, 405, 501) else status_error(settings, answer.status)
    try:
        root = ElementTree.fromstring(answer.content)
    except (ElementTree.ParseError, ValueError) as error:
        raise RemoteError(f"The answer of {settings.host} is damaged or cut short ({error})") from error
    if root.tag != "{DAV:}multistatus":
        raise no_caldav
    return root.findall("d:response", _NAMESPACES)


def _calendars(responses: list[ElementTree.Element]) -> list[str]:
    is_calendar = ".//d:resourcetype/c:calendar"
    return [
        each.findtext("d:href", "", _NAMESPACES)
        for each in responses
        if each.find(is_calendar, _NAMESPACES) is not None
    ]
