"""The minutes skill's state machine."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from mishu.company.people import Person
from mishu.dialogue.cards import Card
from mishu.dialogue.controls import Button, Control, Subject
from mishu.dialogue.messages import Work
from mishu.dialogue.skill import Claim, Response, Turn, WorkingSkill, WritingSkill
from mishu.features.minutes.chat import cards
from mishu.features.minutes.chat.handler import MinutesHandler
from mishu.features.minutes.chat.parser import MinutesParser, may_be_about_minutes
from mishu.features.minutes.chat.state import (
    NAME,
    Browse,
    Command,
    Correct,
    Delete,
    LinkMeeting,
    ListTodos,
    MinutesState,
    Open,
    Receive,
    Redo,
    Save,
    Settle,
    Share,
    Signal,
    Tell,
    Tick,
)
from mishu.features.minutes.service import MinutesService
from mishu.features.minutes.stored import MinutesError, page_of
from mishu.features.minutes.wording import WORDS
from mishu.language.lengths import clipped
from mishu.language.locale import Locale
from mishu.search.finding import Search
from mishu.search.lookup import ReaderIndexes
from mishu.search.question import read_question

# Some document shares a word or two with any short question, so the documents need this much evidence to take a
# question away from the open meeting.
_EVIDENCE, _EVIDENCE_ON_A_SUBJECT = 3, 1.75


class MinutesSkill(WritingSkill[MinutesState, Command], WorkingSkill[MinutesState, Command]):
    name = NAME
    serves = frozenset({"minutes"})
    has_sources = True
    state_type = MinutesState
    catalogue = WORDS

    def __init__(self, service: MinutesService, libraries: ReaderIndexes) -> None:
        self._service = service
        self._libraries = libraries

    def understand(self, turn: Turn, state: MinutesState) -> Claim[Command] | None:
        if not may_be_about_minutes(turn, state):
            return None
        return MinutesParser(turn, state, self._service, self._documents_answer).understand()

    def operate(self, turn: Turn, state: MinutesState, values: Mapping[str, str]) -> Sequence[Command]:
        if state.open and values.get("close") == state.open:
            return ["close"]
        return ["drop"] if state.held and values.get("drop") == state.held.id else []

    def in_hand(self, turn: Turn, state: MinutesState) -> Sequence[Subject]:
        say, subjects = WORDS[turn.locale], []
        if state.open and (label := self.subject(turn, state)):
            close = Button(label=say("subject-close"), control=Control(skill=NAME, values={"close": state.open}))
            subjects.append(Subject(label=label, buttons=[close], link=page_of(state.open), icon="minutes"))
        if state.held:
            drop = Button(label=say("subject-drop"), control=Control(skill=NAME, values={"drop": state.held.id}))
            subjects.append(Subject(label=say("subject-file", name=state.held.name), buttons=[drop]))
        return subjects

    def step(self, turn: Turn, state: MinutesState, commands: Sequence[Command]) -> Response:
        handler, command = MinutesHandler(turn, state, self._service), commands[0]
        state.deleting = None
        state.ticked = None
        state.todos = state.todos if isinstance(command, Tick | Tell) or command == "undo" else []
        # After one of these commands, "undo" would seem to mean that command, so earlier edits can no longer be undone.
        if isinstance(command, Receive | Open | Browse | Share | LinkMeeting) or command in ("close", "unlink", "drop"):
            state.undoable = []
        try:
            return _run_command(handler, command)
        except MinutesError as error:
            state.open = None if error.fault.code == "not-found" else state.open
            return cards.refusal(handler.say, error.fault)

    def recheck(self, turn: Turn, state: MinutesState) -> Response | None:
        return None

    def write(self, turn: Turn, state: MinutesState) -> Response:
        minutes_id, state.deleting = state.deleting or "", None
        # After a crash, the minutes may be deleted already.
        with suppress(MinutesError):
            self._service.delete(turn.person, minutes_id)
        state.open = None if state.open == minutes_id else state.open
        card = Card(title=WORDS[turn.locale]("deleted"))
        return Response("submitted", card, {"action": "delete", "id": minutes_id}, sensitive=True)

    def progress(self, person: Person, locale: Locale, work_id: str) -> Work | None:
        try:
            return cards.work(WORDS[locale], self._service.progress(person, work_id))
        except MinutesError:
            return None

    def cancel(self, person: Person, work_id: str) -> None:
        with suppress(MinutesError):
            if self._service.entry(person, work_id).is_under_way:
                self._service.cancel(person, work_id)

    def collect(self, turn: Turn, state: MinutesState, work_id: str) -> Response:
        state.deleting, state.todos = None, []
        response = MinutesHandler(turn, state, self._service).collect(work_id)
        return replace(response, work=response.work or Work(id=work_id, share=1, is_over=True))

    def carry_over(self, state: MinutesState) -> MinutesState:
        return MinutesState(held=state.held, working=state.working)

    def status(self, locale: Locale, state: MinutesState) -> str | None:
        return WORDS[locale]("holding", name=state.held.name) if state.held else None

    def subject(self, turn: Turn, state: MinutesState) -> str | None:
        if state.open:
            with suppress(MinutesError):
                return WORDS[turn.locale]("subject", title=clipped(self._service.entry(turn.person, state.open).title))
        return None

    def _documents_answer(self, turn: Turn) -> float:
        question = read_question(turn.utterance.typed)
        least = _EVIDENCE_ON_A_SUBJECT if question.names_a_subject else _EVIDENCE
        findings = Search(self._libraries.seen_by(turn.person), question).ranked()
        sure = (each for each in findings if each.answers and each.evidence >= least)
        return max((each.coverage for each in sure if each.passage.kind != "minutes"), default=0)


def _signal(handler: MinutesHandler, signal: Signal) -> Response:
    steps: dict[Signal, Callable[[], Response]] = {
        "instruct": handler.instruct,
        "drop": handler.drop,
        "progress": lambda: handler.collect(handler.state.working[-1]),
        "close": handler.close,
        "ask": lambda: handler.ask(handler.turn.utterance.typed),
        "readers": handler.readers,
        "unlink": handler.unlink,
        "undo": handler.undo,
        "keep": lambda: Response("cancelled", Card(title=handler.say("kept")), sensitive=True),
    }
    return steps[signal]()


def _change(handler: MinutesHandler, command: Tick | Settle | Correct | Redo) -> Response:
    match command:
        case Tick():
            return handler.tick(command)
        case Settle():
            return handler.settle(command)
        case Correct():
            return handler.correct(command)
        case Redo(day):
            return handler.redo(day)


def _run_command(handler: MinutesHandler, command: Command) -> Response:
    person, service = handler.turn.person, handler.service
    match command:
        case Receive(upload):
            return handler.receive(upload)
        case Open():
            return handler.open(command)
        case Browse():
            return handler.browse(command)
        case ListTodos(days):
            return handler.todos(days)
        case Tick() | Settle() | Correct() | Redo():
            return _change(handler, command)
        case Share():
            return handler.share(command)
        case LinkMeeting():
            return handler.link(command)
        case Save(form):
            return cards.download(handler.say, service.export(person, handler.open_id, form, handler.turn.locale))
        case Delete(minutes_id):
            return handler.preview_deletion(minutes_id)
        case Tell(key):
            return cards.info(handler.say, key)
        case _:
            return _signal(handler, command)
