"""The booking skill's state machine."""

from collections.abc import Mapping, Sequence

from mishu.company.directory import StoredDirectory
from mishu.dialogue.cards import Card
from mishu.dialogue.controls import Button, Control, Subject
from mishu.dialogue.listed import ListedItem
from mishu.dialogue.roles.interface import Screen
from mishu.dialogue.skill import Claim, Response, Turn, WritingSkill
from mishu.features.meetings.booking import BookingSystem, SearchFailedError
from mishu.features.meetings.booking_chat.cards import WORDS, BookingPresenter
from mishu.features.meetings.booking_chat.commands import Command, FillForm
from mishu.features.meetings.booking_chat.parser import NAME, REQUESTS, Situation, has_cue, understand
from mishu.features.meetings.booking_chat.previews import BookingPreviewer
from mishu.features.meetings.booking_chat.state import BookingState
from mishu.features.meetings.booking_chat.steps import BookingSteps
from mishu.features.meetings.booking_chat.targets import TargetFinder
from mishu.features.meetings.listed import shown_meeting
from mishu.features.meetings.scheduling.availability import Availability
from mishu.features.meetings.scheduling.errors import OutcomeUnknownError, RoomTakenError
from mishu.features.meetings.scheduling.service import BookingService
from mishu.language.locale import Locale
from mishu.lazy import Memo, once
from mishu.refusals import ServiceError

_UNAVAILABLE = ("outside_unreachable", "outside_outcome_unknown", "booking_system_down")
_BUTTONS: dict[str, Command] = {"resume": "again", "discard": "discard"}


class BookingSkill(WritingSkill[BookingState, Command]):
    name = NAME
    part_of = "meetings"
    state_type = BookingState
    catalogue = WORDS
    serves = frozenset({*REQUESTS, "edit", "discard", "keep"})

    def __init__(
        self, service: BookingService, availability: Availability, booking: BookingSystem, directory: StoredDirectory
    ) -> None:
        self._service = service
        self._availability = availability
        self._booking = booking
        self._directory = directory

    def understand(self, turn: Turn, state: BookingState) -> Claim[Command] | None:
        def knows_title(titles: tuple[str, ...]) -> bool:
            try:
                return self._finder(turn).knows_title(titles)
            except SearchFailedError:
                return False

        topic = state.topic if turn.focus == NAME else None
        situation = Situation(
            topic=topic,
            draft=state.draft.action if state.draft else None,
            asked=state.asked if topic else None,
            options=list(state.options),
            can_undo=bool(state.earlier),
            has_shown_meeting=bool(topic == "done" and state.last if turn.focus == NAME else shown_meeting(turn)),
            room_names=self._booking.room_names,
            everyone=once(self._directory.everyone),
            knows_title=Memo(knows_title).__getitem__,
            own_titles=self._finder(turn).own_titles,
        )
        return understand(turn, situation)

    def has_cue(self, turn: Turn) -> bool:
        return turn.focus == NAME or has_cue(turn)

    def awaits(self, state: BookingState) -> bool:
        return bool(state.draft or state.options)

    def step(self, turn: Turn, state: BookingState, commands: Sequence[Command]) -> Response:
        try:
            return self._steps(turn, state).run(commands[0])
        except SearchFailedError:
            return _unreachable(turn)

    def recheck(self, turn: Turn, state: BookingState) -> Response | None:
        confirmed = state.draft, state.previewed
        response = self.step(turn, state, ["again"])
        if response.kind == "preview" and (state.draft, state.previewed) == confirmed:
            return None
        response.card.notices.insert(0, WORDS[turn.locale]("not-yet"))
        return response

    def write(self, turn: Turn, state: BookingState) -> Response:
        draft, request, steps = state.draft, state.previewed, self._steps(turn, state)
        if draft is None or request is None:
            raise LookupError("a write was confirmed with no preview")
        show = steps.previewer.show
        try:
            if draft.meeting is None:
                done = self._service.book(state.key, turn.person, request, turn.now)
            elif draft.action == "move":
                done = self._service.move(state.key, turn.person, draft.meeting, request, turn.now)
            else:
                done = self._service.cancel(state.key, turn.person, draft.meeting, turn.now)
        except ServiceError as refusal:
            card = Card(title=show.say("refused"), warnings=[refusal.words(turn.locale)])
            card.footer = show.say(f"hold-{draft.action}")
            state.in_doubt = draft if isinstance(refusal, OutcomeUnknownError) else state.in_doubt
            error = "unavailable" if refusal.code in _UNAVAILABLE else "other"
            error = "overlap" if isinstance(refusal, RoomTakenError) else error
            return Response("rejected", card, show.data(draft, request) | {"error": error}, sensitive=True)
        steps.close()
        state.topic, state.last = "done", None if done.cancelled else (done.id, done.starts_at)
        card = Card(title=show.say(f"done-{draft.action}"), rows=show.rows(request))
        data = show.data(draft, request) | {"number": done.id, "meeting": done.id}
        day = request.start.astimezone(turn.office.zone).date()
        listed = ListedItem(skill=NAME, id=done.id, title=done.title, day=day, start=done.starts_at)
        return Response("submitted", card, data, sensitive=True, day=day, listed=(listed,))

    def screen(self, state: BookingState) -> Screen:
        return Screen.BOOKING if state.topic in ("draft", "done") else Screen.NONE

    def shown(self, turn: Turn, state: BookingState) -> str:
        show = self._presenter(turn)
        return Card(rows=show.rows(state.previewed)).as_text(show.say.colon) if state.previewed else ""

    def operate(self, turn: Turn, state: BookingState, values: Mapping[str, str]) -> Sequence[Command]:
        if state.draft is None or (state.draft.action == "cancel" and "do" not in values):
            return ()
        return [_BUTTONS.get(values.get("do", "")) or FillForm(values)]

    def in_hand(self, turn: Turn, state: BookingState) -> Sequence[Subject]:
        if (draft := state.draft) is None:
            return ()
        say, period = WORDS[turn.locale], draft.slots[0].period(turn)
        label = " · ".join(filter(None, (say(f"subject-{draft.action}"), draft.title, period and say.period(*period))))
        buttons = [Button(label=say(f"draft-{do}"), control=Control(skill=NAME, values={"do": do})) for do in _BUTTONS]
        return [Subject(label=label, buttons=buttons)]

    def carry_over(self, state: BookingState) -> BookingState:
        return BookingState(draft=state.draft, previewed=state.previewed, key=state.key, in_doubt=state.in_doubt)

    def status(self, locale: Locale, state: BookingState) -> str | None:
        return WORDS[locale]("draft-open") if state.draft else None

    def _presenter(self, turn: Turn) -> BookingPresenter:
        return BookingPresenter(turn, self._directory, self._availability.schedule.rooms())

    def _finder(self, turn: Turn) -> TargetFinder:
        return TargetFinder(turn, self._availability.schedule, self._booking)

    def _steps(self, turn: Turn, state: BookingState) -> BookingSteps:
        previewer = BookingPreviewer(self._presenter(turn), self._availability, state)
        return BookingSteps(previewer, self._finder(turn), self._service)


def _unreachable(turn: Turn) -> Response:
    return Response("error", Card(title=WORDS[turn.locale]("unreachable")), {"error": "unavailable"})
