"""Previews and receipts for several requests at once, and for a change to a submitted one."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from mishu.dialogue.cards import Card, Item
from mishu.dialogue.skill import Response
from mishu.features.leave.cards import LeavePresenter, application_data, changed_fields, draft_data, request_data
from mishu.features.leave.draft_form import form
from mishu.features.leave.drafting import Review
from mishu.features.leave.hr import Application, LeaveRequest
from mishu.features.leave.previews import Previewer
from mishu.features.leave.state import LeaveState, Previewed
from mishu.features.leave.validation import over_entitlement
from mishu.immutable import immutable

_OWN_FIELDS = ("type", "period", "hours")


def batch_data(applications: Sequence[Application], replaces: LeaveRequest | None) -> dict[str, Any]:
    """A changed request's new fields stand at the top, and several requests are listed."""
    listed = [application_data(application) for application in applications]
    if replaces is None:
        return {"action": "request", "requests": listed} | {
            key: listed[0][key] for key in ("deputy", "reason", "attachments")
        }
    return listed[0] | {"action": "change", "number": replaces.number} | ({"requests": listed} if listed[1:] else {})


@immutable
class BatchPreviewer:
    single: Previewer
    show: LeavePresenter

    def present(self, state: LeaveState, reviews: list[Review], notices: list[str]) -> Response:
        say, replaces = self.show.say, reviews[0].draft.replaces
        if lacking := next((review for review in reviews if review.missing), None):
            return self._ask(state, reviews, lacking, notices)
        state.in_session, state.topic, state.asking = True, None, None
        applications = [review.application for review in reviews if review.application]
        data, card = batch_data(applications, replaces), self._card(reviews[0], applications, replaces)
        card.notices, card.form = notices, None if reviews[1:] else form(self.show, reviews[0])
        if replaces and applications == [replaces.application]:
            state.previewed, card.title = None, say("change-what", number=replaces.number)
            return Response("ask", card, data | {"missing": ["change"]}, sensitive=True)
        before = state.previewed
        if not before or ([before.application, *before.more], before.replaces) != (applications, replaces):
            state.previewed = Previewed(
                "request", uuid4().hex, applications[0], more=tuple(applications[1:]), replaces=replaces
            )
        card.title = (
            say("change-preview", number=replaces.number) if replaces else say("batch-preview", count=len(reviews))
        )
        card.warnings = [warning for review in reviews for warning in over_entitlement(self.single.show, review)]
        card.warnings += self._warnings(applications, replaces)
        card.footer = say("preview-footer")
        choices = [say("choice-confirm"), say("choice-cancel")]
        verbs = ("修改", "变更") if replaces else ()
        day = applications[0].start.date() if applications[0].start.date() == applications[-1].end.date() else None
        return Response("preview", card, data, choices, sensitive=True, day=day, verbs=verbs)

    def receipt(self, requests: list[LeaveRequest], replaces: LeaveRequest | None) -> Response:
        say = self.show.say
        numbers = say.listed([request.number for request in requests])
        card = Card(
            title=say("change-done" if replaces else "request-done", number=numbers),
            items=[self.show.item(request) for request in requests],
        )
        data = batch_data([request.application for request in requests], replaces) | {"number": requests[0].number}
        listed = {"requests": [request_data(request) for request in requests]} if requests[1:] else {}
        return Response("submitted", card, data | listed | {"status": requests[0].status}, sensitive=True)

    def overview(self, reviews: list[Review]) -> list[Item]:
        """List the requests of a draft, with as much as is known of each."""
        known = [[row.value for row in self.show.known_so_far(review)[:2]] for review in reviews]
        return [Item(title=f"{position}. {' · '.join(values)}") for position, values in enumerate(known, 1)]

    def _ask(self, state: LeaveState, reviews: list[Review], lacking: Review, notices: list[str]) -> Response:
        response = self.single.present(state, lacking, notices)
        if reviews[1:]:
            response.card.form, response.card.items = None, self.overview(reviews)
            response.data["requests"] = [draft_data(review) for review in reviews]
        if replaces := lacking.draft.replaces:
            response.data.update(action="change", number=replaces.number)
        return response

    def _card(self, first: Review, applications: list[Application], replaces: LeaveRequest | None) -> Card:
        show, say = self.show, self.show.say
        changed = changed_fields(replaces.application, applications[0]) if replaces else []
        card = Card(rows=show.form(first.employee, applications[0], changed), files=list(applications[0].files))
        if applications[1:]:
            card.rows = [row for row in card.rows if row.label not in [say(f"field-{field}") for field in _OWN_FIELDS]]
            card.items = [
                Item(
                    title=f"{position}. {show.type_name(each.type)}",
                    details=[say.period(each.start, each.end), show.length(each)],
                    tags=[say("tag-new") if position > 1 else replaces.number] if replaces else [],
                )
                for position, each in enumerate(applications, 1)
            ]
        if replaces:
            card.rows.insert(0, show.row("before", show.summary(replaces)))
        return card

    def _warnings(self, applications: list[Application], replaces: LeaveRequest | None) -> list[str]:
        refusal = self.single.hr.validate_all(applications, self.single.turn.now, replaces)
        warnings = [self.show.refusal(refusal)] if refusal else []
        warnings += [warning for each in applications for warning in self.single.cautions(each)]
        if replaces:
            warnings.append(self.show.say(f"change-{replaces.status}"))
        return list(dict.fromkeys(warnings))
