"""The daily quota of questions. A question is charged in the transaction that commits its answer."""

from collections.abc import Collection, Mapping
from datetime import date, datetime, time, timedelta
from typing import Protocol
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, PositiveInt

from mishu.immutable import immutable

EVERYONE = ""
FREE_KINDS = ("ask", "guide", "error")
"""These replies are not answers, so they are free, and one question is not charged twice."""


class QuotaSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    per_person: PositiveInt | None = None
    overall: PositiveInt | None = None
    zone: ZoneInfo | None = None


@immutable
class QuestionCharge:
    day: date
    limits: Mapping[str, int]
    """The limit for each payer: a person's id, or EVERYONE."""


@immutable
class Allowance:
    left: int | None
    """None when there is no quota."""
    resets_at: datetime
    is_shared: bool = False
    """True if the quota for everyone will run out before the person's own."""
    charge: QuestionCharge | None = None

    @property
    def data(self) -> dict[str, int | str | None]:
        return {"questions_left": self.left, "resets_at": self.resets_at.isoformat()}


class QuestionCounts(Protocol):
    def used(self, day: date, payers: Collection[str]) -> Mapping[str, int]: ...

    def take(self, charge: QuestionCharge) -> bool:
        """Count a question whose answer is not stored. Return False if a limit has been reached."""


@immutable
class Quota:
    counts: QuestionCounts
    settings: QuotaSettings
    default_zone: ZoneInfo

    def allowance(self, user: str, now: datetime) -> Allowance:
        zone = self.settings.zone or self.default_zone
        day = now.astimezone(zone).date()
        resets_at = datetime.combine(day + timedelta(days=1), time(), zone)
        configured = {user: self.settings.per_person, EVERYONE: self.settings.overall}
        limits = {payer: limit for payer, limit in configured.items() if limit}
        if not limits:
            return Allowance(None, resets_at)
        used = self.counts.used(day, limits)
        left = {payer: max(0, limit - used.get(payer, 0)) for payer, limit in limits.items()}
        nearest = min(left, key=left.__getitem__)
        return Allowance(left[nearest], resets_at, nearest == EVERYONE, QuestionCharge(day, limits))
