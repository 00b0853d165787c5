"""Reads leave that comes round every week or day: 每週二週四上午, "every Monday until the 25th"."""

from datetime import date, timedelta

from mishu import when
from mishu.dialogue.corrections import is_excepted
from mishu.dialogue.roles.interface import MentionRole as Role
from mishu.features.leave.commands import SetPeriod
from mishu.features.leave.parser.period_edits import as_edits
from mishu.features.leave.parser.roles import UNWANTED
from mishu.features.leave.parser.sentence import Sentence
from mishu.features.leave.plan import LeaveLength, Plan
from mishu.features.leave.replan import Several, Unclear, replan_all
from mishu.features.leave.worktime import LONGEST_LEAVE_DAYS
from mishu.immutable import replace
from mishu.language.scan import Mention, Stretch

_WEEKDAYS = ("一1 mo", "二2 tu", "三3 we", "四4 th", "五5 fr", "六6 sa", "日天7 su")


def read_repeat(sentence: Sentence, drafted: Plan) -> SetPeriod | None:
    """One request for each working day that fits. With no end, the plan waits for the answer to "until when?"."""
    words, turn = sentence.words, sentence.turn
    repeats = [match for match in words.find_all_as_folded("repeats") if _is_asked(sentence, Stretch(*match.span()))]
    if not repeats and drafted.fault != "until-when":
        return None
    text = words.typed
    for match in repeats:
        sentence.use(*match.span())
        text = text[: match.start()] + "#" * len(match[0]) + text[match.end() :]
    said = " ".join(match[0] for match in repeats)
    if words.phrases.pattern("repeats_otherwise").search(said):
        return SetPeriod((Unclear("which-days"),))
    names = words.phrases.pattern("weekday_name").findall(said)
    weekdays = tuple(day for day, spellings in enumerate(_WEEKDAYS) if any(name[:2] in spellings for name in names))
    plan = Plan(weekdays=weekdays or tuple(range(7))) if repeats else replace(drafted, fault=None)
    first, last, skipped = plan.first_day or turn.now.date(), None, set()
    reading = when.Reading(month_days="future", weekdays="future")
    times = [Mention(*each.position, each.resolve(turn.now, reading)) for each in when.scan(text)]
    times = [
        each for each in times if turn.roles.of(each) is Role.DROP or _is_asked(sentence, Stretch(each.start, each.end))
    ]
    for mention in times:
        sentence.use(mention.start, mention.end)
        for period in mention.value:
            edge, end = period.first, period.last or period.first
            if not (edge and end and edge.dated):
                [edit, *_] = as_edits((period,), turn.office)
                if isinstance(edit, LeaveLength) and edit.is_calendar_time:
                    last = edit.after(first) - timedelta(days=1)
                else:
                    plan = replan_all(plan, as_edits((period,), turn.office), sentence.calculator)[0]
            elif turn.roles.of(mention) is Role.DROP or is_excepted(words, mention):
                skipped |= set(_days(edge.day, end.day))
            elif period.side == "until" or not (repeats or period.last or period.side):
                last = end.day
            else:
                first = edge.day if period.grain == "day" else max(edge.day, first)
                length = period.length and LeaveLength(period.length.amount, period.length.unit)
                last = length.after(first) - timedelta(days=1) if length else end.day if period.last else last
    if not (repeats or times):
        return None
    days = [day for day in _days(first, last or first) if day.weekday() in plan.weekdays and day not in skipped]
    plans = tuple(replace(plan, first_day=day, last_day=None, weekdays=()) for day in days if turn.office.shifts(day))
    return SetPeriod((Several(plans) if last and plans else replace(plan, first_day=first, fault="until-when"),))


def _is_asked(sentence: Sentence, stretch: Stretch) -> bool:
    """每天加班太累 is the reason for leave, and repeats none."""
    if role := sentence.turn.roles.of(stretch):
        return role not in UNWANTED
    clause = sentence.clause_at(stretch.start)
    is_content = sentence.bare.has("word_character", stretch.end, clause.end)
    return bool(not is_content or sentence.rest.has("anchor", *clause))


def _days(first: date, last: date) -> list[date]:
    return [first + timedelta(days=later) for later in range(min((last - first).days + 1, LONGEST_LEAVE_DAYS))]
