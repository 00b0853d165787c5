"""Finds the decisions that later talk may have undone, although the model gave that talk to another item."""

from collections.abc import Sequence

from mishu.features.minutes.extraction.remarks import SETTLES, TalkAct, Thread
from mishu.features.minutes.extraction.words import Terms, telling, terms_in, terms_of
from mishu.features.minutes.records import Decision, Line
from mishu.language.folding import fold

_PERHAPS_UNDONE = 0.15
_WITHIN, _LEAD_UP = 150, 1  # lines


class ReversalSearch:
    def __init__(self, threads: Sequence[Thread], lines: Sequence[Line]) -> None:
        self._strays: list[tuple[int, Terms]] = []
        """The line and the terms of each reversal that has no decision of its own to undo."""
        for thread in threads:
            first = next((remark for remark in thread if remark.act in SETTLES), None)
            if first and first.act is TalkAct.REVERSE:
                line = first.clause.line
                said = [each.clause.text for each in thread if each.clause.line <= line]
                said += [fold(each.text) for each in lines[max(line - _LEAD_UP, 0) : line]]
                self._strays.append((line, telling(terms_of(" ".join(said)))))

    def doubts(self, decision: Decision, thread: Thread) -> bool:
        """Whether the model half linked a reversal to it, or such a reversal names its outcome."""
        outcome = terms_in(decision.text.removeprefix(decision.subject or ""))
        is_named = any(0 < line - thread[-1].clause.line <= _WITHIN and terms & outcome for line, terms in self._strays)
        return is_named or sum(remark.undone for remark in thread) > _PERHAPS_UNDONE
