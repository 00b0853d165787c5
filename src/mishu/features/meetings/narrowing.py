"""Runs a search, and applies to its results the filters that a booking system's query can't express."""

from datetime import tzinfo

from mishu.company.people import Directory, name_key
from mishu.features.meetings.booking import BookingSystem, Meeting, MeetingPage, MeetingSearch
from mishu.features.meetings.filters import ResultFilter, SearchWindow
from mishu.immutable import immutable, replace
from mishu.language.folding import search_key

MOST_NARROWED = 5000
_BATCH = 1000


class TooManyMeetingsError(Exception):
    """The query matches more meetings than can be narrowed."""


@immutable
class MeetingFinder:
    booking: BookingSystem
    directory: Directory

    def page(self, search: MeetingSearch, filters: tuple[ResultFilter, ...]) -> MeetingPage:
        if not filters:
            return self.booking.search(search)
        found = self.everything(search, filters)
        return replace(found, meetings=found.meetings[search.offset : search.offset + search.limit])

    def everything(self, search: MeetingSearch, filters: tuple[ResultFilter, ...]) -> MeetingPage:
        """Return every match, fetching further pages only while the booking system has more."""
        page = self.booking.search(replace(search, offset=0, limit=_BATCH))
        if page.total > MOST_NARROWED:
            raise TooManyMeetingsError
        meetings, may_be_private = list(page.meetings), page.may_be_private
        while page.meetings and len(meetings) < min(page.total, MOST_NARROWED):
            page = self.booking.search(replace(search, offset=len(meetings), limit=_BATCH))
            meetings += page.meetings
            may_be_private |= page.may_be_private
        for each in filters:
            keys = self._keys(each)
            meetings = [m for m in meetings if _matches(m, each, keys, search.now.tzinfo) != each.excludes]
        return MeetingPage(meetings, len(meetings), may_be_private)

    def _keys(self, wanted: ResultFilter) -> set[str]:
        """Return the filter's words as they are compared.

        A person gets every name that a booking system may list them by.
        """
        words = [value for value in wanted.values if isinstance(value, str)]
        if wanted.name in ("title", "room"):
            return set(map(search_key, words))
        people = [match.person for match in self.directory.named(set(map(name_key, words)))]
        names = [name for person in people for name in (person.name, person.id, person.email) if name]
        return set(map(name_key, words + names))


def _matches(meeting: Meeting, wanted: ResultFilter, keys: set[str], zone: tzinfo | None) -> bool:
    if wanted.name == "time":
        start, end = (moment.astimezone(zone).replace(tzinfo=None) for moment in (meeting.start, meeting.end))
        return any(isinstance(each, SearchWindow) and start <= each.end and each.start <= end for each in wanted.values)
    if wanted.name in ("title", "room"):
        text = search_key(meeting.title if wanted.name == "title" else meeting.room or "")
        return any(key in text for key in keys)
    names = [meeting.organizer, *(meeting.attendees if wanted.name == "attendees" else ())]
    ids = [member.id for member in meeting.members if member.name in names]
    return any(name_key(name) in keys for name in (*names, *ids) if name)
