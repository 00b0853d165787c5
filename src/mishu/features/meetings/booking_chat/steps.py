"""Carries out one command of the booking skill."""

from datetime import datetime, time

from mishu.dialogue.cards import Card
from mishu.dialogue.listed import ListedItem
from mishu.dialogue.skill import Response
from mishu.features.meetings.booking_chat.commands import (
    AskFree,
    Book,
    BookingWords,
    ChangeMeeting,
    ChooseOption,
    Command,
    EditBooking,
    FillForm,
    MeetingReference,
)
from mishu.features.meetings.booking_chat.drafts import edited
from mishu.features.meetings.booking_chat.enquiries import Enquirer
from mishu.features.meetings.booking_chat.forms import filled_in
from mishu.features.meetings.booking_chat.parser import NAME
from mishu.features.meetings.booking_chat.previews import BookingPreviewer
from mishu.features.meetings.booking_chat.state import BookingDraft, Enquiry
from mishu.features.meetings.booking_chat.targets import Candidates, TargetFinder
from mishu.features.meetings.listed import shown_meeting
from mishu.features.meetings.scheduling.schedule import MeetingView
from mishu.features.meetings.scheduling.service import BookingRequest, BookingService
from mishu.immutable import immutable, replace
from mishu.refusals import ServiceError

_UNDO_DEPTH = 10


@immutable
class BookingSteps:
    previewer: BookingPreviewer
    finder: TargetFinder
    service: BookingService

    def run(self, command: Command) -> Response:
        state, show = self.previewer.state, self.previewer.show
        draft = state.draft
        if command == "leave_alone":
            return Response("info", Card(title=show.say("left-alone")), sensitive=True)
        if command in ("hold", "describe") and draft:
            rows = show.rows(state.previewed) if state.previewed and not state.asked else []
            return Response("info", Card(title=show.say(f"hold-{draft.action}"), rows=rows), sensitive=True)
        if command == "unclear" and draft and state.previewed and not state.asked:
            card = Card(title=show.say("unclear"), rows=show.rows(state.previewed))
            return Response("ask", card, {"action": draft.action, "missing": ["change"]}, sensitive=True)
        if command == "again" and not draft:
            return Response("info", Card(title=show.say("no-draft")), sensitive=True, finds_no_draft=True)
        return self._apply(command)

    def _apply(self, command: Command) -> Response:
        state, show = self.previewer.state, self.previewer.show
        options, draft = state.options, state.draft
        state.options, state.asked = {}, None
        match command:
            case ChooseOption(label):
                chosen = options[label]
                return Enquirer(self.previewer).answer(chosen) if isinstance(chosen, Enquiry) else self._open(chosen)
            case AskFree():
                return Enquirer(self.previewer).ask(command)
            case Book(words):
                return self._book(words, [each for each in options.values() if isinstance(each, BookingDraft)])
            case ChangeMeeting():
                return self._change(command)
            case MeetingReference():
                return self._narrow(command, [each for each in options.values() if isinstance(each, BookingDraft)])
            case EditBooking(words) if draft:
                return self._open(self._edited(replace(draft, action="move") if draft.meeting else draft, words))
            case FillForm(values) if draft:
                changed, notices = filled_in(show, draft, values)
                return self._open(changed, *notices)
            case "undo" if state.earlier:
                return self.present(state.earlier.pop(), show.say("undone"))
            case "again" | "unclear" if draft:
                return self.present(draft)
        action = draft.action if draft else "move"
        self.close()
        return Response("cancelled", Card(title=show.say(f"discarded-{action}")), {"action": action}, sensitive=True)

    def present(self, draft: BookingDraft, *notices: str) -> Response:
        """Preview the draft against the meeting as it now stands, or say why it can't be done here."""
        show, turn = self.previewer.show, self.previewer.show.turn
        if seen := draft.meeting:
            if not (view := self.finder.schedule.meeting(turn.person, seen.id, seen.starts_at)):
                return self._refuse(draft, show.say("meeting-gone"))
            if view.record != seen:
                draft, notices = self._rebased(draft, view), (*notices, show.say("meeting-changed"))
        try:
            self.service.check_allowed(turn.person, draft.action, draft.meeting, turn.now)
        except ServiceError as refusal:
            return self._refuse(draft, refusal.words(turn.locale))
        response = self.previewer.present(draft, *notices)
        request = self.previewer.state.previewed if response.kind == "preview" else None
        try:
            self.service.check_allowed(turn.person, draft.action, draft.meeting, turn.now, request)
        except ServiceError as refusal:
            return self._without_room(draft, request.room_id if request else None, refusal.words(turn.locale))
        return response

    def _without_room(self, draft: BookingDraft, room_id: str | None, why: str) -> Response:
        """Go on without a room whose bookings are kept in a calendar that Mishu can't write to."""
        if draft.meeting or room_id is None:
            return self._refuse(draft, why)
        draft = replace(draft, avoided_room_ids=(*draft.avoided_room_ids, room_id))
        if draft.room_ids:
            return self.present(replace(draft, room_ids=(), room_choice="ask"), why)
        return self.present(draft)

    def close(self) -> None:
        state = self.previewer.state
        state.draft = state.previewed = state.topic = state.enquiry = state.asked = state.in_doubt = None
        state.earlier, state.options = [], {}

    def _open(self, draft: BookingDraft, *notices: str) -> Response:
        state = self.previewer.state
        if state.draft and state.draft != draft:
            state.earlier = [*state.earlier, state.draft][-_UNDO_DEPTH:]
        return self.present(draft, *notices)

    def _edited(self, draft: BookingDraft, words: BookingWords) -> BookingDraft:
        show, previewed = self.previewer.show, self.previewer.state.previewed
        return edited(show.turn, draft, words, show.rooms, previewed.room_id if previewed else None)

    def _book(self, words: BookingWords, offered: list[BookingDraft]) -> Response:
        """Start a booking, which takes what it does not say from a question just answered."""
        state, turn = self.previewer.state, self.previewer.show.turn
        enquiry = state.enquiry if turn.focus == NAME and state.topic in ("rooms", "time") else None
        base = enquiry.as_booking() if enquiry else BookingDraft("book")
        if enquiry and not words.times and len(offered) == 1:
            base = offered[0]
        elif enquiry and enquiry.kind == "rooms" and words.room_wish == "that" and not base.room_ids:
            base = replace(base, room_choice="ask")
        elif enquiry and enquiry.kind == "time" and words.times:
            # The stretch that was asked about is not the meeting's length.
            base = replace(base, slots=tuple(replace(each, end=None, is_open_ended=False) for each in base.slots))
        elif words.keeps_weekday and state.last and (view := self.finder.schedule.meeting(turn.person, *state.last)):
            base = replace(BookingDraft.of("book", view.record, turn.office.zone), meeting=None)
        notices = []
        if not (enquiry and enquiry.draft):
            notices = [self.previewer.show.say("draft-replaced")] if state.draft else []
            state.previewed = None
        draft = self._edited(base, words)
        if words.refers_to_that_day and turn.that_day and draft.slots[0].day is None:
            draft = replace(draft, slots=tuple(replace(each, day=turn.that_day) for each in draft.slots))
        return self._open(draft, *notices)

    def _change(self, change: ChangeMeeting) -> Response:
        turn, which = self.previewer.show.turn, change.which
        pointed = self._pointed_at(which)
        found = Candidates(pointed) if pointed is not None else self.finder.find(which)
        self.previewer.state.previewed = None
        drafts = [BookingDraft.of(change.action, each.record, turn.office.zone) for each in found.meetings]
        return self._one_of([self._edited(each, change.words) for each in drafts], found.is_sure, change.action)

    def _narrow(self, which: MeetingReference, drafts: list[BookingDraft]) -> Response:
        person, schedule = self.previewer.show.turn.person, self.finder.schedule
        views = (schedule.meeting(person, each.meeting.id, each.meeting.starts_at) for each in drafts if each.meeting)
        ids = {view.record.id for view in self.finder.among(list(filter(None, views)), which)}
        fitting = [each for each in drafts if each.meeting and each.meeting.id in ids]
        return self._one_of(fitting or drafts, bool(fitting), drafts[0].action if drafts else "move")

    def _one_of(self, drafts: list[BookingDraft], is_sure: bool, action: str) -> Response:
        show, state = self.previewer.show, self.previewer.state
        meetings = [each.meeting for each in drafts if each.meeting]
        is_anothers = all(each.organizer_id != show.turn.person.id for each in meetings)
        if drafts and is_sure and (len(drafts) == 1 or (is_anothers and len({m.organizer_id for m in meetings}) == 1)):
            is_replaced = state.draft and state.draft.meeting != drafts[0].meeting
            return self._open(drafts[0], *[show.say("draft-replaced")] if is_replaced else [])
        if not drafts:
            state.topic = "draft" if state.draft else None
            return Response("info", Card(title=show.say("no-meeting")), {"action": action}, sensitive=True)
        options: dict[str, BookingDraft] = {}
        for each, meeting in zip(drafts, meetings, strict=True):
            place = show.place(BookingRequest.of(meeting))
            label = " · ".join(filter(None, (meeting.title, show.period(meeting.starts_at, meeting.ends_at), place)))
            options[f"{label} · {meeting.id}" if label in options else label] = each
        state.topic = "which"
        card = Card(title=show.say(f"ask-which-{action}" if is_sure else "ask-not-found"))
        return self.previewer.ask("meeting", card, options, {"action": action})

    def _pointed_at(self, which: MeetingReference) -> list[MeetingView] | None:
        """Return the meeting that a word such as 這場 or 第二個 points at, or None if it must be searched for."""
        state, turn = self.previewer.state, self.previewer.show.turn
        is_described = which.times or which.titles
        item: ListedItem | None = None
        place: tuple[str, datetime] | None = None
        if isinstance(which.pointer, int):
            item = turn.listed[which.pointer] if 0 <= which.pointer < len(turn.listed) else None
        elif which.pointer == "next" or is_described:
            return None
        elif turn.focus == NAME and state.draft and state.draft.meeting and which.pointer != "last":
            place = state.draft.meeting.id, state.draft.meeting.starts_at
        elif which.pointer and state.last and (which.pointer == "last" or turn.focus == NAME):
            place = state.last
        elif not (which.pointer and (item := shown_meeting(turn))):
            return None
        if item:
            place = item.id, item.start or datetime.combine(item.day, time(), turn.office.zone)
        view = self.finder.schedule.meeting(turn.person, *place) if place else None
        return [view] if view else []

    def _rebased(self, draft: BookingDraft, view: MeetingView) -> BookingDraft:
        """Keep the person's own changes, and take everything else from the meeting as it now is."""
        zone = self.previewer.show.turn.office.zone
        was, now = (BookingDraft.of(draft.action, each, zone) for each in (draft.meeting or view.record, view.record))
        return replace(now, **{name: value for name, value in vars(draft).items() if value != vars(was)[name]})

    def _refuse(self, draft: BookingDraft, why: str) -> Response:
        show, state = self.previewer.show, self.previewer.state
        if state.draft is None or (
            state.draft.meeting and draft.meeting and state.draft.meeting.id == draft.meeting.id
        ):
            self.close()
        state.topic = "draft" if state.draft else None
        rows = (
            show.rows(BookingRequest.of(draft.meeting))[:3] if draft.meeting and why != show.say("meeting-gone") else []
        )
        return Response("info", Card(title=why, rows=rows), {"action": draft.action}, sensitive=True)
