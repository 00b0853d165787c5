"""What a message can ask of the leave skill."""

from datetime import date
from typing import Literal

from mishu.company.people import Person
from mishu.features.leave.hr import LeaveRequest
from mishu.features.leave.replan import PeriodEdit, Span
from mishu.features.leave.state import DraftPart
from mishu.features.leave.terms import LeaveCase
from mishu.immutable import immutable


@immutable
class Start:
    afresh: bool
    """Replace an open draft and don't edit it."""


@immutable
class SetType:
    code: str | None
    inferred: bool = False
    unknown: str = ""
    """The name that was said, if the rules have no such type."""


@immutable
class SetCase:
    case: LeaveCase


@immutable
class SetPeriod:
    edits: tuple[PeriodEdit, ...]


@immutable
class SetDeputy:
    """Whom the words could mean. `typed` with no candidates is a name that the directory lacks."""

    candidates: tuple[Person, ...] = ()
    typed: str = ""
    role: Literal["applicant", "manager", "usual", "none"] | None = None
    near_miss: bool = False
    """The candidates only resemble what was typed."""


@immutable
class SetReason:
    text: str | None


@immutable
class DropFiles:
    ids: tuple[str, ...]


@immutable
class SetParts:
    """Several requests in place of the draft's type and period."""

    parts: tuple[DraftPart, ...]


@immutable
class DropTime:
    spans: tuple[Span, ...]


@immutable
class EditTime:
    """Edits to the leave within these spans. The rest of the draft stays."""

    spans: tuple[Span, ...]
    edits: tuple[SetType | SetPeriod, ...]


@immutable
class Revision:
    """Edits to a submitted request. With several of these commands, the person is asked which one they meant."""

    request: LeaveRequest
    edits: tuple["DraftEdit", ...]


@immutable
class PickFile:
    """A file is to be removed, but the words fit several. `number` is the request's, if it has been submitted."""

    names: tuple[str, ...]
    number: str = ""


@immutable
class Which:
    """Narrows a person's requests. Empty, it fits them all."""

    numbers: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    days: tuple[date, date] | None = None
    latest: bool = False


@immutable
class Amend:
    """Act on a request that has been submitted."""

    action: Literal["withdraw", "attach"]
    which: Which


@immutable
class Show:
    topic: Literal["balance", "requests"]
    which: Which
    people: tuple[str, ...] = ()
    """The ids of those whom the words could mean, if the balance is not the asker's own."""


@immutable
class Signal:
    """A command that takes no argument, such as cancel or undo."""

    name: Literal[
        "resume", "again", "cancel", "undo", "hold", "about-draft", "for-another", "change-none", "change-unclear"
    ]


KeptPart = Literal["type", "period", "deputy"]


@immutable
class Keep:
    """The draft, or one part of it, is to be left alone."""

    part: KeptPart | None
    takes_back: bool
    """The words give up the last edit, even if it could be applied."""


DraftEdit = Start | SetType | SetCase | SetPeriod | SetDeputy | SetReason | DropFiles | SetParts | DropTime | EditTime
Command = DraftEdit | Amend | Revision | PickFile | Show | Signal | Keep
