"""What is remembered of overtime between turns, and what a turn can ask for."""

from datetime import date, time
from typing import Literal

from pydantic import BaseModel

from mishu.features.leave.hr import Application, PaidAs
from mishu.immutable import immutable


@immutable
class OvertimeDraft:
    """Overtime as far as it is known. As a command, it holds only the fields that change."""

    day: date | None = None
    starts: time | None = None
    ends: time | None = None
    minutes: int | None = None
    """The length, if one was stated."""
    break_minutes: int | None = None
    paid_as: PaidAs | None = None
    reason: str | None = None
    doubt: Literal["several", "no-such-date"] | None = None


class OvertimeState(BaseModel):
    draft: OvertimeDraft | None = None
    previewed: Application | None = None
    key: str = ""


Command = OvertimeDraft | Literal["start", "again", "cancel", "unsure-of-pay", "hold", "for-another", "already-sent"]
