"""Finds the words that point into leave that is already drafted or submitted: 週三那天, 最後一天, "the second one"."""

from typing import TypeVar

from mishu import when
from mishu.dialogue.times import Periods, counted_from, first_day
from mishu.features.leave import worktime
from mishu.features.leave.parser.period_edits import as_edits, spans_of
from mishu.features.leave.parser.sentence import Sentence
from mishu.features.leave.plan import LeavePeriod, Plan
from mishu.features.leave.replan import Dates, Span
from mishu.immutable import immutable, replace
from mishu.language.phrases import Phrasebook
from mishu.language.scan import Mention

T = TypeVar("T")

_NUMBERS = {
    word: number
    for number, words in enumerate(
        ("1 一 first", "2 二 两 second two", "3 三 third three", "4 四 fourth four", "5 五 fifth five"), 1
    )
    for word in words.split()
}


@immutable
class NamedTime:
    """Words that name a time, with the leave that falls in it. There may be none."""

    start: int
    end: int
    spans: tuple[Span, ...]
    is_dated: bool = True

    def holds(self, other: "NamedTime") -> bool:
        return self.spans != other.spans and all(
            any(start <= opens and closes <= end for start, end in self.spans) for opens, closes in other.spans
        )


def find_places(sentence: Sentence, periods: list[LeavePeriod]) -> list[NamedTime]:
    """Every time that the sentence names, in order."""
    turn = sentence.turn
    calculator = sentence.calculator
    places = by_position(sentence, periods)
    day = periods[0].first_day if all(p.single_day == periods[0].first_day for p in periods) else None
    for time in _other_times(sentence, places):
        reading = when.Reading(weekdays="future", that_day=day or turn.that_day)
        # A bare weekday is the next one, or else the one in the leave's own week, or else the one just past.
        readings = [
            time.value.resolve(turn.now, reading),
            *(found.value for p in periods if (found := counted_from(time, p.first_day, turn.now, reading))),
        ]
        tried = [(each, spans_of(each, Plan(day), periods, calculator)) for each in readings]
        resolved, spans = next((pair for pair in tried if pair[1]), tried[0])
        if narrowed := within_position(sentence, Mention(time.start, time.end, resolved), places, periods):
            places = [narrowed if narrowed.start <= place.start < narrowed.end else place for place in places]
            continue
        if (
            places
            and places[-1].end == time.start
            and sentence.words.phrases.pattern("that_day").match(sentence.words.folded, time.start)
        ):
            places[-1] = replace(places[-1], end=time.end)
            continue
        places.append(NamedTime(time.start, time.end, spans, bool(first_day(resolved))))
        day = first_day(resolved) or day
    return sorted(places, key=lambda place: place.start)


def within_position(
    sentence: Sentence, time: Mention[Periods], positions: list[NamedTime], periods: list[LeavePeriod]
) -> NamedTime | None:
    """Read 最後一天下午 as one time: that part of the days that the position picks."""
    for place in positions:
        gap = sentence.words.folded[min(place.end, time.end) : max(place.start, time.start)].strip()
        is_joined = gap in ("", "的", "'s") if place.start < time.start else gap in ("of the", "on the")
        if is_joined and not first_day(time.value):
            days = dict.fromkeys(start.date() for start, _ in place.spans)
            spans = [span for day in days for span in spans_of(time.value, Plan(day), periods, sentence.calculator)]
            return NamedTime(min(place.start, time.start), max(place.end, time.end), tuple(spans))
    return None


def _other_times(sentence: Sentence, positions: list[NamedTime]) -> list[Mention[when.Expression]]:
    """The times that are not positions. The grammar may have joined one to a position: 1/27那一天，前兩天."""
    times = []
    for time in (each for each in sentence.turn.utterance.times if sentence.rest.is_marked(each, "TIME")):
        joined = next((place for place in positions if place.start < time.end and time.start < place.end), None)
        heads = when.scan(sentence.words.typed[time.start : joined.start]) if joined else []
        times += [Mention(time.start, time.start + head.position[1], head) for head in heads[:1]] if joined else [time]
    return times


def range_ends(sentence: Sentence, place: NamedTime, periods: list[LeavePeriod]) -> tuple[NamedTime, Dates] | None:
    """Read the range in "move Monday to Friday" as a day of the leave and its new date."""
    turn = sentence.turn
    calculator = sentence.calculator
    time: Mention[when.Expression] | None = next((t for t in turn.utterance.times if t.start == place.start), None)
    if time is None or not sentence.words.before(time.start, "moves_from"):
        return None
    link = sentence.words.phrases.pattern("moves_to").search(sentence.words.folded, time.start, time.end)
    halves = (
        [sentence.words.folded[time.start : link.start()], sentence.words.folded[link.end() : time.end]] if link else []
    )
    found = [each for half in halves for each in when.scan(half)]
    if len(found) != 2:
        return None
    reading, near = when.Reading(weekdays="future"), periods[0].first_day
    old = counted_from(Mention(0, 0, found[0]), near, turn.now, reading)
    spans = spans_of(old.value if old else found[0].resolve(turn.now, reading), Plan(), periods, calculator)
    now = max(turn.now, spans[0][0].replace(tzinfo=turn.now.tzinfo)) if spans else turn.now
    in_week = found[1].resolve(now, when.Reading(weekdays="this_week"))
    is_bare = counted_from(Mention(0, 0, found[1]), near, turn.now, reading) is not None
    is_ahead = (first_day(in_week) or turn.now.date()) >= turn.now.date()
    edits = as_edits(in_week if is_bare and is_ahead else found[1].resolve(turn.now, reading), turn.office)
    return (NamedTime(place.start, place.end, spans), edits[0]) if edits and isinstance(edits[0], Dates) else None


def position_in(said: str, things: list[T], phrases: Phrasebook) -> list[T]:
    """The things that words such as 第二, 前兩 or "last" pick."""
    numbers = phrases.pattern("position_count").findall(said)
    count = _NUMBERS.get(numbers[-1], 1) if numbers else 1
    if phrases.pattern("from_the_end").search(said):
        return things[-count:]
    if phrases.pattern("from_the_start").search(said):
        return things[:count]
    return things[1:-1] if phrases.pattern("in_the_middle").search(said) else things[count - 1 : count]


def by_position(sentence: Sentence, periods: list[LeavePeriod]) -> list[NamedTime]:
    words, calculator, places = sentence.words, sentence.calculator, []
    for match in words.find_all_as_folded("by_position"):
        if words.phrases.pattern("counts_days").search(match[0]):
            days = [day for p in periods for day in worktime.minutes_by_day(calculator.office, p.start, p.end)]
            whole = [calculator.settle(Plan(day)) for day in dict.fromkeys(days)]
            units = [(each.start, each.end) for each in whole if isinstance(each, LeavePeriod)]
        else:
            units = [(period.start, period.end) for period in periods]
        if len(units) > 1:
            places.append(NamedTime(*match.span(), tuple(position_in(match[0], units, words.phrases))))
    return places
