"""Reads a question about a meeting: what it asks for, of whom, and about what."""

from dataclasses import replace
from datetime import date, datetime

from mishu import when
from mishu.company.people import Person
from mishu.dialogue.utterance import Utterance
from mishu.features.minutes.questions.clues import PHRASES, Clue, read_clues
from mishu.features.minutes.questions.index import MeetingIndex
from mishu.features.minutes.records import ItemKind
from mishu.immutable import immutable
from mishu.language.scan import Scan

_AMOUNTS = ("clock", "length", "money", "contact", "number")
# Those that only ask. The rest can also be what a question is about, as 名單 is, so they stay among its clues.
_ASKING = (
    "asks_status", "asks_why", "asks_how", "asks_when", "asks_who", "asks_said", "reported", "about_the_talk",
    "pronoun",
)  # fmt: skip
_WHOLES = (
    "unowned", "undated", "unfinished", "soonest", "latest", "asks_open", "asks_absence", "asks_chair",
    "asks_actions", "asks_decisions", "asks_attendance", "asks_overview",
)  # fmt: skip
_OTHERS = (
    "asks_owner",
    "asks_identity",
    "asks_proposer",
    "asks_deadline",
    "asks_where",
    "asks_which",
    "originally",
    "meeting_word",
    "asks_each",
    "asks_name",
    "asks_whether",
    "next_meeting",
    "action_word",
    "until",
    "runs_out",
    "asks_firm",
    "what_about",
)
_ENGLISH = (
    "one two three four five six seven eight nine ten",
    "first second third fourth fifth sixth seventh eighth ninth tenth",
)
_NO_SUBJECTS = ("meeting_word", "asks_length", "asks_number")
_OPENING = 3
_DIGITS = "一二三四五六七八九"


@immutable
class MeetingQuestion:
    cues: frozenset[str]
    names_the_meeting: bool
    item: tuple[ItemKind | None, int] | None
    """One that is named by its number."""
    amount: str | None
    unit: str
    """What a number is asked for in: the 折 of 幾折."""
    people: list[str]
    """As the meeting calls them."""
    strangers: list[str]
    """People of the directory who have no part in it."""
    days: tuple[date, date] | None
    clues: list[Clue]
    is_general: bool
    """It is about the meeting as a whole, a person or the last answer, and names no subject."""

    def asks(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)


def read(utterance: Utterance, meeting: MeetingIndex, asker: Person, now: datetime) -> MeetingQuestion:
    scan = Scan.unmarked(utterance.typed, PHRASES, utterance.folded)
    people, strangers = _mark_people(scan, utterance, meeting)
    names_the_meeting = bool(scan.take("this_meeting"))
    item = take_item(scan)
    own_names = [name for name, person in meeting.people.items() if person.id == asker.id]
    if scan.take("me"):
        people, strangers = people + own_names, strangers + ([] if own_names else [asker.name])
    cues = frozenset(cue for cue in (*_ASKING, *_WHOLES, *_OTHERS) if scan.has(cue))
    amount = next((kind for kind in _AMOUNTS if scan.has(f"asks_{kind}")), None)
    # In 地址變更通知誰發, the address is the subject and not what is asked for.
    if amount == "contact" and not cues.isdisjoint(("asks_owner", "asks_when", "asks_why")):
        amount = amount if scan.has("ends_in_contact") else None
    cues -= {"soonest", "latest"} if "asks_firm" in cues else set()
    # "Deskly cost?" asks how much, and "who approved the cost?" does not.
    if not amount and scan.has("names_a_sum") and cues.isdisjoint(("asks_who", "asks_when", "asks_why", "asks_which")):
        amount = "money"
    unit = match[1] if (match := scan.has("unit")) else ""
    # 主持人是誰 may be about a party that the meeting plans.
    has_own_chair = not (names_the_meeting or "meeting_word" in cues) and meeting.saying("asks_chair", since=_OPENING)
    cues -= {"asks_chair"} if has_own_chair else set()
    # 招幾人 counts people, but not those at the meeting.
    counts_others = bool(scan.has("counts_others")) and not (names_the_meeting or "meeting_word" in cues)
    cues -= {"asks_attendance"} if counts_others else set()
    bare = scan.copy()
    for cue in (*(cue for cue in _WHOLES if cue in cues), *_ASKING, *_NO_SUBJECTS, "asks_deadline", "asks_where"):
        bare.take(cue)
    for cue in (*_ASKING, *_NO_SUBJECTS, "action_word", "decision_word"):
        scan.take(cue)
    times = [time for time in utterance.times if scan.text[time.start] == scan.folded[time.start]]
    for time in times:
        bare.mark(time.start, time.end)
    clues = [_as_asked(clue, amount) for clue in read_clues(scan.text, meeting.talk)]
    if not clues and counts_others:
        clues = [Clue("people", 0, is_thing=True, is_light=False, is_counted=True)]
    is_general = all(clue.is_light for clue in read_clues(bare.text)) and not counts_others
    periods = [period for time in times for period in time.value.resolve(now, when.Reading(weekdays="future"))]
    days = _days(periods, "until" in cues)
    return MeetingQuestion(cues, names_the_meeting, item, amount, unit, people, strangers, days, clues, is_general)


def _as_asked(clue: Clue, amount: str | None) -> Clue:
    if amount == "money" and PHRASES.pattern("money_word").fullmatch(clue.word):
        return replace(clue, is_light=True, is_thing=False)
    return replace(clue, is_counted=amount == "number")


def take_item(scan: Scan) -> tuple[ItemKind | None, int] | None:
    """任務2, the first decision, 第三項: the kind if it is said, and the index."""
    ways: dict[str, ItemKind | None] = {
        "numbered_action": "actions",
        "numbered_decision": "decisions",
        "numbered_item": None,
    }
    for cue, kind in ways.items():
        if match := PHRASES.pattern(cue).search(scan.text):
            scan.mark(*match.span(), "ITEM")
            return kind, number(next(filter(None, match.groups()))) - 1
    return None


def number(word: str) -> int:
    if word[0].isdigit():
        return int(word.rstrip("stndrh"))
    if word.isascii():
        return next(words.split().index(word) + 1 for words in _ENGLISH if word in words.split())
    tens, ten, units = word.replace("两", "二").rpartition("十")
    return (_DIGITS.find(tens[:1]) + 1) * 10 * bool(ten) + (_DIGITS.find(units[0]) + 1 if units else 0)


def _mark_people(scan: Scan, utterance: Utterance, meeting: MeetingIndex) -> tuple[list[str], list[str]]:
    people, strangers = [], []
    for name, pattern in meeting.name_patterns:
        for match in pattern.finditer(scan.text):
            if not PHRASES.pattern("name_or_word").fullmatch(match[0]) or scan.typed[match.start()].isupper():
                scan.mark(*match.span(), "PERSON")
                people.append(name)
    for mention in utterance.people:
        if scan.text[mention.start : mention.end] == scan.folded[mention.start : mention.end]:
            if known := [name for name, person in meeting.people.items() if person in mention.value.people]:
                people += known
            elif any(said.holds(scan.folded[mention.start : mention.end]) for said in meeting.said):
                continue
            else:
                strangers.append(scan.typed[mention.start : mention.end])
            scan.mark(mention.start, mention.end, "PERSON")
    return list(dict.fromkeys(people)), strangers


def _days(periods: list[when.Period], is_limit: bool) -> tuple[date, date] | None:
    days = [edge.day for period in periods for edge in (period.first, period.last) if edge and edge.dated]
    if not days:
        return None
    return date.min if is_limit else min(days), max(days)
