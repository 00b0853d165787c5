"""Follows the remarks on one matter to its last outcome."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from mishu.features.minutes.extraction.remarks import SETTLES, ItemPart, Remark, TalkAct, Thread
from mishu.features.minutes.extraction.wording import (
    guessed_subject,
    has_content,
    joined,
    names_a_thing,
    plain_words,
    statement,
    subject_of,
    under,
)
from mishu.features.minutes.extraction.words import (
    ALIKE,
    Terms,
    phrases_for,
    telling,
    terms_in,
    text_likeness,
)
from mishu.features.minutes.records import Decision, Line, ReplacedValue
from mishu.immutable import immutable
from mishu.language.folding import fold

# An outcome that is added this soon after a decision completes it, and doesn't replace it.
_ADDED_WITHIN = 2  # lines
_UNSURE = 0.5


@immutable
class _Outcome:
    text: str
    source: Remark

    def repeats(self, other: "_Outcome") -> bool:
        ours, theirs = fold(self.text), fold(other.text)
        return ours in theirs or theirs in ours or text_likeness(ours, theirs) > ALIKE


@dataclass
class _MatterState:
    proposal: _Outcome | None = None
    outcome: _Outcome | None = None
    settled_at: int = 0
    confidence: float = 0
    is_deferred: bool = False
    replaced: list[ReplacedValue] = field(default_factory=list)

    def follow(self, act: TalkAct, remarks: Sequence[Remark]) -> None:
        """Take in consecutive remarks of one turn that do the same."""
        said, line = _outcome_in(remarks, self.outcome if act is TalkAct.REVERSE else None), remarks[0].clause.line
        chance = max(remark.chance_of(*SETTLES) for remark in remarks)
        if act is TalkAct.PROPOSE:
            self.proposal = said or self.proposal or _as_said(remarks)
        elif act is TalkAct.REJECT:
            # With nothing else on the table, what is turned down by name is the decision itself.
            terms = terms_in(self.outcome.source.clause.quote) if self.outcome else Terms()
            is_later = line - self.settled_at > _ADDED_WITHIN
            if is_later and not self.proposal and any(remark.clause.terms & telling(terms) for remark in remarks):
                self._withdraw()
            elif is_later and any(remark.clause.has("no_longer") for remark in remarks):
                # 袋子不做了 may turn down the new proposal, or the decision too.
                self.confidence = min(self.confidence, _UNSURE)
            self.proposal = None
        elif act is TalkAct.DEFER:
            self.is_deferred = not self.outcome or line - self.settled_at <= _ADDED_WITHIN
        elif act is TalkAct.REVERSE:
            proposal, was_now = self.proposal, self.outcome and line == self.settled_at
            if self.outcome and was_now:
                self._settle(_both(self.outcome, said), line, chance)
                return
            self._withdraw()
            if new := said or proposal:
                self._settle(new, line, chance)
            elif (own := _as_said(remarks[-1:])) and names_a_thing(own.text):
                # Its last words may be the new outcome, or only the reason.
                self._settle(own, line, chance)
                self.confidence = _UNSURE
        elif act is TalkAct.DECIDE:
            self._decide(said, remarks, chance)

    def _decide(self, said: _Outcome | None, remarks: Sequence[Remark], chance: float) -> None:
        line, old = remarks[0].clause.line, self.outcome
        is_recent = line - self.settled_at <= _ADDED_WITHIN
        new = said or self._approved(remarks)
        if old and new and is_recent and not new.repeats(old) and (line == self.settled_at or not self.proposal):
            new = _both(old, new)
        elif old and new and not new.repeats(old):
            self._withdraw()
        elif old and not (new and _figures(new) - _figures(old)):
            new = old
        if new:
            self._settle(new, line, chance)

    def _approved(self, remarks: Sequence[Remark]) -> _Outcome | None:
        """Return the proposal that these remarks settle, with their own words, which may turn it down."""
        own = _as_said([remark for remark in remarks if remark.clause.without("agreement").terms])
        if not self.proposal:
            return own if own and (not self.outcome or _figures(own)) else None
        return own if own and (_figures(own) or not self.proposal.source.words) else _both(self.proposal, own)

    def _settle(self, outcome: _Outcome, line: int, chance: float) -> None:
        self.outcome, self.proposal, self.settled_at, self.is_deferred = outcome, None, line, False
        self.confidence = 1 - (1 - self.confidence) * (1 - chance)

    def _withdraw(self) -> None:
        if self.outcome:
            was = ReplacedValue(field="text", value=statement(self.outcome.text), line=self.outcome.source.clause.line)
            self.replaced.append(was)
        self.outcome = self.proposal = None


def _outcome_in(remarks: Sequence[Remark], given_up: _Outcome | None) -> _Outcome | None:
    given = [(remark, words.text) for remark in remarks for words in remark.giving(ItemPart.OUTCOME)]
    given = [pair for pair in given if not (given_up and pair[1] in given_up.text)]
    text = joined(text for _, text in given)
    return _Outcome(text, given[0][0]) if len(text) > 1 else None


def _as_said(remarks: Sequence[Remark]) -> _Outcome | None:
    said = [remark for remark in remarks if has_content(plain_words(remark.clause))]
    return _Outcome(joined(plain_words(remark.clause) for remark in said), said[0]) if said else None


def _both(first: _Outcome, second: _Outcome | None) -> _Outcome:
    return _Outcome(joined([first.text, second.text]), first.source) if second else first


def _figures(outcome: _Outcome) -> set[str]:
    return {character for character in outcome.text if character.isnumeric()}


def _without_cue(text: str) -> str:
    """Leave out an opening "we decided", which the list's heading says."""
    cue = phrases_for(fold(text)).pattern("says_decide").match(fold(text))
    return text[cue.end() :] if cue and not text.isascii() and has_content(text[cue.end() :]) else text


def _is_procedure(text: str) -> bool:
    """Whether the words only run the meeting itself."""
    return bool(phrases_for(fold(text)).pattern("procedure").fullmatch(fold(text)))


def decision_in(thread: Thread, lines: Sequence[Line]) -> tuple[Decision | None, float]:
    """Return the decision that stood at the end, if any, and the chance that it is one."""
    state, subject = _MatterState(), subject_of(thread)
    reversing = {remark.clause.line: remark.clause.index for remark in thread if remark.act is TalkAct.REVERSE}

    def act_of(remark: Remark) -> TalkAct:
        """What is decided on the way to a reversal, in the same turn, is part of it."""
        is_part = remark.act is TalkAct.DECIDE and remark.clause.index < reversing.get(remark.clause.line, 0)
        return TalkAct.REVERSE if is_part else remark.act

    for (_, act), remarks in groupby(thread, key=lambda remark: (remark.clause.line, act_of(remark))):
        state.follow(act, list(remarks))
    if state.outcome is None or (not subject and _is_procedure(state.outcome.text)):
        return None, 0
    clause = state.outcome.source.clause
    subject = subject or guessed_subject(thread, state.outcome.text)
    is_given_up = subject and any(text_likeness(subject, was.value) >= ALIKE for was in state.replaced)
    if is_given_up and names_a_thing(state.outcome.text):
        # The option that was given up is no heading for what took its place.
        subject = None
    decision = Decision(
        text=under(subject, _without_cue(state.outcome.text), clause.quote),
        subject=subject,
        quote=clause.quote,
        line=clause.line,
        start=lines[clause.line].start,
        lines=sorted({remark.clause.line for remark in thread}),
        replaced=state.replaced,
    )
    # An outcome that means nothing alone, as 今年不考慮, needs a person to say what it is of.
    is_named = subject or names_a_thing(state.outcome.text) or _figures(state.outcome)
    is_unclear = state.is_deferred or not (is_named or clause.has("says_decide"))
    return decision, state.confidence * (_UNSURE if is_unclear else 1)
