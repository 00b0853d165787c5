"""What is remembered between an approver's turns, and what a turn can ask for."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from mishu.features.leave.approving.system import Verdict
from mishu.immutable import immutable


class ApprovalState(BaseModel):
    listed: list[str] = Field(default_factory=list)
    """The request numbers in the last list or question, which "the second" picks from."""
    in_view: str | None = None
    """The request that "it" means."""
    verdict: Verdict | None = None
    comment: str | None = None
    steps: dict[str, int] = Field(default_factory=dict)
    """The step of each previewed request, by number.

    If it is empty and there is a verdict, Mishu has asked which request.
    """
    key: str = ""


@immutable
class Target:
    numbers: tuple[str, ...] = ()
    positions: tuple[int, ...] = ()
    people: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    days: tuple[date, date] | None = None
    every: bool = False
    but: "Target | None" = None
    joined: bool = False
    """True if several people were named, and False for one name that fits several."""


@immutable
class Look:
    target: Target


@immutable
class Decide:
    """A command to approve or reject. Fields that it leaves out keep their values from the open decision."""

    verdict: Verdict | None = None
    target: Target = Target()
    comment: str | None = None


Command = Look | Decide | Literal["drop", "hold", "one-at-a-time", "unclear"]
