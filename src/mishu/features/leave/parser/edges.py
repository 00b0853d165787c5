"""Fits a period to the time of coming back (四點回來), and to the times that are ruled out (週三除外)."""

from datetime import date, datetime, time, timedelta

from mishu import when
from mishu.dialogue.times import Periods, counted_from, first_day
from mishu.features.leave import worktime
from mishu.features.leave.parser.period_edits import spans_of
from mishu.features.leave.parser.places import by_position, within_position
from mishu.features.leave.parser.roles import says_before
from mishu.features.leave.parser.sentence import Sentence
from mishu.features.leave.plan import LeaveLength, LeavePeriod, Plan
from mishu.features.leave.replan import Dates, Hours, PeriodEdit, Several, Unclear, Until, cut, replan_all
from mishu.immutable import replace
from mishu.language.scan import Mention, Stretch

_DAY = timedelta(days=1)


def until_return(sentence: Sentence, back: Mention[Periods], plan: Plan, stated: list[PeriodEdit]) -> list[PeriodEdit]:
    """End the leave at the last working moment before the person is back. A stated length is not overruled."""
    calculator, edge = sentence.calculator, back.value[0].first or when.Edge(date.min)
    is_noon = edge.part in ("noon", "afternoon") or (edge.part == "morning" and says_before(sentence.words, back))
    clock = edge.clock or (calculator.office.midday if is_noon else None)
    *others, so_far = replan_all(plan, stated, calculator)
    start = so_far.first_day
    day = first_day(_from(sentence, back, start + _DAY * (clock is None)) if start else back.value)
    if day and clock and not stated and (start is None or day < start):
        return [Dates(Plan(day, starts=time.min, ends=clock))]
    length = next((edit for edit in stated if isinstance(edit, LeaveLength)), None)
    before = calculator.settle(so_far)
    if length and clock and start and before in ("which-hours", "which-half"):
        minutes = length.working_minutes(calculator.office, start)
        opens = worktime.add_working_minutes(calculator.office, datetime.combine(start, clock), -minutes)
        return [Hours(opens.time() if opens.date() == start else time.min, clock, is_clock=True)]
    until = Until(day if clock or not day else day - _DAY, clock)
    if stated and until == Until(None, so_far.ends):
        return []
    after = calculator.settle(replan_all(so_far, [until], calculator)[0])
    if not (day or clock) or (start and not isinstance(after, LeavePeriod)) or (others and not day):
        # Someone who is at work before the leave starts has said nothing of its end.
        return [] if stated else [Unclear("backwards")]
    is_counted = length or any(isinstance(edit, Dates) and edit.whole_day for edit in stated)
    if isinstance(before, LeavePeriod) and isinstance(after, LeavePeriod) and after != before:
        is_closed = bool(stated) and (so_far.last_day or so_far.ends not in (None, calculator.office.midday))
        if is_counted or others or (is_closed and after.end > before.end):
            sentence.unused.append(Stretch(back.start, back.end))
            return []
    return [] if others or length or (stated and isinstance(after, LeavePeriod) and after == before) else [until]


def without(
    sentence: Sentence, dropped: list[Mention[Periods]], plan: Plan, stated: list[PeriodEdit]
) -> list[PeriodEdit] | None:
    """Take these times out of the period. None if they are no part of it, and no date if they are all of it."""
    calculator = sentence.calculator
    plans = replan_all(plan, stated, calculator)
    periods = [period for each in plans if isinstance(period := calculator.settle(each), LeavePeriod)]
    if len(periods) < len(plans):
        return None
    first, day = periods[0].first_day, periods[0].single_day if len(periods) == 1 else None
    positions = by_position(sentence, periods)
    placed = {each: place for each in dropped if (place := within_position(sentence, each, positions, periods))}
    named = [_from(sentence, mention, first) for mention in dropped if mention not in placed]
    # A clock time alone is a slip that was corrected, and no stretch to take out.
    named = [each for each in named if each and each[0].first and (each[0].last or not each[0].first.clock)]
    spans = [span for each in named for span in spans_of(each, Plan(day), periods, calculator)]
    spans += [span for place in placed.values() for span in place.spans]
    if not spans:
        return None
    left = [piece for period in periods for piece in cut(period, spans, calculator)]
    return [Several(tuple(left))] if left[1:] else [*left] or [Unclear("no-date")]


def within_the_day(sentence: Sentence, plan: Plan, edits: list[PeriodEdit]) -> list[PeriodEdit]:
    """Someone who leaves early is off until work ends, so hours that would run into the next day are a slip."""
    period = sentence.calculator.settle(replan_all(plan, edits, sentence.calculator)[0])
    is_hours = any(isinstance(edit, LeaveLength) and edit.unit in ("hour", "minute") for edit in edits)
    if is_hours and isinstance(period, LeavePeriod) and not period.single_day:
        sentence.unused += [Stretch(*match.span()) for match in sentence.words.find_all("LENGTH")]
        return [edit for edit in edits if not isinstance(edit, LeaveLength)]
    return edits


def from_departure(mention: Mention[Periods]) -> Mention[Periods]:
    """做到三點 says until when the person works, which is when the leave starts."""
    return replace(mention, value=(replace(mention.value[0], last=None, side=None),))


def _from(sentence: Sentence, mention: Mention[Periods], day: date) -> Periods:
    turn = sentence.turn
    expression = next(time for time in turn.utterance.times if time.start == mention.start)
    return (counted_from(expression, day, turn.now, when.Reading()) or mention).value
