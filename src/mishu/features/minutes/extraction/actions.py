"""Follows the remarks on one task to its last owner and deadline."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from math import prod

from mishu.features.minutes.extraction.deadlines import day_of
from mishu.features.minutes.extraction.remarks import GIVES_WORK, ItemPart, PartWords, Remark, TalkAct, Thread
from mishu.features.minutes.extraction.wording import (
    guessed_subject,
    has_content,
    joined,
    names_a_thing,
    plain_words,
    subject_of,
    under,
    worth,
)
from mishu.features.minutes.records import Action, Line, ReplacedValue

_CLOSES = (TalkAct.DONE, TalkAct.DROP)
_SETS_A_DATE = (TalkAct.TAKE, TalkAct.DATE)
_UNSURE = 0.5
_DOUBT_WITHOUT_A_DEADLINE = 0.15
_SHORT_SENTENCE_BYTES = 135
_REPLY_WITHIN = 2  # lines
_LONGEST_NAME = 20


@dataclass
class _TaskState:
    lines: Sequence[Line]
    today: date
    owners: list[str] = field(default_factory=list)
    owned_at: int = 0
    is_guess: bool = False
    """The owner is only whoever was spoken to, or a name that no speaker has."""
    asker: str | None = None
    is_on_offer: bool = False
    refused: list[str] = field(default_factory=list)
    due: date | None = None
    due_at: int = 0
    closed: float = 0
    replaced: list[ReplacedValue] = field(default_factory=list)

    def follow(self, turn: Sequence[Remark]) -> None:
        """Take in what one turn says of the task."""
        for remark in turn:
            if remark.act in _CLOSES:
                self.closed = max(self.closed, remark.chance_of(*_CLOSES))
            elif remark.act in GIVES_WORK and remark.giving(ItemPart.WORK):
                self.closed *= 1 - remark.chance_of(*GIVES_WORK)
            self._follow_deadline(remark)
        self._follow_owner(turn)

    def _follow_owner(self, turn: Sequence[Remark]) -> None:
        acts, speaker, line = [remark.act for remark in turn], turn[0].clause.speaker, turn[0].clause.line
        named, last = _named_in(turn), _response_in(turn)
        joins = any(remark.clause.has("together") for remark in turn)
        if named:
            takes_part = speaker and last is TalkAct.TAKE and (joins or TalkAct.HAND not in acts)
            stay = self.owners if joins or (TalkAct.HAND not in acts and set(named) <= set(self.owners)) else []
            self._own([*stay, *([speaker] if speaker and takes_part else []), *named], line)
            self.is_guess = not set(named) <= {each.speaker for each in self.lines[max(line - 200, 0) : line + 200]}
        elif last is TalkAct.TAKE and speaker and (_offers(turn) or self._is_offered_to(speaker)):
            # Whoever answers to an unknown name bears it.
            self.is_guess &= line - self.owned_at <= _REPLY_WITHIN and not self.refused
            stay = self.owners if joins or speaker in self.owners else []
            self._own([*stay, speaker], line)
        elif last is TalkAct.REFUSE and speaker and (speaker in self.owners or self.is_guess):
            self.refused = self.owners if self.is_guess else [speaker]
        elif speaker and any(remark.act is TalkAct.HAND and remark.clause.has("to_oneself") for remark in turn):
            self._own([speaker], line)
        elif TalkAct.HAND in acts or (TalkAct.ASK in acts and not self.owners):
            self._own_by_address(turn)
        elif TalkAct.DATE in acts and speaker and not self.owners and self.asker not in (None, speaker):
            # Whoever says when it will be ready is the one who does it.
            self._own([speaker], line)
        elif TalkAct.DATE in acts or TalkAct.ASK in acts:
            # A new date, or an order that is repeated, answers the objection.
            self.refused = []
        asks_when = TalkAct.DATE in acts and not self.owners and turn[-1].clause.is_question
        if last is not TalkAct.TAKE and (TalkAct.ASK in acts or TalkAct.HAND in acts or asks_when):
            self.asker, self.is_on_offer = speaker, not named

    def _is_offered_to(self, speaker: str) -> bool:
        """Whether a bare yes takes the task. Once it has an owner, other people's yes only agrees."""
        is_open = not self.owners or self.is_guess or self.is_on_offer or bool(self.refused)
        return speaker in self.owners or (is_open and speaker != self.asker)

    def _own_by_address(self, turn: Sequence[Remark]) -> None:
        """ "You" is whoever spoke last, until someone answers."""
        speaker, line = turn[0].clause.speaker, turn[0].clause.line
        before = (each.speaker for each in reversed(self.lines[max(line - _REPLY_WITHIN, 0) : line]))
        if any(remark.clause.has("you") for remark in turn) and (
            heard := next((s for s in before if s != speaker), None)
        ):
            self._own([heard], line)
            self.is_guess = True

    def _own(self, names: list[str], line: int) -> None:
        gone = [] if self.is_guess else [name for name in self.owners if name not in names]
        self.replaced += [ReplacedValue(field="owner", value=name, line=self.owned_at) for name in gone]
        self.owners, self.owned_at, self.refused, self.is_guess = list(dict.fromkeys(names)), line, [], False
        self.is_on_offer = False

    def _follow_deadline(self, remark: Remark) -> None:
        clause = remark.clause
        # A task has no outcome, so a day that is settled for it is its deadline.
        marked = remark.giving(ItemPart.DEADLINE) or remark.giving(ItemPart.OUTCOME) * (remark.act is TalkAct.REVERSE)
        times = [
            t for t in clause.times if any(w.overlaps(clause.offset + t.start, clause.offset + t.end) for w in marked)
        ]
        if not (times or self.due or remark.words or clause.is_question) and remark.act in _SETS_A_DATE:
            times = clause.times
        day = next(filter(None, (day_of(clause, time, self.today, self.due) for time in reversed(times))), None)
        if day and day != self.due:
            if self.due and self.due_at != clause.line:
                self.replaced.append(ReplacedValue(field="due", value=str(self.due), line=self.due_at))
            self.due, self.due_at = day, clause.line


def _response_in(turn: Sequence[Remark]) -> TalkAct | None:
    """Whether the turn takes the task or refuses it, on the whole."""
    takes = sum(r.chance_of(TalkAct.TAKE) + bool(r.words) for r in turn if r.act is TalkAct.TAKE)
    refuses = sum(r.chance_of(TalkAct.REFUSE) for r in turn if r.act is TalkAct.REFUSE)
    return None if not takes + refuses else TalkAct.TAKE if takes > refuses else TalkAct.REFUSE


def _named_in(turn: Sequence[Remark]) -> list[str]:
    marked = [name for remark in turn for words in remark.giving(ItemPart.OWNER) for name in _names(remark, words)]
    # The only name in a handover, or a name that is called out with a request, needs no mark.
    called = [
        remark.clause.people[0].value
        for remark in turn
        if len(remark.clause.people) == 1 and remark.act in (TalkAct.HAND, TalkAct.ASK)
        if remark.act is TalkAct.HAND or not remark.clause.terms
    ]
    return marked or called[-1:]


def _offers(turn: Sequence[Remark]) -> bool:
    return any(remark.act is TalkAct.TAKE and remark.clause.has("oneself") for remark in turn)


def _names(remark: Remark, words: PartWords) -> list[str]:
    clause = remark.clause
    known = [p.value for p in clause.people if words.overlaps(clause.offset + p.start, clause.offset + p.end)]
    is_name = 1 < len(words.text) <= _LONGEST_NAME and words.confidence > 0.7 and has_content(words.text)
    return known or ([words.text] if is_name else [])


def actions_in(thread: Thread, lines: Sequence[Line], today: date) -> tuple[list[Action], float]:
    """Return the task as it stood at the end, once for each owner, and the chance that it is one."""
    state = _TaskState(lines, today)
    turns = [list(turn) for _, turn in groupby(thread, key=lambda remark: remark.clause.line)]
    for turn in turns:
        state.follow(turn)
    doubt = prod(1 - max(r.chance_of(*GIVES_WORK) * (r.act not in _CLOSES) for r in turn) for turn in turns)
    subject, (source, work) = subject_of(thread), _work(thread)
    giving = max(thread, key=lambda remark: remark.chance_of(*GIVES_WORK) * (0.5 + bool(remark.clause.terms)))
    subject = subject or guessed_subject(thread, work or plain_words(giving.clause))
    owners = [name for name in state.owners if name not in state.refused]
    if state.due and subject:
        doubt *= 1 - max(remark.chance_of(TalkAct.DATE) for remark in thread)
    # Work that could not be told from the words around it is no finding, unless it has a deadline.
    if subject and not work:
        work = plain_words(source.clause) if _is_short(source) and source.clause.terms else ""
        doubt = doubt if owners and state.due else max(doubt, _UNSURE) if owners or state.due else 1
    elif not subject and not has_content(work):
        source, work = giving, plain_words(giving.clause)
        doubt = 1 if not has_content(work) else doubt if state.due else max(doubt, _UNSURE)
    # Jokes and passing errands seldom have a deadline.
    if not state.due and (doubt > _DOUBT_WITHOUT_A_DEADLINE or source.clause.has("housekeeping")):
        doubt = max(doubt, _UNSURE)
    now = {("due", str(state.due)), *(("owner", name) for name in owners)}
    action = Action(
        task=_task_text(subject, work, source),
        due=state.due,
        subject=subject,
        quote=source.clause.quote,
        line=source.clause.line,
        start=lines[source.clause.line].start,
        lines=[turn[0].clause.line for turn in turns],
        replaced=[each for each in state.replaced if (each.field, each.value) not in now],
    )
    actions = [action.model_copy(update={"owner": owner}, deep=True) for owner in owners] or [action]
    return actions, (1 - doubt) * (1 - state.closed)


def _task_text(subject: str | None, work: str, source: Remark) -> str:
    """Word the task. Work with no subject that means nothing alone, as 送過去, gives way to its whole sentence."""
    needs_sentence = not subject and not names_a_thing(work) and _is_short(source)
    return under(subject, source.clause.quote if needs_sentence else work, source.clause.quote)


def _is_short(remark: Remark) -> bool:
    return len(remark.clause.quote.encode()) <= _SHORT_SENTENCE_BYTES


def _work(thread: Thread) -> tuple[Remark, str]:
    """Return the remark that words the work best, and all that its turn says is to be done."""
    wordings = [(remark, words) for remark in thread for words in remark.giving(ItemPart.WORK)]
    if not wordings:
        return max(thread, key=lambda remark: remark.chance_of(*GIVES_WORK) + bool(remark.words)), ""
    source, best = max(wordings, key=lambda pair: (0.1 + worth(pair[1])) * (0.3 + pair[0].chance_of(*GIVES_WORK)))
    beside = (
        _spanning(remark) for remark in thread if remark.clause.line == source.clause.line and remark.giving(best.part)
    )
    return source, joined(text for text in beside if best.text in text or has_content(text))


def _spanning(remark: Remark) -> str:
    """Return all the work in one clause. Two pieces of it belong together, with what stands between them."""
    clause, parts = remark.clause, remark.giving(ItemPart.WORK)
    if len(parts) > 1 and any(
        parts[0].end <= other.start < parts[-1].start for other in remark.words if other not in parts
    ):
        return max(parts, key=worth).text
    return clause.typed[max(parts[0].start - clause.offset, 0) : parts[-1].start - clause.offset] + parts[-1].text
