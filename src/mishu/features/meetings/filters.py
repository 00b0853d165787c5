"""The filters of a search, the commands that change them, and the query that they make."""

from datetime import datetime
from typing import Any, Literal, get_args

from mishu.features.meetings.booking import CODE_SEPARATOR, NAME_SEPARATOR, Approval, Query, Status
from mishu.immutable import immutable, replace
from mishu.language.folding import search_key

FilterName = Literal["time", "title", "room", "booked", "own", "organisers", "attendees", "statuses", "approvals"]

# "No approval needed" contains "approval needed", so the approval codes are reversed to try it first.
CODED: dict[FilterName, tuple[str, ...]] = {"approvals": get_args(Approval)[::-1], "statuses": get_args(Status)}
"""The filters whose values are codes, with every code."""


@immutable
class SearchWindow:
    """The period of a search: its first and last second, in the asker's local time."""

    start: datetime
    end: datetime


@immutable
class ResultFilter:
    """A filter that keeps the results matching any of the values, or excludes them.

    It is also the command that adds it.
    """

    name: FilterName
    values: tuple[str | SearchWindow, ...]
    excludes: bool = False


@immutable
class Filters:
    """The filters of a meeting search. They are stored as JSON, so a new field needs a default."""

    time: SearchWindow | None = None
    title: str | None = None
    room: str | None = None
    attendees: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()
    approvals: tuple[str, ...] = ()
    booked: bool = False
    own: bool = False
    on_results: tuple[ResultFilter, ...] = ()
    """The filters that the query can't express, which are applied to its results."""

    def values(self, name: FilterName) -> tuple[str, ...]:
        """Return the values that a filter asks for, whether in the query or as a result filter."""
        queried = getattr(self, name, None)
        values = [*(queried if isinstance(queried, tuple) else [queried])]
        values += [
            value for each in self.on_results if each.name == name and not each.excludes for value in each.values
        ]
        return tuple(value for value in values if isinstance(value, str))

    def holds(self, name: FilterName, value: str) -> bool:
        return any(_is_same(name, value, each) for each in self.values(name))

    def query(self) -> Query:
        query: Query = {"isBookUser": 1 if self.booked else 0}
        if self.time:
            query["meetingTimeStart"] = self.time.start.isoformat(" ")
            query["meetingTimeEnd"] = self.time.end.isoformat(" ")
        if self.title:
            query["meetingTitle"] = self.title
        if self.room:
            query["meetingRoomName"] = self.room
        if self.attendees:
            query["attendeeUserName"] = NAME_SEPARATOR.join(self.attendees)
        if self.statuses:
            query["meetingStatus"] = CODE_SEPARATOR.join(self.statuses)
        if self.approvals:
            query["auditStatus"] = CODE_SEPARATOR.join(self.approvals)
        return query


@immutable
class Set:
    name: FilterName
    value: SearchWindow | str | tuple[str, ...] | bool


@immutable
class Add:
    name: FilterName
    values: tuple[str, ...]


@immutable
class Remove:
    name: FilterName
    values: tuple[str, ...]


@immutable
class Clear:
    name: FilterName


@immutable
class Pick:
    """The command to show one meeting: by its position in the last list, or the next, previous or nearest match."""

    which: int | Literal["next", "previous", "nearest"]


Command = Set | Add | Remove | Clear | ResultFilter | Pick | Literal["afresh", "more", "undo", "lift_last", "which"]


def changed(filters: Filters, command: Command) -> Filters:
    match command:
        case "afresh":
            return Filters()
        case Set("own", _):
            return replace(filters, own=True, booked=False)
        case Set("booked", _):
            return replace(changed(filters, Clear("organisers")), booked=True)
        case Set(name, value):
            return _with(_drop_conflicting(filters, name, value if isinstance(value, tuple) else (value,)), name, value)
        case Clear(name):
            kept = tuple(each for each in filters.on_results if each.name != name)
            return _with(replace(filters, on_results=kept), name, getattr(Filters(), name, None))
        case Add(name, values):
            added = tuple(dict.fromkeys(getattr(filters, name) + values))
            return _with(_without_values(filters, name, values, excludes=True), name, added)
        case Remove(name, values):
            return _removed(_without_values(filters, name, values, excludes=False), name, values)
        case ResultFilter(name, values, excludes):
            if not excludes and name != "time":
                filters = _with(_drop_conflicting(filters, name, values), name, getattr(Filters(), name, None))
                filters = replace(filters, booked=filters.booked and name != "organisers")
            return replace(filters, on_results=tuple(dict.fromkeys((*filters.on_results, command))))
    return filters


def _with(filters: Filters, name: FilterName, value: Any) -> Filters:
    return filters if name == "organisers" else replace(filters, **{name: value})


def _drop_conflicting(filters: Filters, name: FilterName, values: tuple[object, ...]) -> Filters:
    """Drop the result filters that new values replace or contradict."""
    if not filters.on_results:
        return filters
    kept = tuple(each for each in filters.on_results if each.name != name or (each.excludes and name != "time"))
    return _without_values(replace(filters, on_results=kept), name, values, excludes=True)


def _without_values(filters: Filters, name: FilterName, values: tuple[object, ...], excludes: bool) -> Filters:
    cut = [
        replace(each, values=tuple(value for value in each.values if value not in values))
        if (each.name, each.excludes) == (name, excludes)
        else each
        for each in filters.on_results
    ]
    return replace(filters, on_results=tuple(each for each in cut if each.values))


def _removed(filters: Filters, name: FilterName, values: tuple[str, ...]) -> Filters:
    queried = getattr(filters, name, None)
    if isinstance(queried, tuple):
        # No status filter means every status, so taking one away leaves the others.
        return _with(filters, name, tuple(item for item in queried or CODED.get(name, ()) if item not in values))
    is_named = queried and any(_is_same(name, value, queried) for value in values)
    return _with(filters, name, None) if is_named else filters


def _is_same(name: FilterName, said: str, value: str) -> bool:
    return search_key(said) in search_key(value) if name == "title" else said == value
