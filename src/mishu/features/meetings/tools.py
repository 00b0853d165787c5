"""The tool by which an agent searches the meetings that its person may see."""

from datetime import datetime, time
from typing import Self

from pydantic import BaseModel, Field, model_validator

from mishu.assistant import Assistant
from mishu.company.people import Person
from mishu.features.meetings.booking import Approval, MeetingSearch, SearchFailedError, Status
from mishu.features.meetings.cards import WORDS, ShownMeeting
from mishu.features.meetings.components import booking_system
from mishu.features.meetings.filters import Filters, SearchWindow
from mishu.refusals import ServiceError
from mishu.schemas import Day, Form, Line


class MeetingCriteria(Form):
    first_day: Day | None = Field(default=None, description="Alone, it means that one day")
    last_day: Day | None = Field(default=None, description="It is included")
    title: Line | None = Field(default=None, description="Part of the title, in either script")
    room: Line | None = None
    attendees: list[Line] = Field(default=[], max_length=20, description="Full names, who must all attend")
    statuses: list[Status] = Field(default=[])
    only_own: bool = Field(default=False, description="Only meetings that the token's owner organises or attends")
    offset: int = Field(default=0, ge=0, le=1_000_000)
    limit: int = Field(default=50, ge=1, le=200)

    @model_validator(mode="after")
    def _is_a_period(self) -> Self:
        if self.last_day and not (self.first_day and self.first_day <= self.last_day):
            raise ValueError("`last_day` needs a `first_day` that is not after it")
        return self

    @property
    def window(self) -> SearchWindow | None:
        if not (first := self.first_day):
            return None
        last = self.last_day or first
        return SearchWindow(datetime.combine(first, time(0, 0, 1)), datetime.combine(last, time(23, 59, 59)))


class FoundMeeting(BaseModel):
    id: str
    title: str
    start: str = Field(description="YYYY-MM-DDTHH:MM, in `zone`")
    end: str
    room: str | None
    organizer: str | None
    attendees: list[str]
    status: Status
    approval: Approval
    private: bool


class FoundMeetings(BaseModel):
    meetings: list[FoundMeeting]
    total: int = Field(description="How many match in all. Raise `offset` for the rest.")
    zone: str


def meetings(assistant: Assistant, person: Person, query: MeetingCriteria) -> FoundMeetings:
    """Search public meetings, and private ones that the token's owner organises or attends. The earliest come first."""
    zone = assistant.offices.of(person).zone
    filters = Filters(query.window, query.title, query.room, tuple(query.attendees), tuple(query.statuses))
    now = assistant.clock().astimezone(zone)
    search = MeetingSearch(filters.query(), person.id, now, query.only_own, query.offset, query.limit)
    try:
        page = booking_system(assistant).search(search)
    except SearchFailedError as error:
        why = str(error)
        key = "search-refused" if why else "search-failed"
        raise ServiceError.worded("unavailable", lambda locale: f"{WORDS[locale](key)} {why}".strip()) from error
    found = [FoundMeeting(**ShownMeeting(meeting, zone).data()) for meeting in page.meetings]
    return FoundMeetings(meetings=found, total=page.total, zone=str(zone))
