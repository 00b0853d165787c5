"""Groups remarks into exchanges, and exchanges into one thread for each item."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product, starmap

import numpy as np

from mishu.encoders.encoder import Vectors, softmax
from mishu.features.minutes.extraction.model.network import LinkKind
from mishu.features.minutes.extraction.model.pairs import NEAR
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
from mishu.features.minutes.extraction.words import telling, terms_in

LinkLogits = Callable[[LinkKind, Sequence[Thread]], Iterable[Vectors]]
"""For each group of remarks: the logit that it begins anew, and then that it follows each of the last groups."""

_CHANGES_WORK = (TalkAct.HAND, TalkAct.DATE, TalkAct.DROP, TalkAct.REFUSE)
# What is left of a link's chance if it would change something that was never given out, or never decided.
_UNGIVEN, _UNDECIDED = 0.3, 0.05
# Two items that are taken for one lose more than one that is taken for two.
_NEW_EXCHANGE, _NEW_ITEM = 3, 2
_LIKELY, _SURE_REVERSAL, _CLEAR_LEAD = 0.5, 0.55, 0.95
_TAKEN_OVER = 100
_IN_A_TURN = 6  # remarks


@dataclass(eq=False)
class _Group:
    remarks: Thread = field(default_factory=list)
    of_a_task: float = 0
    of_a_decision: float = 0

    def add(self, remarks: Thread) -> "_Group":
        self.remarks += remarks
        self.of_a_task += sum(remark.chance_of(*TASK_ACTS) for remark in remarks)
        self.of_a_decision += sum(remark.chance_of(*DECISION_ACTS) for remark in remarks)
        return self

    def chance_of(self, *acts: TalkAct) -> float:
        return max((remark.chance_of(*acts) for remark in self.remarks), default=0)

    def agrees_with(self, other: "_Group") -> float:
        """An item is a task or a decision, never both. A turn that gives out work twice gives out two tasks."""
        if any(starmap(_are_two_tasks, product(self.remarks[-_IN_A_TURN:], other.remarks[:_IN_A_TURN]))):
            return 0
        clash = self.of_a_task * other.of_a_decision + self.of_a_decision * other.of_a_task
        return 1 - clash / max(self.of_a_task + self.of_a_decision, 1) / max(other.of_a_task + other.of_a_decision, 1)

    def fit(self, later: "_Group") -> float:
        """How well a later exchange fits this thread. Only what has been settled can change."""
        given, decided = max(self.chance_of(*GIVES_WORK), _UNGIVEN), max(self.chance_of(*SETTLES), _UNDECIDED)
        fit = given ** later.chance_of(*_CHANGES_WORK) * decided ** later.chance_of(TalkAct.REVERSE)
        return float(fit * self.agrees_with(later) * (_TAKEN_OVER if self._is_taken_over_by(later) else 1))

    def _is_taken_over_by(self, later: "_Group") -> bool:
        """Whether someone else at once offers to do what this names, as in "Leave the flights to me"."""
        last = self.remarks[-1].clause
        offers = [r for r in later.remarks if r.act is TalkAct.TAKE and 0 < r.clause.line - last.line <= NEAR]
        wanted = [w.text for r in offers if r.clause.speaker != last.speaker for w in r.giving(ItemPart.SUBJECT)]
        if not wanted:
            return False
        terms = telling(terms_in(*wanted))
        return any(terms & remark.naming_terms() for remark in self.remarks[-_IN_A_TURN:])


def _are_two_tasks(one: Remark, other: Remark) -> bool:
    """Whether a turn gives out or drops one task, and its next words give out other work with its own deadline."""
    if one.clause.line != other.clause.line or one.clause.sentence == other.clause.sentence:
        return False
    parts = (ItemPart.WORK, ItemPart.DEADLINE)
    first, second = (each.act in GIVES_WORK and all(map(each.giving, parts)) for each in (one, other))
    return (first or one.act is TalkAct.DROP) and second and not one.clause.terms & other.clause.terms


def link_remarks(remarks: Sequence[Remark], link_logits: LinkLogits) -> list[Thread]:
    exchanges = _exchanges(remarks, link_logits(LinkKind.NEAR, [[remark] for remark in remarks]))
    thread_of: list[_Group] = []
    for exchange, logits in zip(exchanges, link_logits(LinkKind.FAR, [e.remarks for e in exchanges]), strict=True):
        new, earlier = _by_group(softmax(logits), thread_of)
        chances = {thread: chance * thread.fit(exchange) for thread, chance in earlier.items()}
        chances[_Group()] = new * _NEW_ITEM * _UNDECIDED ** exchange.chance_of(TalkAct.REVERSE)
        best = _choose_thread(exchange, chances)
        thread_of.append(best.add(exchange.remarks))
    return [sorted(thread.remarks, key=lambda remark: remark.clause.index) for thread in dict.fromkeys(thread_of)]


def _choose_thread(exchange: _Group, chances: dict[_Group, float]) -> _Group:
    """Also note, on each decision that is not chosen, the chance that the exchange undoes it all the same."""
    best, total = max(chances, key=chances.__getitem__), sum(chances.values())
    decided = {thread: chance for thread, chance in chances.items() if thread.chance_of(*SETTLES) > _LIKELY}
    if best not in decided and exchange.chance_of(TalkAct.REVERSE) > _SURE_REVERSAL:
        # A reversal undoes something, so it goes to a decision that fits far better than the others, however poorly.
        total = sum(decided.values())
        best = next((thread for thread, chance in decided.items() if chance > _CLEAR_LEAD * total), best)
    for thread in decided.keys() - {best}:
        thread.remarks[-1].undone += exchange.chance_of(*SETTLES, TalkAct.REJECT) * decided[thread] / (total or 1)
    return best


def _exchanges(remarks: Sequence[Remark], link_logits: Iterable[Vectors]) -> list[_Group]:
    exchange_of: list[_Group] = []
    lines = np.array([remark.clause.line for remark in remarks])
    for number, (remark, logits) in enumerate(zip(remarks, link_logits, strict=True)):
        near = min(number - int(lines.searchsorted(remark.clause.line - NEAR)), len(logits) - 1)
        new, earlier = _by_group(softmax(np.r_[logits[0], logits[len(logits) - near :]]), exchange_of)
        own = _Group().add([remark])
        chances = {each: chance * each.agrees_with(own) for each, chance in earlier.items()}
        chances[_Group()] = new * _NEW_EXCHANGE
        exchange_of.append(max(chances, key=chances.__getitem__).add([remark]))
    return list(dict.fromkeys(exchange_of))


def _by_group(chances: Vectors, group_of: Sequence[_Group]) -> tuple[float, dict[_Group, float]]:
    """Return the chance of beginning anew, and that of joining each group of the last members."""
    new, *others = chances.tolist()
    totals: dict[_Group, float] = {}
    for group, chance in zip(group_of[len(group_of) - len(others) :], others, strict=True):
        totals[group] = totals.get(group, 0) + chance
    return new, totals


def forget_taken_referents(threads: Sequence[Thread]) -> None:
    """The subject of a task that was given out is not what another item refers to."""
    taken_by: dict[str, int] = {}
    numbered = [(remark, number) for number, thread in enumerate(threads) for remark in thread]
    for remark, number in sorted(numbered, key=lambda pair: pair[0].clause.index):
        if remark.referent and taken_by.get(remark.referent.text, number) != number:
            remark.referent = None
        if remark.act in GIVES_WORK:
            taken_by |= {words.text: number for words in remark.giving(ItemPart.SUBJECT)}
