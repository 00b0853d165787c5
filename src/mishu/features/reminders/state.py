"""What a message asks of reminders, and what is remembered between messages."""

from datetime import date, time
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from mishu.features.reminders.records import Reminder, Repeat

NAME = "reminders"


class Timing(BaseModel):
    """As much of a time as the words state."""

    model_config = ConfigDict(frozen=True)

    day: date | None = None
    last_day: date | None = None
    """Set if the words name several days, such as a week."""
    part: str | None = None
    clock: time | None = None
    is_weekday: bool = False
    """The day was named by its weekday alone, so it may be next week's."""


class Selection(BaseModel):
    """Which of the stored reminders are meant."""

    model_config = ConfigDict(frozen=True)

    is_all: bool = False
    is_latest: bool = False
    is_unclear: bool = False
    """The words make an exception or raise a doubt, so the person must pick."""
    ids: tuple[int, ...] = ()
    position: int | None = None
    """In the last list, from 0. The last one is -1."""
    timing: Timing = Timing()
    words: str = ""


class ReminderRequest(BaseModel):
    model_config = ConfigDict(frozen=True)

    action: Literal["set", "list", "cancel", "change", "undo", "give_up", "wonder", "for_others"]
    text: str | None = None
    """Empty for a plain alarm. None if it has not been said."""
    timing: Timing = Timing()
    repeats: Repeat | None = None
    shift_minutes: int = 0
    """For `set`, from the start of what it is about, and for `change`, from the reminder's time."""
    about: str = ""
    """The words that may name a meeting, for a reminder some minutes before it."""
    is_next_meeting: bool = False
    selection: Selection = Selection()
    is_question: bool = False
    """It may only ask what is possible, so several reminders are not cancelled without a yes."""


class ReminderState(BaseModel):
    pending: ReminderRequest | None = None
    """A request that Mishu has asked about."""
    missing: str | None = None
    choices: dict[str, ReminderRequest] = Field(default_factory=dict)
    latest: int | None = None
    """The reminder that was last set or changed."""
    listed: tuple[int, ...] = ()
    removed: tuple[Reminder, ...] = ()
    """Those that the last reply cancelled or replaced, which an undo brings back."""
