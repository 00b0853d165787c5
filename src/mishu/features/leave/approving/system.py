"""What an approver needs from an HR system."""

from datetime import datetime
from typing import Literal, Protocol

from mishu.company.office import Office
from mishu.company.people import Person
from mishu.features.leave.hr import LeaveRequest
from mishu.features.leave.rules import LeaveRules
from mishu.immutable import immutable

Verdict = Literal["approve", "reject"]


@immutable
class PendingApproval:
    """A request as its approver sees it. The office and rules are the applicant's."""

    request: LeaveRequest
    step: int
    """A counter that rises at each change of state, so that a decision applies only to what was shown."""
    applicant: Person
    office: Office
    rules: LeaveRules
    needs_second: bool

    @property
    def is_withdrawal(self) -> bool:
        return self.request.status == "withdrawing"


class ApprovalSystem(Protocol):
    def waiting(self, approver: str, now: datetime) -> list[PendingApproval]:
        """List the requests that wait for the approver, oldest submission first."""

    def decide(
        self, key: str, approver: str, number: str, step: int, verdict: Verdict, comment: str | None, now: datetime
    ) -> PendingApproval | None:
        """Approve or reject a request, and return it as it is afterwards.

        Unless the request is at that step and waits for this approver, do nothing and return None. A repeat of the key
        does nothing more.
        """
