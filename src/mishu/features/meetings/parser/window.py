"""Reads the time of a search."""

from datetime import date, datetime, time, timedelta

from mishu import when
from mishu.dialogue.times import Periods, first_day, resolve_times, weekday_in_week
from mishu.features.meetings.filters import Clear, Command, ResultFilter, SearchWindow, Set
from mishu.features.meetings.parser.roles import DROP, STORY, WANT, SearchSentence
from mishu.language.scan import Mention, Scan, Stretch

_HOURS_OF = {"dawn": (0, 5), "morning": (0, 11), "noon": (12, 13), "afternoon": (12, 17), "evening": (18, 23)}
_OPEN_END = timedelta(days=365)


def read_window(sentence: SearchSentence) -> list[Command]:
    turn, scan, old = sentence.turn, sentence.scan, sentence.filters.time if sentence.filters else None
    for match in scan.find_all_as_folded("not_a_time"):
        if scan.has("TIME", *match.span()) or scan.has("LENGTH", *match.span()):
            scan.unmark(*match.span())
    # 前一週呢 counts from the search on screen, which need not be a single day.
    anchor = old.start.date() if old and turn.focus == "meetings" else None
    reading = when.Reading(weekdays="this_week", that_day=turn.that_day or anchor)
    said = {mention.start: mention for mention in turn.utterance.times if scan.is_marked(mention, "TIME", "LENGTH")}
    near = old.start.date() + (old.end - old.start) / 2 if old else None
    mentions = resolve_times(scan, list(said.values()), turn.now, reading, near)
    for mention in mentions:
        if _is_part_of_title(scan, mention):
            scan.unmark(mention.start, mention.end)
    mentions = [m for m in mentions if scan.is_marked(m, "TIME", "LENGTH") and not _is_said_by_status(scan, m)]
    roles = sentence.roles(mentions, is_time=True)
    windows: list[SearchWindow] = []
    gaps: list[SearchWindow] = []
    # What is wanted goes first, since an exception is taken out of it.
    for mention, role in sorted(zip(mentions, roles, strict=True), key=lambda pair: pair[1] is DROP):
        if role is STORY and (WANT in roles or old):
            continue
        context = _spanning(windows) if windows else old
        is_one_week = context and context.start.isocalendar()[:2] == context.end.isocalendar()[:2]
        in_week = (
            context
            and is_one_week
            and weekday_in_week(said[mention.start].value, context.start.date(), turn.now, reading)
        )
        found = [_window(period, context, turn.now.date()) for period in in_week or mention.value]
        if not (new := [window for window in found if window]):
            sentence.unused.append(Stretch(mention.start, mention.end))
        elif role is DROP:
            gaps += new
        else:
            is_added = context and first_day(mention.value) and not _holds(context, _spanning(new))
            windows = windows + new if is_added else new
    if not windows and scan.has("right_now") and not scan.has("VALUE"):
        minute = turn.now.replace(tzinfo=None, microsecond=0)
        windows = [SearchWindow(minute.replace(second=1), minute.replace(second=59))]
    whole = _spanning(windows) if windows else old
    commands: list[Command] = [Set("time", whole)] if whole and (windows or sentence.unused) else []
    commands += [ResultFilter("time", tuple(windows))] if len(windows) > 1 else []
    # "Friday, not Thursday" only corrects. "This week, but not Thursday" rules a day out.
    holes = tuple(gap for gap in gaps if not windows or (whole and _holds(whole, gap) and gap != whole))
    if holes == (old,):
        return [Clear("time")]
    return [*commands, ResultFilter("time", holes, excludes=True)] if holes else commands


def _is_said_by_status(scan: Scan, mention: Mention[Periods]) -> bool:
    """The 現在 of 現在進行中的會議 adds nothing."""
    return bool(
        scan.has("VALUE") and scan.phrases.pattern("right_now").fullmatch(scan.folded, mention.start, mention.end)
    )


def _is_part_of_title(scan: Scan, mention: Mention[Periods]) -> bool:
    """春節行銷專案 and Q1 Roadmap Review are titles, while 下週預算會議 and Q1的會議 are not."""
    period = mention.value[0] if mention.value else None
    is_name = scan.phrases.pattern("time_in_titles").fullmatch(scan.folded, mention.start, mention.end)
    return bool(period and (period.festival or is_name) and scan.after(mention.end, "title_goes_on"))


def _window(period: when.Period, context: SearchWindow | None, today: date) -> SearchWindow | None:
    first, last = period.first, period.last or period.first
    if first is None or last is None:
        return None
    days = first.day, last.day
    if not first.dated and context:
        if context.start.date() != context.end.date():
            # One window can't say "every afternoon of next week".
            return None
        days = context.start.date(), context.start.date()
    start, end = datetime.combine(days[0], _opens(first)), datetime.combine(days[1], _closes(last))
    if period.length and period.length.unit in ("day", "week") and 1 <= period.length.amount <= _OPEN_END.days:
        end = datetime.combine(
            days[0] + timedelta(**{f"{period.length.unit}s": period.length.amount}) - timedelta(1), _closes(None)
        )
    elif period.side == "from":
        end = datetime.combine(days[1] + (timedelta() if first.clock or first.part else _OPEN_END), _closes(None))
    elif period.side == "until":
        since = days[0] if first.clock or first.part else today if today <= days[1] else days[1] - _OPEN_END
        start = datetime.combine(since, _opens(None))
    return (
        SearchWindow(start, end)
        if start <= end
        else SearchWindow(datetime.combine(days[1], _opens(last)), datetime.combine(days[0], _closes(first)))
    )


def _opens(edge: when.Edge | None) -> time:
    if edge and edge.clock:
        return edge.clock.replace(second=1)
    return time(_HOURS_OF.get((edge and edge.part) or "", (0, 23))[0], 0, 1)


def _closes(edge: when.Edge | None) -> time:
    if edge and edge.clock:
        return edge.clock.replace(second=59)
    return time(_HOURS_OF.get((edge and edge.part) or "", (0, 23))[1], 59, 59)


def _spanning(windows: list[SearchWindow]) -> SearchWindow:
    return SearchWindow(min(window.start for window in windows), max(window.end for window in windows))


def _holds(outer: SearchWindow, inner: SearchWindow) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end
