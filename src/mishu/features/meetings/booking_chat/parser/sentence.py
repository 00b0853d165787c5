"""Reads what a message says about a meeting: its time, room, people and title."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from mishu.company.people import Person
from mishu.dialogue.acts import Act
from mishu.dialogue.roles.interface import MentionRole
from mishu.dialogue.skill import Turn
from mishu.dialogue.usage import WordUsage
from mishu.features.meetings.booking_chat.commands import BookingWords, InvitedName, RoomWish
from mishu.features.meetings.booking_chat.parser.people import PeopleMention, find_people, sort_people
from mishu.features.meetings.booking_chat.parser.times import TimeMention, find_times, has_clock, time_words
from mishu.features.meetings.parser.intent import PHRASES as SEARCH_PHRASES
from mishu.features.meetings.parser.roles import SearchSentence
from mishu.features.meetings.parser.rooms import find_listed_rooms, find_rooms
from mishu.immutable import replace
from mishu.language.phrases import Phrasebook
from mishu.language.scan import Mention, Scan, Stretch
from mishu.when.numerals import chinese_number

PHRASES = Phrasebook(Path(__file__).parent.parent / "phrases", SEARCH_PHRASES)

KnowsTitle = Callable[[tuple[str, ...]], bool]
"""Whether a coming meeting that the person may see has a title like one of these."""

_SMALL_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {word: count for count, word in enumerate(_SMALL_COUNTS, 2)}
_COUNTS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_VERBS = ("reserves", "needs_room", "arranges")
# In bytes, so twelve Chinese characters or about six English words.
_LONGEST_LOOSE_TITLE = 36


@dataclass
class BookingSentence:
    """A message with its mentions found. `words` keeps the cues, and `rest` loses whatever has been explained."""

    turn: Turn
    words: Scan
    rest: Scan
    times: list[TimeMention]
    rooms: list[Mention[str]]
    people: list[PeopleMention]
    title: str | None
    knows_title: KnowsTitle
    seats: int | None = None
    wish: RoomWish | None = None
    names_some_room: bool = False
    has_other_subject: bool = False
    absent: tuple[InvitedName, ...] = ()
    unused: list[Stretch] = field(default_factory=list)
    story: list[Stretch] = field(default_factory=list)
    guessed: list[Stretch] = field(default_factory=list)
    passed_over: list[Stretch] = field(default_factory=list)
    """Mentions with no effect, which the engine reports unless they tell a story."""

    @property
    def names_a_clock_time(self) -> bool:
        return any(has_clock(each, self.turn.now) for each in self.times)

    @property
    def is_search(self) -> bool:
        return bool(self.words.has("looks_up") or self.words.has("opens_as_search"))

    @property
    def is_enquiry(self) -> bool:
        """Whether it asks about something, and neither requests nor proposes it."""
        words = self.words
        is_proposal = self.wish == "any" or (words.has("proposes") and not words.has("asks_fact_of_it"))
        # A title may be a question.
        asks = self.turn.act is Act.QUESTION and (not self.is_title_quoted or words.has("question"))
        return bool(words.has("looks_up") or (asks and not is_proposal))

    @property
    def is_title_quoted(self) -> bool:
        return bool(self.title and self.words.has_as_folded("opens_quote"))

    @property
    def is_explained(self) -> bool:
        return not (self.pieces() or self.unused or self.passed_over or self.words.has("next_request", 1))

    def copy(self) -> "BookingSentence":
        return replace(
            self, rest=self.rest.copy(), rooms=[*self.rooms], unused=[*self.unused], guessed=[], passed_over=[]
        )

    def said(self, start: int = 0) -> BookingWords:
        """Gather the values from this offset on."""
        turn, words = self.turn, self.words
        times = [each for each in self.times if each.start >= start and self.rest.is_marked(each, "TIME", "LENGTH")]
        rooms = [each for each in self.rooms if each.start >= start]
        roles = SearchSentence(turn, words, None).roles(rooms)
        avoided = [
            each
            for each, role in zip(rooms, roles, strict=True)
            if (role is MentionRole.DROP and (rooms[1:] or not words.before(each.start, "is_booked")))
            or words.after(each.end, "unsuitable")
        ]
        # A room that is ruled out later is not wanted where it was first named.
        wanted = [
            each for each in rooms if not any(it.value == each.value and it.start >= each.start for it in avoided)
        ]
        wanted = [each for each in wanted if turn.roles.of(each) is not MentionRole.STORY] or wanted
        if len(wanted) > 1 and not words.has_any("alternative", "fallback", "wish_any", "free"):
            self.unused += [Stretch(each.start, each.end) for each in wanted[1:]]
            wanted = wanted[:1]
        people = [each for each in self.people if each.start >= start and self.rest.is_marked(each, "PERSON")]
        invited, uninvited, unusable = sort_people(turn, words, people)
        uninvited += self.absent
        # 行銷部的人都來，欣妤除外 first names her among those who come.
        out = {each.candidates for each in uninvited if each.candidates}
        invited = tuple(each for each in invited if each.candidates not in out)
        self.unused += unusable
        said_times = time_words(turn, words, times)
        ruled_out = [each for each, said in zip(times, said_times, strict=True) if said.use == "excluded"]
        self._take_denials([*ruled_out, *avoided, *(each for each in people if set(each.value) & set(uninvited))])
        is_only = any(words.before(each.start, "only_these") for each in people[:1]) and not uninvited
        privacy = [cue for cue in ("is_private", "is_public") if words.has(cue, start)]
        return BookingWords(
            times=said_times,
            keeps_weekday=bool(words.has("same_time")),
            rooms=tuple(dict.fromkeys(each.value for each in wanted)),
            avoided_rooms=tuple(each.value for each in avoided),
            room_wish=None if wanted else self.wish,
            seats=self.seats,
            invited=invited,
            uninvited=uninvited,
            replaces_people=bool(is_only or words.has("alone") or (invited and self._swaps_the_only_one(people))),
            title=self.title,
            private=privacy[0] == "is_private" if privacy else None,
        )

    def read_absences(self) -> None:
        """Take off the attendee of 佳穎那天請假，拿掉她. Their leave is a reason, and moves no meeting."""
        for each in list(self.people):
            removal = self.words.has("removes_them", each.end) if each is self.people[-1] else None
            if reason := self.words.after(each.end, "is_absent") or removal:
                self.absent += each.value
                self.people.remove(each)
                self.words.mark(each.start, reason.end())
                self.rest.mark(each.start, reason.end())

    def read_topic(self) -> None:
        """Take the words after 討論, 辦 or "about" as the title."""
        rest = self.rest
        for cue in ("discusses", "holds_event") if self.title is None else ():
            for verb in rest.find_all(cue):
                if rest.has("enough_for_topic", *(said := self._topic_at(verb.end(), cue == "discusses"))):
                    self._take_title(said, is_guess=cue != "discusses")
                    rest.mark(*verb.span())
                    return

    def read_loose_title(self) -> None:
        """Take as the title a few words that nothing else explains, unless they tell a story."""
        rest, roles = self.rest, self.turn.roles
        seen = roles.found(MentionRole.WANT)
        ranked = []
        for piece in self.pieces() if self.title is None else ():
            is_seen = any(each.start < piece.end and piece.start < each.end for each in seen)
            is_event = rest.has("names_an_event", *piece) or self.words.after(piece.end, "event_ending")
            is_short = len(rest.words(piece).encode()) <= _LONGEST_LOOSE_TITLE
            is_story = self.words.has("narrates", *piece) or (roles.of(piece) is MentionRole.STORY and not is_event)
            is_in_story = self.words.has("narrates", *self.clause(piece.start)) and self._stands_alone(piece)
            is_unseen = roles.is_read and not roles.sees_any(piece)
            if is_unseen and self._stands_alone(piece) and (self._is_beside_a_story(piece) or not is_event):
                continue
            if is_short and (is_seen or (is_event and not is_story) or not (is_story or is_in_story)):
                ranked.append((not is_event, not is_seen, piece))
        if ranked:
            piece = min(ranked)[2]
            kind = self.words.after(piece.end, "event_ending")
            self._take_title(
                rest.trim(Stretch(piece.start, kind.end() if kind else piece.end), "nothing", "closes_topic")
            )

    def read_unknown_room(self) -> None:
        """Take what is booked for a room's name, so that no other room is given in its place."""
        if self.rooms or self.names_some_room:
            return
        rest = self.rest
        said = [Stretch(*match.span()) for match in rest.find_all("room_number")]
        if not (said or self.people or rest.has("MEETING")):
            said = [each for each in self.pieces() if self.words.before(each.start, "takes_a_room")]
            said = [each for each in said if not rest.has("names_an_event", *each)]
        for each in said[:1]:
            self.rooms.append(Mention(*each, rest.words(each)))
            rest.mark(*each, "ROOM")

    def pieces(self, start: int = 0, end: int | None = None) -> list[Stretch]:
        """List the runs of words that nothing explains."""
        rest = self.rest
        found = [rest.trim(each, "opens_piece", "closes_piece") for each in rest.between("piece_break")]
        found = [each for each in found if start <= each.start < min(each.end, len(rest.text) if end is None else end)]
        return [each for each in found if rest.has("enough_for_topic", *each) or rest.after(each.end, "MEETING")]

    def strays(self, may_look: bool) -> list[Stretch]:
        """List the words that no value or edit accounts for. `pieces` passes over the 叫我 of 三點叫我 as filler.

        With `may_look`, a word such as 看 goes on with a question about what is free, unless meetings are its object.
        """
        rest, words = self.rest.copy(), self.words
        nouns = rest.find_all("MEETING") + rest.take("meeting_noun")
        if may_look and not nouns:
            rest.take("looks_at")
        # 下週的會 is a search, but 三點開會 and 這場改週四 are about the meeting in hand.
        if self.names_a_clock_time or words.has_any("LENGTH", "pointer_shown", "moves"):
            nouns = []
        for cue in ("beside_follow_up", "beside_attendee") if self.people or self.absent else ("beside_follow_up",):
            rest.take(cue)
        found = *nouns, *words.find_all("other_subject"), *rest.find_all("word_character")
        return [Stretch(*match.span()) for match in found]

    def clause(self, position: int) -> Stretch:
        whole = Stretch(0, len(self.words.text))
        return next((each for each in self.words.between("pause") if position < each.end), whole)

    def usage(self) -> WordUsage:
        """Account for the words. A negation or a number that nothing explains is left for the engine to report."""
        left = sorted([*self.pieces(), *self.unused, *self.passed_over])
        used, at = [], 0
        for start, end in [*left, Stretch(len(self.rest.text), 0)]:
            used += [Stretch(at, start)] if at < start else []
            at = max(at, end)
        story = [each for each in self.pieces() if self._stands_alone(each)]
        return WordUsage(used, [*self.story, *story], self.unused, self.guessed)

    def _take_denials(self, mentions: Sequence[Mention[object]]) -> None:
        """Mark the words that rule these mentions out."""
        for each in mentions:
            cues = [self.words.before(each.start, cue) for cue in ("removes_next", "denies_next", "excepts")]
            cues += [self.words.after(each.end, cue) for cue in ("removes_previous", "denies_previous", "complaint")]
            for cue in filter(None, cues):
                self.rest.mark_all(each.span() for each in self.rest.find_all("plain_character", *cue.span()))

    def _stands_alone(self, piece: Stretch) -> bool:
        return not any(self.rest.has(mark, *self.clause(piece.start)) for mark in ("VERB", "ROOM"))

    def _is_beside_a_story(self, piece: Stretch) -> bool:
        start, end = self.clause(piece.start)
        return any(start <= each.start < end for each in self.turn.roles.found(MentionRole.STORY))

    def _swaps_the_only_one(self, people: Sequence[PeopleMention]) -> bool:
        is_cued = self.words.before(people[0].start, "replaces_person") or self.words.after(people[-1].end, "instead")
        return bool(is_cued) and not self.words.before(people[0].start, "adds_next")

    def _topic_at(self, start: int, takes_day: bool) -> Stretch:
        """Find the end of a topic. It may open with a day or a name, as in 討論明年的預算."""
        rest, end = self.rest, start
        days = [each for each in self.times if not has_clock(each, self.turn.now) and rest.is_marked(each, "TIME")]
        for each in [*days, *self.people] if takes_day else self.people:
            if not rest.text[start : each.start].strip() and each.start >= start and rest.after(each.end, "goes_on"):
                end = each.end
        while end < len(rest.text) and not rest.phrases.pattern("ends_topic").match(self.words.text, end):
            if not (word := rest.phrases.pattern("in_topic").match(rest.text, end)):
                break
            end = word.end()
        plain = rest.copy()
        plain.unmark(start, end)
        said = plain.trim(Stretch(start, end), "opens_title", "closes_title")
        is_generic = rest.phrases.pattern("no_topic").fullmatch(rest.folded, *said)
        return Stretch(start, start) if is_generic else said

    def _take_title(self, said: Stretch, is_guess: bool = True) -> None:
        self.title = self.rest.verbatim(said)
        self.guessed += [said] if is_guess else []
        self.rest.mark(*said, "TITLE")


def read_mentions(
    turn: Turn,
    room_names: list[str],
    everyone: Callable[[], Sequence[Person]],
    knows_title: KnowsTitle,
    takes_bare_hours: bool,
    quoted: Stretch | None = None,
) -> BookingSentence:
    """`quoted` is a stretch to take as a title, as if it stood in quotation marks."""
    words = turn.utterance.scan(PHRASES)
    if quoted:
        title: str | None = words.words(quoted)
        words.mark(*quoted, "TITLE")
    else:
        title = "" if words.take("clears_title") else _labelled_title(words, room_names)
    spelled = find_listed_rooms(words.without_marks(PHRASES), room_names)
    rooms = find_listed_rooms(words, room_names)
    # The 8 of "for 8 people" is no hour.
    counted = _take_headcounts(words)
    times = find_times(turn, words, [Stretch(each.start, each.end) for each in spelled], takes_bare_hours)
    for match in counted:
        words.unmark(*match.span())
    rooms += find_listed_rooms(words, room_names)
    sentence = BookingSentence(turn, words, words.copy(), times, rooms, [], title, knows_title)
    rest = sentence.rest
    sentence.seats = next((_headcount(words, match) for match in reversed(_take_headcounts(rest))), None)
    sentence.unused += [Stretch(*m.span()) for cue in ("repeats", "equipment") for m in rest.take(cue)]
    sentence.wish = next(iter([wish for wish in get_args(RoomWish) if rest.take(f"wish_{wish}")]), None)
    for cue in ("is_private", "is_public", "same_time", "alone", "besides_asker"):
        rest.take(cue)
    for match in [match for cue in _VERBS for match in words.find_all(cue)]:
        rest.mark(*match.span(), "VERB")
    named = rest.copy()
    named.take("unnamed_room")
    for room in find_rooms(named, room_names):
        sentence.rooms.append(room)
        words.mark(room.start, room.end, "ROOM")
        rest.mark(room.start, room.end, "ROOM")
    sentence.rooms.sort(key=lambda room: room.start)
    sentence.names_some_room = bool(words.has("some_rooms"))
    rest.take("some_rooms")
    sentence.people = find_people(turn, words, rest, everyone)
    return sentence


def _labelled_title(scan: Scan, room_names: list[str]) -> str | None:
    for match in scan.find_all("labelled_title"):
        said = Stretch(*match.span(match.lastindex or 0))
        plain = scan.copy()
        plain.unmark(*said)
        is_quoted = plain.before(said.start, "opens_quote") and plain.after(said.end, "closes_quote")
        title = plain.verbatim(said if is_quoted else plain.trim(said, "opens_labelled_title", "closes_labelled_title"))
        if title and title not in room_names:
            scan.mark(*match.span(), "TITLE")
            return title
    return None


def _take_headcounts(scan: Scan) -> list[re.Match[str]]:
    """Mark the counts of people. One that corrects the last needs no noun: 8個人，不對，12個."""
    counts = scan.take("seats")
    while counts and (again := scan.after(counts[-1].end(), "counted_again")) and scan.has("correction", *again.span()):
        scan.mark(*again.span())
        counts.append(again)
    return counts


def _headcount(words: Scan, match: re.Match[str]) -> int | None:
    said = next(group for group in match.groups() if group)
    count = int(said) if said.isdigit() else _COUNTS.get(said) or (None if said.isascii() else chinese_number(said))
    return count and count + bool(words.has("besides_asker") or words.before(match.start(), "asker_and"))
