"""Reads the times of a booking, and what each is for."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise

from mishu import when
from mishu.dialogue.corrections import corrects, is_denied, is_excepted
from mishu.dialogue.roles.interface import MentionRole
from mishu.dialogue.skill import Turn
from mishu.dialogue.utterance import mark_times
from mishu.features.meetings.booking_chat.commands import TimeUse, TimeWords
from mishu.immutable import replace
from mishu.language.scan import Mention, Scan, Stretch

TimeMention = Mention[when.Expression]

_LEANS = 0.6
_SHIFTS: tuple[TimeUse, ...] = ("longer", "shorter", "earlier", "later")


def find_times(turn: Turn, scan: Scan, rooms: list[Stretch], takes_bare_hours: bool) -> list[TimeMention]:
    """Mend the time grammar's mentions for a booking, where 往後半小時 is a length and 春節行銷專案 a title."""
    pattern = scan.phrases.pattern
    cuts = [Stretch(*match.span()) for match in pattern("not_a_time").finditer(scan.folded)]
    # In 九點 日月潭 the 日 is the room's.
    cuts += [
        room for room in rooms if any(each.start < room.start < each.end < room.end for each in turn.utterance.times)
    ]
    if (verb := scan.has("clearly_moves")) and (to := pattern("arrives_at").search(scan.folded, verb.end())):
        cuts += [Stretch(*to.span())] if to[0].isascii() else []
    for name in pattern("time_in_titles").finditer(scan.folded):
        is_followed = pattern("title_word").match(scan.folded, name.end())
        cuts += [Stretch(*name.span())] if is_followed and not name[0][:1].isdigit() else []
    found: list[TimeMention] = []
    for mention in turn.utterance.times:
        if not scan.is_marked(mention, "TIME", "LENGTH"):
            continue
        inside = [cut for cut in cuts if cut.start < mention.end and mention.start < cut.end]
        is_title = _is_part_of_title(scan, mention, turn.now)
        if inside or is_title:
            scan.unmark(mention.start, mention.end)
        found += [] if is_title else _rescanned(scan, mention, inside) if inside else [mention]
    mark_times(scan, found)
    spelled = list(_shorthand(scan, takes_bare_hours))
    mark_times(scan, spelled)
    return sorted(found + spelled, key=lambda mention: mention.start)


def time_words(turn: Turn, scan: Scan, mentions: list[TimeMention]) -> tuple[TimeWords, ...]:
    said = [
        TimeWords(each.value, _use(turn, scan, each), index > 0 and _replaces(scan, mentions[index - 1], each))
        for index, each in enumerate(mentions)
    ]
    for index, (first, second) in enumerate(pairwise(said)):
        # Shifts add up, so one that is taken back must not count: 提早一小時，啊不，提早半小時.
        if second.corrects and first.use == second.use and first.use in _SHIFTS:
            said[index] = replace(first, use="excluded")
    return tuple(said)


def _replaces(scan: Scan, earlier: TimeMention, later: TimeMention) -> bool:
    """6號還是7號 leaves the choice open, while 6號，還是7號好了 makes it."""
    joint = scan.after(earlier.end, "or_else")
    is_open = joint and not scan.text[joint.end() : later.start].strip() and not scan.after(later.end, "settles_for")
    return not is_open and corrects(scan, earlier, later)


def has_clock(mention: TimeMention, now: datetime) -> bool:
    return any(period.first and period.first.clock for period in mention.value.resolve(now, when.Reading()))


def _use(turn: Turn, scan: Scan, mention: TimeMention) -> TimeUse:
    guess = turn.roles.guess(mention)
    # Background only fills what is left open, so a leaning is enough, and spares the person a question.
    is_story = guess and guess.role is MentionRole.STORY and guess.confidence >= _LEANS
    role = turn.roles.of(mention) or (MentionRole.STORY if is_story else None)
    is_out = is_denied(scan, mention) or is_excepted(scan, mention) or scan.after(mention.end, "unsuitable")
    if scan.is_marked(mention, "LENGTH") and not is_out:
        said = [use for use in _SHIFTS if scan.after(mention.end, f"is_{use}")]
        if shift := next(iter(said or [use for use in _SHIFTS if scan.before(mention.start, use)]), None):
            at_the_end: dict[TimeUse, TimeUse] = {"earlier": "shorter", "later": "longer"}
            return at_the_end.get(shift, shift) if scan.after(mention.end, "is_end") else shift
    if is_out or role is MentionRole.DROP:
        return "excluded"
    is_noon = scan.phrases.pattern("noon").search(scan.folded, mention.start, mention.end)
    if (is_noon or has_clock(mention, turn.now)) and (
        scan.before(mention.start, "ends_at") or scan.after(mention.end, "is_end")
    ):
        return "end"
    if role is MentionRole.STORY:
        return "background"
    is_whole = scan.phrases.pattern("whole").search(scan.folded, mention.start, mention.end)
    return "whole" if is_whole or scan.before(mention.start, "whole") else "set"


def _is_part_of_title(scan: Scan, mention: TimeMention, now: datetime) -> bool:
    pattern, periods = scan.phrases.pattern, mention.value.resolve(now, when.Reading())
    is_name = pattern("time_in_titles").fullmatch(scan.folded, mention.start, mention.end)
    if (is_name or (periods and periods[0].festival)) and scan.after(mention.end, "title_goes_on"):
        return True
    within = scan.folded[mention.start : mention.end + 2]
    return bool(pattern("one_to_one").match(within) or pattern("never_a_time").match(within))


def _rescanned(scan: Scan, mention: TimeMention, cuts: list[Stretch]) -> list[TimeMention]:
    words = "".join(
        ";" if any(start <= at < end for start, end in cuts) else scan.typed[at]
        for at in range(mention.start, mention.end)
    )
    return [
        Mention(mention.start + each.position[0], mention.start + each.position[1], each) for each in when.scan(words)
    ]


def _shorthand(scan: Scan, takes_bare_hours: bool) -> Iterator[TimeMention]:
    """Yield what is a time only in talk about a meeting: "to 11", "2-3", 1400, "30m"."""
    for match in scan.find_all("clock_digits"):
        is_cued = scan.before(match.start(), "before_hour") and (takes_bare_hours or match.start() > 0)
        if (is_cued or match[2]) and not scan.after(match.end(), "after_no_hour"):
            clocks = (each if ":" in each else f"{each}點" for each in match.groups() if each)
            yield from _spelled(match, "到".join(clocks))
    for match in scan.find_all("military_clock"):
        yield from _spelled(match, f"{match[1]}:{match[2]}") if scan.before(match.start(), "TIME") else ()
    for match in scan.find_all("repeated_day"):
        yield from _spelled(match, match[0])
    # The time grammar leaves out the length of 提前半小時, which elsewhere is a period of notice.
    for match in scan.find_all("shift_length"):
        yield from _spelled(match, match[1])
    for match in scan.find_all("short_length"):
        yield from _spelled(match, f"{match[1]} minutes")
    for match in scan.find_all("right_away") if not scan.has("TIME") else ():
        yield from _spelled(match, "now")


def _spelled(match: re.Match[str], words: str) -> list[TimeMention]:
    return [Mention(*match.span(), each) for each in when.scan(words)[:1]]
