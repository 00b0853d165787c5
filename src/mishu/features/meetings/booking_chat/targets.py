"""Finds the meeting that a move or a cancellation is about."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, time, timedelta
from itertools import pairwise

from mishu.dialogue.skill import Turn
from mishu.features.meetings.booking import BookingSystem, MeetingSearch
from mishu.features.meetings.booking_chat.commands import MeetingReference
from mishu.features.meetings.booking_chat.parser.sentence import PHRASES
from mishu.features.meetings.booking_chat.slots import TimeSlot, with_times
from mishu.features.meetings.filters import Filters, SearchWindow
from mishu.features.meetings.scheduling.schedule import MeetingSchedule, MeetingView
from mishu.immutable import immutable
from mishu.language.folding import fold

_AHEAD = timedelta(days=366)
_MOST_OF_OTHERS = 10
_MOST_TITLES = 3
_SEARCHED = 50
_TELLING_START = 4
_OPENING = re.compile(r"[a-z0-9]+|\w{2,3}")
_CLOSE_MATCH = 0.75
_TOKEN = re.compile(r"[a-z0-9]+|[^\W\x00-\x7f]")


@immutable
class Candidates:
    meetings: list[MeetingView]
    is_sure: bool = True
    """False if they are only the nearest to what was said."""


@immutable
class TargetFinder:
    turn: Turn
    schedule: MeetingSchedule
    booking: BookingSystem

    def find(self, which: MeetingReference) -> Candidates:
        """Look among the person's own meetings first, and then among those that they may see."""
        slots = self._slots(which)
        start, end = self._period(slots)
        own = self.schedule.meetings_of(self.turn.person, start, end, with_cancelled=True)
        found = self.among(own, which)
        if not found and (which.titles or which.rooms):
            found = self.among(self._of_others(which, start, end), which)
        if found:
            found = self._likeliest(found)[: 1 if which.pointer == "next" else None]
            # If two days are named and only one has the meeting, the other must not be dropped in silence.
            return Candidates(found, len(found) > 1 or len({slot.day for slot in slots}) < 2)
        if which.titles and slots:
            # Words in another language than the title's can't match it, and an exact start says enough by itself.
            timed = self._likeliest(self.among(own, MeetingReference(which.times, (), which.rooms, which.people)))
            is_foreign = all(each.record.title.isascii() != which.titles[0].isascii() for each in timed)
            if timed and (is_foreign or all(slot.start for slot in slots)):
                return Candidates(timed, len(timed) == 1 and (is_foreign or not timed[0].record.title))
            elsewhen = self.find(MeetingReference(titles=which.titles))
            return Candidates(elsewhen.meetings if elsewhen.is_sure else timed, False)
        upcoming = own if not slots else self.schedule.meetings_of(self.turn.person, *self._period([]))
        return Candidates([each for each in upcoming if self._is_changeable(each)], False)

    def knows_title(self, titles: tuple[str, ...]) -> bool:
        """Whether `find` would be sure of a meeting. Many edits of leave ask this, so it reads as little as it can."""
        if not titles:
            return False
        which, period = MeetingReference(titles=titles), self._period([])
        is_own = any(title_match(titles, each.title) for each in self.schedule.records_of(self.turn.person, *period))
        return is_own or bool(self.among(self._of_others(which, *period), which))

    def own_titles(self) -> set[str]:
        """Return the titles of the person's coming meetings, unless that would take a call to a booking system."""
        own = [] if self.schedule.remote else self.schedule.records_of(self.turn.person, *self._period([]))
        return {each.title for each in own if not each.cancelled}

    def among(self, meetings: Sequence[MeetingView], which: MeetingReference) -> list[MeetingView]:
        found, slots = list(meetings), self._slots(which)
        if slots:
            found = [each for each in found if any(self._is_in(each, slot) for slot in slots)]
            starts = {slot.start for slot in slots}
            found = [each for each in found if self._start(each).time() in starts] or found
        if which.titles:
            scores = [title_match(which.titles, each.record.title) for each in found]
            found = [each for each, score in zip(found, scores, strict=True) if score and score == max(scores)]
        tests: list[Callable[[MeetingView], bool]] = []
        tests += [lambda each: each.place in which.rooms] if which.rooms else []
        tests += [lambda each: all(set(one.candidates) & {*each.record.member_ids} for one in which.people)]
        for test in tests:
            # Beside a title, a room or a name may belong to the reason, so it only tells namesakes apart.
            found = list(filter(test, found)) or (found if which.titles else [])
        return found

    def _likeliest(self, found: list[MeetingView]) -> list[MeetingView]:
        live = [each for each in found if not each.record.cancelled and each.record.ends_at > self.turn.now]
        return [each for each in live if self._is_changeable(each)] or live or found[-1:]

    def _is_changeable(self, meeting: MeetingView) -> bool:
        record = meeting.record
        return record.organizer_id == self.turn.person.id and not record.cancelled and record.ends_at > self.turn.now

    def _slots(self, which: MeetingReference) -> list[TimeSlot]:
        return with_times(self.turn, TimeSlot(), which.times) if which.times else []

    def _period(self, slots: Sequence[TimeSlot]) -> tuple[datetime, datetime]:
        today, zone = self.turn.now.date(), self.turn.office.zone
        if not slots or not all(slot.day for slot in slots):
            start = datetime.combine(today, time(), zone)
            return start, start + _AHEAD
        days = [day for slot in slots for day in slot.days(today)]
        return datetime.combine(min(days), time(), zone), datetime.combine(max(days) + timedelta(days=1), time(), zone)

    def _is_in(self, meeting: MeetingView, slot: TimeSlot) -> bool:
        day = self._start(meeting).date()
        if slot.doubt or (slot.day and not slot.day <= day <= (slot.last_day or slot.day)):
            return False
        opens, closes = slot.window(self.turn.office, day)
        closes = opens + timedelta(minutes=1) if slot.start and not slot.end else closes
        return meeting.record.starts_at < closes and meeting.record.ends_at > opens

    def _start(self, meeting: MeetingView) -> datetime:
        return meeting.record.starts_at.astimezone(self.turn.office.zone)

    def _of_others(self, which: MeetingReference, start: datetime, end: datetime) -> list[MeetingView]:
        turn = self.turn
        window = SearchWindow(start.replace(tzinfo=None, second=1), end.replace(tzinfo=None) - timedelta(seconds=1))
        # A search needs words that the title surely has, so it is given only the first few.
        starts = [_OPENING.match(_core(title)) for title in which.titles[:_MOST_TITLES]]
        wanted = [Filters(window, title=start[0]) for start in starts if start]
        searches = [
            MeetingSearch(each.query(), turn.person.id, turn.now, False, 0, _SEARCHED)
            for each in wanted or [Filters(window, room=room) for room in which.rooms[:1]]
        ]
        found = [each for search in searches for each in self.booking.search(search).meetings]
        found = [each for each in found if not which.titles or title_match(which.titles, each.title)]
        listed = {each.id: each.start for each in found[:_MOST_OF_OTHERS]}
        return [view for key, at in listed.items() if (view := self.schedule.meeting(turn.person, key, at))]


def title_match(said: Sequence[str], title: str) -> int:
    """Count the characters or words of `said` that the title has. It is 0 unless most of some piece is there."""
    tokens = _TOKEN.findall(fold(title))
    pairs = set(pairwise(tokens))
    total, is_close = 0, False
    for piece in map(_core, said):
        own = _TOKEN.findall(piece)
        shared = {at + step for at in range(len(own) - 1) if (own[at], own[at + 1]) in pairs for step in (0, 1)}
        shared |= {at for at, token in enumerate(own) if token.isascii() and token in tokens}
        total += len(shared)
        is_close |= bool(shared) and (len(shared) >= _CLOSE_MATCH * len(own) or len(shared) >= len(tokens))
        # Words that tell why may follow the title with no pause.
        is_close |= shared >= set(range(_TELLING_START))
    return total if is_close else 0


def _core(title: str) -> str:
    """Fold a title, and drop its word for meeting unless little else is left."""
    core = PHRASES.pattern("generic_title").sub("", fold(title)).strip()
    return core if len(core) > 1 else fold(title)
