"""What meeting search needs from a booking system."""

from datetime import datetime
from typing import Literal, NotRequired, Protocol, TypedDict

from mishu.immutable import immutable

Status = Literal["NOT_STARTED", "UNDERWAY", "FINISHED", "CANCELED"]
Approval = Literal["TO_BE_AUDIT", "PASSED", "REJECTED", "WITHDRAWN", "NOT_NEED_AUDIT"]

NAME_SEPARATOR = "，"
CODE_SEPARATOR = ","


class Query(TypedDict):
    """The argument of the booking system's `meeting_search_interactive_proxy` call."""

    isBookUser: Literal[0, 1]
    meetingTimeStart: NotRequired[str]
    meetingTimeEnd: NotRequired[str]
    meetingTitle: NotRequired[str]
    meetingRoomName: NotRequired[str]
    attendeeUserName: NotRequired[str]
    meetingStatus: NotRequired[str]
    auditStatus: NotRequired[str]


@immutable
class MeetingSearch:
    query: Query
    asker: str
    now: datetime
    """The current time in the asker's zone, which is also the zone of the query's times."""
    only_own: bool
    offset: int
    limit: int


@immutable
class ListedMember:
    """An organiser or attendee, as an outside booking system names them."""

    id: str | None
    name: str


@immutable
class Meeting:
    id: str
    title: str
    start: datetime
    end: datetime
    room: str | None
    organizer: str | None
    attendees: tuple[str, ...]
    status: Status
    approval: Approval
    private: bool
    may_be_private: bool = False
    """True if the booking system does not say whether the meeting is private."""
    members: tuple[ListedMember, ...] = ()
    """The organiser and attendees with their ids. Only an outside booking system gives them."""


@immutable
class MeetingPage:
    meetings: list[Meeting]
    total: int
    may_be_private: bool = False
    """True if the booking system does not say which of the meetings are private."""


class SearchFailedError(Exception):
    """The booking system gave no results. The message, if there is one, is the system's own refusal."""


class BookingSystem(Protocol):
    def room_names(self) -> list[str]: ...

    def search(self, search: MeetingSearch) -> MeetingPage:
        """Find the matches among public meetings and the asker's own, earliest first."""
