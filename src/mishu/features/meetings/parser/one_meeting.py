"""Reads a question about one meeting: the second in the list, the asker's next, or one named by its title."""

import re
from collections.abc import Callable
from datetime import datetime

from mishu.dialogue.acts import pick_choice, pick_of
from mishu.dialogue.roles.interface import MentionRole
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.dialogue.usage import WordUsage
from mishu.features.meetings.filters import Command, Pick, SearchWindow, Set
from mishu.features.meetings.listed import listed_meetings, shown_meeting
from mishu.features.meetings.parser.roles import SearchSentence
from mishu.features.meetings.parser.titles import leftovers
from mishu.features.meetings.parser.window import read_window
from mishu.language.folding import search_key
from mishu.language.scan import Scan, Stretch

_ROW = re.compile(r"(.{1,40}) · ([0-9/]{10} [0-9:]{5})")

FindTitles = Callable[[str], list[str] | None]
"""Lists the titles that hold the words and are open to the asker, or gives None if that takes a remote call."""


def is_pressed_row(turn: Turn) -> bool:
    return bool(_ROW.fullmatch(turn.utterance.plain.source.text))


def may_pick(turn: Turn, scan: Scan) -> bool:
    """Whether there is a list on screen, and the message names a place in it or asks about one meeting."""
    if not (listed := listed_meetings(turn)):
        return False
    asks = scan.has_any("asks_detail", "asks_of_one", "asks_if_attending")
    return asks or turn.roles.intent == "detail" or _place_named(turn, scan, len(listed)) is not None


def _place_named(turn: Turn, scan: Scan, count: int) -> int | None:
    if match := scan.has("nth"):
        return pick_choice(match[match.lastindex] if match.lastindex else "1", [""] * count)
    return pick_of(turn.utterance, count)


def read_pick(turn: Turn, scan: Scan) -> Claim[Command] | None:
    """Read a pick from the list on screen, or a question about the meeting that is open."""
    text, listed = turn.utterance.plain.source.text, listed_meetings(turn)
    if row := _ROW.fullmatch(text):
        place = next((index for index, each in enumerate(turn.listed) if each.choice == text), None)
        return (
            _pressed(row)
            if place is None or turn.listed[place].skill != "meetings"
            else Claim(Fit.WHOLE, [Pick(place)])
        )
    if not may_pick(turn, scan):
        return None
    match, index = scan.has("nth"), _place_named(turn, scan, len(listed))
    rest = scan.copy()
    for cue in ("nth", "asks_of_one", "asks_detail", "this_one", "meeting_word", "search_verb", "frame", "opens_topic"):
        rest.take(cue)
    is_read = turn.roles.intent == "detail" and (
        match or scan.has("this_one") or not turn.roles.found(MentionRole.WANT)
    )
    asks_of_person = scan.has("asks_if_attending") and (match or shown_meeting(turn)) and not scan.has("TIME")
    if (match or index is None) and rest.has("anything") and not (is_read or asks_of_person):
        return None
    if index is None:
        is_search = scan.has("asks_for_meetings") and not scan.has("this_one")
        if is_search or scan.has_any("not_a_search", "next_meeting", "previous_meeting"):
            return None
        if not (shown := shown_meeting(turn)):
            return Claim(Fit.SUBJECT, ["which"])
        index = listed.index(shown)
    elif match and scan.has("from_the_end"):
        index = len(listed) - 1 - index
    is_elsewhere = listed[0].skill != "meetings" and 0 <= index < len(listed)
    start = listed[index].start if is_elsewhere else None
    commands: list[Command] = ["afresh", _at(start.astimezone(turn.office.zone))] if start else []
    return Claim(Fit.WHOLE if match or not rest.has("anything") else Fit.REQUEST, [*commands, Pick(index)])


def _pressed(row: re.Match[str]) -> Claim[Command] | None:
    """Read the press of a row in an earlier list."""
    try:
        start = datetime.strptime(row[2], "%Y/%m/%d %H:%M")
    except ValueError:
        return None
    return Claim(Fit.WHOLE, ["afresh", _at(start), *([Set("title", row[1])] if row[1] != "…" else [])])


def _at(start: datetime) -> Set:
    return Set("time", SearchWindow(*(start.replace(second=second, tzinfo=None) for second in (1, 59))))


def read_named(turn: Turn, scan: Scan, find_titles: FindTitles) -> Claim[Command] | None:
    """With no word for a meeting, only a title tells 尾牙籌備幾號 from a question for the documents."""
    rest, is_read = scan.without_marks(), turn.roles.intent == "detail"
    # Looking for a title reads every meeting, which a question about free time must not cost.
    if scan.has("asks_what_is_free") or not (rest.take("asks_detail") or is_read):
        return None
    seen = turn.roles.found(MentionRole.WANT) if is_read else []
    said = seen[0] if len(seen) == 1 else rest.trim(Stretch(0, len(rest.text)), "around_title", "around_title")
    title = scan.words(said)
    titles = find_titles(title) if rest.has("enough_for_topic", *said) else []
    is_exact = search_key(title) in map(search_key, titles or ())
    if not is_exact and not (is_read and titles != []):
        return _read_partly_named(turn, scan, find_titles)
    commands: list[Command] = ["afresh", Set("title", title), Pick("nearest")]
    return Claim(Fit.SUBJECT if is_exact else Fit.FALLBACK, commands, WordUsage([Stretch(0, len(rest.text))]))


def _read_partly_named(turn: Turn, scan: Scan, find_titles: FindTitles) -> Claim[Command] | None:
    """Read 明天技術評審的詳情, where a part of the title is enough, since it can only be about a meeting."""
    if not scan.has("asks_of_a_meeting"):
        return None
    sentence = SearchSentence(turn, scan.copy(), None)
    commands, rest = read_window(sentence), sentence.scan
    for cue in ("asks_of_one", "asks_detail"):
        rest.take(cue)
    if verb := rest.has("search_verb"):
        rest.mark(*verb.span(), "VERB")
    if len(pieces := leftovers(rest)) != 1 or rest.has("PERSON") or not find_titles(title := scan.words(pieces[0])):
        return None
    usage = WordUsage([Stretch(0, len(rest.text))], unused=sentence.unused)
    return Claim(Fit.SUBJECT, ["afresh", *commands, Set("title", title), Pick("nearest")], usage)
