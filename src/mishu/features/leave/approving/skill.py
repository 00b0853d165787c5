"""The approver's state machine."""

from collections.abc import Sequence
from uuid import uuid4

from mishu.company.people import Directory
from mishu.dialogue.cards import Card
from mishu.dialogue.skill import Claim, Response, Turn, WritingSkill
from mishu.features.leave.approving.cards import WORDS, ApprovalPresenter, approval_data, decision_data
from mishu.features.leave.approving.parser import NAME, PHRASES, understand, verdicts_in
from mishu.features.leave.approving.state import ApprovalState, Command, Decide, Look, Target
from mishu.features.leave.approving.system import ApprovalSystem, PendingApproval, Verdict
from mishu.features.leave.cards import key_about
from mishu.features.leave.rules import Rulebook
from mishu.language.folding import fold

_LISTED = 20
_CHOICES_OFFERED = 9
_VERBS: dict[Verdict, tuple[str, ...]] = {
    "approve": ("核准", "批准", "核可", "照准", "通过"),
    "reject": ("驳回", "退回", "拒绝", "reject", "decline", "deny"),
}


class ApprovalSkill(WritingSkill[ApprovalState, Command]):
    name = NAME
    part_of = "leave"
    state_type = ApprovalState
    catalogue = WORDS

    def __init__(self, approvals: ApprovalSystem, rulebook: Rulebook, directory: Directory) -> None:
        self._approvals = approvals
        self._rulebook = rulebook
        self._directory = directory

    def understand(self, turn: Turn, state: ApprovalState) -> Claim[Command] | None:
        return understand(turn, state, self._rulebook.of(turn.office))

    def step(self, turn: Turn, state: ApprovalState, commands: Sequence[Command]) -> Response:
        match commands[0]:
            case Look(target):
                return self._look(turn, state, target)
            case Decide() as command:
                return self._decide(turn, state, command)
            case "unclear" | "one-at-a-time" as why:
                return self._ask_again(turn, state, why)
            case "hold" if len(state.steps) > 1 and turn.utterance.people:
                # Only that person's is held back, and the words do not say what becomes of the rest.
                return self._ask_again(turn, state, "unclear")
            case "drop":
                data = {"action": _close(state)}
                return Response("cancelled", Card(title=WORDS[turn.locale]("dropped")), data, sensitive=True)
            case key:
                return Response("info", Card(title=WORDS[turn.locale](key)), sensitive=True)

    def recheck(self, turn: Turn, state: ApprovalState) -> Response | None:
        # "Approve" and 同意 are a yes anywhere else, but must not confirm a rejection.
        if state.verdict == "reject" and verdicts_in(turn.utterance.scan(PHRASES)) == {"approve"}:
            return self._decide(turn, state, Decide("approve"))
        if len(self._previewed(turn, state)) == len(state.steps):
            return None
        response = self._decide(turn, state, Decide())
        response.card.notices.append(WORDS[turn.locale]("changed"))
        return response

    def write(self, turn: Turn, state: ApprovalState) -> Response:
        say, verdict, comment = WORDS[turn.locale], state.verdict, state.comment
        if verdict is None:
            raise LookupError("a write was confirmed with no preview")
        done, missed = [], []
        for number, step in state.steps.items():
            decided = self._approvals.decide(
                state.key + number, turn.person.id, number, step, verdict, comment, turn.now
            )
            done += [decided] if decided else []
            missed += [] if decided else [say("missed", number=number)]
        _close(state)
        state.in_view = None
        data = {"action": verdict, "comment": comment}
        if not done:
            return Response("rejected", Card(title=say("changed")), data | {"error": "other"}, sensitive=True)
        title = say(f"{verdict}-done", numbers=say.listed([each.request.number for each in done]))
        show = ApprovalPresenter(say, self._directory)
        card = show.card(title, done, comment)
        card.notices += [show.outcome(each) for each in done if _has_other_status(each, verdict)]
        card.warnings += missed
        card.footer = say("left", count=len(self._approvals.waiting(turn.person.id, turn.now)))
        return Response("submitted", card, decision_data(done) | data, sensitive=True)

    def carry_over(self, state: ApprovalState) -> ApprovalState:
        return state.model_copy(update={"listed": [], "in_view": None}) if state.steps else ApprovalState()

    def _ask_again(self, turn: Turn, state: ApprovalState, why: str) -> Response:
        listing = self._look(turn, state, Target())
        if not state.listed:
            return listing
        listing.card.notices.append(WORDS[turn.locale](why))
        return Response("ask", listing.card, listing.data | {"missing": ["request"]}, sensitive=True)

    def _look(self, turn: Turn, state: ApprovalState, target: Target) -> Response:
        say, show = WORDS[turn.locale], ApprovalPresenter(WORDS[turn.locale], self._directory)
        waiting = self._approvals.waiting(turn.person.id, turn.now)
        found = _matching(waiting, target, state.listed)
        _close(state)
        state.in_view = found[0].request.number if len(found) == 1 else None
        data = {"requests": [approval_data(each) for each in found[:_LISTED]], "total": len(found)}
        if state.in_view and (target.numbers or target.positions):
            card = show.card(say("waits", number=state.in_view, form=show.form_name(found)), found)
        else:
            state.listed = [each.request.number for each in found[:_LISTED]]
            items = [show.item(each, position) for position, each in enumerate(found[:_LISTED], 1)]
            key = "none-such" if waiting and not found else "waiting"
            card = Card(title=say(key, count=len(found), form=show.form_name(found)), items=items)
        card.footer = say("how", count=len(found))
        if len(found) > _LISTED:
            card.warnings.append(say("cut", count=_LISTED))
        return Response("info", card, data, [say("approve"), say("reject")] if state.in_view else [], sensitive=True)

    def _decide(self, turn: Turn, state: ApprovalState, command: Decide) -> Response:
        say, show = WORDS[turn.locale], ApprovalPresenter(WORDS[turn.locale], self._directory)
        verdict, target = command.verdict or state.verdict or "approve", command.target
        is_same = verdict == state.verdict and (target == Target() or not state.steps)
        comment = state.comment if command.comment is None and is_same else command.comment
        if target == Target() and (meant := list(state.steps) or list(filter(None, [state.in_view]))):
            target = Target(numbers=tuple(map(fold, meant)))
        waiting = self._approvals.waiting(turn.person.id, turn.now)
        if state.verdict and not state.steps and not target.numbers:
            waiting = [each for each in waiting if each.request.number in state.listed]
        found = _matching(waiting, target, state.listed)
        _close(state)
        if not found:
            state.in_view = None
            key = "not-your-own" if target.people == (turn.person.id,) else "none-such"
            return Response("info", Card(title=say(key)), sensitive=True)
        state.verdict, state.comment = verdict, comment or None
        is_one_each = len(target.people) > 1 and sorted(each.applicant.id for each in found) == sorted(target.people)
        if len(found) == 1 or target.every or target.numbers or target.positions or (is_one_each and target.joined):
            return self._preview(show, state, verdict, found)
        state.listed = [each.request.number for each in found]
        choices = [show.choice(each) for each in found[:_CHOICES_OFFERED]]
        data = {"action": verdict, "missing": ["request"]}
        return Response("ask", Card(title=say(f"{verdict}-which")), data, choices, sensitive=True)

    def _preview(
        self, show: ApprovalPresenter, state: ApprovalState, verdict: Verdict, found: list[PendingApproval]
    ) -> Response:
        say, chosen = show.say, found[:_LISTED]
        state.steps, state.key = {each.request.number: each.step for each in chosen}, uuid4().hex
        card = show.card(
            say(f"{verdict}-preview", count=len(chosen), form=show.form_name(chosen)), chosen, state.comment
        )
        for each in chosen:
            if each.is_withdrawal or (each.needs_second and verdict == "approve"):
                key = key_about(each.request, f"{verdict}-withdrawal") if each.is_withdrawal else "needs-second"
                card.warnings.append(say(key, number=each.request.number))
        if len(found) > _LISTED:
            card.warnings.append(say("cut", count=_LISTED))
        card.footer = say(f"{verdict}-footer")
        data = decision_data(chosen) | {"action": verdict, "comment": state.comment}
        choices = [say(f"confirm-{verdict}"), say("cancel")]
        return Response("preview", card, data, choices, sensitive=True, verbs=_VERBS[verdict])

    def _previewed(self, turn: Turn, state: ApprovalState) -> list[PendingApproval]:
        waiting = self._approvals.waiting(turn.person.id, turn.now)
        return [each for each in waiting if state.steps.get(each.request.number) == each.step]


def _close(state: ApprovalState) -> Verdict | None:
    """Clear the open decision, and return its verdict."""
    verdict = state.verdict
    state.verdict, state.comment, state.steps = None, None, {}
    return verdict


def _has_other_status(decided: PendingApproval, verdict: Verdict) -> bool:
    return decided.request.status != {"approve": "approved", "reject": "rejected"}[verdict]


def _matching(waiting: list[PendingApproval], target: Target, listed: list[str]) -> list[PendingApproval]:
    if target.but:
        spared = _matching(waiting, target.but, listed)
        # An exception that fits nothing was misread, and must not turn into "all".
        waiting = [each for each in waiting if each not in spared] if spared else []
    if target.numbers or target.positions:
        numbers = {*target.numbers, *(fold(listed[at]) for at in target.positions if 0 <= at < len(listed))}
        return [each for each in waiting if fold(each.request.number) in numbers]
    return [each for each in waiting if _fits(each, target)]


def _fits(case: PendingApproval, target: Target) -> bool:
    leave, days = case.request.application, target.days
    return (
        (not target.people or leave.employee in target.people)
        and (not target.types or leave.type in target.types)
        and (not days or (leave.start.date() <= days[1] and leave.end.date() >= days[0]))
    )
