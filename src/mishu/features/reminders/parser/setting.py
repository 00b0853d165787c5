"""Reads a new reminder: which of the message's times is its own, and which words are its text."""

from datetime import timedelta

from mishu.dialogue.corrections import is_denied, is_excepted
from mishu.dialogue.roles.interface import MentionRole
from mishu.dialogue.skill import Turn
from mishu.dialogue.usage import WordUsage
from mishu.features.reminders.parser.timing import (
    TimeMention,
    is_only,
    merged,
    read_times,
    take_repeat,
    take_shift,
)
from mishu.features.reminders.state import ReminderRequest, Timing
from mishu.language.scan import Scan, Stretch


def read_new(turn: Turn, words: Scan, verb: Stretch) -> tuple[ReminderRequest, WordUsage]:
    """Read the reminder around the words that ask for it, which may be none."""
    whole, end = len(words.text), _end_of_request(words, verb)
    is_alarm = bool(words.has("alarm", verb.start))
    words.mark(*verb)
    lead = take_shift(turn, words, "before")
    first_word = words.trim(Stretch(verb.end, end), "opens_repeat", "nothing").start
    repeats, weekday = take_repeat(turn, words, end if words.typed.isascii() else first_word + 6)
    times = [each for each in read_times(turn, words) if each.end <= end]
    excepted = [each for each in times if each.end <= verb.start and is_excepted(words, each)]
    times = [each for each in times if each not in excepted]
    own = times if lead else _own_times(turn, words, verb, times, end)
    retraction = None if lead or not own else _retraction(words, verb, [each for each in times if each not in own])
    is_replaced = retraction and words.after(times[-1].end, "reminds_then")
    own, end = [*own, times[-1]] if is_replaced else own, retraction or end
    # A time that is taken back comes first, so that the other overrides it but keeps its day.
    ordered = sorted(own, key=lambda each: not (is_denied(words, each) or turn.roles.of(each) is MentionRole.DROP))
    timing = merged((each.value for each in ordered), weekday)
    if retraction and not is_replaced:
        timing = timing.model_copy(update={"clock": None, "part": None})
    if not lead:
        timing = _on_the_day_told(turn, timing, [each for each in times if own and each.end <= own[0].start])
        words.mark_all([(each.start, each.end) for each in own if _stands_apart(words, each, verb, end)])

    after, before = _text(words, Stretch(verb.end, end)), _text(words, Stretch(0, verb.start))
    if lead and after and words.typed.isascii():
        # What follows "ten minutes before" names the meeting, up to any "to".
        purpose = words.has("purpose", verb.end, end)
        after = purpose and _text(words, Stretch(purpose.end(), end))
    text = after or (before if timing.clock or not lead else None)
    request = ReminderRequest(
        action="set",
        text=words.verbatim(text) if text else "" if is_alarm or lead else None,
        timing=timing,
        repeats=repeats,
        shift_minutes=-lead,
        about=words.folded[:end] if lead else "",
        is_next_meeting=bool(lead and words.has("next_meeting")),
    )
    story = [before] if before and after and not lead else []
    end = whole if retraction else end
    used = [Stretch(0, story[0].start), Stretch(story[0].end, end)] if story else [Stretch(0, end)]
    unused = [Stretch(*match.span()) for match in words.find_all("other_repeat", 0, (after or verb).start)]
    unused += [Stretch(each.start, each.end) for each in excepted]
    return request, WordUsage(used, story, [*unused, Stretch(end, whole)] if end < whole else unused)


def _end_of_request(words: Scan, verb: Stretch) -> int:
    """Where a second reminder begins, or else the end of the message."""
    second = words.has("reminds", verb.end)
    pauses = words.find_all("pause", verb.end, second.start()) if second else []
    is_timed = (
        second and pauses and words.has("TIME", pauses[-1].end()) and not words.has("correction", pauses[0].start())
    )
    return pauses[-1].end() if is_timed else len(words.text)


def _retraction(words: Scan, verb: Stretch, others: list[TimeMention]) -> int | None:
    """Where the time is taken back in free words that hold other times: …，不對他三點在開會，四點再提醒."""
    pause = next((each for each in words.find_all("pause", verb.end) if words.after(each.end(), "takes_it_back")), None)
    is_timed = pause and any(each.value.clock and each.start > pause.start() for each in others)
    return pause.start() if pause and is_timed else None


def _own_times(turn: Turn, words: Scan, verb: Stretch, times: list[TimeMention], end: int) -> list[TimeMention]:
    """Pick the times that say when to remind, as opposed to those in its text or its reason."""
    own: list[TimeMention] = []
    edge = verb.start
    is_timed_after = any(each.start >= verb.end and turn.roles.of(each) is MentionRole.WANT for each in times)
    for each in reversed([each for each in times if each.end <= verb.start]):
        if is_timed_after and each.value.clock and turn.roles.of(each) is MentionRole.STORY:
            break
        is_other_clock = own and each.value.clock and is_only(words, each.end, edge) and not is_denied(words, each)
        if is_other_clock or not is_only(words, each.end, edge, "correction", "denies_previous", "denies_next"):
            break
        own, edge = [each, *own], each.start
    edge = verb.end
    for each in (each for each in times if each.start >= verb.end):
        so_far = merged(mention.value for mention in own)
        is_last = is_only(words, each.end, end, "correction", "denies_next", "closes_text")
        if is_last and _correction_before(words, each, verb):
            own.append(each)
        elif so_far.clock or (so_far.day and each.value.day) or _is_in_text(turn, words, each):
            continue
        elif is_last or is_only(words, edge, each.start):
            own, edge = [*own, each], each.end
    if own:
        return own
    others = [each for each in times if each.value.clock and not _is_in_text(turn, words, each)]
    wanted = [each for each in times if turn.roles.of(each) is MentionRole.WANT]
    return wanted or (others if len(others) == 1 else [])


def _is_in_text(turn: Turn, words: Scan, time: TimeMention) -> bool:
    is_story = turn.roles.of(time) is MentionRole.STORY
    return bool(is_story or words.after(time.end, "qualifies") or words.before(time.start, "is_for"))


def _correction_before(words: Scan, time: TimeMention, verb: Stretch) -> int | None:
    """Where the clause begins that corrects the reminder with this time: …，不對，十點."""
    for pause in words.find_all("pause", verb.end, time.start):
        corrects = words.has("correction", pause.start(), time.start) or words.has("denies_next", pause.start())
        if corrects and is_only(words, pause.start(), time.start, "correction", "denies_next"):
            return pause.start()
    return None


def _stands_apart(words: Scan, time: TimeMention, verb: Stretch, end: int) -> bool:
    """Whether the time can be cut from the text without leaving a hole in it."""
    if (start := _correction_before(words, time, verb)) is not None and time.start > verb.end:
        words.mark(start, end)
    cues = ("correction", "denies_previous", "denies_next", "closes_text")
    if time.end <= verb.start:
        if is_beside := is_only(words, time.end, verb.start, *cues):
            denial = words.before(time.start, "denies_next")
            words.mark(denial.start() if denial else time.start, verb.start)
        return is_beside
    return is_only(words, verb.end, time.start) or is_only(words, time.end, end, *cues)


def _on_the_day_told(turn: Turn, timing: Timing, earlier: list[TimeMention]) -> Timing:
    """Put a bare clock time on the day of its reason, unless it can only be meant to come before that day."""
    told = next((each.value for each in reversed(earlier) if each.value.day and not each.value.last_day), None)
    if timing.day or not (told and told.day) or told.day < turn.now.date():
        return timing
    is_eve = timing.part == "evening" or (timing.clock and told.clock and timing.clock > told.clock)
    return (
        timing
        if is_eve and told.day == turn.now.date() + timedelta(days=1)
        else timing.model_copy(update={"day": told.day})
    )


def _text(words: Scan, stretch: Stretch) -> Stretch | None:
    text = words.trim(stretch, "opens_text", "closes_text")
    return None if is_only(words, *text, "no_text", "courtesy") and not words.has("PERSON", *text) else text
