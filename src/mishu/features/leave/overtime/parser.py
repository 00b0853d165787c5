"""Reads a report of overtime, or an edit to one."""

from datetime import date, datetime, timedelta
from pathlib import Path

from mishu import when
from mishu.dialogue.acts import Act
from mishu.dialogue.corrections import as_corrected, is_denied
from mishu.dialogue.routes import NO_REQUEST
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.dialogue.stance import is_undecided
from mishu.dialogue.times import first_day
from mishu.dialogue.usage import WordUsage
from mishu.features.leave.hr import PaidAs
from mishu.features.leave.overtime.hours import overtime_span
from mishu.features.leave.overtime.state import Command, OvertimeDraft, OvertimeState
from mishu.features.leave.parser.reason import read_labelled_reason, read_loose_reason
from mishu.features.leave.parser.sentence import PHRASES as LEAVE_PHRASES
from mishu.features.leave.parser.sentence import Sentence, mark_types, read_sentence
from mishu.features.leave.rules import LeaveRules
from mishu.immutable import replace
from mishu.language.phrases import Phrasebook
from mishu.language.scan import Mention, Scan, Stretch

NAME = "overtime"
PHRASES = Phrasebook(Path(__file__).parent / "phrases", LEAVE_PHRASES)
_NOON = 12
_ANY_DAY, _DAY_MINUTES = date(2000, 1, 1), 24 * 60
_OWN_WORDS = ("pay", "time_off", "rests", "courtesy", "correction", "denies_next", "padding", "begins", "beside_edit")


def understand(turn: Turn, state: OvertimeState, rules: LeaveRules) -> Claim[Command] | None:
    is_open = state.draft is not None and turn.focus == NAME
    is_meant = turn.roles.intent == NAME and turn.act is Act.STATEMENT
    if turn.uploads or not (state.draft or is_meant or turn.utterance.says(PHRASES, "overtime")):
        return None
    if state.draft and turn.act in (Act.YES, Act.CANCEL):
        return Claim(Fit.FOLLOW_UP if is_open else Fit.FALLBACK, ["again" if turn.act is Act.YES else "cancel"])
    words, types = mark_types(turn, rules)
    sentence = read_sentence(turn, words, types)
    plain = words.without_marks(PHRASES)
    if is_open or plain.has("overtime"):
        if _is_about_something_else(sentence, plain):
            return None
    elif not is_meant or any(each.value != "compensatory" for each in types):
        return None
    return _read_message(sentence, plain, state, is_open)


def _read_message(sentence: Sentence, plain: Scan, state: OvertimeState, is_open: bool) -> Claim[Command] | None:
    turn, words, is_named = sentence.turn, sentence.words, bool(plain.has("overtime"))
    is_meant = turn.roles.intent == NAME
    if words.has("gives_up") and not (words.has("TIME") or _paid_as(plain)):
        if state.draft is None or words.has("already_sent"):
            return None
        return Claim(Fit.NAMED, ["cancel"]) if is_named else _as_follow_up(sentence, plain, state.draft, None)
    if words.has("firm_withdraw") or (state.draft is None and words.has("withdraw_verb")):
        return None
    if (
        turn.utterance.people
        and plain.has("overtime")
        and Scan(words.typed, words.folded, words.text, PHRASES).has("for_another")
    ):
        return Claim(Fit.NAMED, ["for-another"])
    if state.draft is None and sentence.rest.has("EDIT") and (words.has("latest") or words.has("already_sent")):
        return Claim(Fit.NAMED, ["already-sent"])
    is_new = state.draft is None or (is_named and not is_open and bool(words.has("TIME")) and not words.has("change"))
    said = _read(sentence, plain, OvertimeDraft() if is_new else state.draft or OvertimeDraft(), is_new)
    if is_new:
        is_report = is_meant or said.starts or said.ends or said.minutes or said.paid_as or plain.has("files_overtime")
        return Claim(Fit.NAMED, ["start", said]) if is_report or (said.day and not said.reason) else None
    if said.paid_as is None and _ways_to_pay(plain):
        return Claim(Fit.NAMED, [said, "unsure-of-pay"])
    if said != OvertimeDraft():
        return (
            Claim(Fit.NAMED, [said])
            if is_named or not state.draft
            else _as_follow_up(sentence, plain, state.draft, said)
        )
    if is_named:
        return Claim(Fit.NAMED, ["again"])
    if turn.roles.intent == "discard":
        return Claim(Fit.FOLLOW_UP, ["cancel"])
    return Claim(Fit.FALLBACK, ["hold"]) if turn.act is Act.STATEMENT else None


def _as_follow_up(
    sentence: Sentence, plain: Scan, draft: OvertimeDraft, said: OvertimeDraft | None
) -> Claim[Command] | None:
    """Weigh an edit, or with no `said` a giving up, that does not name overtime. Any request may hold a time."""
    turn, whole = sentence.turn, [Stretch(0, len(plain.text))]
    commands: list[Command] = [said or "cancel"]
    if not _has_stray_words(sentence, plain, draft, said):
        return Claim(Fit.NAMED, commands)
    usage, intent = WordUsage(whole, guessed=whole), turn.roles.intent
    is_corrected = plain.has("correction")
    if turn.act is Act.QUESTION and not is_corrected:
        return None
    if intent in (NAME, "edit" if said else "discard"):
        return Claim(Fit.FOLLOW_UP, commands, usage)
    if said:
        is_answer = draft.ends is None and draft.minutes is None
        is_own = said.ends or said.break_minutes or said.reason or said.paid_as not in (None, draft.paid_as)
        is_cued = is_answer or is_own or is_corrected or plain.has("begins")
    else:
        is_cued = not (turn.utterance.mentions or plain.has("searches"))
    if is_cued and intent in (None, *NO_REQUEST):
        return Claim(Fit.FOLLOW_UP, commands, usage)
    return Claim(Fit.FALLBACK, ["hold"], WordUsage([], unused=whole))


def _has_stray_words(sentence: Sentence, plain: Scan, draft: OvertimeDraft, said: OvertimeDraft | None) -> bool:
    """The filler of a leave request is too wide here, since 請, 休 and 會 ask for something else."""
    rest = sentence.words.without_marks(PHRASES)
    rest.mark_all((each.start, each.end) for each in sentence.turn.utterance.times)
    if said is None:
        rest.take("gives_up")
    elif said.reason:
        return not sentence.words.has("reason_label")
    elif said.paid_as != draft.paid_as and not sentence.turn.utterance.times:
        rest.mark_all(match.span() for match in sentence.words.find_all("asks_leave"))
    # Over a draft that has it already, 補休 beside a time asks for leave.
    is_leave = said and said.paid_as == draft.paid_as == "time_off" and sentence.turn.utterance.times
    if is_leave and not (plain.has("exchanges") or plain.has("correction")):
        return True
    for cue in _OWN_WORDS:
        rest.take(cue)
    return bool(rest.has("word_character"))


def _is_about_something_else(sentence: Sentence, plain: Scan) -> bool:
    """Overtime can be the subject of a question, or only the story behind a day of leave."""
    words = sentence.words
    if words.has("asks_what") or words.has("asks_balance") or words.has("asks_requests") or plain.has("other_subject"):
        return True
    if words.has("question") and (
        plain.has("asks_of_overtime") or not (words.has("TIME") or plain.has("files_overtime"))
    ):
        return True
    if any(each.value != "compensatory" or plain.has("overtime", each.start, each.end) for each in sentence.types):
        return True
    turn = sentence.turn
    dates = [each.start for each in turn.utterance.times if first_day(each.value.resolve(turn.now, when.Reading()))]
    for clause in sentence.clauses():
        is_asked = (sentence.rest.has("VERB", *clause) and not plain.has("rests", *clause)) or words.has(
            "TYPE", *clause
        )
        has_own_time = any(clause.start <= start < clause.end for start in dates) and not plain.has("overtime", *clause)
        if is_asked and ((has_own_time and not plain.has("exchanges", *clause)) or not plain.has("time_off", *clause)):
            return True
    return False


def _ways_to_pay(plain: Scan) -> list[Mention[PaidAs]]:
    cues: tuple[PaidAs, ...] = ("time_off", "pay")
    return sorted((Mention(*m.span(), cue) for cue in cues for m in plain.find_all(cue)), key=lambda each: each.start)


def _paid_as(plain: Scan) -> PaidAs | None:
    found = _ways_to_pay(plain)
    if found and is_undecided(plain, found[-1]):
        return None
    standing = {mention.value for mention in as_corrected(plain, found)}
    if not standing and len({mention.value for mention in found}) == 1:
        return "pay" if found[0].value == "time_off" else "time_off"
    return standing.pop() if len(standing) == 1 else None


def _read(sentence: Sentence, plain: Scan, draft: OvertimeDraft, is_new: bool) -> OvertimeDraft:
    turn, words = sentence.turn, sentence.words
    labelled = read_labelled_reason(sentence)
    side: when.Prefer = "past" if plain.has("has_happened") else "nearest"
    reading = when.Reading("nearest", side, side, turn.that_day or draft.day)
    said = OvertimeDraft(paid_as=_paid_as(plain))
    days: set[date] = set()
    times = [each for each in turn.utterance.times if sentence.rest.is_marked(each, "TIME", "LENGTH")]
    for mention in times:
        periods = mention.value.resolve(turn.now, reading)
        if is_denied(words, mention):
            continue
        if not periods:
            said = replace(said, doubt="no-such-date")
        if words.before(mention.start, "correction") and any(p.first and p.first.dated for p in periods):
            days.clear()
        for period in periods:
            days |= {period.first.day} if period.first and period.first.dated and not (days and period.side) else set()
            is_many_days = (
                period.last
                and period.last.dated
                and period.first
                and (period.last.day - period.first.day).days > bool(period.last.clock)
            )
            is_second = (
                said.starts
                and said.ends
                and period.first
                and period.first.clock
                and not words.before(mention.start, "correction")
            )
            is_break = plain.before(mention.start, "rests") or plain.after(mention.end, "rests")
            if is_break:
                said = replace(said, break_minutes=_minutes_of(period))
            else:
                said = replace(
                    _with_hours(said, period, plain, mention),
                    doubt="several" if is_many_days or is_second else said.doubt,
                )
    said = replace(said, day=min(days, default=None), doubt="several" if len(days) > 1 else said.doubt)
    for match in (
        match
        for cue in ("pay", "time_off", "files_overtime", "overtime", "rests", "padding")
        for match in plain.find_all(cue)
    ):
        sentence.use(*match.span())
    for mention in times:
        sentence.use(mention.start, mention.end)
    reason = labelled.text if labelled else read_loose_reason(sentence) if is_new or words.has("because") else None
    return _by_difference(_in_the_evening(replace(said, reason=reason), draft, plain, turn), draft, plain)


def _by_difference(said: OvertimeDraft, draft: OvertimeDraft, plain: Scan) -> OvertimeDraft:
    """再多一小時 moves the end, and is not the new length."""
    sign = 1 if plain.has("longer") else -1 if plain.has("shorter") else 0
    if not (sign and said.minutes) or said.starts or said.ends:
        return said
    if draft.ends:
        end = datetime.combine(_ANY_DAY, draft.ends) + timedelta(minutes=sign * said.minutes % _DAY_MINUTES)
        return replace(said, minutes=None, ends=end.time())
    return replace(said, minutes=max(draft.minutes + sign * said.minutes, 0)) if draft.minutes else said


def _minutes_of(period: when.Period) -> int | None:
    if period.first and period.last and period.first.clock and period.last.clock:
        start, end = overtime_span(date.min, period.first.clock, period.last.clock)
        return (end - start) // timedelta(minutes=1)
    per_unit = {"minute": 1, "hour": 60}.get(period.length.unit) if period.length else None
    return round(period.length.amount * per_unit) if period.length and per_unit else None


def _with_hours(said: OvertimeDraft, period: when.Period, plain: Scan, mention: Mention[object]) -> OvertimeDraft:
    first, last = (edge.clock if edge else None for edge in (period.first, period.last))
    if period.length:
        said = replace(said, minutes=_minutes_of(replace(period, first=None)))
    if first and last:
        return replace(said, starts=first, ends=last)
    if first and plain.after(mention.end, "begins"):
        return replace(said, starts=first)
    is_cued = plain.before(mention.start, "up_to") or plain.after(mention.end, "knocks_off")
    is_end = period.side == "until" or is_cued or (said.starts and period.side != "from")
    if first or last:
        return replace(said, ends=last or first) if is_end or last else replace(said, starts=first)
    return said


def _in_the_evening(said: OvertimeDraft, draft: OvertimeDraft, plain: Scan, turn: Turn) -> OvertimeDraft:
    """Move bare morning hours to the evening, if the words say so or it is a working day."""
    starts, ends, day = said.starts, said.ends, said.day or draft.day or turn.now.date()
    if starts and starts.hour < _NOON and not plain.has("early"):
        evening = datetime.combine(day, starts) + timedelta(hours=_NOON)
        is_after_work = any(closes <= evening for _, closes in turn.office.periods(day)[-1:])
        was_evening = draft.starts and draft.starts.hour > _NOON and said.day is None
        if plain.has("evening") or was_evening or is_after_work:
            starts = starts.replace(hour=starts.hour + _NOON)
    begins = starts or draft.starts
    if ends and ends.hour <= _NOON and not plain.has("small_hours"):
        later = ends.replace(hour=(ends.hour + _NOON) % 24)
        if begins is None:
            ends = ends if plain.has("early") else later
        elif ends <= begins and (later > begins or ends.hour == _NOON):
            ends = later
    elif ends and begins and _NOON < ends.hour < _NOON + 7 and ends < begins:
        # A bare hour from 1 to 6 is read as the afternoon, but after an evening's start it is past midnight.
        ends = ends.replace(hour=ends.hour - _NOON)
    return replace(said, starts=starts, ends=ends)
