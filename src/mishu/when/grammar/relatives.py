"""Pieces counted from now or from another date: 下個月, 月底, 三天前, 過去七天, 中秋節前一天."""

from mishu.when.grammar.dates import marked_number
from mishu.when.grammar.lengths import length, length_parts, one
from mishu.when.grammar.stream import Match, Stream
from mishu.when.moments import find, has_time, names_a_day, rank
from mishu.when.periods import Length
from mishu.when.tree import (
    Moment,
    Named,
    Now,
    Nth,
    Part,
    Portion,
    Relative,
    Shift,
    Toward,
    Unit,
    Weekday,
    WeekendOf,
    WeekOf,
    Window,
    Yearly,
)
from mishu.when.vocabulary.english import COUNTED
from mishu.when.vocabulary.tags import PORTIONS

_TODAY = Relative(Unit.DAY, 0)
THAT_DAY = Relative(Unit.DAY, 0, True)
WEEKEND = Portion("weekend", Unit.WEEK)


def relative(s: Stream, start: int) -> Match:
    """上, 這 or "next" before a unit or a name."""
    offset, closest = s.value(start, "relative"), s.value(start, "coming")
    at = start + 1
    if s[start].chinese:
        at = s.skip(at + (s[at].text in ("一", "1") and s.has(at + 1, "counter", "unit")), "counter")
        at += s[at].text == "次" and s.has(s.skip(at + 1, "of") + 1, "day_mark")
    piece, unit = s.piece(at), s.unit(at)
    if closest and isinstance(piece, (Weekday, Named, Yearly)):
        return (Toward(closest), piece), at + 1
    if offset is None:
        return None
    if isinstance(piece, Weekday) or (isinstance(piece, Portion) and piece.of == Unit.WEEK):
        return (Relative(Unit.WEEK, 0 if closest else offset), piece), at + 1
    if isinstance(piece, Yearly) or (isinstance(piece, Named) and not s[at].chinese):
        return (Toward(offset), piece), at + 1
    if s[start].chinese and at > start + 1 and offset in (1, -1) and (day := _marked_day(s, s.skip(at, "of"))):
        return (Toward(offset), *day[0]), day[1]
    if isinstance(piece, Part) and not s[at].chinese:
        return (Relative(Unit.DAY, offset), piece), at + 1
    if s.has(at, "working"):
        return ((_TODAY, Shift(Length(1, "day", True), offset)), at + 1) if offset in (1, -1) else None
    if s[at].text == "半" and s.unit(at + 1) == Unit.YEAR and at > start + 1:
        return (Relative(Unit.HALF, offset),), at + 2
    if (
        unit
        and (unit < Unit.DAY or (s[start].text == "this" and s[at].text == "day"))
        and not (s[at].text.endswith("s"))
    ):
        return (Relative(unit, offset),), at + 1
    return None


def _marked_day(s: Stream, at: int) -> Match:
    return marked_number(s, at, ()) if s.has(at + 1, "day_mark") else None


def portion(s: Stream, at: int, seen: Moment) -> Match:
    """月底, the 底 of 12月底, "the end of the month", "mid" before a month."""
    if s[at].chinese:
        unit = s.unit(at)
        index = s.value(at + 1 if unit else at, "portion")
        if index is None:
            return None
        if unit:
            return ((Portion(PORTIONS[index], unit),), at + 2) if unit < Unit.DAY else None
        is_attached = seen and Unit.YEAR <= rank(seen[-1]) <= Unit.WEEK and not s.has(at - 1, "of")
        return ((Portion(PORTIONS[index]),), at + 1) if is_attached else None
    if (index := s.value(at, "portion")) is None:
        return None
    after = s.skip(at + 1, "the")
    if (unit := s.unit(after)) and unit < Unit.DAY and not s.has(after + 1, "number"):
        return (Portion(PORTIONS[index], unit),), after + 1
    return (Portion(PORTIONS[index]),), at + 1


def the_unit(s: Stream, at: int, seen: Moment) -> Match:
    """The "the month" of "the 15th of the month"."""
    unit = s.unit(at)
    if seen and unit and unit < Unit.DAY and s.has(at - 1, "the") and s.has(at - 2, "of"):
        return (Relative(unit, 0),), at + 1
    return None


def from_now(s: Stream, at: int) -> Match:
    """An offset or a window that needs no other date."""
    if s.has(at, "in", "within", "window"):
        return _led(s, at)
    if not (found := length_parts(s, at)):
        return _counted(s, at)
    sizes, end = found
    if s[end].chinese and s.has(end, "within") and len(sizes) == 1:
        return (Window(sizes[0], 0),), end + 1
    direction = s.value(end, "ago")
    if direction and not s.preceded_by(at, "before_vague_length"):
        return _offset(sizes, direction), end + 1
    return None


def _counted(s: Stream, at: int) -> Match:
    """In "three Mondays ago", the first is the last Monday before today."""
    piece, count, direction = COUNTED.get(s[at + 1].text), s.value(at, "number"), s.value(at + 2, "ago")
    if not (piece and count and direction):
        return None
    return (Toward(direction), piece, Shift(Length(count - 1, "week"), direction)), at + 3


def _offset(sizes: list[Length], direction: int) -> Moment:
    has_clock = sizes[-1].unit in ("minute", "hour")
    return Now() if has_clock else _TODAY, *(Shift(size, direction) for size in sizes)


def _led(s: Stream, at: int) -> Match:
    after = s.skip(at + 1, "of") if s[at].chinese else at + 1
    found = length_parts(s, after + (s[after].text == "这"))
    if not found and (s[at].text.endswith("past") or s.unit(after) == Unit.HOUR) and s.has(at, "window"):
        found = ([size], after + 1) if (size := one(s.unit(after))) else None
    if not found or (s[at].chinese and s.has(at, "within")):
        return None
    sizes, end = found
    if s.has(at, "in"):
        end += s[end].text in ("'", "'s") and s[end + 1].text == "time"
        return _offset(sizes, 1), end + (s[end].text == "time" or s.value(end, "ago") == 1)
    if len(sizes) > 1:
        return None
    size, direction = sizes[0], s.value(at, "window") or 0
    if s.has(at, "ago") and size == Length(1, "day"):
        return (THAT_DAY._replace(offset=direction),), end
    return (Window(size, direction),), end + (s[end].chinese and s.has(end, "within"))


def from_date(s: Stream, at: int, seen: Moment) -> Match:
    """What follows a Chinese date to move or resize it: 前一天, 的隔天, 那週, 的前十天."""
    if not s[at].chinese or not (s[at].pieces or s.has(at, "ago")) or has_time(seen) or find(seen, Shift):
        return None
    piece = s[at].pieces[0] if s[at].pieces else None
    if isinstance(piece, Relative) and piece.from_that_day and names_a_day(seen):
        if s[at].pieces[1:] == (WEEKEND,):
            return (WeekendOf(),), at + 1
        if piece.unit == Unit.WEEK and not piece.offset:
            return (WeekOf(),), at + 1
        size = one(piece.unit)
        return ((Shift(size, 1),) if size and piece.offset else ()) + s[at].pieces[1:], at + 1
    direction = s.value(at, "ago")
    after = s.skip(at + 1, "of")
    if direction and names_a_day(seen):
        place_at = s.skip(after, "nth")
        if found := length(s, place_at):
            size, end = found
            is_run = size.unit in ("day", "week") and not size.working and size.amount >= 1 and size.amount % 1 == 0
            leads_weekday = isinstance(s.piece(s.skip(end, "of")), Weekday)
            return (Shift(size, direction, is_run and place_at == after and not leads_weekday),), end
    elif direction and (size_ := s.value(after, "number")) and (unit := s.unit(end := s.skip(after + 1, "counter"))):
        return ((Nth(unit, -direction, size_),), end + 1) if unit <= Unit.DAY else None
    return None


def weekday_after_next(s: Stream, at: int) -> Match:
    """As in "Friday after next" and "the weekend after the next"."""
    piece, end = s.piece(at), s.skip(at + 2, "the") + 1
    is_said = (isinstance(piece, Weekday) or piece == WEEKEND) and (s[at + 1].text, s[end - 1].text) == (
        "after",
        "next",
    )
    if piece and is_said and not s[end].pieces and not s.unit(end):
        return (Relative(Unit.WEEK, 2), piece), end
    return None


def same_day(s: Stream, found: tuple[Moment, int]) -> tuple[Moment, int]:
    """Turn 去年的今天 into today a year ago, and let 一年前 take its 的今天."""
    (lead, *rest), at = found[0], s.skip(found[1], "of")
    if not s[at].chinese or s[at].pieces != (_TODAY,) or not isinstance(lead, Relative) or lead.from_that_day:
        return found
    if lead == _TODAY and rest and all(isinstance(piece, Shift) for piece in rest):
        return found[0], at + 1
    if not rest and lead.offset and lead.unit < Unit.DAY and (size := one(lead.unit, abs(lead.offset))):
        return (_TODAY, Shift(size, 1 if lead.offset > 0 else -1)), at + 1
    return found


def leading_shift(s: Stream, at: int) -> tuple[Shift, int] | None:
    """The English offset that stands before its date: "two days after", "the day before"."""
    found = length(s, at)
    if not found and s[at].text in ("day", "week") and not s.has(at - 1, "number", "a", "relative"):
        found = (size, at + 1) if (size := one(s.unit(at))) else None
    direction = found and s.value(found[1], "beyond")
    if found and found[0].unit == "week" and s[found[1]].text in ("on", "today", "tomorrow") and s[at].text == "a":
        is_length = s.preceded_by(at, "before_taking") or s.preceded_by(at, "before_each") or s.has(at - 1, "for")
        return None if is_length else (Shift(found[0], 1), found[1] + (s[found[1]].text == "on"))
    if not found or not direction:
        return None
    if s.has(found[1], "from") and (not s.has(at, "number", "a") or s.preceded_by(at, "before_taking")):
        return None  # "take 3 days from Monday" starts on Monday
    return Shift(found[0], direction), found[1] + 1
