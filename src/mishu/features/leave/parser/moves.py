"""Reads amounts that the time grammar cannot see whole: 多請一天, 往後延一週, "two personal days"."""

from datetime import date
from typing import Literal

from mishu import when
from mishu.dialogue.corrections import is_denied
from mishu.features.leave.parser.sentence import Sentence
from mishu.features.leave.plan import LeaveLength
from mishu.features.leave.replan import Move, PeriodEdit, Unclear
from mishu.immutable import replace
from mishu.language.phrases import USED

_DIRECTIONS: tuple[tuple[str, Literal["end", "both"], int], ...] = (
    ("shorter", "end", -1),
    ("later", "both", 1),
    ("earlier", "both", -1),
    ("longer", "end", 1),
)


def read_moves(sentence: Sentence) -> list[PeriodEdit]:
    # The words are read as typed, because the 前一天 of 提前一天 looks like a date.
    plain = sentence.words.without_marks()
    moves: list[PeriodEdit] = []
    for cue, what, sign in _DIRECTIONS:
        for match in plain.take(cue):
            amount = plain.phrases.pattern("amount").search(match[0])
            length = length_of(amount[0], sentence) if amount else None
            if not length or plain.before(match.start(), "dont") or sentence.rest.text[match.start()] == USED:
                continue
            edge = "start" if plain.has("at_the_start") else "end" if plain.has("at_the_end") else what
            # Longer at the start means earlier.
            direction = -sign if (edge, what) == ("start", "end") else sign
            moves.append(Move(edge, replace(length, amount=length.amount * direction)))
            times = [t for t in sentence.turn.utterance.times if t.start < match.end() and match.start() < t.end]
            for start, end in (match.span(), *((time.start, time.end) for time in times)):
                sentence.use(start, end)
    return moves


def read_same_weekday(sentence: Sentence, first_day: date) -> list[PeriodEdit]:
    """下週同一天 moves the draft by whole weeks, where 下週 alone would ask for all of that week."""
    words, turn = sentence.words, sentence.turn
    match = words.has_as_folded("same_weekday")
    if not match:
        return []
    others = when.scan(words.folded.replace(match[0], " "))
    periods = [period for found in others for period in found.resolve(turn.now, when.Reading(that_day=first_day))]
    if not periods or any(period.grain != "week" for period in periods) or not (monday := periods[-1].first):
        return []
    if any(is_denied(words, time) for time in turn.utterance.times[-1:]):
        return []
    for start, end in (match.span(), *((time.start, time.end) for time in turn.utterance.times)):
        sentence.use(start, end)
    if words.has("as_well") or (len(periods) > 1 and not words.has("correction")):
        return [Unclear("several-periods")]
    weeks = -((first_day - monday.day).days // 7)
    # If the draft is next week already, "next week" counts from the draft.
    return [Move("both", LeaveLength(weeks or int(monday.day > turn.now.date()), "week"))]


def read_counted_days(sentence: Sentence) -> list[PeriodEdit]:
    """In "two personal days" the type stands between the number and its unit."""
    match = sentence.words.has("counted_days")
    length = length_of(f"{match[1]} day", sentence) if match else None
    if not (match and length):
        return []
    sentence.use(*match.span())
    return [length]


def length_of(amount: str, sentence: Sentence) -> LeaveLength | None:
    phrases = sentence.words.phrases
    plain = phrases.pattern("inside_amount").sub("", phrases.pattern("one_more").sub("one", amount))
    periods = (
        p for found in when.scan(" ".join(plain.split())) for p in found.resolve(sentence.turn.now, when.Reading())
    )
    return next((LeaveLength(period.length.amount, period.length.unit) for period in periods if period.length), None)
