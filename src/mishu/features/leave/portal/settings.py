"""The `[hr_portal]` table of the settings. Its defaults are the published API."""

from typing import Literal, Self

from pydantic import Field, JsonValue, model_validator

from mishu.features.leave.hr import Status
from mishu.remote.settings import PAGING_PLACEHOLDERS, Api, Code, ListOperation, Operation

Cause = Literal["overlap", "balance"]

_OWN = "/employees/{employee}"
_KEYED = {"Idempotency-Key": "{key}"}
_SUBMITTED = ("type", "start", "end", "hours", "deputy", "reason", "attachments")
_FORM: JsonValue = {name: f"{{{name}}}" for name in _SUBMITTED}
_RECEIPT = ("number", "status", "start", "end")

# Each entry has the published call, its placeholders besides `employee` and `email`, and the fields that are read.
_OPERATIONS: dict[str, tuple[Operation, tuple[str, ...], tuple[str, ...]]] = {
    "employee": (
        Operation(call=f"GET {_OWN}", empty_on=[404]),
        (),
        ("name", "department", "hired", "deputy", "manager"),
    ),
    # A `total` beside balances is as likely a sum of hours as a count.
    "balances": (
        ListOperation(call=f"GET {_OWN}/balances?on={{on}}", unpaged=True),
        ("on", *PAGING_PLACEHOLDERS),
        ("type", "hours", "days"),
    ),
    "requests": (
        ListOperation(call=f"GET {_OWN}/requests"),
        PAGING_PLACEHOLDERS,
        ("number", "status", *_SUBMITTED, "days", "comment"),
    ),
    "submit": (
        Operation(call=f"POST {_OWN}/requests", headers=_KEYED, body=_FORM),
        ("key", *_SUBMITTED, "days", "minutes"),
        _RECEIPT,
    ),
    "withdraw": (
        Operation(call=f"POST {_OWN}/requests/{{number}}/withdrawal", headers=_KEYED),
        ("key", "number"),
        _RECEIPT,
    ),
    "attach": (
        Operation(
            call=f"POST {_OWN}/requests/{{number}}/attachments", headers=_KEYED, body={"attachments": "{attachments}"}
        ),
        ("key", "number", "attachments"),
        _RECEIPT,
    ),
    "lookup": (Operation(call=f"GET {_OWN}/writes/{{key}}"), ("key",), _RECEIPT),
}
_WRITES = ("submit", "withdraw", "attach")


class PortalSettings(Api):
    name: str = Field(default="EIP", min_length=1)
    """What people call the portal."""
    leave_codes: dict[str, Code] = Field(default={})
    statuses: dict[Status, list[Code]] = Field(default={})
    refusals: dict[Cause, list[Code]] = Field(default={})
    """For each cause of a refusal, its error codes or parts of the error's text."""
    deduplicates: bool | None = None
    employee: Operation = Operation()
    balances: ListOperation = ListOperation(unpaged=True)
    requests: ListOperation = ListOperation()
    submit: Operation = Operation()
    withdraw: Operation = Operation()
    attach: Operation = Operation()
    lookup: Operation = Operation()

    @model_validator(mode="after")
    def _can_be_called(self) -> Self:
        operations = self.operations
        for name, (_, placeholders, fields) in _OPERATIONS.items():
            operations[name].check(name, ("employee", "email", *placeholders), fields)
        for name in ("employee", "balances", "requests", "submit"):
            if operations[name].call and not operations[name].placeholders & {"employee", "email"}:
                raise ValueError(f"{name} must say whose it is, with {{employee}} or {{email}}")
        if operations["lookup"].call and "key" not in operations["lookup"].placeholders:
            raise ValueError('lookup must send {key}: if the portal cannot search by it, set call = ""')
        if not operations["submit"].call:
            raise ValueError("submit needs a `call`")
        if len(set(self.leave_codes.values())) < len(self.leave_codes):
            raise ValueError("two types of leave have the same code in leave_codes")
        return self

    @property
    def operations(self) -> dict[str, Operation]:
        return {name: getattr(self, name).over(usual) for name, (usual, _, _) in _OPERATIONS.items()}

    @property
    def may_resend(self) -> bool:
        """Whether a write may be sent twice.

        Unless `deduplicates` says so, only the published API is trusted with that.
        """
        is_published = not any(getattr(self, name).call or getattr(self, name).headers for name in _WRITES)
        return is_published if self.deduplicates is None else self.deduplicates
