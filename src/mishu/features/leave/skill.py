"""The leave skill's state machine."""

from collections.abc import Mapping, Sequence

from mishu.company.files import Files
from mishu.company.people import Directory
from mishu.db.write_guard import repeatable
from mishu.dialogue.cards import Card
from mishu.dialogue.controls import Subject
from mishu.dialogue.roles.interface import Screen
from mishu.dialogue.skill import Claim, Response, Turn, WritingSkill
from mishu.features.leave import draft_form
from mishu.features.leave.batches import BatchPreviewer, batch_data
from mishu.features.leave.cards import WORDS, LeavePresenter, application_data, draft_data
from mishu.features.leave.colleagues import ColleagueBalances
from mishu.features.leave.commands import (
    Amend,
    Command,
    DraftEdit,
    Keep,
    PickFile,
    Revision,
    SetPeriod,
    Show,
    Signal,
    Start,
    Which,
)
from mishu.features.leave.drafting import Drafter, Review, before_last_edit
from mishu.features.leave.hr import Commitments, Deadlines, HrSystem, LeaveRequest, RefusedError
from mishu.features.leave.parser import has_cue, understand
from mishu.features.leave.parts import PartEditor, draft_of, parts_of
from mishu.features.leave.previews import Previewer
from mishu.features.leave.records import CHOICES_OFFERED, Records
from mishu.features.leave.rules import Rulebook
from mishu.features.leave.state import Draft, LeaveState, Previewed
from mishu.immutable import immutable, replace
from mishu.language.folding import fold
from mishu.language.locale import Locale

_UNDO_DEPTH = 10
_PROOF_TYPES = frozenset(
    {"application/pdf", *(f"image/{kind}" for kind in ("jpeg", "png", "gif", "webp", "bmp", "tiff", "heic", "avif"))}
)


@immutable
class _TurnHelpers:
    """The skill's helpers, set up for one turn."""

    drafter: Drafter
    show: LeavePresenter
    previewer: Previewer
    records: Records
    editor: PartEditor
    batches: BatchPreviewer

    def reviews(self, draft: Draft) -> list[Review]:
        return [self.drafter.review(part) for part in parts_of(draft)]

    def present(self, state: LeaveState, draft: Draft, *notices: str) -> Response:
        state.draft = draft
        said = [self.show.say(key) for key in notices]
        if draft.more or draft.replaces:
            return self.batches.present(state, self.reviews(draft), said)
        return self.previewer.present(state, self.drafter.review(draft), said)

    def tell(self, key: str) -> Response:
        return Response("info", Card(title=self.show.say(key)), sensitive=True)


class LeaveSkill(WritingSkill[LeaveState, Command]):
    name = "leave"
    state_type = LeaveState
    catalogue = WORDS
    serves = frozenset({"leave", "edit", "discard", "keep", "balance", "records", "change", "withdraw", "approve"})

    def __init__(
        self,
        hr: HrSystem,
        rulebook: Rulebook,
        directory: Directory,
        files: Files,
        commitments: Commitments,
        deadlines: Deadlines,
        colleagues: ColleagueBalances,
    ) -> None:
        self._hr = hr
        self._rulebook = rulebook
        self._directory = directory
        self._commitments = commitments
        self._files = files
        self._deadlines = deadlines
        self._colleagues = colleagues

    def understand(self, turn: Turn, state: LeaveState) -> Claim[Command] | None:
        def submitted() -> list[LeaveRequest]:
            try:
                return self._hr.requests(turn.person.id)
            except RefusedError:
                return []

        has_proof = any(upload.media_type in _PROOF_TYPES for upload in turn.uploads)
        return understand(turn, state, self._rulebook.of(turn.office), self._directory, has_proof, submitted)

    def has_cue(self, turn: Turn) -> bool:
        return has_cue(turn, self._rulebook.of(turn.office))

    def screen(self, state: LeaveState) -> Screen:
        return Screen.DRAFT if state.draft else Screen.SUBMITTED if state.just_submitted else Screen.NONE

    def shown(self, turn: Turn, state: LeaveState) -> str:
        if state.draft is None:
            return ""
        helpers = self._helpers(turn)
        rows = helpers.show.known_so_far(helpers.drafter.review(state.draft))
        return Card(rows=rows).as_text(helpers.show.say.colon)

    def operate(self, turn: Turn, state: LeaveState, values: Mapping[str, str]) -> Sequence[Command]:
        if state.draft is None:
            return ()
        helpers = self._helpers(turn)
        return list(draft_form.commands(helpers.show, helpers.drafter.review(state.draft), values))

    def in_hand(self, turn: Turn, state: LeaveState) -> Sequence[Subject]:
        if state.draft is None:
            return ()
        helpers = self._helpers(turn)
        return [draft_form.subject(helpers.show, helpers.drafter.review(state.draft))]

    def step(self, turn: Turn, state: LeaveState, commands: Sequence[Command]) -> Response:
        helpers = self._helpers(turn)
        proofs = [upload for upload in turn.uploads if upload.media_type in _PROOF_TYPES]
        with repeatable():
            state.loose_files += tuple(self._files.keep(turn.person.id, upload) for upload in proofs)
        try:
            response = self._run_commands(helpers, state, commands)
        except RefusedError as refusal:
            card, data = Card(title=helpers.show.refusal(refusal)), {"error": refusal.code}
            response = Response("info" if refusal.elsewhere else "error", card, data, sensitive=True)
        unusable = [upload.path.name for upload in turn.uploads if upload not in proofs]
        response.card.warnings += [helpers.show.say("warn-unusable-file", name=name) for name in unusable]
        return response

    def recheck(self, turn: Turn, state: LeaveState) -> Response | None:
        if state.side_action or state.draft is None or state.previewed is None:
            return None
        helpers = self._helpers(turn)
        shown = [state.previewed.application, *state.previewed.more]
        if [review.application for review in helpers.reviews(state.draft)] == shown:
            return None
        return helpers.present(state, state.draft, "records-changed")

    def write(self, turn: Turn, state: LeaveState) -> Response:
        helpers, previewed = self._helpers(turn), state.previewed
        if previewed is None:
            raise LookupError("a write was confirmed with no preview")
        if previewed.more or previewed.replaces:
            return self._write_all(helpers, state, previewed, turn)
        is_request = previewed.action == "request"
        shown = draft_data(helpers.drafter.review(state.draft)) if state.draft and is_request else {}
        say = helpers.show.say
        if is_request and state.doubted_key not in (None, previewed.key):
            # An edit has given the draft a new key, under which the portal would file it beside the first.
            card = Card(title=say("unknown-edited"), body=say("unknown-why"), footer=say("unknown-edited-draft"))
            data = shown | {"action": "request", "error": "unavailable", "outcome": "unknown"}
            return Response("rejected", card, data, sensitive=True)
        try:
            request = self._send(turn, previewed)
        except RefusedError as refusal:
            if is_request:
                state.doubted_key = previewed.key if refusal.unknown else None
            card = Card(
                title=say("refused"), warnings=[helpers.show.refusal(refusal)], footer=say("kept") if shown else ""
            )
            if state.draft and is_request:
                card.form = draft_form.form(helpers.show, helpers.drafter.review(state.draft))
            data = shown | application_data(previewed.application) | {"action": previewed.action, "error": refusal.code}
            if refusal.unknown:
                card = Card(title=say("unknown"), body=say("unknown-why"), footer=say("unknown-draft") if shown else "")
                data["outcome"] = "unknown"
            return Response("rejected", card, data, sensitive=True)
        state.previewed, state.loose_files = None, ()
        state.just_submitted = None if previewed.action == "withdraw" else request.number
        if is_request:
            state.draft, state.earlier, state.doubted_key = None, [], None
        elif state.draft and state.draft.replaces and state.draft.replaces.number == request.number:
            _close_draft(state)
        return helpers.records.receipt(previewed.action, request, shown)

    def carry_over(self, state: LeaveState) -> LeaveState:
        keeps_preview = state.previewed and state.previewed.action != "attach"
        return LeaveState(
            draft=state.draft,
            set_aside=state.set_aside,
            previewed=state.previewed if keeps_preview else None,
            doubted_key=state.doubted_key,
        )

    def status(self, locale: Locale, state: LeaveState) -> str | None:
        return WORDS[locale]("draft-open") if state.draft else None

    def _run_commands(self, helpers: _TurnHelpers, state: LeaveState, commands: Sequence[Command]) -> Response:
        revisions, state.revisions = state.revisions, []
        match commands:
            case [Revision(), *_]:
                return self._revise(
                    helpers, state, [each for each in commands if isinstance(each, Revision)], revisions
                )
            case [PickFile(names, number)]:
                choices = [helpers.show.say("choice-remove-file", name=name, number=number).strip() for name in names]
                card = Card(title=helpers.show.say("ask-which-file"))
                return Response("ask", card, {"missing": ["attachment"]}, choices, sensitive=True)
            case [Signal("cancel" | "undo")] if revisions:
                return Response("cancelled", Card(title=helpers.show.say("left-alone")), sensitive=True)
            case [Keep() as keep] if state.draft:
                return self._keep(helpers, state, state.draft, keep)
            case [Signal() as signal]:
                return self._signal(helpers, state, signal)
            case [Show(topic, which) as show]:
                state.topic, state.about, state.types_asked = topic, None, which.types
                if show.people:
                    return self._colleagues.answer(helpers.records, state, show)
                return helpers.records.balances(which) if topic == "balance" else helpers.records.requests(which)
            case [Amend(action) as amend]:
                is_empty_handed = action == "attach" and not state.loose_files
                return helpers.tell("attach-no-file") if is_empty_handed else helpers.records.amend(state, amend)
        return self._edit(helpers, state, [edit for edit in commands if isinstance(edit, DraftEdit)])

    def _revise(
        self, helpers: _TurnHelpers, state: LeaveState, commands: list[Revision], asked: list[Draft]
    ) -> Response:
        """Open a change as a draft, once it is clear which request it is for."""
        say, calculator = helpers.show.say, helpers.drafter.calculator(Draft())
        if commands[0].request.is_live and not helpers.editor.takes_several:
            return Response("info", Card(title=say("change-elsewhere", portal=self._hr.name)), sensitive=True)
        drafts = [draft for draft in asked if [Revision(draft.replaces or commands[0].request, ())] == commands]
        drafts = drafts or [helpers.editor.apply(draft_of(each.request, calculator), each.edits) for each in commands]
        if len(drafts) > 1:
            state.revisions = drafts[:CHOICES_OFFERED]
            choices = [helpers.show.summary(each.request) for each in commands[:CHOICES_OFFERED]]
            data = {"action": "change", "missing": ["request"]}
            return Response("ask", Card(title=say("change-which")), data, choices, sensitive=True)
        if state.draft and not state.draft.replaces:
            state.set_aside = state.draft
        state.previewed, state.earlier = None, []
        return helpers.present(state, drafts[0])

    def _write_all(self, helpers: _TurnHelpers, state: LeaveState, previewed: Previewed, turn: Turn) -> Response:
        say, applications = helpers.show.say, [previewed.application, *previewed.more]
        try:
            requests = self._hr.submit_all(previewed.key, applications, turn.now, previewed.replaces)
        except RefusedError as refusal:
            why = say("change-stale") if refusal.gone else helpers.show.refusal(refusal)
            card = Card(title=say("refused" if previewed.replaces else "batch-refused"), warnings=[why])
            if refusal.gone:
                _close_draft(state)
            else:
                card.footer = say("kept")
            data = batch_data(applications, previewed.replaces) | {"error": refusal.code}
            return Response("rejected", card, data, sensitive=True)
        _close_draft(state)
        state.earlier, state.loose_files = [], ()
        state.just_submitted = None if requests[1:] else requests[0].number
        return helpers.batches.receipt(requests, previewed.replaces)

    def _send(self, turn: Turn, previewed: Previewed) -> LeaveRequest:
        if previewed.action == "withdraw":
            return self._hr.withdraw(previewed.key, turn.person.id, previewed.number, turn.now)
        if previewed.action == "attach":
            return self._hr.attach(previewed.key, turn.person.id, previewed.number, previewed.files)
        return self._hr.submit(previewed.key, previewed.application, turn.now)

    def _edit(self, helpers: _TurnHelpers, state: LeaveState, edits: Sequence[DraftEdit]) -> Response:
        before = state.draft
        is_new = before is None or Start(afresh=True) in edits
        draft = helpers.editor.apply(Draft() if before is None or is_new else before, edits)
        draft = replace(draft, files=tuple(dict.fromkeys(draft.files + state.loose_files)))
        state.loose_files = ()
        if is_new:
            state.previewed = None
        if before is None:
            state.earlier = []
        elif before != draft:
            state.earlier = [*state.earlier, before][-_UNDO_DEPTH:]
        if before and is_new:
            return helpers.present(state, draft, "draft-replaced")
        is_idle = before == draft and any(isinstance(edit, SetPeriod) for edit in edits) and not state.asking
        return helpers.present(state, draft, *["which-part" if draft.more else "unchanged"] * is_idle)

    def _keep(self, helpers: _TurnHelpers, state: LeaveState, draft: Draft, keep: Keep) -> Response:
        if draft.replaces and keep.takes_back and not (keep.part and state.earlier):
            return self._signal(helpers, state, Signal("cancel"))
        old = before_last_edit(draft, state.earlier, keep)
        # A second "leave it" must not take back the edit before.
        state.earlier = state.earlier if old == draft else [*state.earlier, old][-_UNDO_DEPTH:]
        return helpers.present(state, old, "as-it-is" if old == draft else "undone")

    def _signal(self, helpers: _TurnHelpers, state: LeaveState, signal: Signal) -> Response:
        action, previewed = state.side_action, state.previewed
        match signal.name:
            case "cancel" | "undo" if action:
                state.previewed, state.asking, state.loose_files = None, None, ()
                return Response(
                    "cancelled", Card(title=helpers.show.say("left-alone")), {"action": action}, sensitive=True
                )
            case "again" if action in ("withdraw", "attach"):
                which = Which(numbers=(fold(previewed.number),) if previewed else ())
                return helpers.records.amend(state, Amend(action, which))
            case "cancel" if state.draft:
                title = helpers.show.say("left-alone" if state.draft.replaces else "cancelled")
                state.earlier = [] if state.set_aside else [*state.earlier, state.draft]
                _close_draft(state)
                return Response("cancelled", Card(title=title), sensitive=True)
            case "undo" if state.earlier:
                return helpers.present(state, state.earlier.pop(), "undone")
            case "resume" | "again" if state.draft:
                return helpers.present(
                    state, state.draft, *["look-again"] * (signal.name == "again" and not state.asking)
                )
            case "hold" | "about-draft" if state.draft and not action:
                review = helpers.drafter.review(state.draft)
                application = review.application
                rows = (
                    helpers.show.form(review.employee, application)
                    if application
                    else helpers.show.known_so_far(review)
                )
                card = Card(title=helpers.show.say(signal.name), rows=rows if signal.name == "about-draft" else [])
                if state.draft.more and card.rows:
                    card.rows, card.items = [], helpers.batches.overview(helpers.reviews(state.draft))
                return Response("info", card, draft_data(review), sensitive=True)
            case "hold" | "about-draft" if action:
                return helpers.tell("hold-change")
            case "change-unclear":
                card = Card(title=helpers.show.say(signal.name))
                return Response("ask", card, {"action": "change", "missing": ["request"]}, sensitive=True)
            case "for-another" | "change-none":
                return helpers.tell(signal.name)
        return replace(helpers.tell("no-draft"), finds_no_draft=signal.name == "resume")

    def _helpers(self, turn: Turn) -> _TurnHelpers:
        employee = self._hr.employee(turn.person.id) or turn.person
        rules = self._rulebook.of(turn.office)
        show = LeavePresenter(WORDS[turn.locale], turn.office, rules, self._directory)
        drafter = Drafter(turn.office, turn.now, employee, rules, self._directory)
        previewer = Previewer(turn, show, self._hr, self._commitments, self._deadlines)
        editor = PartEditor(drafter, takes_several="revisions" in self._hr.capabilities)
        records = Records(turn, employee, show, self._hr)
        return _TurnHelpers(drafter, show, previewer, records, editor, BatchPreviewer(previewer, show))


def _close_draft(state: LeaveState) -> None:
    """Drop the draft, and bring back the one that a change had set aside."""
    state.draft, state.set_aside = state.set_aside, None
    state.previewed = state.asking = state.doubted_key = None
