"""What a person has to attend or deliver, as one feature tells another."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True, slots=True)
class Commitment:
    title: str
    start: datetime
    end: datetime


@dataclass(frozen=True, slots=True)
class Deadline:
    task: str
    due: date
    meeting: str


@dataclass(frozen=True, slots=True)
class TimeAway:
    """Someone's leave, approved or not, between two aware moments."""

    person_id: str
    start: datetime
    end: datetime
    is_shown: bool
    """Whether the team calendar shows it to the person who asked."""
