"""Finds the decisions that a reversal may have undone, although it was linked to another item or to none."""

from collections.abc import Iterator, Mapping, Sequence

from mishu.features.minutes.extraction.remarks import ItemPart, Remark, TalkAct, Thread
from mishu.features.minutes.extraction.words import telling, terms_of
from mishu.features.minutes.records import Decision, Line
from mishu.language.folding import fold

_POSSIBLE, _SURE = 0.35, 0.8
_WITHIN, _LEAD_UP = 150, 8  # lines


def perhaps_reversed(threads: Sequence[Thread], decisions: Mapping[int, Decision], lines: Sequence[Line]) -> set[int]:
    """`decisions` and the result go by the numbers of the threads."""
    return {
        number
        for own, thread in enumerate(threads)
        for remark in thread
        if remark.chance_of(TalkAct.REVERSE) >= _POSSIBLE
        for number in _undone_by(remark, own, decisions, lines)
    }


def _undone_by(remark: Remark, own: int, decisions: Mapping[int, Decision], lines: Sequence[Line]) -> Iterator[int]:
    clause = remark.clause
    earlier = {n: each for n, each in decisions.items() if n != own and 0 < clause.line - max(each.lines) <= _WITHIN}
    outcomes = {n: fold(each.text.removeprefix(each.subject or "")) for n, each in earlier.items()}
    if not remark.giving(ItemPart.OUTCOME):
        # It names what it gives up, as 保證金不收了 and 十八號作廢 do.
        days = [clause.folded[time.start : time.end] for time in clause.times]
        for number, outcome in outcomes.items():
            if telling(terms_of(outcome)) & clause.terms or any(day in outcome for day in days):
                yield number
    if remark.chance_of(TalkAct.REVERSE) >= _SURE and own in decisions and not decisions[own].replaced:
        # It undid nothing of its own item, so it is about the decision that the talk before it recalls most.
        talk = " ".join(line.text for line in lines[max(clause.line - _LEAD_UP, 0) : clause.line + 1])
        terms = telling(terms_of(fold(talk)))
        shared = {n: len(terms & terms_of(fold(each.text))) for n, each in earlier.items()}
        if any(shared.values()):
            yield max(shared, key=shared.__getitem__)
