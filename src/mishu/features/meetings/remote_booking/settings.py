"""The `[booking]` table of the settings."""

from typing import Self

from pydantic import Field, model_validator

from mishu.features.meetings.booking import Approval, Status
from mishu.remote.settings import Api, Code, Expression, Operation

_SEARCH = Operation(
    call="POST /meeting_search_interactive_proxy?own={own}&offset={offset}&limit={limit}",
    headers={"X-On-Behalf-Of": "{employee}"},
    body="{query}",
    result="meetings",
)
_WHO = {"X-On-Behalf-Of": "{employee}", "Idempotency-Key": "{key}"}
_BOOKED = ("title", "start", "end", "room", "attendees", "private")
_BOOK = Operation(headers=_WHO, body={name: f"{{{name}}}" for name in _BOOKED})
_MOVE = Operation(headers=_WHO, body={name: f"{{{name}}}" for name in (*_BOOKED, "added", "removed")})
_CANCEL = Operation(headers=_WHO)
_WRITE_PLACEHOLDERS = ("key", "employee", "email", "zone", *_BOOKED, "room_id", "added", "removed")
_PLACEHOLDERS = ("employee", "email", "query", "own", "offset", "limit", "zone")
_FIELDS = ("id", "title", "start", "end", "room", "organizer", "attendees", "status", "approval", "private")


class BookingSettings(Api):
    search: Operation = Operation()
    book: Operation = Operation()
    move: Operation = Operation()
    cancel: Operation = Operation()
    sends_invitations: bool = False
    """Whether the system mails calendar invitations itself, so that Mishu's notices need carry none."""
    total: Expression | None = None
    """Where the count of all matches is, for a system that pages them itself."""
    statuses: dict[Status, list[Code]] = Field(default={})
    approvals: dict[Approval, list[Code]] = Field(default={})

    @model_validator(mode="after")
    def _can_be_called(self) -> Self:
        self.operation.check("search", _PLACEHOLDERS, _FIELDS)
        if not self.operation.placeholders & {"employee", "email"}:
            raise ValueError("search must say who is asking, with {employee} or {email}")
        if "query" not in self.operation.placeholders or self.operation.call[:3] in ("", "GET"):
            raise ValueError("search must be a call with {query} in its body")
        if self.operation.encoding != "json":
            raise ValueError("search sends its query as JSON")
        for name, write in self.operations.items():
            write.check(name, (*_WRITE_PLACEHOLDERS, *(() if name == "book" else ("id",))), ("id",))
            if write.call.startswith("GET"):
                raise ValueError(f"{name} changes a meeting, so it cannot be a GET")
            if write.call and name != "book" and "id" not in write.placeholders:
                raise ValueError(f"{name} must name the meeting, with {{id}}")
        return self

    @property
    def operation(self) -> Operation:
        return self.search.over(_SEARCH)

    @property
    def operations(self) -> dict[str, Operation]:
        """The writes, by action. One with no `call` is not offered."""
        return {"book": self.book.over(_BOOK), "move": self.move.over(_MOVE), "cancel": self.cancel.over(_CANCEL)}
