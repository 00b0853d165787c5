"""The meeting search's state machine."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce

from pydantic import BaseModel, Field

from mishu.company.people import Directory, Person
from mishu.dialogue.cards import Card
from mishu.dialogue.listed import ListedItem
from mishu.dialogue.roles.interface import Screen
from mishu.dialogue.skill import Claim, Response, Skill, Turn
from mishu.features.meetings.booking import BookingSystem, Meeting, MeetingPage, MeetingSearch, SearchFailedError
from mishu.features.meetings.cards import WORDS, ShownMeeting, filter_rows, results_card
from mishu.features.meetings.filters import Clear, Command, FilterName, Filters, Pick, Remove, changed
from mishu.features.meetings.narrowing import MOST_NARROWED, MeetingFinder, TooManyMeetingsError
from mishu.features.meetings.parser import Names, understand
from mishu.features.meetings.parser.intent import has_cue
from mishu.features.meetings.parser.one_meeting import is_pressed_row
from mishu.immutable import replace
from mishu.lazy import once

PAGE_SIZE = 50
_UNDO_DEPTH = 10
_MOST_CHOICES = 9
_REMOVALS = {
    "scope": [Clear("booked"), Clear("own")],
    **{name: [Clear(name)] for name in ("time", "title", "room", "organisers", "attendees", "statuses", "approvals")},
}


class SearchState(BaseModel):
    filters: Filters | None = None
    earlier: list[Filters] = Field(default_factory=list)
    shown: int = 0
    """How many matches have been listed so far."""
    order: list[FilterName] = Field(default_factory=list)
    """The filters that have been set, the latest last."""


class MeetingSkill(Skill[SearchState, Command]):
    name = "meetings"
    state_type = SearchState
    catalogue = WORDS
    serves = frozenset({"search", "refine", "detail", "agenda"})

    def __init__(
        self,
        booking: BookingSystem,
        directory: Directory,
        minutes_pages: Callable[[Person, Sequence[str]], dict[str, str]],
        is_remote: bool,
    ) -> None:
        self._minutes_pages = minutes_pages
        self._booking = booking
        self._directory = directory
        self._finder = MeetingFinder(booking, directory)
        self._is_remote = is_remote

    def understand(self, turn: Turn, state: SearchState) -> Claim[Command] | None:
        def manager_name() -> str | None:
            manager = self._directory.get(turn.person.manager) if turn.person.manager else None
            return manager.name if manager else None

        names = Names(once(self._booking.room_names), manager_name)
        return understand(turn, state.filters, bool(state.earlier), names, partial(self._titles, turn))

    def is_own_button(self, turn: Turn) -> bool:
        return is_pressed_row(turn)

    def has_cue(self, turn: Turn) -> bool:
        return has_cue(turn)

    def proper_names(self) -> Sequence[str]:
        return self._booking.room_names()

    def shown(self, turn: Turn, state: SearchState) -> str:
        say = WORDS[turn.locale]
        return Card(filters=filter_rows(say, state.filters or Filters())).as_text(say.colon)

    def screen(self, state: SearchState) -> Screen:
        return Screen.SEARCH if state.filters else Screen.NONE

    def operate(self, turn: Turn, state: SearchState, values: Mapping[str, str]) -> Sequence[Command]:
        return _REMOVALS.get(values.get("remove", ""), ()) if state.filters else ()

    def step(self, turn: Turn, state: SearchState, commands: Sequence[Command]) -> Response:
        if "which" in commands:
            choices = [each.choice for each in turn.listed[:_MOST_CHOICES]]
            card = Card(title=WORDS[turn.locale]("ask-which"))
            return Response("ask", card, {"missing": ["meeting"]}, choices, sensitive=True)
        pick = next((command for command in commands if isinstance(command, Pick)), None)
        is_from_list = pick is not None and isinstance(pick.which, int) and "afresh" not in commands
        filters = _apply(state, commands)
        offset = state.shown if "more" in commands else max(state.shown - len(turn.listed), 0) if is_from_list else 0
        query, say, zone = filters.query(), WORDS[turn.locale], turn.office.zone
        state.filters, state.shown = filters, state.shown if is_from_list else offset
        search = MeetingSearch(query, turn.person.id, turn.now, filters.own, offset, PAGE_SIZE)
        try:
            page = self._search(turn, search, filters, pick)
        except TooManyMeetingsError:
            card = Card(title=say("too-many", limit=MOST_NARROWED), filters=filter_rows(say, filters))
            return Response("error", card, {"error": "too_many", "query": query}, sensitive=True)
        except SearchFailedError as error:
            card = Card(title=say("search-refused" if str(error) else "search-failed"), body=str(error))
            return Response("error", card, {"error": "unavailable", "query": query}, sensitive=bool(str(error)))
        if is_from_list:
            offset = 0
        else:
            state.shown += len(page.meetings)
        shown = [ShownMeeting(each, zone) for each in page.meetings]
        listed = tuple(map(self._as_listed, shown))
        ids = [each.id for each in page.meetings]
        minutes = self._minutes_pages(turn.person, ids) if ids else {}
        opened = (replace(each, is_open=each.id in ids) for each in turn.listed) if is_from_list else None
        window = filters.time
        day = window.start.date() if window and window.start.date() == window.end.date() else None
        meetings, is_private = list(map(ShownMeeting.data, shown)), page.may_be_private
        for each in meetings:
            each["has_minutes"] = each["id"] in minutes
            is_private |= each["private"]
        return Response(
            "results",
            results_card(say, filters, shown, page.total, offset, minutes),
            {"query": query, "meetings": meetings, "total": page.total, "offset": offset, "unused": []},
            choices=[say("choice-more")] if offset + len(meetings) < page.total else [],
            # A total beyond this page may count private meetings too, and not everyone may know of minutes.
            sensitive=is_private or bool(minutes) or page.total > len(page.meetings),
            day=listed[0].day if pick and len(listed) == 1 else day,
            listed=tuple(opened) if opened else listed,
        )

    def _as_listed(self, shown: ShownMeeting) -> ListedItem:
        meeting = shown.meeting
        return ListedItem(self.name, meeting.id, meeting.title, shown.times.day, meeting.start, shown.choice)

    def _search(self, turn: Turn, search: MeetingSearch, filters: Filters, pick: Pick | None) -> MeetingPage:
        if pick is None:
            return self._finder.page(search, filters.on_results)
        is_on_first_page = pick.which == "next" or isinstance(pick.which, int)
        page = (self._finder.page if is_on_first_page else self._finder.everything)(search, filters.on_results)
        chosen = _picked(turn, page.meetings, pick)
        return replace(page, meetings=chosen[:PAGE_SIZE], total=len(chosen))

    def _titles(self, turn: Turn, words: str) -> list[str] | None:
        if self._is_remote:
            return None
        search = MeetingSearch(Filters(title=words).query(), turn.person.id, turn.now, False, 0, PAGE_SIZE)
        return [meeting.title for meeting in self._booking.search(search).meetings]


def _apply(state: SearchState, commands: Sequence[Command]) -> Filters:
    """Return the filters after the commands, and record what an undo needs."""
    if "undo" in commands:
        return state.earlier.pop()
    before = state.filters or Filters()
    if "lift_last" in commands:
        commands = [Clear(name) for name in state.order if changed(before, Clear(name)) != before][-1:]
    named = [each.name for each in commands if not isinstance(each, str | Pick | Clear | Remove)]
    state.order = [*(name for name in state.order if name not in named), *dict.fromkeys(named)]
    filters = reduce(changed, commands, before)
    if state.filters and before != filters:
        state.earlier = [*state.earlier, before][-_UNDO_DEPTH:]
    return filters


def _picked(turn: Turn, meetings: list[Meeting], pick: Pick) -> list[Meeting]:
    if isinstance(pick.which, int):
        ids = [item.id for index, item in enumerate(turn.listed) if index == pick.which]
        return [meeting for meeting in meetings if meeting.id in ids]
    if pick.which != "nearest":
        return meetings[:1] if pick.which == "next" else meetings[-1:]
    # Meetings with one title are a series, so the question is about the next one. With several titles, all are shown.
    if len({meeting.title for meeting in meetings}) > 1:
        return meetings
    return [each for each in meetings if each.status in ("UNDERWAY", "NOT_STARTED")][:1] or meetings[-1:]
