"""Sorts the threads of a meeting into decisions, actions, open matters and what a person should confirm."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import filterfalse

from mishu.features.minutes.extraction.actions import actions_in
from mishu.features.minutes.extraction.decisions import decision_in
from mishu.features.minutes.extraction.remarks import DECISION_ACTS, TASK_ACTS, ItemPart, TalkAct, Thread
from mishu.features.minutes.extraction.reversals import ReversalSearch
from mishu.features.minutes.extraction.wording import subject_of
from mishu.features.minutes.records import Action, Decision, Line

SURE, POSSIBLE = 0.6, 0.35
_IN_DISCUSSION = 0.59
_MOST_TO_CONFIRM = 10


@dataclass
class MeetingItems:
    decisions: list[Decision] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    to_confirm: list[Action | Decision] = field(default_factory=list)
    undecided: list[str] = field(default_factory=list)


def sort_items(threads: Sequence[Thread], lines: Sequence[Line], today: date, is_open: bool = False) -> MeetingItems:
    """Turn threads into actions, decisions and items to confirm.

    `is_open` is for an open discussion, in which the model takes many views and plans for items.
    """
    items = MeetingItems()
    unsure: list[tuple[float, Action | Decision]] = []
    reversals = ReversalSearch(threads, lines)
    for thread in filterfalse(_is_a_roll_call, threads):
        discount = _IN_DISCUSSION if is_open and not _is_stated(thread) else 1
        if _is_of_a_task(thread):
            actions, confidence = actions_in(thread, lines, today)
            items.actions += actions if confidence * discount >= SURE else []
            unsure += [(confidence * discount, action) for action in actions]
            continue
        decision, confidence = decision_in(thread, lines)
        confidence *= discount
        if decision and reversals.doubts(decision, thread):
            confidence = min(confidence, POSSIBLE)
        if decision and confidence >= POSSIBLE:
            items.decisions += [decision] if confidence >= SURE else []
            unsure.append((confidence, decision))
        elif any(remark.chance_of(TalkAct.DEFER) >= SURE for remark in thread) and (subject := subject_of(thread)):
            items.undecided.append(subject)
    likeliest = sorted((pair for pair in unsure if POSSIBLE <= pair[0] < SURE), key=lambda pair: -pair[0])
    items.to_confirm = sorted((item for _, item in likeliest[:_MOST_TO_CONFIRM]), key=lambda item: item.line)
    return items


def _is_a_roll_call(thread: Thread) -> bool:
    return all(any(person.end - person.start == len(r.clause.text) for person in r.clause.people) for r in thread)


def _is_stated(thread: Thread) -> bool:
    """Whether the words say outright that something is decided, or ask someone by name for some work."""
    parts = {words.part for remark in thread if remark.act is TalkAct.ASK for words in remark.words}
    return parts >= {ItemPart.OWNER, ItemPart.WORK} or any(remark.clause.has("says_decide") for remark in thread)


def _is_of_a_task(thread: Thread) -> bool:
    return sum(remark.chance_of(*TASK_ACTS) - remark.chance_of(*DECISION_ACTS) for remark in thread) > 0
