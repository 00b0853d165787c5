"""Reads when a reminder is due: its day and clock time, how it repeats, and how long before something it comes."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import time, timedelta
from pathlib import Path
from typing import get_args

from mishu import when
from mishu.dialogue.skill import Turn
from mishu.dialogue.times import Periods, resolve_times
from mishu.dialogue.utterance import PHRASES as COMMON_PHRASES
from mishu.features.reminders.records import Repeat
from mishu.features.reminders.state import Timing
from mishu.language.phrases import Phrasebook
from mishu.language.scan import Mention, Scan, Stretch

PHRASES = Phrasebook(Path(__file__).parent.parent / "phrases", COMMON_PHRASES)

_NOON, _EVENING = 12, 18
_MINUTES = {"minute": 1, "hour": 60, "day": 1440}

TimeMention = Mention[Timing]


def read_times(turn: Turn, words: Scan) -> list[TimeMention]:
    """Resolve the times that no cue has taken. A bare length is none, and one that doesn't exist is empty."""
    reading = when.Reading("future", "future", "future", turn.that_day, turn.office.shifts)
    standing = [each for each in turn.utterance.times if words.is_marked(each, "TIME")]
    found = resolve_times(words, standing, turn.now, reading, None)
    return [
        Mention(each.start, each.end, _timing(each.value, _is_weekday(said.value, turn, reading)))
        for said, each in zip(standing, found, strict=True)
    ]


def _is_weekday(expression: when.Expression, turn: Turn, reading: when.Reading) -> bool:
    tomorrow = turn.now + timedelta(days=1)
    return expression.resolve(tomorrow, reading) != expression.resolve(tomorrow, replace(reading, weekdays="past"))


def _timing(periods: Periods, is_weekday: bool) -> Timing:
    if not (periods and (first := periods[0].first)):
        return Timing()
    last = periods[-1].last or periods[-1].first or first
    return Timing(
        day=first.day if first.dated else None,
        last_day=last.day if first.dated and last.day > first.day else None,
        part=first.part,
        # Of several clock times none is taken, so that Mishu asks.
        clock=None if len(periods) > 1 else first.clock or (time(_NOON) if first.part == "noon" else None),
        is_weekday=is_weekday,
    )


def merged(timings: Iterable[Timing], base: Timing | None = None) -> Timing:
    """Lay each timing over the one before, so that a correction or an answer changes only what it names."""
    result = base or Timing()
    for each in timings:
        clock = each.clock
        is_evening = result.part == "evening" or (result.clock and result.clock.hour > _EVENING)
        if clock and is_evening and not (each.part or each.day) and _EVENING <= clock.hour + _NOON < _NOON * 2:
            clock = clock.replace(hour=clock.hour + _NOON)
        days = each if each.day else result
        result = days.model_copy(
            update={"part": each.part or (None if clock else result.part), "clock": clock or _kept_clock(result, each)}
        )
    return result


def _kept_clock(earlier: Timing, later: Timing) -> time | None:
    """The earlier clock time, unless the later words name a part of the day that it is not in."""
    if earlier.clock is None or later.part is None:
        return earlier.clock
    return earlier.clock if (earlier.clock.hour < _NOON) == (later.part in ("dawn", "morning")) else None


def take_repeat(turn: Turn, words: Scan, end: int) -> tuple[Repeat | None, Timing]:
    """Mark the words before `end` that say how often, and return that with any day that they name."""
    for repeat in reversed(get_args(Repeat)):
        if match := PHRASES.pattern(f"every_{repeat}").search(words.folded, 0, end):
            taken = [each for each in turn.utterance.times if each.start < match.end() and match.start() < each.end]
            words.mark(match.start(), min([match.end(), *(each.start for each in taken)]))
            named = when.scan(match[1]) if match.lastindex and not taken else []
            periods = named[0].resolve(turn.now, when.Reading("future", "future", "future")) if named else ()
            return repeat, _timing(periods, is_weekday=False)
    return None, Timing()


def take_shift(turn: Turn, words: Scan, cue: str) -> int:
    """Mark a cue such as 提前十分鐘, and return its length in minutes."""
    if not (match := words.has_as_folded(cue)):
        return 0
    for expression in when.scan(next(filter(None, match.groups()))):
        for period in expression.resolve(turn.now, when.Reading()):
            if period.length and period.length.unit in _MINUTES:
                words.mark(*match.span())
                return round(period.length.amount * _MINUTES[period.length.unit])
    return 0


def is_only(words: Scan, start: int, end: int, *cues: str) -> bool:
    """Whether the stretch holds nothing but times, these cues and words that carry nothing."""
    part = words.excerpt(Stretch(start, max(start, end)))
    for cue in (*cues, "beside_time"):
        part.take(cue)
    return not part.has("word_character")
