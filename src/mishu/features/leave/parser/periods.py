"""Reads when the leave is. A sentence may hold other times too, such as that of its reason."""

from datetime import date, time
from enum import IntEnum
from itertools import pairwise

from mishu import when
from mishu.dialogue.corrections import corrects, is_denied, is_excepted
from mishu.dialogue.roles.interface import MentionRole as Role
from mishu.dialogue.times import Periods, counted_from, first_day, in_place_of, in_week_of, resolve_times
from mishu.features.leave import worktime
from mishu.features.leave.commands import SetPeriod
from mishu.features.leave.parser.edges import from_departure, until_return, within_the_day, without
from mishu.features.leave.parser.moves import read_counted_days, read_moves, read_same_weekday
from mishu.features.leave.parser.period_edits import as_edits, joined
from mishu.features.leave.parser.repeats import read_repeat
from mishu.features.leave.parser.roles import leans, role_of_time, says_before
from mishu.features.leave.parser.sentence import Sentence
from mishu.features.leave.plan import LeaveLength, LeavePeriod, Plan
from mishu.features.leave.replan import Dates, Hours, Move, PeriodEdit, Several, Unclear, Until, pinned, replan_all
from mishu.features.leave.state import Draft
from mishu.immutable import replace
from mishu.language.scan import Mention, Stretch

_NIGHT_ENDS = 4
_ORDER = (Dates, Several, Until, Hours, LeaveLength, Move, Unclear)


class Tie(IntEnum):
    """How closely a time is tied to the asking."""

    STORY = 0
    """In a clause about something else."""
    LOOSE = 1
    """After the asking, with other words following it."""
    FIRM = 2


_TIES: dict[Role | None, Tie] = {
    Role.WANT: Tie.FIRM,
    Role.LEAVE_AT: Tie.FIRM,
    Role.EITHER: Tie.FIRM,
    Role.STORY: Tie.STORY,
}


def read_period(sentence: Sentence, draft: Draft | None, is_wanted: bool) -> SetPeriod | None:
    """`is_wanted` lets a time from the story serve when no other is given."""
    plan = draft.plan if draft else Plan()
    if repeat := read_repeat(sentence, plan):
        return repeat
    edits = read_moves(sentence) if draft else []
    edits += read_same_weekday(sentence, plan.first_day) if plan.first_day and not edits else []
    mentions = _resolved(sentence, draft)
    roles = _roles(sentence, mentions, draft)
    dropped, backs = ([m for m in mentions if roles[m] is role] for role in (Role.DROP, Role.BACK))
    # The year of 用去年的特休請明天 says whose days are spent, not when.
    years = [m for m in mentions if len(mentions) > 1 and m.value and m.value[0].grain == "year"]
    ties = {
        m: _tie(sentence, m) for m in mentions if m not in (*dropped, *years, *backs) and roles[m] is not Role.OTHER
    }
    # A loose time that the reader takes for a day at work, though not surely, is listed and not applied.
    ties = {
        m: tie for m, tie in ties.items() if tie is Tie.FIRM or roles[m] or not leans(sentence, m, Role.DROP, Role.BACK)
    }
    has_morning = any(
        m.value and m.value[0].grain == "part" and m.value[0].first and m.value[0].first.part == "morning" for m in ties
    )
    by_role = [
        (from_departure(m) if roles[m] is Role.LEAVE_AT else m, _TIES.get(roles[m], tie))
        for m, tie in ties.items()
        if not (has_morning and roles[m] is Role.LEAVE_AT)
    ]
    chosen = _choose(sentence, by_role, is_wanted and not (draft and backs), bool(sentence.words.has("backdates")))
    edits += _in_sequence(sentence, chosen, draft) + read_counted_days(sentence)
    edits.sort(key=lambda edit: _ORDER.index(type(edit)))
    if Role.LEAVE_AT in roles.values():
        edits = within_the_day(sentence, plan, edits)
    if backs:
        edits += until_return(sentence, backs[-1], plan, edits)
    if not draft and _may_mean_today(sentence, chosen):
        edits.append(Unclear("after-midnight"))
    elif Role.EITHER in roles.values():
        edits.append(Unclear("which-days"))
    elif dropped and (edits or (draft and not sentence.words.before(dropped[0].start, "PERSON"))):
        edits += _sparing(sentence, dropped, chosen, plan, edits)
    _use(sentence, roles, chosen)
    sentence.heeded += [Stretch(mention.start, mention.end) for mention in (*chosen, *years)]
    return SetPeriod(tuple(edits)) if edits else None


def _resolved(sentence: Sentence, draft: Draft | None) -> list[Mention[Periods]]:
    """The times that no other field has used, with what they leave open settled by the draft's own days."""
    turn, words = sentence.turn, sentence.words
    side: when.Prefer = "past" if words.has("backdates") else "future"
    near = draft.plan.first_day if draft else None
    reading = when.Reading(month_days=side, weekdays=side, that_day=turn.that_day or near, is_worked=turn.office.shifts)
    expressions = [mention for mention in turn.utterance.times if sentence.rest.is_marked(mention, "TIME", "LENGTH")]
    mentions = resolve_times(words, expressions, turn.now, reading, near)
    if near and not any(
        first_day(m.value) and not in_week_of(e, near, turn.now, reading)
        for m, e in zip(mentions, expressions, strict=True)
    ):
        mentions = [in_week_of(e, near, turn.now, reading) or m for m, e in zip(mentions, expressions, strict=True)]
    if near and draft and mentions and _counts_from_draft(sentence, mentions, draft):
        mentions[0] = counted_from(expressions[0], near, turn.now, reading) or mentions[0]
    elif near and draft and mentions and words.before(mentions[0].start, "keeps_only"):
        mentions[0] = _if_within(draft, counted_from(expressions[0], near, turn.now, reading), sentence) or mentions[0]
    if not (near and len(mentions) == 2):
        return mentions
    kept = [index for index, m in enumerate(mentions) if role_of_time(sentence, m, False) is not Role.DROP]
    for new in kept if len(kept) == 1 else ():
        mentions[new] = in_place_of(expressions[new], expressions[1 - new], near, turn.now, reading) or mentions[new]
    return mentions


def _roles(
    sentence: Sentence, mentions: list[Mention[Periods]], draft: Draft | None
) -> dict[Mention[Periods], Role | None]:
    roles = {m: role_of_time(sentence, m, draft is not None and len(mentions) == 1) for m in mentions}
    for earlier, later in pairwise(mentions):
        # In "except Tuesday, I'm in that day", the second time only explains the first.
        points_back = sentence.words.phrases.pattern("that_day").match(sentence.words.folded, later.start)
        if points_back and roles[earlier] is Role.DROP and roles[later] is None:
            roles[later] = Role.STORY
    if (
        any(m.value and m.value[0].side == "from" and not m.value[0].length for m in mentions[:1])
        and len(mentions) == 2
    ):
        # Leave that is only said to start ends with the first day that is ruled out: 21號起休，28號正常上班.
        is_end = roles[mentions[1]] is Role.DROP and not draft and not is_denied(sentence.words, mentions[1])
        roles |= {mentions[1]: Role.BACK} if is_end and first_day(mentions[1].value) else {}
    return roles


def _use(sentence: Sentence, roles: dict[Mention[Periods], Role | None], chosen: list[Mention[Periods]]) -> None:
    tied = [m for m in chosen if _tie(sentence, m) or sentence.bare.before(m.start, "clause_opens")]
    for mention, role in roles.items():
        if role in (Role.DROP, Role.BACK):
            sentence.use_phrase(mention)
        elif mention in tied:
            # A time in the middle of the story stays there, to be read as part of the reason.
            sentence.use(mention.start, mention.end)
        if role is Role.LEAVE_AT and mention.start in (m.start for m in chosen):
            sentence.use_phrase(mention, unless="tells_more")


def _may_mean_today(sentence: Sentence, chosen: list[Mention[Periods]]) -> bool:
    """Someone who has not slept yet calls the coming day tomorrow."""
    turn, words = sentence.turn, sentence.words
    today = turn.now.date()
    if turn.now.hour >= _NIGHT_ENDS or not turn.office.shifts(today) or turn.office.roster_shift(today):
        return False
    return any(words.phrases.pattern("tomorrow").match(words.folded, mention.start) for mention in chosen[:1])


def _sparing(
    sentence: Sentence,
    dropped: list[Mention[Periods]],
    chosen: list[Mention[Periods]],
    plan: Plan,
    edits: list[PeriodEdit],
) -> list[PeriodEdit]:
    """A time that is ruled out comes out of the period, unless it is only the old value of what follows it."""
    words = sentence.words
    is_exception = any(is_excepted(words, mention) for mention in dropped) or words.has("the_rest")
    is_whole_day = any(period.first and period.first.part == "all_day" for m in chosen for period in m.value)
    if chosen and not is_exception:
        dropped = [] if is_whole_day else [mention for mention in dropped if mention.start > chosen[0].start]
    if chosen and any(words.phrases.pattern("that_day").match(words.folded, m.start) for m in dropped):
        # In 除了有會的那天, only the person knows which day that is.
        return [Unclear("which-days")]
    spared = without(sentence, dropped, plan, edits)
    if not edits:
        return spared or [plan] * (
            not first_day(dropped[0].value) and not isinstance(sentence.calculator.settle(plan), str)
        )
    if spared and spared != [Unclear("no-date")]:
        return spared
    if is_exception and not isinstance(
        sentence.calculator.settle(replan_all(plan, edits, sentence.calculator)[0]), LeavePeriod
    ):
        sentence.unused += [Stretch(mention.start, mention.end) for mention in dropped]
    return [Unclear("which-days")] if is_exception and not all(first_day(m.value) for m in dropped) else []


def _counts_from_draft(sentence: Sentence, mentions: list[Mention[Periods]], draft: Draft) -> bool:
    """The 週四 of 請到週四 or 週四不請了 is the draft's, and need not be the next from today."""
    mention, words = mentions[0], sentence.words
    is_end = bool(mention.value) and mention.value[0].side == "until"
    is_spared = len(mentions) == 1 and role_of_time(sentence, mention, True) is Role.DROP
    return draft.plan.fault == "which-days" or is_end or is_spared or bool(words.before(mention.start, "names_end"))


def _if_within(draft: Draft, mention: Mention[Periods] | None, sentence: Sentence) -> Mention[Periods] | None:
    """只請週五 keeps the draft's own Friday, if it has one."""
    whole = sentence.calculator.settle(draft.plan)
    day = first_day(mention.value) if mention else None
    return mention if day and isinstance(whole, LeavePeriod) and day <= whole.end.date() else None


def _tie(sentence: Sentence, mention: Mention[Periods]) -> Tie:
    bare = sentence.bare
    if bare.after(mention.end, "anchor_after") and not sentence.words.after(mention.end, "story_goes_on"):
        return Tie.FIRM
    cues = ("correction", "names_start", "names_end")
    is_asked = bare.before(mention.start, "anchor_before") or any(
        sentence.words.before(mention.start, cue) for cue in cues
    )
    if bare.after(mention.end, "clause_ends") and (is_asked or bare.before(mention.start, "clause_opens")):
        return Tie.FIRM
    return Tie.LOOSE if is_asked else Tie.STORY


def _choose(
    sentence: Sentence, ties: list[tuple[Mention[Periods], Tie]], uses_story: bool, is_backdated: bool
) -> list[Mention[Periods]]:
    """Every firm time; and a looser one where it corrects, or gives what the firm ones lack."""
    words = sentence.words
    chosen = [mention for mention, tie in ties if tie is Tie.FIRM]
    for mention, tie in sorted(ties, key=lambda pair: -pair[1]):
        day, has_date = first_day(mention.value), any(_gives_start(sentence, m) for m in chosen)
        is_length = bool(mention.value) and mention.value[0].first is None
        if tie is Tie.LOOSE:
            is_repair = words.before(mention.start, "correction")
            is_detail = not day and not words.after(mention.end, "plans")
            chosen += [mention] if is_repair or is_length or is_detail or not has_date else []
        elif tie is Tie.STORY and uses_story and not (has_date or is_length):
            is_over = day is not None and _is_over(sentence, day) and not is_backdated
            is_narrated = words.has("narrates", *sentence.clause_at(mention.start))
            if day and not is_over and is_narrated:
                chosen.append(_date_only(mention))
            elif day and not is_over:
                chosen.append(_its_half(mention) if any(map(_is_half_a_day, chosen)) else mention)
            elif not day and not is_narrated and not chosen:
                chosen.append(mention)
    return sorted(chosen, key=lambda mention: mention.start)


def _is_over(sentence: Sentence, day: date) -> bool:
    now = sentence.turn.now.replace(tzinfo=None)
    return day <= now.date() and not worktime.working_intervals(
        sentence.turn.office, now, worktime.day_bounds(sentence.turn.office, day)[1]
    )


def _gives_start(sentence: Sentence, mention: Mention[Periods]) -> bool:
    if not mention.value:
        return True
    is_end = mention.value[0].side == "until" or sentence.words.before(mention.start, "names_end")
    return bool(first_day(mention.value)) and not is_end


def _is_half_a_day(mention: Mention[Periods]) -> bool:
    return bool(mention.value) and mention.value[0] == when.Period(length=when.Length(0.5, "day"))


def _its_half(mention: Mention[Periods]) -> Mention[Periods]:
    """In 九點要回診，請半天, the appointment only tells which half."""
    period = mention.value[0]
    if not (period.first and period.first.clock) or period.last or period.side:
        return mention
    first = replace(period.first, part="morning" if period.first.clock.hour < 12 else "afternoon", clock=None)
    return replace(mention, value=(replace(period, first=first, grain="part"),))


def _date_only(mention: Mention[Periods]) -> Mention[Periods]:
    period = mention.value[0]
    first = period.first and replace(period.first, part=None, clock=None)
    return replace(mention, value=(replace(period, first=first, side=None),))


def _in_sequence(sentence: Sentence, mentions: list[Mention[Periods]], draft: Draft | None) -> list[PeriodEdit]:
    words, office = sentence.words, sentence.turn.office
    edits: list[PeriodEdit] = []
    dated: Mention[Periods] | None = None
    for mention in mentions:
        if not mention.value:
            is_reference = words.phrases.pattern("that_day").search(words.folded, mention.start, mention.end)
            new: list[PeriodEdit] = [Unclear("which-day-is-that" if is_reference else "no-such-date")]
        else:
            new = _at_the_days_edge(sentence, as_edits(_with_side(sentence, mention, draft), office))
        if draft and not dated and (words.after(mention.end, "as_well") or words.before(mention.start, "as_well_as")):
            new = _added_to(draft, new, sentence)
        is_dated = any(isinstance(edit, Dates | Several | Unclear) for edit in new)
        is_start = bool(mention.value) and mention.value[0].side == "from"
        if is_dated and dated and (is_start or corrects(words, dated, mention)):
            edits = [edit for edit in edits if not isinstance(edit, Several | Unclear)] + new
        elif is_dated and dated:
            edits = joined(edits + new, office)
        else:
            edits += new
        dated = mention if is_dated else dated
    if any(isinstance(edit, Several) for edit in edits) and not words.has("each_of_them"):
        # Whole days are the total of those listed, while a part of a day is taken on each.
        return [edit for edit in edits if not (isinstance(edit, LeaveLength) and edit.is_whole_days)]
    is_range = any(isinstance(e, Until) or (isinstance(e, Dates) and e.plan.last_day) for e in edits)
    return _settle_lengths(edits, mentions) if is_range else edits


def _at_the_days_edge(sentence: Sentence, edits: list[PeriodEdit]) -> list[PeriodEdit]:
    """提早兩小時下班 is the last two hours of the day, and 晚一小時到 the first."""
    length = next((edit for edit in edits if isinstance(edit, LeaveLength) and edit.unit in ("hour", "minute")), None)
    office = sentence.turn.office
    if length and sentence.words.has("comes_late"):
        return [Hours(time.min), *edits]
    if length and sentence.words.has("leaves_early") and length.working_minutes(office) < office.day_minutes:
        days = [edit.plan.start.date() for edit in edits if isinstance(edit, Dates)] or [sentence.turn.now.date()]
        closing = worktime.day_bounds(office, next(worktime.working_days(office, days[0])))[1]
        return [Hours(worktime.add_working_minutes(office, closing, -length.working_minutes(office)).time()), *edits]
    return edits


def _added_to(draft: Draft, edits: list[PeriodEdit], sentence: Sentence) -> list[PeriodEdit]:
    """後天也要: the new day joins the draft's and does not replace them."""
    calculator = sentence.calculator
    if (
        sentence.types
        or not any(isinstance(edit, Dates | Several) for edit in edits)
        or not isinstance(calculator.settle(draft.plan), LeavePeriod)
    ):
        return edits
    return joined([Dates(pinned(draft.plan, calculator)), *edits], calculator.office)


def _settle_lengths(edits: list[PeriodEdit], mentions: list[Mention[Periods]]) -> list[PeriodEdit]:
    """A length adds nothing to a range, but "three days next week" has yet to say which three."""
    lengths = [edit for edit in edits if isinstance(edit, LeaveLength)]
    is_week = any(period.grain == "week" for mention in mentions for period in mention.value)
    if is_week and lengths and lengths[-1].unit != "week" and lengths[-1] != LeaveLength(5, "day"):
        return [lengths[-1], Unclear("which-days", next(first_day(m.value) for m in mentions if first_day(m.value)))]
    return [edit for edit in edits if not isinstance(edit, LeaveLength)]


def _with_side(sentence: Sentence, mention: Mention[Periods], draft: Draft | None) -> Periods:
    """Words around a time can make it one end only: 結束日改成…, 十點以前."""
    words, period = sentence.words, mention.value[0]
    if period.first is None or (period.last and period.grain in ("day", "clock", "part")):
        return mention.value
    is_several_days = draft is not None and draft.plan.last_day not in (None, draft.plan.first_day)
    is_clock = period.grain == "clock"
    if is_clock and (words.after(mention.end, "arrives") or says_before(words, mention)):
        return (replace(period, first=replace(period.first, part="dawn", clock=None), last=period.first, side=None),)
    has_end = draft is not None and draft.plan.ends is not None
    if (
        words.before(mention.start, "names_end")
        or (is_several_days and words.before(mention.start, "delays_to"))
        or (is_clock and has_end and not period.first.dated and words.before(mention.start, "ends_at"))
    ):
        return (replace(period, side="until"),)
    return (replace(period, side="from"),) if words.before(mention.start, "names_start") else mention.value
