"""Groups remarks by the item that they are about."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from mishu.encoders.encoder import Vectors
from mishu.features.minutes.extraction.clauses import Clause
from mishu.features.minutes.extraction.remarks import (
    DECISION_ACTS,
    GIVES_WORK,
    SETTLES,
    TASK_ACTS,
    ItemPart,
    Remark,
    TalkAct,
    Thread,
)
from mishu.features.minutes.extraction.words import Terms, telling, terms_of
from mishu.language.folding import fold

_CHANGES_WORK = (TalkAct.HAND, TalkAct.DATE, TalkAct.DROP, TalkAct.REFUSE)
# What is left of a link's chance if it would change something that was never given out, or never decided.
_UNGIVEN, _UNDECIDED = 0.3, 0.02
_SAME_WORDS, _UNRELATED, _LIKELY = 3, 0.1, 0.5
_A_REPLY = 30
# Two items that are taken for one lose more than one that is taken for two.
_NEW = 4
_LEAD_UP, _JUST_BEFORE = 8, 1  # lines
_ANY_DECISION, _UNRECALLED, _ENOUGH_RECALLED = 0.02, 0.05, 3
_RARE_IN_LINES, _TERMS_OF_A_TASK = 6, 3


@dataclass
class _SentenceWords:
    rare_terms: Terms = frozenset()
    """Those that few lines of the meeting have."""
    work: Terms = frozenset()
    """The terms of a task that the sentence names in full."""
    subject: Terms = frozenset()

    @classmethod
    def of(cls, remarks: Sequence[Remark], rare: Terms) -> "_SentenceWords":
        words = [each for remark in remarks for each in remark.words]
        parts = {each.part for each in words}
        is_full = ItemPart.WORK in parts and len(parts) > 1
        named = " ".join(each.text for each in words if each.part in (ItemPart.SUBJECT, ItemPart.WORK))
        work = telling(terms_of(fold(named)))
        own = Terms().union(*(remark.clause.terms for remark in remarks))
        subject = telling(terms_of(fold(" ".join(each.text for each in words if each.part is ItemPart.SUBJECT))))
        return cls(own & rare, work if is_full and len(work) >= _TERMS_OF_A_TASK else Terms(), subject)


@dataclass
class _OpenThread:
    remarks: Thread = field(default_factory=list)
    of_a_task: float = 0
    of_a_decision: float = 0
    given: float = 0
    decided: float = 0
    has_work: bool = False
    terms: set[str] = field(default_factory=set)
    refused_by: set[str | None] = field(default_factory=set)
    passed_on_by: set[str | None] = field(default_factory=set)
    taken_by: str | None = None
    """Who has the task, if nobody has objected since."""

    def add(self, remark: Remark) -> None:
        self.remarks.append(remark)
        self.of_a_task += remark.chance_of(*TASK_ACTS)
        self.of_a_decision += remark.chance_of(*DECISION_ACTS)
        self.given = max(self.given, remark.chance_of(*GIVES_WORK))
        self.decided = max(self.decided, remark.chance_of(*SETTLES))
        self.has_work |= bool(remark.giving(ItemPart.WORK))
        self.terms |= remark.clause.terms
        if remark.act in (TalkAct.TAKE, TalkAct.REFUSE, TalkAct.HAND):
            self.taken_by = remark.clause.speaker if remark.act is TalkAct.TAKE else None
        if remark.act is TalkAct.REFUSE:
            self.refused_by.add(remark.clause.speaker)
        elif remark.act is TalkAct.HAND:
            self.passed_on_by = self.refused_by - {None}

    def fit(self, remark: Remark, sentence: _SentenceWords) -> float:
        """A thread is about a task or a decision, never both, and only what has been settled can change."""
        clash = remark.chance_of(*TASK_ACTS) * self.of_a_decision + remark.chance_of(*DECISION_ACTS) * self.of_a_task
        fit = 1 - clash / max(self.of_a_task + self.of_a_decision, 1)
        fit *= max(self.given, _UNGIVEN) ** remark.chance_of(*_CHANGES_WORK)
        fit *= max(self.decided, _UNDECIDED) ** (2 * remark.chance_of(TalkAct.REVERSE))
        if remark.clause.speaker in self.passed_on_by and remark.clause.terms - self.terms:
            fit *= _UNRELATED ** remark.chance_of(TalkAct.TAKE, TalkAct.DATE)
        fit *= _UNRELATED ** self._chance_of_other_work(remark, sentence)
        if self._awaits_reply(remark.clause):
            fit *= _A_REPLY ** remark.chance_of(TalkAct.TAKE, TalkAct.REFUSE)
        if not self.remarks or self.remarks[-1].clause.line == remark.clause.line:
            return float(fit * (_SAME_WORDS if self.remarks and self.terms & sentence.rare_terms else 1))
        if self.terms & sentence.rare_terms:
            return float(fit * _SAME_WORDS)
        # A second outcome that shares no word with a settled matter is more likely that of another.
        is_at_rest = self.decided > _LIKELY and self.remarks[-1].act in (*SETTLES, TalkAct.DATE, TalkAct.DEFER)
        return float(fit * _UNRELATED ** (remark.chance_of(TalkAct.DECIDE) * is_at_rest * bool(sentence.rare_terms)))

    def _chance_of_other_work(self, remark: Remark, sentence: _SentenceWords) -> float:
        """Work that is given out, offered or reported in none of this thread's words is other work."""
        clause, own = remark.clause, telling(remark.clause.terms)
        is_given = self.given > _LIKELY and self.remarks[-1].clause.sentence != clause.sentence
        is_taken = self.taken_by not in (None, clause.speaker) and not clause.has("together")
        ways = (
            (is_given and self.has_work, sentence.work, (TalkAct.ASK, TalkAct.TAKE, TalkAct.DATE)),
            (is_given, sentence.subject, (TalkAct.ASK, TalkAct.TAKE, TalkAct.DATE, TalkAct.TOPIC)),
            (is_taken, own, (TalkAct.TAKE,)),
            (self.has_work, own, (TalkAct.DONE,)),
        )
        return sum(
            remark.chance_of(*acts) for applies, terms, acts in ways if applies and terms and not terms & self.terms
        )

    def _awaits_reply(self, clause: Clause) -> bool:
        """Whether the turn before this one asked its speaker by name."""
        asked = [
            each.clause for each in self.remarks[-4:] if each.act is TalkAct.ASK and each.clause.line == clause.line - 1
        ]
        return any(person.value == clause.speaker for each in asked for person in each.people)


def _recalled(thread: _OpenThread, lead_up: range, rare_in: Mapping[int, set[str]]) -> float:
    """How much the talk before a reversal recalls this thread. The reversal itself seldom names what it undoes."""
    lines = {remark.clause.line for remark in thread.remarks}
    if max(lines) >= lead_up.start - _JUST_BEFORE:
        return 1
    theirs = set().union(*(rare_in[near] for line in lines for near in (line - 1, line)))
    shared = theirs & set().union(*(rare_in[line] for line in lead_up))
    return _UNRECALLED + min(len(shared), _ENOUGH_RECALLED) ** 2


def link_remarks(clauses: Sequence[Clause], remarks: Sequence[Remark], link_chances: Iterable[Vectors]) -> list[Thread]:
    """Each remark comes with the chance that it begins an item, and then that it follows each of the last remarks."""
    lines_with = Counter(term for _, term in {(clause.line, term) for clause in clauses for term in clause.terms})
    most = _RARE_IN_LINES * (1 + clauses[-1].line // 200)
    rare = telling(Terms(term for term, count in lines_with.items() if count <= most))
    sentences = {
        number: _SentenceWords.of(list(its), rare)
        for number, its in groupby(remarks, key=lambda remark: remark.clause.sentence)
    }
    rare_in: defaultdict[int, set[str]] = defaultdict(set)
    for clause in clauses:
        rare_in[clause.line] |= clause.terms & rare
    threads = [_OpenThread()]
    settled_at = -1
    thread_of: list[int] = []
    for remark, chances in zip(remarks, link_chances, strict=True):
        # The last thread is always an empty one.
        options = [len(threads) - 1, *thread_of[len(thread_of) - len(chances) + 1 :]]
        totals = np.bincount(options, chances)
        totals[options[0]] *= _NEW
        line = remark.clause.line
        if remark.act is TalkAct.REVERSE and not (thread_of and threads[thread_of[-1]].remarks[-1].clause.line == line):
            lead_up = range(max(settled_at + 1, line - _LEAD_UP), line + 1)
            for number in set(options[1:]):
                totals[number] = (totals[number] + _ANY_DECISION) * _recalled(threads[number], lead_up, rare_in)
        if remark.act in (*SETTLES, *GIVES_WORK) and remark.chance_of(remark.act) > _LIKELY:
            settled_at = line
        own = sentences[remark.clause.sentence]
        thread_of.append(max(set(options), key=lambda number: totals[number] * threads[number].fit(remark, own)))
        threads[thread_of[-1]].add(remark)
        if threads[-1].remarks:
            threads.append(_OpenThread())
    _forget_taken_referents(remarks, thread_of)
    return [thread.remarks for thread in threads[:-1]]


def _forget_taken_referents(remarks: Sequence[Remark], thread_of: Sequence[int]) -> None:
    """The subject of a task that was given out is not what another item refers to."""
    taken_by: dict[str, int] = {}
    for remark, number in zip(remarks, thread_of, strict=True):
        if remark.referent and taken_by.get(remark.referent.text, number) != number:
            remark.referent = None
        if remark.act in GIVES_WORK:
            taken_by |= {words.text: number for words in remark.giving(ItemPart.SUBJECT)}
