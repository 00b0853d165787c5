"""Decides whether a message is a search, and whether it is a whole one or a fragment of the last."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from mishu.dialogue.acts import Act
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.dialogue.usage import WordUsage
from mishu.dialogue.utterance import PHRASES as COMMON_PHRASES
from mishu.features.meetings.filters import CODED, Clear, Command, FilterName, Filters, Pick, ResultFilter, Set
from mishu.features.meetings.parser.asides import set_asides
from mishu.features.meetings.parser.one_meeting import FindTitles, is_pressed_row, may_pick, read_named, read_pick
from mishu.features.meetings.parser.people import read_people, read_scope, take_manager
from mishu.features.meetings.parser.roles import DROP, EITHER, LIFT, ORGANISER, SearchSentence
from mishu.features.meetings.parser.rooms import find_rooms
from mishu.features.meetings.parser.titles import find_labelled_title, leftovers, pieces_left, read_loose_titles
from mishu.features.meetings.parser.window import read_window
from mishu.immutable import immutable
from mishu.language.phrases import Phrasebook
from mishu.language.scan import Mention, Scan, Stretch

PHRASES = Phrasebook(Path(__file__).parent.parent / "phrases", COMMON_PHRASES)

# A time with more unexplained words than this beside it is talk about something else.
_ASIDE_BYTES = 12
_CUES = ("meeting_word", "asks_for_meetings", "search_verb", "asks_detail")
_LIFTABLE: tuple[FilterName, ...] = ("approvals", "statuses", "time", "room", "title", "booked", "attendees")
_HAS_IDIOM: tuple[FilterName, ...] = ("booked", "own", "time", "room")
_IDIOMS = {name: f"clears_{name}" for name in _HAS_IDIOM}
_CODE_CUES = [code.lower() for every in CODED.values() for code in every]


@immutable
class Names:
    """The names that a message may stand for, which are read only when needed."""

    rooms: Callable[[], list[str]]
    manager: Callable[[], str | None]


def understand(
    turn: Turn, filters: Filters | None, can_undo: bool, names: Names, find_titles: FindTitles
) -> Claim[Command] | None:
    scan = turn.utterance.scan(PHRASES)
    everything = WordUsage([Stretch(0, len(scan.text))])
    if turn.act is Act.UNDO:
        return Claim(Fit.FOLLOW_UP, ["undo"]) if can_undo else None
    if turn.act not in (Act.QUESTION, Act.STATEMENT):
        return None
    if filters and (scan.has("more") or scan.has("lifts_last")):
        return Claim(Fit.FOLLOW_UP, ["more" if scan.has("more") else "lift_last"], everything)
    if claim := read_pick(turn, scan) or (not scan.has("meeting_word") and read_named(turn, scan, find_titles)):
        return claim
    set_asides(turn, scan)
    return None if scan.has("not_a_search") else _read_search(turn, scan, filters, names)


def has_cue(turn: Turn) -> bool:
    words = turn.utterance.scan(PHRASES)
    if (turn.focus == "meetings" and not words.has("speaks_of_leave")) or is_pressed_row(turn):
        return True
    return words.has_any(*_CUES) or may_pick(turn, words)


def _read_search(turn: Turn, words: Scan, filters: Filters | None, names: Names) -> Claim[Command] | None:
    intent = turn.roles.intent
    # A whole search must not lean on the old filters. One that asks for meetings is usually whole.
    is_surely_whole = words.has("asks_for_meetings") and not words.has("narrows")
    sentence = SearchSentence(turn, words.copy(), None if is_surely_whole else filters)
    commands = _read_filters(sentence, names)
    names_meetings = bool(sentence.scan.has("MEETING"))
    # The 調整 of 組織調整 is part of the topic, and no sign of a fragment.
    cues, titles = words.copy(), [Stretch(*title.span()) for title in sentence.scan.find_all("TITLE")]
    cues.mark_all(titles, "TITLE")
    is_whole = _is_whole(cues, names_meetings and intent != "refine", commands) or intent == "agenda"
    if sentence.filters is not (basis := None if is_whole else filters):
        sentence = SearchSentence(turn, words.copy(), basis)
        commands = _read_filters(sentence, names)
    # With a role in play, what is left is the wording of that role.
    left = [] if commands and turn.roles.found(DROP, EITHER, LIFT, ORGANISER) else leftovers(sentence.scan)
    unused = list(map(words.words, left))
    is_other_talk = _is_other_talk(turn, cues, sentence.scan, bool(left))
    fit = (
        None if is_other_talk else _fit(cues, commands, unused, names_meetings, bool(filters), turn.focus == "meetings")
    )
    if commands and (
        intent in ("search", "agenda") or (intent == "refine" and filters) or (intent == "detail" and names_meetings)
    ):
        fit = max(fit or Fit.FOLLOW_UP, Fit.FOLLOW_UP)
    if DROP not in sentence.applied:
        cues_left = ["exception", "negation"] + ["alternative"] * (EITHER not in sentence.applied)
        left += [Stretch(*match.span()) for cue in cues_left for match in sentence.scan.find_all(cue)]
    left += sentence.unused
    edges = [Stretch(0, 0), *sorted(left), Stretch(len(words.text), 0)]
    used = [Stretch(one.end, other.start) for one, other in pairwise(edges) if one.end < other.start]
    # A topic is only a guess, and so is an aside, a stray word, or what a bare name is for.
    guessed = [*titles, *(each for each in pieces_left(sentence.scan) if each.start < each.end)]
    is_attendee = cues.has("takes_part") and len(turn.utterance.people) == 1
    guessed += [Stretch(*match.span()) for match in words.find_all("USED" if is_attendee else "aside_or_name")]
    usage = WordUsage(used, unused=left, guessed=guessed)
    return Claim(fit, ["afresh", *commands] if is_whole else commands, usage, "search") if fit else None


def _read_filters(sentence: SearchSentence, names: Names) -> list[Command]:
    scan = sentence.scan
    labelled = find_labelled_title(scan)
    commands: list[Command] = []
    if scan.may_have_any(*_IDIOMS.values()):
        commands += [Clear(name) for name, idiom in _IDIOMS.items() if scan.take(idiom)]
    if scan.may_have_any("lifts_next", "lifted") or sentence.turn.roles.is_read:
        commands += [Clear(name) for name in _LIFTABLE if _take_lifted(sentence, name)]
    commands += [Clear("own"), Clear("organisers")] if commands and Clear("booked") in commands else []
    commands += ["afresh"] if scan.take("clears_all") else []
    if turn_to := scan.has("next_meeting") or scan.has("previous_meeting"):
        is_next = scan.has("next_meeting")
        commands += [
            Set("statuses", ("NOT_STARTED" if is_next else "FINISHED",)),
            Pick("next" if is_next else "previous"),
        ]
        commands += [] if scan.has("PERSON") or scan.before(turn_to.start(), "ROOM") else [Set("own", True)]
        scan.mark(*turn_to.span(), "MEETING")
    is_detail = scan.has("asks_detail") or sentence.turn.roles.intent == "detail"
    if verb := scan.has("search_verb"):
        # Only the first, since a topic may begin like one: 查詢搜尋服務會議.
        scan.mark(*verb.span(), "VERB")
    take_manager(sentence, names.manager)
    rooms = find_rooms(scan, names.rooms())
    commands += [*read_scope(sentence), *sentence.changes("room", rooms)]
    commands += _read_codes(sentence) if scan.may_have_any(*_CODE_CUES) else []
    commands += [*read_people(sentence), *read_window(sentence)]
    scan.take("meeting_word", "MEETING")
    if rooms and not scan.has("MEETING"):
        scan.take("asks_if_taken", "MEETING")
    if scan.has("MEETING"):
        scan.take("asks_detail")
    titles = sentence.changes("title", labelled) or read_loose_titles(sentence)
    return [*commands, *titles, Pick("nearest")] if titles and is_detail else commands + titles


def _read_codes(sentence: SearchSentence) -> list[Command]:
    codes = {
        name: [Mention(*match.span(), code) for code in every for match in sentence.scan.take(code.lower(), "VALUE")]
        for name, every in CODED.items()
    }
    return [command for name, mentions in codes.items() for command in sentence.changes(name, mentions)]


def _take_lifted(sentence: SearchSentence, name: FilterName) -> bool:
    """Mark the filter's name, if the words around it or its role say that the filter is to go."""
    scan = sentence.scan
    for noun in scan.find_all(f"{name}_noun"):
        opening, closing = scan.before(noun.start(), "lifts_next"), scan.after(noun.end(), "lifted")
        if opening or closing or any(s <= noun.start() < e for s, e in sentence.turn.roles.found(LIFT)):
            ending = closing or scan.after(noun.end(), "condition") or noun
            scan.mark((opening or noun).start(), ending.end())
            return True
    return False


def _is_whole(words: Scan, names_meetings: bool, commands: list[Command]) -> bool:
    if words.has("narrows") or any(isinstance(command, Clear) for command in commands):
        return False
    if words.has("asks_for_meetings") or (names_meetings and words.has("search_verb")):
        return True
    if commands and all(isinstance(command, ResultFilter) and command.excludes for command in commands):
        return False
    names_title = any(isinstance(command, Set) and command.name == "title" for command in commands)
    return not words.has("continues") and (names_meetings or bool(names_title and words.has("search_verb")))


def _is_other_talk(turn: Turn, words: Scan, rest: Scan, has_unused: bool) -> bool:
    """明天會下雨嗎 and 今天的會好無聊 hold a filter, but their unexplained words are the point."""
    cues = ("search_verb", "asks_for_meetings", "narrows", "names_filter", "continues")
    if words.has_any(*cues) or len(words.between("pause")) > 1:
        return False
    is_question = turn.act is Act.QUESTION
    if rest.has("MEETING"):
        return not is_question and bool(rest.has("comments")) and not words.has("which_are")
    if rest.has("comments") and not words.has("asks_for_any"):
        return True
    is_ours = words.has_any("asks_for_any", "picks_some", "asks_of_the_search")
    return has_unused and bool(words.has("foretells") or (is_question and not is_ours))


def _fit(
    words: Scan, commands: list[Command], unused: list[str], names_meetings: bool, has_search: bool, is_in_focus: bool
) -> Fit | None:
    if words.has("asks_for_meetings") or (names_meetings and words.has("search_verb")):
        return Fit.REQUEST
    is_other_question = words.has("asks_about_other_things")
    if names_meetings:
        return Fit.SUBJECT if not unused else Fit.FRAGMENT if commands and not is_other_question else None
    names = {command.name for command in commands if not isinstance(command, str | Pick)}
    is_long_aside = names == {"time"} and len("".join(unused).encode()) > _ASIDE_BYTES and not words.has("narrows")
    if not commands or (unused and (is_other_question or is_long_aside or not is_in_focus)):
        return None
    if unused:
        return Fit.FRAGMENT
    if not is_in_focus and "title" in names:
        if names & {"statuses", "approvals"}:
            return Fit.FRAGMENT
        return Fit.FALLBACK if words.has("search_verb") else None
    if not has_search:
        is_ours = (names - {"time", "attendees", "own"} and words.has("picks_some")) or words.has("search_verb")
        return Fit.FRAGMENT if is_ours else None
    if words.has("search_verb") or names - {"time", "attendees", "title", "own"} or words.has("names_filter"):
        return Fit.FOLLOW_UP if not is_in_focus and not words.has("search_verb") else Fit.SUBJECT
    if is_in_focus:
        return Fit.FRAGMENT if words.has("moves_a_day") else Fit.FOLLOW_UP
    return Fit.FRAGMENT
