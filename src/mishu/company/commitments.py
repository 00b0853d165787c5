"""What a person has to attend or deliver, as one feature tells another."""

from datetime import date, datetime
from typing import Literal

from mishu.immutable import immutable

AgendaKind = Literal["own_leave", "unavailable", "meeting", "overdue", "action", "approval", "away", "reminder"]
"""In the order in which they are shown. `unavailable` stands for the meetings of a booking system that is down."""


@immutable
class Commitment:
    title: str
    start: datetime
    end: datetime


@immutable
class Deadline:
    task: str
    due: date
    meeting: str


@immutable
class TimeAway:
    """Someone's leave, approved or not, between two aware moments."""

    person_id: str
    start: datetime
    end: datetime
    is_shown: bool
    """Whether the team calendar shows it to the person who asked."""
    is_approved: bool = True


@immutable
class AgendaEntry:
    """One thing in a person's day, in their zone. It is stored in notices, so its field names must stay."""

    kind: AgendaKind
    title: str
    start: datetime
    end: datetime | None = None
    detail: str = ""
