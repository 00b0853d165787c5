"""What other features may use of meetings."""

from datetime import date

from mishu.assistant import Assistant
from mishu.features.meetings.booking import SearchFailedError
from mishu.features.meetings.components import MEETINGS_CHANGED, booking_system, meeting_lookup, meeting_schedule
from mishu.features.meetings.lookup import MeetingDetails, MeetingLookup
from mishu.features.meetings.scheduling.schedule import MeetingSchedule, MeetingView
from mishu.features.meetings.storage import MeetingRecord

__all__ = [
    "MEETINGS_CHANGED",
    "MeetingDetails",
    "MeetingLookup",
    "MeetingSchedule",
    "MeetingView",
    "SearchFailedError",
    "booking_system",
    "meeting_lookup",
    "meeting_schedule",
    "sample_meeting",
]


def sample_meeting(assistant: Assistant, today: date, title: str) -> MeetingRecord:
    """Return the demo's meeting with that title."""
    from mishu.features.meetings.demo import sample_meetings

    return next(meeting for meeting in sample_meetings(assistant, today) if meeting.title == title)
