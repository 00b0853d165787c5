"""Reads a message while a meeting is the subject: a command, a question for it, or neither."""

from collections.abc import Callable

from mishu.dialogue.acts import Act
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.features.minutes.chat.confirming import read_settling
from mishu.features.minutes.chat.corrections import Corrections
from mishu.features.minutes.chat.finding import picked
from mishu.features.minutes.chat.lookup import MinutesLookup
from mishu.features.minutes.chat.sharing import read_sharing
from mishu.features.minutes.chat.state import NAME, PHRASES, Command, Delete, LinkMeeting, MinutesState, Save
from mishu.features.minutes.exports import FORMATS
from mishu.features.minutes.questions import MeetingAnswer
from mishu.features.minutes.questions.clues import read_clues
from mishu.features.minutes.stored import MinutesError
from mishu.immutable import immutable
from mishu.language.scan import Scan
from mishu.lazy import cached_property

# How well the company's documents must answer to take a question that the meeting can't answer, or one that it can.
_DOCUMENTS_SUFFICE, _DOCUMENTS_PREVAIL = 0.7, 0.85


@immutable
class Opened:
    turn: Turn
    state: MinutesState
    service: MinutesLookup
    documents_answer: Callable[[Turn], float]

    @cached_property
    def scan(self) -> Scan:
        return self.turn.utterance.scan(PHRASES)

    @property
    def minutes_id(self) -> str:
        return self.state.open or ""

    @property
    def is_in_focus(self) -> bool:
        return self.turn.focus == NAME

    def command(self) -> Claim[Command] | None:
        turn, scan = self.turn, self.scan
        if scan.has("unsure_item") and (settling := self._settling()):
            return Claim(Fit.WHOLE, [settling])
        if scan.has("closes"):
            return Claim(Fit.NAMED, ["close"])
        if turn.act is Act.CANCEL and self.is_in_focus:
            return Claim(Fit.FALLBACK, [Delete(self.minutes_id) if scan.has("removes") else "close"])
        is_named = scan.has("this_meeting") or scan.has("minutes_word")
        if scan.has("asks_readers") and (is_named or self.is_in_focus):
            return Claim(Fit.NAMED, ["readers"])
        is_request = turn.act is Act.STATEMENT or (
            turn.act is Act.QUESTION and scan.has("requests") and not scan.has("asks_what")
        )
        if not is_request or scan.has("names_leave"):
            return None
        if command := self._handling():
            return Claim(Fit.NAMED if is_named or self.is_in_focus else Fit.FALLBACK, [command])
        try:
            corrections = Corrections(turn, self.service.get(turn.person, self.minutes_id), self.state.focus)
        except MinutesError:
            return None
        if (command := corrections.read()) and corrections.is_explicit:
            return Claim(Fit.NAMED, [command])
        # Out of focus, 改成下週三 is for a leave draft or a search, and never changes minutes unasked.
        return Claim(Fit.FOLLOW_UP, [command]) if command and self.is_in_focus else None

    def question(self) -> Claim[Command] | None:
        fit = self._fit() if self.turn.act in (Act.QUESTION, Act.STATEMENT) else None
        return Claim(fit, ["ask"]) if fit else None

    @cached_property
    def _is_asked(self) -> bool:
        return self.turn.act is Act.QUESTION or bool(self.scan.has("enquires") or self.scan.has("asks_who"))

    def _fit(self) -> Fit | None:
        turn, scan = self.turn, self.scan
        if (
            scan.has("this_meeting")
            and (self._is_asked or not scan.has("names_leave"))
            and not scan.has("seeks_others")
        ):
            return Fit.NAMED
        if scan.has("seeks_meetings"):
            return None
        if scan.has("next_meeting") and self.is_in_focus and not scan.has("me"):
            return Fit.NAMED
        try:
            typed, focus = turn.utterance.typed, self.state.focus
            # A request for leave or a room must not wait for the reader.
            by_words = not self._is_asked or bool(scan.has("names_leave"))
            answer = self.service.ask(
                turn.person, self.minutes_id, typed, turn.now, turn.locale, focus, False, by_words
            )
        except MinutesError:
            return Fit.FALLBACK if self._is_asked and self.is_in_focus else None
        if answer.is_of_the_whole and not scan.has("names_leave"):
            return Fit.NAMED if self.is_in_focus or (self._is_asked and not turn.utterance.times) else Fit.FRAGMENT
        return self._fit_on_a_subject(answer) if self._is_asked or (answer.text and self.is_in_focus) else None

    def _fit_on_a_subject(self, answer: MeetingAnswer) -> Fit | None:
        scan = self.scan
        is_settled = answer.text and not answer.is_from_talk
        is_of_the_talk = scan.has("reported") or scan.has("pronoun")
        is_raised = answer.is_raised and self.is_in_focus
        if is_raised:
            # A certificate that the meeting spoke of is no doctor's.
            scan = scan.copy()
            scan.take("names_a_proof")
        if not (is_settled or is_of_the_talk) and self._is_for_documents(scan, bool(answer.text), is_raised):
            return None
        if (
            self.is_in_focus
            and is_settled
            and self._is_asked
            and not (self.turn.utterance.times or scan.has("names_leave"))
        ):
            return Fit.NAMED
        if self.is_in_focus:
            is_own_affair = not self._is_asked or scan.has("names_leave")
            return Fit.FRAGMENT if is_own_affair else Fit.SUBJECT if answer.text else Fit.FOLLOW_UP
        has_subject = any(not clue.is_light for clue in read_clues(scan.text))
        return Fit.FOLLOW_UP if (answer.text or is_of_the_talk) and has_subject else Fit.FALLBACK

    def _is_for_documents(self, scan: Scan, is_answered: bool, is_raised: bool) -> bool:
        if scan.has("names_the_rules") and not is_answered:
            return True
        least = _DOCUMENTS_PREVAIL if is_answered or is_raised else _DOCUMENTS_SUFFICE
        return self.documents_answer(self.turn) >= least

    def _settling(self) -> Command | None:
        try:
            return read_settling(self.turn, self.service.get(self.turn.person, self.minutes_id))
        except MinutesError:
            return None

    def _handling(self) -> Command | None:
        """Read a command about the minutes as a whole, such as to share, link or delete them."""
        scan = self.scan
        form = next((form for form in FORMATS if scan.has(f"as_{form}")), None)
        if (
            scan.has("surely_exports")
            or (form and scan.has("exports"))
            or (form == "txt" and self._has_only("as_txt", "opens"))
        ):
            return Save(form or "md")
        if scan.has("unshares") or (scan.has("shares") and self._has_only("shares")):
            return read_sharing(self.turn.utterance)
        if scan.has("unlinks"):
            return "unlink"
        if scan.has("links"):
            return self._link()
        if scan.has("removes") and (scan.has("this_meeting") or scan.has("minutes_word")) and self._has_only("removes"):
            return Delete(self.minutes_id)
        return None

    def _link(self) -> LinkMeeting:
        listed = [each for each in self.turn.listed if each.skill != NAME]
        folded = self.scan.folded
        if match := PHRASES.pattern("nth_meeting").search(folded) or PHRASES.pattern("numbered_item").search(folded):
            meeting = picked(match, listed)
            return LinkMeeting(meeting.id, day=meeting.day) if meeting else LinkMeeting()
        scan = self.scan.copy()
        for cue in ("links", "this_meeting", "minutes_word", "as_ics"):
            scan.take(cue)
        return LinkMeeting(words=" ".join(clue.word for clue in read_clues(scan.text) if len(clue.word) > 1))

    def _has_only(self, *cues: str) -> bool:
        """Whether the message names nothing else: no item, and no subject but people."""
        scan = self.scan.copy()
        for cue in ("this_meeting", "minutes_word", *cues):
            scan.take(cue)
        scan.take("record_word")
        rest = [clue for clue in read_clues(scan.text) if not clue.is_light]
        return not (scan.has("action_word") or scan.has("decision_word")) and (
            not rest or bool(self.scan.has("surely_shares"))
        )
