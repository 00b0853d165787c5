"""Shows a draft: a question for what it lacks, or its preview with everything worth a warning."""

from collections.abc import Callable
from datetime import date
from os import urandom

from mishu.dialogue.cards import Card
from mishu.dialogue.skill import Response, Turn
from mishu.features.leave.cards import LeavePresenter, changed_fields, draft_data, round_amount
from mishu.features.leave.draft_form import form
from mishu.features.leave.drafting import Review
from mishu.features.leave.explanations import charge_rows
from mishu.features.leave.hr import Application, Balance, Commitments, Deadlines, HrSystem, RefusedError
from mishu.features.leave.plan import LeavePeriod
from mishu.features.leave.state import DeputyDoubt, Field, LeaveState, Previewed
from mishu.features.leave.validation import find_balance, find_charges, find_warnings, over_entitlement
from mishu.immutable import immutable

_MEETINGS_LISTED = 5


@immutable
class Previewer:
    turn: Turn
    show: LeavePresenter
    hr: HrSystem
    commitments: Commitments
    deadlines: Deadlines

    def present(self, state: LeaveState, review: Review, notices: list[str]) -> Response:
        state.in_session, state.topic = True, None
        if application := review.application:
            state.asking = None
            return self._preview(state, review, application, notices)
        state.asking = review.missing[0]
        if state.side_action:
            state.previewed = None
        question, choices = self._question(review, review.missing[0])
        card = Card(notices=notices, title=question, filters=self.show.known_so_far(review))
        card.form = form(self.show, review)
        day = review.period.single_day if isinstance(review.period, LeavePeriod) else None
        return Response("ask", card, draft_data(review) | {"missing": review.missing}, choices, sensitive=True, day=day)

    def _preview(self, state: LeaveState, review: Review, application: Application, notices: list[str]) -> Response:
        say, data = self.show.say, draft_data(review)
        before = state.previewed.application if state.previewed and state.previewed.action == "request" else None
        if before != application or (state.previewed and (state.previewed.more or state.previewed.replaces)):
            state.previewed = Previewed("request", urandom(16).hex(), application)
        changed = changed_fields(before, application) if before else []
        assumed = data["assumed"] + data["inferred"]
        rows = self.show.form(review.employee, application, changed, assumed)
        balance = find_balance(self.hr, application)
        if balance:
            charges = find_charges(self.hr, application, balance)
            if len(charges) > 1:
                rows += charge_rows(self.show, charges)
            else:
                rows.append(self.show.row("balance", self._balance(charges[0].balance, application)))
            data["balance_hours"] = round_amount(balance.minutes / 60)
        card = Card(
            notices=notices + self._assumptions(review),
            title=say("preview-changed" if changed else "preview"),
            rows=rows,
            files=list(application.files),
            warnings=over_entitlement(self.show, review) + self._warnings(application, balance, self.show.refusal),
            footer=say("preview-footer"),
            form=form(self.show, review),
        )
        day = application.start.date() if application.start.date() == application.end.date() else None
        choices = [say("choice-confirm"), say("choice-cancel")]
        return Response("preview", card, data | {"changed": changed}, choices, sensitive=True, day=day)

    def _assumptions(self, review: Review) -> list[str]:
        keys = ["assumed-type"] if review.draft.type_inferred else []
        if review.draft.plan.assumed:
            keys.append("assumed-length" if review.terms and review.terms.per == "request" else "assumed-date")
        if "assumed-length" in keys and review.terms and not review.terms.verified:
            keys.append("assumed-minimum")
        return [self.show.say(key) for key in keys]

    def _case_question(self, code: str) -> tuple[str, list[str]]:
        say, kind = self.show.say, self.show.rules.types[code]
        if kind.by_relative:
            return say("ask-relative"), [say(f"relative-{relative}") for relative in kind.by_relative]
        steps = sorted(months for months, _ in kind.by_pregnancy if months)
        shortest = [say("pregnant-under", months=months) for months in steps[:1]]
        return say("ask-pregnancy"), shortest + [say("pregnant-from", months=months) for months in steps]

    def _balance(self, balance: Balance, application: Application) -> str:
        if balance.minutes < application.minutes:
            return self.show.balance(balance)
        after = self.show.amount(balance.minutes - application.minutes)
        return self.show.say("balance-after", now=self.show.balance(balance), after=after)

    def _question(self, review: Review, field: Field) -> tuple[str, list[str]]:
        say, draft = self.show.say, review.draft
        if field == "type":
            on = draft.plan.first_day or self.turn.now.date()
            choices = list(self.show.rules.offered(on, say.locale).values())
            if draft.unknown_type:
                return say("ask-type-unknown", typed=draft.unknown_type), choices
            return say("ask-type-not-offered", type=self.show.type_name(draft.type)) if draft.type else say(
                "ask-type"
            ), choices
        if field == "case" and draft.type:
            return self._case_question(draft.type)
        if field == "period" and review.period == "unit" and draft.type:
            unit = say(f"unit-{self.show.rules.types[draft.type].smallest_unit}")
            return say("ask-period-unit", type=self.show.type_name(draft.type), unit=unit), []
        if field == "period":
            day = say.day(draft.plan.first_day or date.min)
            halves = [say("choice-morning"), say("choice-afternoon")] if review.period == "which-half" else []
            return say(f"ask-period-{review.period}", day=day), halves
        if field == "deputy":
            doubt = draft.deputy_doubt or DeputyDoubt("unnamed")
            usual = {review.employee.deputy} - {review.employee.id}
            people = [self.show.directory.get(person) for person in doubt.candidates or usual if person]
            return say(f"ask-deputy-{doubt.why}", typed=doubt.typed), [
                self.show.person(p) for p in people if p and p.active
            ]
        return say(f"ask-{field}"), []

    def cautions(self, application: Application) -> list[str]:
        """The warnings, less those of a refusal, for a request that is checked together with others."""
        return list(filter(None, self._warnings(application, None, lambda _: "")))

    def _warnings(
        self, application: Application, balance: Balance | None, word_refusal: Callable[[RefusedError], str]
    ) -> list[str]:
        show, hired, today = self.show, self.turn.person.hired, self.turn.now.date()
        warnings = find_warnings(
            self.hr, application, balance, hired=hired, today=today, show=show, word_refusal=word_refusal
        )
        # Meetings and actions may be private, so only the applicant is warned of them.
        return warnings + self._missed_meetings(application) + self._actions_due(application)

    def _actions_due(self, application: Application) -> list[str]:
        say, due = self.show.say, self.deadlines(self.turn.person, application.start.date(), application.end.date())
        return [say("warn-action", task=each.task, day=say.day(each.due), meeting=each.meeting) for each in due]

    def _missed_meetings(self, application: Application) -> list[str]:
        say, zone = self.show.say, self.turn.office.zone
        start = max(application.start.replace(tzinfo=zone), self.turn.now)
        end = application.end.replace(tzinfo=zone)
        missed = self.commitments(application.employee, start, end) if start < end else []
        warnings = [
            say("warn-meeting", title=m.title, time=say.period(m.start.astimezone(zone), m.end.astimezone(zone)))
            for m in missed[:_MEETINGS_LISTED]
        ]
        more = len(missed) - _MEETINGS_LISTED
        return warnings + ([say("warn-more-meetings", count=more)] if more > 0 else [])
