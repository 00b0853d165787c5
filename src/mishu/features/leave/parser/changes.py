"""Decides which draft or submitted request a change is for."""

from collections.abc import Callable

from mishu.company.people import Directory
from mishu.dialogue.roles.interface import MentionRole as Role
from mishu.dialogue.skill import Claim, Fit
from mishu.features.leave.commands import (
    Amend,
    Command,
    DropFiles,
    DropTime,
    EditTime,
    Revision,
    SetType,
    Signal,
    Which,
)
from mishu.features.leave.hr import WITHDRAWABLE, LeaveRequest
from mishu.features.leave.parser.files import read_dropped_files
from mishu.features.leave.parser.revision import ReadRevision, is_about_other_leave, read_revision
from mishu.features.leave.parser.sentence import Sentence
from mishu.features.leave.parts import draft_of
from mishu.features.leave.plan import LeavePeriod, WorkTimeCalculator
from mishu.features.leave.state import Draft, LeaveState
from mishu.immutable import immutable
from mishu.language.folding import fold

Submitted = Callable[[], list[LeaveRequest]]
"""Reads the person's requests. It may call a portal, so it is called only for a message that asks for a change."""

_MOST_CONSIDERED = 30


@immutable
class ChangeReader:
    sentence: Sentence
    state: LeaveState
    directory: Directory
    submitted: Submitted

    def read(self) -> Claim[Command] | None:
        words, draft = self.sentence.words, self.state.draft
        if self.state.revisions and (picked := self._picked()):
            return Claim(Fit.NAMED, [picked])
        if not self._asks_for_a_change():
            return None
        if draft and not (words.has("request_number") or words.has("already_sent")):
            return self._of_draft(draft)
        return self._of_submitted()

    def _picked(self) -> Revision | None:
        asked = [draft.replaces for draft in self.state.revisions if draft.replaces]
        named = [request for request in asked if fold(request.number) in self.sentence.words.folded]
        is_answer = (
            len(named) == 1 and not self.sentence.words.has("withdraw_verb") and not self.sentence.rest.has("EDIT")
        )
        return Revision(named[0], ()) if is_answer else None

    def _asks_for_a_change(self) -> bool:
        words, draft = self.sentence.words, self.state.draft
        # 保留 is a word of the rules too.
        is_about_rules = words.has("about_rules") and self.sentence.turn.roles.intent not in ("edit", "change")
        if is_about_rules or words.has_any("supposing", "asks_what", "asks_balance", "anothers_leave"):
            return False
        if words.has("question") and not (words.has("polite_request") or self._removes_a_file()):
            return False
        if self.sentence.turn.roles.intent == "withdraw" and (words.has("takes_it_back") or words.has("exception")):
            # The day that is ruled out is the one to keep.
            return False
        # The reader does not know what has been submitted, so words that point to it outweigh its intent.
        points_back = words.has("files_again") or (words.has("points_to_leave") and words.has("gives_up"))
        if self.sentence.turn.roles.intent == "leave" and not (draft or points_back):
            return False
        adds = draft and draft.more and (words.has("as_well") or words.has("as_well_as"))
        return bool(self._names_an_edit() or self._gives_up() or words.has("keeps") or adds or self._removes_a_file())

    def _names_an_edit(self) -> bool:
        words = self.sentence.words
        revises = words.has_as_folded("revises")
        return bool(self.sentence.rest.has("EDIT") or revises or words.has("changes_field") or self._is_change())

    def _is_change(self) -> bool:
        """The role reader takes it for a change to leave that has been submitted."""
        intent = self.sentence.turn.roles.intent
        return intent == "change" or (intent == "edit" and bool(self.state.just_submitted) and not self.state.draft)

    def _gives_up(self) -> bool:
        return bool(self.sentence.words.has("gives_up") or self.sentence.turn.roles.found(Role.DROP))

    def _removes_a_file(self) -> bool:
        words = self.sentence.words
        return bool(words.has("drops_files") or (words.has("removes") and words.has_as_folded("file_ending")))

    def _of_draft(self, draft: Draft) -> Claim[Command] | None:
        words, is_in_focus = self.sentence.words, self.sentence.turn.focus == "leave"
        dropped = read_dropped_files(words, draft.files)
        if dropped and not self.sentence.rest.has("EDIT"):
            return Claim(Fit.SUBJECT, [dropped])
        if not (is_in_focus or words.has("about_leave")) or words.has("searches"):
            return None
        is_plain = not (draft.more or draft.replaces)
        may_retype = self._may_retype_a_part(draft)
        if is_plain and self.sentence.rest.has("EDIT") and not may_retype:
            # The reader of fields takes such an edit, so only what it is about matters here.
            read = ReadRevision(is_about_other=is_about_other_leave(self.sentence, draft))
        else:
            read = read_revision(self.sentence, draft, self.directory)
        if read.is_about_other:
            # With a draft open, only a day of a submitted request turns the talk away from it.
            return self._of_submitted(only_if_named=True)
        if read.drops_all and draft.replaces:
            return Claim(Fit.REQUEST, [Amend("withdraw", Which(numbers=(fold(draft.replaces.number),)))])
        is_dropped = not self.sentence.rest.has("EDIT") and (words.has("gives_up") or _only_drops(read.edits))
        is_part = read.is_named and (is_dropped or (may_retype and any(map(_only_retypes, read.edits))))
        if read.drops_all or not read.edits or (is_plain and not is_part):
            return None
        return Claim(Fit.REQUEST, read.edits, usage=read.usage, intent="leave")

    def _may_retype_a_part(self, draft: Draft) -> bool:
        """最後一天下午改事假 leaves the other days of a longer draft as they are, and 改成週三事假 does not."""
        words, types = self.sentence.words, self.sentence.types
        if not types or words.before(types[-1].start, "TIME"):
            return False
        period = self.sentence.calculator.settle(draft.plan)
        return isinstance(period, LeavePeriod) and not period.single_day

    def _of_submitted(self, only_if_named: bool = False) -> Claim[Command] | None:
        words, turn = self.sentence.words, self.sentence.turn
        is_recent = bool(self.state.just_submitted and turn.focus == "leave")
        is_about_leave = bool(
            words.has("about_leave") or words.has("request_number") or words.has("files_again") or self._is_change()
        )
        is_bare = words.has("TIME") and words.has("gives_up") and not words.has("searches")
        if not (is_about_leave or turn.focus == "leave" or is_bare) or (words.has("searches") and not is_about_leave):
            return None
        fit = Fit.REQUEST if is_about_leave or turn.focus == "leave" else Fit.FRAGMENT
        calculator, requests = WorkTimeCalculator(turn.office, turn.now.date()), self._candidates()
        if self._removes_a_file():
            return None if only_if_named else self._of_files(requests)
        read = [(each, read_revision(self.sentence, draft_of(each, calculator), self.directory)) for each in requests]
        read = [(request, found) for request, found in read if not found.is_about_other]
        points_back = (
            words.has("points_to_leave") or words.has("request_number") or words.has("files_again") or self._is_change()
        )
        if named := [pair for pair in read if pair[1].is_named]:
            read = named
        elif points_back and words.has("gives_up") and not (only_if_named or words.has("withdraw_verb")):
            is_timed = words.has("TIME") or self.sentence.types
            return (
                Claim(fit, [Signal("change-none")])
                if is_timed and not read
                else self._all_of([each for each, _ in read], fit)
            )
        elif only_if_named or not (
            self._names_an_edit() and (points_back or (is_recent and not self._is_new_request()))
        ):
            return None
        else:
            read = [pair for pair in read if pair[0].application.end.date() >= turn.now.date()] or read[-1:]
        last = [pair for pair in read if pair[0].number == self.state.just_submitted]
        if words.has("latest") or (is_recent and last and not named):
            read = last or read[-1:]
        if not read:
            # Among several clauses, the day that fits no request may be only part of the story.
            is_unclear = requests and len(self.sentence.clauses()) > 1
            return Claim(fit, [Signal("change-unclear" if is_unclear else "change-none")]) if points_back else None
        if all(found.drops_all for _, found in read):
            return self._all_of([request for request, _ in read], fit)
        if not self._names_an_edit() and not any(found.edits for _, found in read):
            return None
        revisions: list[Command] = [Revision(request, found.edits) for request, found in read]
        return Claim(fit, revisions, usage=read[0][1].usage, intent="change")

    def _all_of(self, requests: list[LeaveRequest], fit: Fit) -> Claim[Command] | None:
        """Giving up the whole of a request is a withdrawal."""
        which = Which(tuple(fold(each.number) for each in requests), latest=bool(self.sentence.words.has("latest")))
        return Claim(fit, [Amend("withdraw", which)]) if requests else None

    def _is_new_request(self) -> bool:
        """再請一天特休 and 週五請假，只請半天 ask for more leave, though they hold words for a change."""
        words, rest = self.sentence.words, self.sentence.rest
        asks, change = rest.has("VERB"), rest.has("EDIT")
        is_asked_first = asks and change and asks.start() < change.start()
        return bool(is_asked_first or (words.has("another_request") and (words.has("TIME") or words.has("TYPE"))))

    def _candidates(self) -> list[LeaveRequest]:
        words = self.sentence.words
        leave = [request for request in self.submitted() if not request.application.paid_as]
        if words.has("files_again") and leave and leave[-1].status == "rejected":
            return leave[-1:]
        live = [request for request in leave if request.status in WITHDRAWABLE]
        if words.has("request_number"):
            return [request for request in live if fold(request.number) in words.folded]
        latest = sorted(live, key=lambda request: request.application.end)[-_MOST_CONSIDERED:]
        return [request for request in live if request in latest or request is live[-1]]

    def _of_files(self, requests: list[LeaveRequest]) -> Claim[Command] | None:
        words = self.sentence.words
        requests = [request for request in requests if request.application.files]
        types = {mention.value for mention in self.sentence.types}
        requests = [request for request in requests if request.application.type in types] or requests
        requests = [request for request in requests if request.number == self.state.just_submitted] or requests
        read = [(each, read_dropped_files(words, each.application.files, each.number)) for each in requests]
        drops = [Revision(request, (found,)) for request, found in read if isinstance(found, DropFiles)]
        question = next((found for _, found in reversed(read) if found), Signal("change-none"))
        return Claim(Fit.REQUEST, drops if drops and len(drops) == len(read) else [question])


def _only_drops(edits: tuple[Command, ...]) -> bool:
    return any(isinstance(edit, DropTime) for edit in edits)


def _only_retypes(edit: Command) -> bool:
    return isinstance(edit, EditTime) and all(isinstance(each, SetType) for each in edit.edits)
