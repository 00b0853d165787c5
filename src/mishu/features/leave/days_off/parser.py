"""Reads a question about who is away or about a holiday."""

from datetime import date, datetime, time, timedelta
from pathlib import Path

from pydantic import BaseModel

from mishu import when
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.dialogue.usage import WordUsage
from mishu.features.leave.parser.sentence import PHRASES as LEAVE_PHRASES
from mishu.features.leave.parser.sentence import mark_types
from mishu.features.leave.rules import LeaveRules
from mishu.immutable import immutable, replace
from mishu.language.folding import fold
from mishu.language.phrases import Phrasebook
from mishu.language.scan import Scan, Stretch

NAME = "days_off"
PHRASES = Phrasebook(Path(__file__).parent / "phrases", LEAVE_PHRASES)
_LOOK_AHEAD = timedelta(days=30)
_STILL_CURRENT = timedelta(days=7)


@immutable
class WhoIsAway:
    spans: tuple[tuple[datetime, datetime], ...]
    people: tuple[str, ...] = ()
    """Empty for the asker's whole team."""


@immutable
class WhichDaysOff:
    first: date | None = None
    """None for the next holiday."""
    last: date | None = None


Question = WhoIsAway | WhichDaysOff


class DaysOffState(BaseModel):
    away: WhoIsAway | None = None
    """The last question, if it was about who is away."""


def understand(turn: Turn, state: DaysOffState, rules: LeaveRules) -> Claim[Question] | None:
    is_in_focus, intent = turn.focus == NAME, turn.roles.intent
    if turn.uploads or not (is_in_focus or intent in ("away", "holiday") or turn.utterance.says(PHRASES, "hint")):
        return None
    words, _ = mark_types(turn, rules)
    words.phrases = PHRASES
    if words.has("other_subject") or words.has("asks_balance") or words.has("not_a_member"):
        return None
    is_follow_up = is_in_focus and words.has("follows_up")
    if intent == "away" or words.has("asks_who") or words.has("asks_if_in") or (is_follow_up and state.away):
        return _who_is_away(turn, words, state.away if is_follow_up else None)
    # The 連假 of 春節連假 is a part of the time, so it is looked for in the words as typed.
    asks_days_off = words.has("asks_days_off") or words.has_as_folded("asks_days_off")
    if (asks_days_off or is_follow_up or intent == "holiday") and not (words.has("TYPE") or words.has("PERSON")):
        question = _which_days_off(turn, words)
        return Claim(Fit.NAMED, [question], intent="holiday") if question else None
    return None


def _who_is_away(turn: Turn, words: Scan, before: WhoIsAway | None) -> Claim[Question] | None:
    today = turn.now.date()
    reading = when.Reading(weekdays="past" if words.has("was_away") else "future", that_day=turn.that_day)
    periods = [period for each in turn.utterance.times for period in each.value.resolve(turn.now, reading)]
    if turn.utterance.times and not periods:
        return None
    day = before.spans[0][0].date() if before else today
    spans = tuple(_span(period, period.first, day, turn) for period in periods if period.first)
    if not spans:
        last = today + _LOOK_AHEAD if words.has("open_ended") else today
        spans = before.spans if before else ((datetime.combine(today, time.min), datetime.combine(last, time.max)),)
    people = tuple(dict.fromkeys(person.id for each in turn.utterance.people for person in each.value.people))
    if not people and words.has("own_manager"):
        people = (turn.person.manager or "",)
    unused = [] if people else _beyond_the_answer(turn, words)
    usage = WordUsage([Stretch(0, len(words.text))], unused=unused) if unused else None
    return Claim(Fit.NAMED, [WhoIsAway(spans, people or (before.people if before else ()))], usage, "away")


def _beyond_the_answer(turn: Turn, words: Scan) -> list[Stretch]:
    """The answer covers the asker's own team, and only those who are away."""
    own = fold(turn.person.department or "")
    groups = [match for match in words.find_all("other_group") if match[0].removesuffix("门") not in own]
    return [Stretch(*match.span()) for match in (*groups, *words.find_all("asks_who_is_in"))]


def _span(period: when.Period, first: when.Edge, day: date, turn: Turn) -> tuple[datetime, datetime]:
    last, midday = period.last or first, turn.office.midday
    starts = first.clock or (midday if first.part in ("noon", "afternoon", "evening") else time.min)
    start = datetime.combine(first.day if first.dated else day, starts)
    end = datetime.combine(
        last.day if last.dated else start.date(), last.clock or (midday if last.part == "morning" else time.max)
    )
    if period.side == "until":
        return datetime.combine(turn.now.date(), time.min), end
    return start, start + _LOOK_AHEAD if period.side == "from" else max(end, start + timedelta(minutes=1))


def _which_days_off(turn: Turn, words: Scan) -> WhichDaysOff | None:
    # A holiday that began last week may not be over, and any earlier one is asked about for next year.
    reading = when.Reading(dates="future", weekdays="future", that_day=turn.that_day)
    expressions = [each.value for each in turn.utterance.times]
    if words.has("peace_day"):
        expressions = when.scan("2/28")
    periods: list[when.Period] = []
    for expression in expressions:
        near = expression.resolve(turn.now, replace(reading, dates="nearest"))
        last = (near[0].last or near[0].first) if near else None
        periods += (
            near if last and last.day >= turn.now.date() - _STILL_CURRENT else expression.resolve(turn.now, reading)
        )
    dated = [period for period in periods if period.first and period.first.dated]
    period = next((each for each in dated if each.festival), dated[-1] if dated else None)
    if period and period.first:
        return WhichDaysOff(period.first.day, (period.last or period.first).day)
    return WhichDaysOff() if words.has("next_holiday") else None
