"""Finds the decisions that later talk may have undone, although the model linked that talk to another item."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from mishu.features.minutes.extraction.remarks import ItemPart, Remark, TalkAct, Thread
from mishu.features.minutes.extraction.words import Terms, telling, terms_of
from mishu.features.minutes.records import Decision, Line
from mishu.language.folding import fold

_POSSIBLE = 0.3
_WITHIN, _LEAD_UP, _APART = 150, 6, 10  # lines
# A term that only two lines have is worth 1.
_LEAST_RECALLED = 0.6


@dataclass(frozen=True)
class ReversalSearch:
    threads: Sequence[Thread]
    decisions: Mapping[int, Decision]
    """By the number of each one's thread."""
    lines: Sequence[Line]

    def perhaps_reversed(self) -> set[int]:
        """Return the numbers of their threads."""
        return {
            number
            for own, thread in enumerate(self.threads)
            for remark in thread
            if remark.chance_of(TalkAct.REVERSE) >= _POSSIBLE
            for number in (*self._named_by(remark, own), *self._recalled_by(remark, own))
        }

    def _before(self, line: int, own: int) -> dict[int, Decision]:
        return {n: each for n, each in self.decisions.items() if 0 < line - each.line <= _WITHIN and n != own}

    def _named_by(self, remark: Remark, own: int) -> Iterator[int]:
        """A reversal may name what it gives up, as 保證金不收了 and 十八號作廢 do."""
        clause = remark.clause
        days = [clause.folded[time.start : time.end] for time in clause.times]
        for number, each in () if remark.giving(ItemPart.OUTCOME) else self._before(clause.line, own).items():
            outcome = fold(each.text.removeprefix(each.subject or ""))
            if _terms_in(outcome) & clause.terms or any(day in outcome for day in days):
                yield number

    def _recalled_by(self, remark: Remark, own: int) -> Iterator[int]:
        """The talk before a reversal brings the matter up again, and may recall another more than its own."""
        line, ours = remark.clause.line, self.decisions.get(own)
        talk = _terms_in(ours.subject if ours else None).union(*self._terms[max(line - _LEAD_UP, 0) : line + 1])
        recalled = {
            number: self._worth(talk & (_terms_in(each.text) | self._terms[each.line]))
            for number, each in self._before(line - _APART, own).items()
        }
        undone = [was.line for was in (ours.replaced if ours else ()) if was.line < line - _APART]
        least = max([_LEAST_RECALLED, *(self._worth(talk & self._terms[each]) for each in undone)])
        if max(recalled.values(), default=0) > least:
            yield max(recalled, key=recalled.__getitem__)

    def _worth(self, terms: Terms) -> float:
        return sum(2 / max(self._lines_with[term], 2) for term in sorted(terms))

    @cached_property
    def _terms(self) -> list[Terms]:
        return [_terms_in(line.text) for line in self.lines]

    @cached_property
    def _lines_with(self) -> Counter[str]:
        return Counter(term for terms in self._terms for term in terms)


def _terms_in(text: str | None) -> Terms:
    return telling(terms_of(fold(text or "")))
