"""Reads an approver's message. It is claimed only if every word is a verdict, a target, a filler or the comment."""

from itertools import dropwhile
from pathlib import Path

from mishu.dialogue.acts import Act, pick_choice
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.dialogue.usage import WordUsage
from mishu.features.leave.approving.state import ApprovalState, Command, Decide, Look, Target
from mishu.features.leave.approving.system import Verdict
from mishu.features.leave.parser.enquiries import read_which
from mishu.features.leave.parser.sentence import PHRASES as LEAVE_PHRASES
from mishu.features.leave.parser.sentence import mark_types
from mishu.features.leave.rules import LeaveRules
from mishu.immutable import immutable, replace
from mishu.language.phrases import Phrasebook
from mishu.language.scan import Mention, Scan, Stretch
from mishu.lazy import cached_property

NAME = "approvals"
PHRASES = Phrasebook(Path(__file__).parent / "phrases", LEAVE_PHRASES)
_VERDICTS = ("not_now", "reject", "approve")


def understand(turn: Turn, state: ApprovalState, rules: LeaveRules) -> Claim[Command] | None:
    is_in_focus = turn.focus == NAME
    is_meant = turn.roles.intent == "approve"
    if turn.uploads or not (is_in_focus or state.verdict or is_meant or turn.utterance.says(PHRASES, "hint")):
        return None
    if state.verdict and turn.act in (Act.CANCEL, Act.UNDO):
        return Claim(Fit.FOLLOW_UP if is_in_focus else Fit.FALLBACK, ["drop"])
    words, types = mark_types(turn, rules)
    words.phrases = PHRASES
    reader = _ApprovalParser(turn, state, words, types, is_in_focus)
    if command := reader.decision() or reader.enquiry() or (reader.follow_up() if is_in_focus else None):
        if isinstance(command, Decide) and command.comment and (second := reader.second_request()):
            usage = WordUsage([Stretch(0, second.start)], unused=[second])
            return Claim(Fit.REQUEST, [replace(command, comment=None)], usage)
        may_refine = isinstance(command, Look) and turn.focus == "meetings" and words.has("may_be_a_filter")
        return Claim(Fit.FALLBACK if may_refine else Fit.WHOLE, [command])
    if state.verdict and turn.act is Act.YES:
        return Claim(Fit.FOLLOW_UP if is_in_focus else Fit.FRAGMENT, [Decide()])
    if state.verdict and is_in_focus and turn.act is Act.STATEMENT:
        is_reason = state.verdict == "reject" and state.steps and not state.comment and not words.has("holds_off")
        return Claim(Fit.FALLBACK, [Decide(comment=turn.utterance.typed.strip()) if is_reason else "hold"])
    return Claim(Fit.REQUEST, ["unclear"]) if is_meant else None


def verdicts_in(words: Scan) -> set[Verdict]:
    words = words.copy()
    cues: tuple[Verdict, ...] = ("reject", "approve")
    # Rejections are matched first, because 不准 contains 准.
    return {verdict for verdict in cues if words.take(verdict)}


@immutable
class _ApprovalParser:
    turn: Turn
    state: ApprovalState
    words: Scan
    types: list[Mention[str]]
    is_in_focus: bool

    def decision(self) -> Command | None:
        head, comment = self._split()
        verdicts = verdicts_in(head)
        if not verdicts or self._is_asking() or (head.has("enquires") and not head.has("polite")):
            return None
        if head.has("not_now"):
            # In 別駁了，還是批了吧 the first verdict is only taken back.
            head.mark_all(each for each in head.between("pause") if head.has("not_now", *each))
            verdicts = verdicts_in(head) - {self.state.verdict} if self.state.verdict and self.is_in_focus else set()
            if not verdicts or self._target(head) != Target():
                return "hold" if self.state.verdict and self.is_in_focus else None
        is_in_hand = self.is_in_focus and (self.state.listed or self.state.in_view or self.state.verdict)
        if not (is_in_hand or head.has("names_anothers")):
            return None
        target = self._target(head)
        if comment and self._may_change_the_target(target):
            return "unclear"
        if target == Target() and (subject := next((m for m in self.turn.utterance.people if m.start == 0), None)):
            # In Cindy那兩天有客戶來，退回 the comment says whose request is meant.
            target = (
                Target(people=tuple(person.id for person in subject.value.people)) if not self.state.in_view else target
            )
        return Decide(verdicts.pop(), target, comment) if len(verdicts) == 1 else "one-at-a-time"

    def enquiry(self) -> Command | None:
        if self._is_asking():
            target, today = self._target(self.words, by_position=False), self.turn.now.date()
            # 今天有什麼要簽 asks what waits now, not who is away today.
            return Look(replace(target, days=None) if target.days == (today, today) else target)
        return None

    def follow_up(self) -> Command | None:
        state, words = self.state, self.words
        if state.verdict and (choice := words.has("offered_choice")):
            return Decide(target=Target(numbers=(choice[1],)))
        head, comment = self._split()
        if state.verdict and words.has("drops_comment") and self._is_only(words, "drops_comment"):
            return Decide(comment="")
        if state.verdict and comment and words.has("opens_comment") and not head.has("anything_but_filler"):
            return Decide(comment=comment)
        if words.has("asks_more") and self._is_only(words, "asks_more"):
            return Look(Target())
        target = self._target(words)
        is_asked = state.verdict and not state.steps
        is_pointed_at = target.numbers or target.positions or target.people or (is_asked and target != Target())
        if is_pointed_at and (state.listed or state.verdict) and self._is_only(words, "looks_at"):
            return Decide(target=target) if state.verdict and not words.has("looks_at") else Look(target)
        return None

    @cached_property
    def _says_every(self) -> bool:
        return bool(self.words.has("every"))

    def second_request(self) -> Stretch | None:
        """Find what follows the verdict and is no comment, as in 准了，再提醒我四點回電話."""
        joint = self._before_any_comment().has("next_request", 1)
        is_new_clause = joint and self.words.before(joint.start(), "pause")
        return Stretch(joint.start(), len(self.words.text)) if joint and is_new_clause else None

    def _may_change_the_target(self, target: Target) -> bool:
        """Whether words that would pass for a comment hold one back (全部核准，小明的再說) or correct the name."""
        words = self._before_any_comment()
        words.mark_all(match.span() for match in words.find_all("excepting"))
        clauses = words.between("pause")
        if target.every:
            clauses = [clause for clause in clauses if not words.has("every", *clause)]
        else:
            clauses = list(dropwhile(lambda clause: not words.has("takes_it_back", *clause), clauses))
        return any(words.has(cue, *clause) for clause in clauses for cue in ("PERSON", "request_number", "nth"))

    def _before_any_comment(self) -> Scan:
        opening = self.words.has("opens_comment")
        return self._within(Stretch(0, opening.start() if opening else len(self.words.text)))

    def _is_asking(self) -> bool:
        return bool(self.words.has("asks_waiting")) and self._is_only(self.words, "asks_waiting", "beside_asking")

    def _split(self) -> tuple[Scan, str | None]:
        """Split the message into the verdict with its target, and the comment for the applicant."""
        head, end = self.words.copy(), len(self.words.text)
        remarks = []
        if opening := head.has("opens_comment"):
            # In 因為人力不足，駁回 the comment ends where the verdict starts.
            verdict_clauses = [c for c in head.between("pause") if c.start > opening.end() and self._is_verdict(c)]
            is_leading = verdict_clauses and not verdicts_in(self._within(Stretch(0, opening.start())))
            end = verdict_clauses[0].start if is_leading else end
            remarks.append(Stretch(opening.end(), end))
            head.mark(opening.start(), end)
        clauses = [c for c in head.between("pause") if head.has("anything", *c)]
        remarks += [clause for clause in clauses if not self._is_only(head.excerpt(clause), *_VERDICTS)]
        for remark in remarks:
            head.mark(*remark)
        said = [self.words.trim(remark, "around_comment", "around_comment") for remark in _joined(remarks, self.words)]
        return head, " ".join(filter(None, map(self.words.words, said))) or None

    def _is_verdict(self, clause: Stretch) -> bool:
        words = self.words.excerpt(clause)
        return bool(verdicts_in(words)) and self._is_only(words, *_VERDICTS)

    def _within(self, stretch: Stretch, source: Scan | None = None) -> Scan:
        words = (source or self.words).copy()
        words.mark(0, stretch.start)
        words.mark(stretch.end, len(words.text))
        return words

    def _is_only(self, words: Scan, *cues: str) -> bool:
        rest = words.copy()
        if self._says_every:
            rest.take("excepting")
        for cue in (*cues, "request_number", "first_few", "position", "every", "noun", "filler"):
            rest.take(cue)
        return not rest.has("word_character")

    def _target(self, words: Scan, by_position: bool = True) -> Target:
        if words.has("every") and (excepted := words.has("excepting")):
            kept, spared = words.copy(), self._within(Stretch(*excepted.span()), words)
            kept.mark(*excepted.span())
            spared.mark(excepted.start(), excepted.start() + 1)
            return replace(self._target(kept), every=True, but=self._target(spared))
        rest, listed = words.copy(), self.state.listed
        numbers = tuple(f"lv{int(match[0].lstrip('lv-')):06}" for match in rest.take("request_number"))
        counts = [count for match in rest.take("first_few") for count in words.find_all("count", *match.span())]
        few = [pick_choice(count[0].replace("两", "二"), listed) or 0 for count in counts]
        picks = [*range(max(few, default=-1) + 1), *(pick_choice(m[0], listed) for m in rest.find_all("position"))]
        named = [name.value for name in self.turn.utterance.people if words.is_marked(name, "PERSON")]
        which = read_which(self.turn, words, [mention for mention in self.types if words.is_marked(mention, "TYPE")])
        return Target(
            numbers,
            tuple(pick for pick in picks if pick is not None and by_position),
            tuple(person.id for name in named for person in name.people),
            which.types,
            which.days,
            every=bool(words.has("every")),
            joined=len(named) > 1,
        )


def _joined(stretches: list[Stretch], words: Scan) -> list[Stretch]:
    """Join neighbouring stretches, so that the punctuation between them is kept."""
    joined: list[Stretch] = []
    for stretch in sorted(stretches):
        if joined and not words.has("anything", joined[-1].end, stretch.start):
            joined[-1] = Stretch(joined[-1].start, stretch.end)
        else:
            joined.append(stretch)
    return joined
