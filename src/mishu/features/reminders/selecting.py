"""Finds the stored reminders, or the meeting, that a message names."""

from collections.abc import Sequence
from datetime import datetime
from difflib import SequenceMatcher

from mishu.company.commitments import AgendaEntry
from mishu.features.reminders.records import Reminder
from mishu.features.reminders.state import ReminderRequest, ReminderState, Selection, Timing
from mishu.language.folding import fold

_HOURS = {"dawn": range(6), "morning": range(12), "afternoon": range(12, 18), "evening": range(18, 24)}
_NAMING_CHARACTERS, _NAMING_LETTERS = 2, 6


def matching(stored: Sequence[Reminder], selection: Selection, state: ReminderState, now: datetime) -> list[Reminder]:
    """Return those that fit everything that the selection says."""
    ids = selection.ids
    if selection.position is not None:
        shown = state.listed or tuple(each.id for each in stored)
        ids = shown[selection.position :][:1] or (0,)
    elif selection.is_latest and not selection.is_all:
        ids = (state.latest or max((each.id for each in stored), default=0),)
    elif selection == Selection() and state.latest:
        ids = (state.latest,)
    return [
        each
        for each in stored
        if (each.id in ids or not ids)
        and _is_at(each.due_at.astimezone(now.tzinfo), selection.timing)
        and _says(fold(each.text), selection.words)
    ]


def _is_at(moment: datetime, timing: Timing) -> bool:
    if timing.day and not timing.day <= moment.date() <= (timing.last_day or timing.day):
        return False
    if timing.clock:
        # 八點的提醒 may be the one at eight in the evening.
        hours = 24 if timing.part else 12
        return (moment.hour % hours, moment.minute) == (timing.clock.hour % hours, timing.clock.minute)
    return moment.hour in _HOURS.get(timing.part or "", range(24))


def _says(text: str, words: str) -> bool:
    """Whether the text has each of the words, or each Chinese character in any order, or is itself among them."""
    terms = [term for word in words.split() for term in ([word] if word.isascii() else word)]
    return all(term in text for term in terms) or (bool(text) and text in words)


def named_meetings(meetings: Sequence[AgendaEntry], request: ReminderRequest) -> list[AgendaEntry]:
    """Return those of the person's coming meetings that the request may be about. Of a series, it is the next."""
    meetings = [each for each in meetings if _is_at(each.start, Timing(part=request.timing.part))]
    shared = [SequenceMatcher(None, _topic(each.title), request.about).find_longest_match().size for each in meetings]
    is_named = max(shared, default=0) >= (_NAMING_LETTERS if request.about.isascii() else _NAMING_CHARACTERS)
    if is_named:
        meetings = [each for each, size in zip(meetings, shared, strict=True) if size == max(shared)]
    is_series = is_named and len({each.title for each in meetings}) == 1
    return meetings[:1] if request.is_next_meeting or is_series else meetings


def _topic(title: str) -> str:
    return fold(title).replace("会议", "").replace("meeting", "")
