"""What the networks should say of a marked meeting."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from mishu.features.minutes.extraction.actions import actions_in
from mishu.features.minutes.extraction.model.inputs import TalkInput
from mishu.features.minutes.extraction.model.network import LinkKind
from mishu.features.minutes.extraction.model.pairs import NEAR, Features, LineTerms, PairFeatures
from mishu.features.minutes.extraction.remarks import ACTS, PARTS, TASK_ACTS, ItemPart, Remark, TalkAct, Thread
from training.meetings.examples import DAY, MarkedMeeting

# The shares of the slips that reading makes, which the links must learn to bear.
MISSED, MISREAD, ASIDES_TAKEN, OTHERS_TAKEN, SPLIT = 0.07, 0.15, 0.3, 0.04, 0.04


class LinkTargets(NamedTuple):
    groups: list[list[int]]
    """The clauses of each remark or exchange."""
    features: Features
    allowed: Tensor
    right: Tensor
    """For each group, whether it begins anew, and then whether it follows each group."""


class TalkTargets:
    def __init__(self, meeting: MarkedMeeting) -> None:
        self.talk = TalkInput(meeting.lines, meeting.clauses)
        self._items, acts = zip(*map(meeting.label_of, meeting.clauses), strict=True)
        self.acts = torch.tensor([ACTS.index(act) for act in acts])
        parts = [
            next((w.part for w in meeting.turns[line].words if w.start <= (start + end) / 2 <= w.end), ItemPart.NONE)
            for line, start, end, _ in self.talk.pieces
        ]
        self.parts = torch.tensor([PARTS.index(part) for part in parts])
        self.subjects = _subjects(self.talk, self._items, parts)
        self._lines, threads = LineTerms(meeting.clauses), meeting.threads()
        tasks = [thread for thread in threads if any(remark.act in TASK_ACTS for remark in thread)]
        for thread in tasks:
            _mark_holders(thread, meeting)
        spoken = [remark for thread in tasks for remark in thread if remark.clause.speaker]
        self.of_tasks, self.holds = [each.clause.index for each in spoken], torch.tensor([r.holds for r in spoken])
        marked = {remark.clause.index: remark for thread in threads for remark in thread}
        self._remarks = [marked.get(c.index) or Remark(c, acts[c.index], {}) for c in meeting.clauses]

    def links(self, slips: float) -> dict[LinkKind, LinkTargets]:
        """`slips` is 1 to add reading's slips to the marks, and 0 not to."""

        def happens(share: float) -> bool:
            return random.random() < share * slips

        def is_read(remark: Remark) -> bool:
            if remark.chances:
                return not happens(MISSED)
            return happens(ASIDES_TAKEN if remark.act is TalkAct.ASIDE else OTHERS_TAKEN)

        remarks = [
            replace(remark, chances={}, words=[], holds=0) if happens(MISREAD) else remark
            for remark in filter(is_read, self._remarks)
        ]
        if not remarks:
            return {}
        exchanges: list[Thread] = []
        latest: dict[str, Thread] = {}
        for remark in remarks:
            last = latest.get(item := self._item_of(remark))
            if not last or remark.clause.line - last[-1].clause.line > NEAR or happens(SPLIT):
                exchanges.append([])
                latest[item] = exchanges[-1]
            latest[item].append(remark)
        lines = np.array([remark.clause.line for remark in remarks])
        return {
            LinkKind.NEAR: self._links([[remark] for remark in remarks], lines[:, None] - lines <= NEAR),
            LinkKind.FAR: self._links(exchanges, np.ones((len(exchanges),) * 2, bool)),
        }

    def _item_of(self, remark: Remark) -> str:
        return self._items[remark.clause.index] or str(remark.clause.index)

    def _links(self, groups: Sequence[Thread], in_reach: np.ndarray) -> LinkTargets:
        names, allowed = np.array([self._item_of(group[0]) for group in groups]), np.tril(in_reach, -1)
        same = (names[:, None] == names) & allowed
        return LinkTargets(
            [[remark.clause.index for remark in group] for group in groups],
            PairFeatures(self._lines, groups).between(slice(None), slice(None)),
            torch.from_numpy(allowed),
            torch.from_numpy(np.column_stack([~same.any(1), same])),
        )


def _mark_holders(thread: Thread, meeting: MarkedMeeting) -> None:
    """Mark the remarks of whoever owns the task at the end of each exchange."""
    holds: list[bool] = []
    for end, remark in enumerate(thread, 1):
        if end == len(thread) or thread[end].clause.line - remark.clause.line > NEAR:
            owners = {action.owner for action in actions_in(thread[:end], meeting.lines, DAY)[0]} - {None}
            holds += [each.clause.speaker in owners for each in thread[len(holds) : end]]
    for remark, is_owner in zip(thread, holds, strict=True):
        remark.holds = float(is_owner)


def _subjects(talk: TalkInput, items: Sequence[str | None], parts: Sequence[ItemPart]) -> Tensor:
    """For each clause, the pieces in reach that name its item: the subject, or else the work or the outcome."""
    names = np.array([item or "" for item in items])
    own = (names[:, None] == names[talk.clause_of]) & (names != "")[:, None] & (talk.distances() > 0)
    is_subject = np.array([part is ItemPart.SUBJECT for part in parts])
    is_named = np.isin(names, names[talk.clause_of][is_subject])
    is_rest = np.array([part in (ItemPart.WORK, ItemPart.OUTCOME) for part in parts])
    return torch.from_numpy(own & np.where(is_named[:, None], is_subject, is_rest))
