"""What the leave skill remembers. It is stored as JSON, so a new field needs a default."""

from dataclasses import field
from typing import Literal

import pydantic

from mishu.company.files import StoredFile
from mishu.features.leave.hr import Application, LeaveRequest
from mishu.features.leave.plan import Plan
from mishu.features.leave.terms import LeaveCase
from mishu.immutable import immutable

Action = Literal["request", "withdraw", "attach"]
Field = Literal["type", "case", "period", "deputy", "reason", "attachment"]


@immutable
class DeputyDoubt:
    why: Literal["several", "nobody", "applicant", "unnamed"]
    typed: str = ""
    candidates: tuple[str, ...] = ()


@immutable
class DraftPart:
    """The type and period of one of several requests."""

    type: str | None
    plan: Plan


@immutable
class Draft:
    type: str | None = None
    type_inferred: bool = False
    unknown_type: str = ""
    case: LeaveCase = field(default_factory=LeaveCase)
    open_ended: bool = False
    """The first day was named as a start, as in "from Monday"."""
    plan: Plan = field(default_factory=Plan)
    deputy: str | None = None
    """Only one that was named. Otherwise the directory's is looked up each time."""
    no_deputy: bool = False
    deputy_doubt: DeputyDoubt | None = None
    reason: str | None = None
    files: tuple[StoredFile, ...] = ()
    more: tuple[DraftPart, ...] = ()
    """Further requests, which share its other fields and are submitted with it."""
    replaces: LeaveRequest | None = None
    """The submitted request that it changes, as that was when the change began."""


@immutable
class Previewed:
    """Exactly what a yes would write. The key stays the same for as long as the content does."""

    action: Action
    key: str
    application: Application
    number: str = ""
    files: tuple[StoredFile, ...] = ()
    more: tuple[Application, ...] = ()
    replaces: LeaveRequest | None = None


class LeaveState(pydantic.BaseModel):
    draft: Draft | None = None
    earlier: list[Draft] = pydantic.Field(default_factory=list)
    """For undo, the latest last."""
    previewed: Previewed | None = None
    doubted_key: str | None = None
    """The key under which the draft was sent, while nobody can tell whether it arrived."""
    loose_files: tuple[StoredFile, ...] = ()
    """Sent with no draft open. They join the next draft, or a request that the person picks."""
    asking: Field | Action | None = None
    """A field of the draft, or the action for which a request has to be picked."""
    in_session: bool = False
    """The draft has been shown in this session."""
    topic: Literal["balance", "requests"] | None = None
    about: str | None = None
    """The colleague whose balance was last shown."""
    types_asked: tuple[str, ...] = ()
    just_submitted: str | None = None
    set_aside: Draft | None = None
    """The draft that was open when a change began. It comes back when the change ends."""
    revisions: list[Draft] = pydantic.Field(default_factory=list)
    """One change as it would apply to each request that it could be for, while Mishu asks which."""

    @property
    def side_action(self) -> Action | None:
        """A withdrawal or an attachment that is under way."""
        if self.asking in ("withdraw", "attach"):
            return self.asking
        return self.previewed.action if self.previewed and self.previewed.action != "request" else None
