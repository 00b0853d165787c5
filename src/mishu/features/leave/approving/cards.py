"""How waiting requests and decisions are shown."""

from pathlib import Path
from typing import Any

from mishu.company.people import Directory
from mishu.dialogue.cards import Card, Item, Row
from mishu.features.leave import cards
from mishu.features.leave.approving.system import PendingApproval
from mishu.immutable import immutable, replace
from mishu.language.catalogue import Catalogue, Wording

WORDS = Catalogue(Path(__file__).parent / "locales")


def approval_data(case: PendingApproval) -> dict[str, Any]:
    return cards.request_data(case.request) | {"employee": case.applicant.id}


def decision_data(chosen: list[PendingApproval]) -> dict[str, Any]:
    """Return the reply's data for the requests.

    A single one's fields are also at the top level, as in other leave replies.
    """
    listed = [approval_data(case) for case in chosen]
    return (listed[0] if len(listed) == 1 else {}) | {"requests": listed}


@immutable
class ApprovalPresenter:
    say: Wording
    directory: Directory

    def form_name(self, chosen: list[PendingApproval]) -> str:
        """What to call these requests, which may be for leave, for overtime or for both."""
        is_overtime = [bool(case.request.application.paid_as) for case in chosen]
        return self.say("form-leave" if not any(is_overtime) else "form-overtime" if all(is_overtime) else "form-mixed")

    def outcome(self, case: PendingApproval) -> str:
        request, key = case.request, f"now-{case.request.status}"
        key = cards.key_about(request, key) if request.status == "withdrawn" else key
        period = self.say.period(request.application.start, request.application.end)
        return self.say(key, number=request.number, period=period)

    def card(self, title: str, chosen: list[PendingApproval], comment: str | None = None) -> Card:
        remark = [Row(label=self.say("field-comment"), value=comment)] if comment else []
        if len(chosen) > 1:
            return Card(title=title, rows=remark, items=[self.item(case) for case in chosen])
        case, show = chosen[0], self._for(chosen[0])
        rows = [show.number_row(case.request), *show.form(case.applicant, case.request.application)]
        return Card(title=title, rows=rows + remark)

    def item(self, case: PendingApproval, position: int | None = None) -> Item:
        item = self._for(case).item(replace(case.request, comment=None))
        title = f"{case.applicant.name} · {item.title}"
        return replace(item, title=f"{position}. {title}" if position else title)

    def choice(self, case: PendingApproval) -> str:
        number, _, rest = self._for(case).summary(case.request).partition(" · ")
        return f"{number} · {case.applicant.name} · {rest}"

    def _for(self, case: PendingApproval) -> cards.LeavePresenter:
        return cards.LeavePresenter(cards.WORDS[self.say.locale], case.office, case.rules, self.directory)
