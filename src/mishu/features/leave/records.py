"""Replies about what the HR system already holds: balances, requests, and changes to a submitted request."""

import re
from typing import Any
from uuid import uuid4

from mishu.company.people import Person
from mishu.dialogue.cards import Card, Item, Row
from mishu.dialogue.skill import Response, Turn
from mishu.features.leave.cards import LeavePresenter, key_about, request_data, round_amount
from mishu.features.leave.commands import Amend, Which
from mishu.features.leave.explanations import BalanceExplainer, day_asked_about, has_changed, parts_within
from mishu.features.leave.hr import HrSystem, LeaveRequest
from mishu.features.leave.state import LeaveState, Previewed
from mishu.immutable import immutable, replace
from mishu.language.folding import fold

_REQUESTS_LISTED = 20
CHOICES_OFFERED = 9
_UNMISTAKABLE = 5
_VERBS = {"withdraw": ("撤回", "撤销", "销假", "withdraw"), "attach": ("附上", "补上", "加上", "attach")}


@immutable
class Records:
    turn: Turn
    employee: Person
    show: LeavePresenter
    hr: HrSystem

    def balances(self, which: Which) -> Response:
        say, today = self.show.say, self.turn.now.date()
        on = day_asked_about(which.days, today)
        explainer = BalanceExplainer(say, self.show.office, on)
        balances = [b for b in self.hr.balances(self.employee.id, on) if b.type in which.types or not which.types]
        card = Card(title=say("balances"), body="" if on == today else say("balances-on", day=say.day(on)))
        for balance in balances:
            name, amount = self.show.type_name(balance.type), explainer.amount(balance.minutes)
            card.rows.append(Row(label=name, value=amount if balance.verified else say("unverified", figure=amount)))
            if (which.types or has_changed(balance.breakdown)) and (lines := explainer.lines(balance)):
                card.items.append(Item(title=say("explain", type=name), details=lines))
        for code in which.types or ["annual"]:
            if all(balance.type != code for balance in balances):
                terms = self.show.rules.terms(code, on)
                lacks_basis = terms and terms.by_seniority and "ledger" in self.hr.capabilities
                if lacks_basis or which.types:
                    why = say("no-basis" if lacks_basis else "no-balance")
                    card.rows.append(Row(label=self.show.type_name(code), value=why))
        listed = [{"type": balance.type, **explainer.figures(balance.minutes)} for balance in balances]
        return Response("info", card, {"balances": listed}, sensitive=True)

    def requests(self, which: Which) -> Response:
        say = self.show.say
        found = sorted(self._matching(which), key=lambda request: request.application.start, reverse=True)
        listed = found[:_REQUESTS_LISTED]
        held = parts_within(self.show.office, [each for each in found if not each.application.paid_as], which.days)
        by_type = {each.type: [other for other in held if other.type == each.type] for each in held}
        card = Card(
            title=say("requests", count=len(found), total=self.show.length(*held)),
            rows=[
                Row(label=self.show.type_name(code), value=self.show.length(*each)) for code, each in by_type.items()
            ],
            items=[self.show.item(request) for request in listed],
            footer=say("requests-cut", count=len(listed)) if len(found) > len(listed) else "",
        )
        if found and all(request.application.paid_as for request in found):
            minutes = sum(request.application.minutes for request in found if request.is_live)
            card.title = say("overtime-requests", count=len(found), hours=round_amount(minutes / 60))
        return Response("info", card, {"requests": [request_data(request) for request in listed]}, sensitive=True)

    def amend(self, state: LeaveState, command: Amend) -> Response:
        """Preview the change, once it is clear which request it is for."""
        say, action = self.show.say, command.action
        live = [request for request in self._matching(command.which) if request.is_live]
        if command.which.latest or (command.which == Which() and state.just_submitted):
            live = [request for request in live if request.number == state.just_submitted] or live[-1:]
        state.asking = None
        if len(live) == 1:
            return self._preview(state, command, live[0])
        if state.side_action:
            state.previewed = None
        if not live:
            return Response("info", Card(title=say(f"{action}-none")), sensitive=True)
        state.asking = action
        choices = [self.show.summary(request) for request in live[::-1][:CHOICES_OFFERED]]
        data = {"action": action, "missing": ["request"]}
        return Response("ask", Card(title=say(f"{action}-which")), data, choices, sensitive=True)

    def receipt(self, action: str, request: LeaveRequest, extra: dict[str, Any]) -> Response:
        is_asked = action == "withdraw" and request.is_live
        card = self._card("withdraw-asked" if is_asked else f"{action}-done", request)
        return Response("submitted", card, extra | request_data(request) | {"action": action}, sensitive=True)

    def _preview(self, state: LeaveState, command: Amend, request: LeaveRequest) -> Response:
        say, action = self.show.say, command.action
        files = state.loose_files if action == "attach" else ()
        application = replace(request.application, files=tuple(dict.fromkeys(request.application.files + files)))
        state.previewed = Previewed(action, uuid4().hex, application, request.number, files)
        request = replace(request, application=application)
        card = self._card(f"{action}-preview", request, ["attachments"] if files else [])
        if action == "withdraw" and request.status != "submitted":
            key = f"withdraw-{request.status}"
            card.warnings.append(say(key_about(request, key) if request.status == "approved" else key))
        choices = [say(f"choice-{action}"), say("choice-leave-it")]
        data = request_data(request) | {"action": action}
        return Response("preview", card, data, choices, sensitive=True, verbs=_VERBS[action])

    def _card(self, title: str, request: LeaveRequest, changed: list[str] | None = None) -> Card:
        rows = [
            self.show.number_row(request),
            *self.show.form(self.employee, request.application, changed or ()),
        ]
        title = key_about(request, title) if title.startswith("withdraw") else title
        kept_here = [file for file in request.application.files if file.id]
        return Card(title=self.show.say(title, number=request.number), rows=rows, files=kept_here)

    def _matching(self, which: Which) -> list[LeaveRequest]:
        requests = self.hr.requests(self.employee.id)
        if named := [request for request in requests if _is_named(fold(request.number), self.turn.utterance.folded)]:
            return named
        if which.numbers:
            return [request for request in requests if fold(request.number) in which.numbers]
        if which.types:
            requests = [request for request in requests if request.application.type in which.types]
        if which.days:
            first, last = which.days
            requests = [r for r in requests if r.application.start.date() <= last and r.application.end.date() >= first]
        return requests


def _is_named(number: str, folded: str) -> bool:
    """A portal's numbers can have any shape. A short one could be a date, so it counts only at the head of a choice."""
    if len(number) < _UNMISTAKABLE:
        return folded.startswith(fold(f"{number} · "))
    return bool(re.search(rf"(?<![a-z0-9-]){re.escape(number)}(?![a-z0-9]|-[0-9])", folded))
