"""Reads a message that looks for minutes, or picks a meeting from the last list."""

import re
from collections.abc import Sequence

from mishu.dialogue.acts import Act, pick_choice
from mishu.dialogue.days import days_named
from mishu.dialogue.listed import ListedItem
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.features.minutes.chat.lookup import MinutesLookup
from mishu.features.minutes.chat.state import (
    NAME,
    PHRASES,
    Browse,
    Command,
    Delete,
    MinutesState,
    Open,
    Tell,
)
from mishu.features.minutes.questions.clues import read_clues
from mishu.features.minutes.questions.question import number
from mishu.immutable import immutable
from mishu.language.folding import search_key
from mishu.language.scan import Scan
from mishu.lazy import cached_property


@immutable
class Finder:
    turn: Turn
    state: MinutesState
    service: MinutesLookup

    @cached_property
    def scan(self) -> Scan:
        return self.turn.utterance.scan(PHRASES)

    def of_a_listed_one(self) -> Claim[Command] | None:
        """Read a pick from the last list, such as 第二場決定了什麼 after a search, or a bare number."""
        turn, listed, typed = self.turn, self.turn.listed, self.scan.typed
        if not listed or self.scan.has("links"):
            return None
        scan = self.scan.without_marks()
        is_ours = listed.skill == NAME
        is_latest = turn.focus == listed.skill and not (is_ours and self.state.open)
        if is_ours and is_latest and (index := pick_choice(typed, [each.title for each in listed])) is not None:
            return Claim(Fit.NAMED, [Open(listed[index].id if 0 <= index < len(listed) else None)])
        match = self._pick(scan, is_ours, is_latest)
        if not match or not (is_ours or turn.act is Act.QUESTION or scan.has("of_the_content") or scan.has("opens")):
            return None
        if (meeting := picked(match, listed)) is None:
            return Claim(Fit.REQUEST, [Open(None)])
        minutes_id = meeting.id if is_ours else self._minutes_of(meeting)
        if minutes_id and scan.has("removes"):
            return Claim(Fit.NAMED, [Delete(minutes_id)])
        scan.mark(*match.span())
        question = f"{typed[: match.start()]} {typed[match.end() :]}".strip()
        only_opens = turn.act is not Act.QUESTION and not _says_more(scan)
        return Claim(Fit.NAMED, [Open(minutes_id, None if only_opens else question, meeting)])

    def _pick(self, scan: Scan, is_ours: bool, is_latest: bool) -> re.Match[str] | None:
        is_the_only_one = len(self.turn.listed) == 1 and not self.state.open and scan.has("of_the_content")
        cues = {
            "nth_meeting": True,
            "nth_minutes": is_ours or is_latest,
            "numbered_item": is_latest and not (scan.has("numbered_action") or scan.has("numbered_decision")),
            "that_meeting": is_latest and is_the_only_one,
        }
        return next(filter(None, (scan.has(cue) for cue, applies in cues.items() if applies)), None)

    def _minutes_of(self, meeting: ListedItem) -> str | None:
        """Return the id of the minutes linked to the meeting, or else of unlinked ones of its day and title."""
        person, title = self.turn.person, search_key(meeting.title)
        found = self.service.listed(person, meeting_id=meeting.id) or [
            entry
            for entry in self.service.listed(person, days=(meeting.day, meeting.day))
            if not entry.meeting_id
            and (title in search_key(entry.title + entry.source.stem) or search_key(entry.title) in title)
        ]
        return found[0].id if found else None

    def of_stored_ones(self) -> Claim[Command] | None:
        scan = self.scan.copy()
        if not scan.has("minutes_word") or scan.has("about_rules") or scan.has("that_minutes"):
            return None
        opens, lists, makes = scan.has("opens"), scan.has("lists"), scan.has("makes")
        if makes and not lists:
            return None if self.state.open or self.state.held else Claim(Fit.REQUEST, [Tell("send-a-file")])
        is_pointed = scan.has_any("asks_who", "asks_when", "asks_why", "asks_decisions", "action_word")
        if is_pointed:
            return None
        for cue in ("minutes_word", "opens", "lists", "removes", "surely_exports"):
            scan.take(cue)
        for person in self.turn.utterance.people:
            scan.unmark(person.start, person.end)
        words = " ".join(clue.word for clue in read_clues(scan.text) if not clue.is_light)
        days = days_named(self.turn)
        if self.state.open and not (words or days or lists):
            return Claim(Fit.SUBJECT, [Open(self.state.open)])
        if self.scan.has("removes") and len(found := self.service.listed(self.turn.person, words, days=days)) == 1:
            return Claim(Fit.NAMED, [Delete(found[0].id)])
        return Claim(
            Fit.NAMED if opens or lists or days or not words else Fit.SUBJECT, [Browse(words, days, not lists)]
        )


def _says_more(scan: Scan) -> bool:
    for cue in ("minutes_word", "opens"):
        scan.take(cue)
    return bool(scan.has("asks_decisions") or scan.has("asks_actions") or read_clues(scan.text))


def picked(match: re.Match[str], listed: Sequence[ListedItem]) -> ListedItem | None:
    word = next(filter(None, match.groups()), "1")
    index = len(listed) - 1 if PHRASES.pattern("last").fullmatch(word) else number(word) - 1
    return listed[index] if 0 <= index < len(listed) else None
