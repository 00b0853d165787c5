"""Reads requests for several types of leave in one message: 明天早上特休下午病假."""

from datetime import datetime, timedelta
from itertools import pairwise

from mishu.features.leave import worktime
from mishu.features.leave.commands import SetParts
from mishu.features.leave.parser.periods import read_period
from mishu.features.leave.parser.roles import wanted
from mishu.features.leave.parser.sentence import Sentence
from mishu.features.leave.plan import LeaveLength, LeavePeriod, Plan, WorkTimeCalculator
from mishu.features.leave.replan import Dates, Hours, PeriodEdit, Several, plan_of, replan_all
from mishu.features.leave.state import Draft, DraftPart
from mishu.immutable import replace
from mishu.language.scan import Mention


def read_several(sentence: Sentence, draft: Draft | None) -> SetParts | None:
    """None unless there are two types or more, and each has a time of its own."""
    if len(sentence.types) < 2:
        return None
    words, turn = sentence.words, sentence.turn
    types = wanted(sentence, [mention for mention in sentence.types if sentence.rest.is_marked(mention, "TYPE")])
    if len({mention.value for mention in types}) < 2 or words.has("either", types[0].end, types[-1].start):
        return None
    calculator = sentence.calculator
    bounds = [0, *(_boundary(sentence, types[0], *pair) for pair in pairwise(types)), len(words.text)]
    stated = [_edits_within(sentence, *stretch) for stretch in pairwise(bounds)]
    if not all(stated):
        return None
    dates = [edit.plan.first_day for edits in stated for edit in edits if isinstance(edit, Dates)]
    day = next(iter(dates), draft.plan.first_day if draft else None)
    parts: list[DraftPart] = []
    for mention, edits in zip(types, stated, strict=True):
        before = calculator.settle(parts[-1].plan) if parts else None
        if any(isinstance(edit, Dates | Several) for edit in edits):
            start = Plan()
        elif isinstance(before, LeavePeriod) and all(isinstance(edit, LeaveLength) for edit in edits):
            start = _following(before.end, calculator)
        else:
            start = Plan(parts[-1].plan.last_day or parts[-1].plan.first_day if parts else day)
        if not parts and len(stated[1]) == 1 and isinstance(stated[1][0], LeaveLength):
            # In 半天特休半天事假 the order tells which half is which.
            edits = (
                [*edits[:-1], Hours(datetime.min.time()), edits[-1]]
                if _lacks_hours(start, edits, calculator)
                else edits
            )
        parts += [DraftPart(mention.value, plan) for plan in replan_all(start, edits, calculator)]
    for time in turn.utterance.times:
        sentence.use(time.start, time.end)
    return SetParts(tuple(parts))


def _boundary(sentence: Sentence, first: Mention[str], earlier: Mention[str], later: Mention[str]) -> int:
    """Where the words about one type end. With no pause, times stand on the same side of each as of the first."""
    words = sentence.words
    is_time_first = bool(words.has("TIME", 0, first.start) or words.has("LENGTH", 0, first.start))
    times = [time for time in sentence.turn.utterance.times if earlier.end <= time.start < later.start]
    breaks = [match.start() for match in words.find_all("between_requests", earlier.end, later.start)]
    if breaks and not is_time_first:
        return breaks[-1]
    if not is_time_first:
        return later.start
    # A length right after its type belongs to that type: 週一特休兩天週三事假.
    has_own_time = len(times) > 1 or words.after(later.end, "LENGTH")
    if times and has_own_time and words.is_marked(times[0], "LENGTH") and not (breaks and breaks[0] < times[0].start):
        return times[0].end
    return breaks[0] if breaks else earlier.end


def _edits_within(sentence: Sentence, start: int, end: int) -> list[PeriodEdit]:
    piece = sentence.copy()
    piece.use(0, start)
    piece.use(end, len(piece.words.text))
    period = read_period(piece, None, is_wanted=True)
    return list(period.edits) if period else []


def _following(end: datetime, calculator: WorkTimeCalculator) -> Plan:
    """A plan that starts at the next working moment."""
    minute = worktime.add_working_minutes(calculator.office, end, 1)
    plan = plan_of((minute - timedelta(minutes=1), minute), calculator) or Plan()
    return replace(plan, last_day=None, ends=None)


def _lacks_hours(start: Plan, edits: list[PeriodEdit], calculator: WorkTimeCalculator) -> bool:
    return calculator.settle(replan_all(start, edits, calculator)[0]) == "which-half"
