"""Decides whether a message is about minutes, and what it wants."""

from collections.abc import Callable

from mishu.company.files import Upload
from mishu.dialogue.acts import Act
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.features.minutes.chat.finding import Finder
from mishu.features.minutes.chat.guard import guarded
from mishu.features.minutes.chat.instructions import scope_asked_for, scope_picked
from mishu.features.minutes.chat.lookup import MinutesLookup
from mishu.features.minutes.chat.opened import Opened
from mishu.features.minutes.chat.state import (
    NAME,
    PHRASES,
    Command,
    Delete,
    MinutesState,
    Receive,
    Tell,
    Tick,
)
from mishu.features.minutes.chat.todos import read_todos
from mishu.immutable import immutable
from mishu.language.scan import Scan
from mishu.lazy import cached_property
from mishu.speech.interface import RECORDING_SUFFIXES

_CUES = ("minutes_word", "my_todos", "falls_due", "done", "not_done")
_PICKS = ("nth_meeting", "nth_minutes", "numbered_item", "that_meeting")


def is_recording(upload: Upload) -> bool:
    return upload.path.suffix.lower() in RECORDING_SUFFIXES or upload.media_type.startswith(("audio/", "video/"))


def may_be_about_minutes(turn: Turn, state: MinutesState) -> bool:
    """A quick test, which spares most other messages the reading."""
    if turn.uploads or turn.focus == NAME or turn.listed.skill == NAME or state.open or state.held or state.working:
        return True
    return turn.utterance.scan(PHRASES).has_any(*_CUES, *_PICKS * bool(turn.listed))


@immutable
class MinutesParser:
    turn: Turn
    state: MinutesState
    service: MinutesLookup
    documents_answer: Callable[[Turn], float]
    """How well the company's documents answer the message, from 0 to 1."""

    @cached_property
    def scan(self) -> Scan:
        return self.turn.utterance.scan(PHRASES)

    @property
    def is_in_focus(self) -> bool:
        return self.turn.focus == NAME

    def understand(self) -> Claim[Command] | None:
        if self.turn.uploads:
            return self._of_a_file()
        turn, state, finder = self.turn, self.state, Finder(self.turn, self.state, self.service)
        claim = (
            self._of_a_deletion()
            or self._of_an_undo()
            or self._of_work()
            or guarded(turn, read_todos(turn, state, self.service))
            or guarded(turn, finder.of_a_listed_one())
            or guarded(turn, finder.of_stored_ones())
        )
        claims = [self._of_the_held_file(), claim] if self.scan.has("orders") else [claim, self._of_the_held_file()]
        if state.open:
            opened = Opened(turn, state, self.service, self.documents_answer)
            # 刪除這份會議記錄 is about the open ones, but a number just listed outranks theirs.
            is_listed = claim and isinstance(claim.commands[0], Tick | Tell) and state.todos
            command = None if is_listed else guarded(turn, opened.command())
            claims = [command, *claims, None if claim or command else opened.question()]
        return max((claim for claim in claims if claim), key=lambda claim: claim.fit, default=None)

    def _of_a_file(self) -> Claim[Command] | None:
        from mishu.features.minutes.transcripts import holds_talk, is_transcript

        for upload in self.turn.uploads:
            if is_recording(upload) or is_transcript(upload.path):
                # Beside a leave request, a letter or a form is meant as its proof.
                is_proof = self.turn.focus == "leave" and not (is_recording(upload) or holds_talk(upload.path))
                is_for_leave = (is_proof or self.scan.has("names_leave")) and not scope_asked_for(self.turn)
                return Claim(Fit.FALLBACK if is_for_leave else Fit.NAMED, [Receive(upload)])
        return None

    def _of_a_deletion(self) -> Claim[Command] | None:
        if not (self.state.deleting and self.is_in_focus):
            return None
        if self.turn.act is Act.YES:
            return Claim(Fit.FOLLOW_UP, [Delete(self.state.deleting)])
        is_declined = self.turn.act is Act.CANCEL or (self.turn.act is Act.STATEMENT and self.scan.has("keeps"))
        return Claim(Fit.NAMED, ["keep"]) if is_declined else None

    def _of_an_undo(self) -> Claim[Command] | None:
        is_asked = self.turn.act is Act.UNDO or self.scan.has("undoes")
        is_ours = self.is_in_focus and (self.state.undoable or self.state.open)
        return Claim(Fit.NAMED, ["undo"]) if is_asked and is_ours else None

    def _of_work(self) -> Claim[Command] | None:
        state, scan = self.state, self.scan
        if not (state.held or state.working):
            return None
        if scan.has("stops") and not scan.has("declines") and not scan.has("names_leave"):
            return Claim(Fit.NAMED if self.is_in_focus else Fit.FRAGMENT, ["drop"])
        if self.turn.act is Act.CANCEL and self.is_in_focus:
            return Claim(Fit.FOLLOW_UP, ["drop"])
        if state.working and scan.has("asks_progress") and not scan.has("names_leave"):
            return Claim(Fit.SUBJECT if self.is_in_focus or scan.has("minutes_word") else Fit.FALLBACK, ["progress"])
        return None

    def _of_the_held_file(self) -> Claim[Command] | None:
        turn, scan = self.turn, self.scan
        if not self.state.held or turn.act in (Act.CANCEL, Act.UNDO, Act.HELP):
            return None
        # 我想要待辦 orders them from this file, and does not ask for one's own.
        asks_for_own = scan.has("my_todos") and not scan.has("orders")
        is_for_others = scan.has("seeks_meetings") or scan.has("names_leave") or asks_for_own
        if scope_asked_for(turn) and not is_for_others:
            return Claim(Fit.NAMED, ["instruct"])
        if scope_picked(turn):
            return Claim(Fit.SUBJECT if self.is_in_focus else Fit.FRAGMENT, ["instruct"])
        if not self.is_in_focus or is_for_others or (turn.act is Act.QUESTION and self.documents_answer(turn)):
            return None
        if self.state.held.has_failed and not (turn.act is Act.YES or scan.has("retries")):
            return None
        return None if turn.act is Act.SMALL_TALK and scan.has("thanks") else Claim(Fit.SUBJECT, ["instruct"])
