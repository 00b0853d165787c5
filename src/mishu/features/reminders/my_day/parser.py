"""Reads a question about one's own day, or a wish about the morning message."""

from datetime import date, time
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from mishu import when
from mishu.dialogue.acts import Act
from mishu.dialogue.corrections import as_corrected
from mishu.dialogue.roles.interface import MentionRole
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.dialogue.stance import is_forbidden, is_wondered_about
from mishu.dialogue.times import resolve_times
from mishu.dialogue.usage import WordUsage, marked_stretches
from mishu.dialogue.utterance import PHRASES as COMMON_PHRASES
from mishu.immutable import immutable
from mishu.language.phrases import Phrasebook
from mishu.language.scan import Scan, Stretch

NAME = "my_day"
PHRASES = Phrasebook(Path(__file__).parent / "phrases", COMMON_PHRASES)

_INTENT = "agenda"


@immutable
class ShowDays:
    first: date
    last: date
    part: str | None = None


@immutable
class SetMorning:
    action: Literal["on", "off", "show"]
    clock: time | None = None


DayCommand = ShowDays | SetMorning | Literal["only_own", "which"]


class MyDayState(BaseModel):
    day: date | None = None
    """The first day that was last shown. None if the last turn was about the morning message."""


def understand(turn: Turn, state: MyDayState) -> Claim[DayCommand] | None:
    is_in_focus, is_read_so = turn.focus == NAME, turn.roles.intent == _INTENT
    if turn.uploads:
        return None
    if is_in_focus and state.day is None and turn.act is Act.CANCEL:
        return Claim(Fit.NAMED, [SetMorning("off")])
    words = turn.utterance.scan(PHRASES)
    if is_in_focus and turn.act is Act.CANCEL and words.has("calls_off"):
        # An open draft has the better claim.
        return Claim(Fit.FALLBACK, ["which"])
    if turn.act not in (Act.QUESTION, Act.STATEMENT):
        return None
    if claim := _of_the_morning_message(turn, words.copy(), is_in_focus and state.day is None):
        return claim
    is_follow_up = bool(is_in_focus and state.day and words.has("TIME") and words.has("follows_up"))
    is_follow_up = is_follow_up and not words.has("takes_it_off")
    if opening := words.has_as_folded("whats_on"):
        words.mark(*opening.span())
    if not (words.take("asks_for_day") or opening or is_follow_up or is_read_so) or words.has("PERSON"):
        return None
    days = _days(turn, words, state.day if is_follow_up else None)
    for cue in "courtesy", "correction", "denies_next", "follows_up", "filler":
        words.take(cue)
    if not days or (words.has("anything") and (not is_read_so or words.has("only_meetings"))):
        return None
    if others := _others_asked_about(turn):
        # A search finds the meetings of one's manager, as it does those of a colleague who is named.
        is_searched = turn.person.manager and words.has("own_manager")
        return None if is_searched else _only_own(words, others)
    return Claim(Fit.NAMED, [days], WordUsage(marked_stretches(words), unused=_qualifiers(turn, words)), _INTENT)


def _others_asked_about(turn: Turn) -> list[Stretch]:
    """Find whose day is asked about, if it is not the asker's. In 主管在問，我明天有什麼事 it is theirs."""
    words = turn.utterance.scan(PHRASES)
    others = [Stretch(*match.span()) for match in words.find_all("another_person")]
    return [each for each in others if words.after(each.end, "has_a_day")]


def _qualifiers(turn: Turn, rest: Scan) -> list[Stretch]:
    """Find the unknown words that say whose or which entries are meant, as in 阿嬤明天的行程."""
    words = turn.utterance.scan(PHRASES)
    left = [Stretch(*match.span()) for match in rest.find_all("unknown_words")]
    return [each for each in left if words.after(each.end, "owns_a_day")]


def _only_own(words: Scan, others: list[Stretch]) -> Claim[DayCommand]:
    return Claim(Fit.NAMED, ["only_own"], WordUsage([Stretch(0, len(words.text))], unused=others), _INTENT)


def _days(turn: Turn, words: Scan, shown: date | None) -> ShowDays | None:
    """Mark the time that is asked about, and return its days. None if there is no such day."""
    reading = when.Reading(weekdays="future", that_day=turn.that_day, is_worked=turn.office.shifts)
    said = [each for each in turn.utterance.times if words.is_marked(each, "TIME")]
    times = [
        each
        for each in resolve_times(words, said, turn.now, reading, shown)
        if turn.roles.of(each) is not MentionRole.STORY
    ]
    words.mark_all((each.start, each.end) for each in times)
    wanted = [each for each in as_corrected(words, times) if turn.roles.of(each) is not MentionRole.DROP]
    edges = [edge for each in wanted for period in each.value for edge in (period.first, period.last) if edge]
    if wanted and not edges:
        return None
    days = [edge.day for edge in edges if edge.dated] or [shown or turn.now.date()]
    parts = {edge.part for edge in edges}
    return ShowDays(min(days), max(days), parts.pop() if len(parts) == 1 and len(set(days)) == 1 else None)


def _of_the_morning_message(turn: Turn, words: Scan, is_the_subject: bool) -> Claim[DayCommand] | None:
    plain = words.without_marks(PHRASES)
    is_daily = plain.has("daily") and (plain.has("names_the_day") or turn.roles.intent == _INTENT)
    is_named = is_daily or plain.has("morning_message")
    if not (is_named or is_the_subject):
        return None
    clocks = [
        period.first.clock
        for each in as_corrected(words, turn.utterance.times)
        for period in each.value.resolve(turn.now, when.Reading())
        if period.first and period.first.clock
    ]
    clock = clocks[-1] if clocks else None
    action: Literal["on", "off", "show"] = "show"
    if plain.has("turns_off") and not (clock and words.has("change")):
        action = "off"
    elif (clock or is_daily or plain.has("turns_on")) and not words.has("asks_if_on"):
        action = "on"
    verbs = [match.start() for cue in ("turns_off", "turns_on", "change") for match in plain.find_all(cue)]
    # It can't skip single days, and 週五不要傳 must not stop it for good.
    days = _single_days(turn) if action == "off" else []
    if days or _keeps_it(plain) or any(is_wondered_about(plain, verb) for verb in verbs):
        action = "show"
    rest = words.copy()
    for cue in "turns_off", "turns_on", "correction", "courtesy", "filler":
        rest.take(cue)
    is_bare = is_the_subject and action != "show" and not rest.has("word_character")
    if not (is_bare or (is_named and not plain.has("other_subject"))):
        return None
    if others := words.has("for_another"):
        return _only_own(words, [Stretch(*others.span())])
    # 今天的每日摘要 asks for the day itself.
    if action == "show" and words.has("TIME") and not words.has("asks_if_on") and plain.has("today"):
        return Claim(Fit.NAMED, [ShowDays(turn.now.date(), turn.now.date())], intent=_INTENT)
    whole = [Stretch(0, len(words.text))]
    if action == "show" and turn.act is Act.QUESTION and not (days or verbs or words.has("asks_if_on")):
        # 早報 is also a newspaper, so the role reader has a say.
        return Claim(Fit.FRAGMENT, [SetMorning(action, clock)], WordUsage(whole, guessed=whole), _INTENT)
    return Claim(Fit.NAMED, [SetMorning(action, clock)], WordUsage(whole, unused=days), _INTENT)


def _keeps_it(plain: Scan) -> bool:
    """不要關掉 and 不要改時間 leave the morning message as it is, though 不要 alone turns it off."""
    return any(is_forbidden(plain, verb.start()) for cue in ("turns_off", "change") for verb in plain.find_all(cue))


def _single_days(turn: Turn) -> list[Stretch]:
    def is_some_days(period: when.Period) -> bool:
        return bool(period.first and period.first.dated and not period.side)

    words = turn.utterance.scan(PHRASES)
    times = [
        each for each in turn.utterance.times if any(map(is_some_days, each.value.resolve(turn.now, when.Reading())))
    ]
    return [Stretch(each.start, each.end) for each in times if not words.after(each.end, "from_then")]
