"""Reads a message about a person's own actions, across meetings."""

import hashlib
from contextlib import suppress
from datetime import date, timedelta

from mishu import when
from mishu.dialogue.acts import Act
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.features.minutes.chat.corrections import task_named
from mishu.features.minutes.chat.lookup import MinutesLookup
from mishu.features.minutes.chat.state import (
    NAME,
    PHRASES,
    Command,
    ListTodos,
    MinutesState,
    Tick,
)
from mishu.features.minutes.chat.ticking import tick_if_plain
from mishu.features.minutes.questions.clues import read_clues
from mishu.features.minutes.questions.question import take_item
from mishu.features.minutes.stored import MinutesError, Todo
from mishu.language.scan import Scan, Stretch


def todo_key(todo: Todo) -> tuple[str, str]:
    """Return a key that still finds the action after others have been added or removed."""
    return task_key(todo.entry.id, todo.action.task)


def task_key(minutes_id: str, task: str) -> tuple[str, str]:
    return minutes_id, hashlib.sha256(task.encode()).hexdigest()[:12]


def read_todos(turn: Turn, state: MinutesState, service: MinutesLookup) -> Claim[Command] | None:
    scan = turn.utterance.scan(PHRASES)
    reopens = bool(scan.has("not_done"))
    if turn.act is Act.STATEMENT and reopens and not scan.has("names_leave") and not scan.has("my_todos"):
        return _read_reopening(turn, state, service)
    if turn.act is not Act.STATEMENT or not scan.has("done") or reopens:
        is_of_one_meeting = (state.open and scan.has("this_meeting")) or scan.has("nth_meeting")
        if is_of_one_meeting or not (scan.has("my_todos") or _asks_what_is_due(turn, state)):
            return None
        return Claim(Fit.REQUEST, [ListTodos(_due_days(turn))])
    if scan.has("names_leave") or not (todos := service.todos(turn.person)):
        return None
    listed = state.todos if turn.focus == NAME else []
    position = _position(scan.without_marks(PHRASES))
    scan.take("done")
    scan.take("action_word")
    if position is None and len(listed) == 1 and all(clue.is_light for clue in read_clues(scan.text)):
        position = 0
    if position is None:
        index = task_named(scan, [todo.action for todo in todos])
    else:
        index = next((n for n, todo in enumerate(todos) if todo_key(todo) in listed[position : position + 1]), None)
    if index is None:
        return Claim(Fit.NAMED, [ListTodos()]) if listed else None
    command = tick_if_plain(turn, todos[index].action, _tick(todos[index], done=True))
    return Claim(Fit.NAMED if listed else Fit.FRAGMENT, [command])


def _asks_what_is_due(turn: Turn, state: MinutesState) -> bool:
    """Whether the message is one like 這週有什麼要交的, and names no subject that documents could answer for."""
    scan = turn.utterance.scan(PHRASES)
    is_own = scan.has("me") or scan.has("overdue")
    if turn.utterance.people or not (is_own or turn.utterance.times or not state.open) or not scan.take("falls_due"):
        return False
    scan.take("beside_due")
    # Without a time or a word for oneself, a bare 待辦 may be an order for a file.
    return not scan.has("word_character") and bool(is_own or turn.utterance.times or turn.act is Act.QUESTION)


def _due_days(turn: Turn) -> tuple[date, date] | None:
    """Return the first and the last day on which the actions asked for fall due, if the message limits them."""
    scan, today = turn.utterance.scan(PHRASES), turn.now.date()
    if scan.has("overdue"):
        return date.min, today - timedelta(days=1)
    # In 上週開會我有什麼待辦, the time is that of the meeting.
    if scan.has("meeting_word"):
        return None
    reading, days = when.Reading("nearest", "future", "future", turn.that_day), []
    for time in turn.utterance.times:
        for period in time.value.resolve(turn.now, reading):
            if period.first:
                days += [period.first.day, (period.last or period.first).day]
            if period.first and (period.side == "until" or _has_limit(scan, Stretch(time.start, time.end), "by")):
                days.append(date.min)
            elif period.first and (period.side == "from" or _has_limit(scan, Stretch(time.start, time.end), "after")):
                days.append(date.max)
    return (min(days), max(days)) if days else None


def _has_limit(scan: Scan, time: Stretch, cue: str) -> bool:
    return bool(scan.before(time.start, f"{cue}_the_time") or scan.after(time.end, f"time_and_{cue}"))


def _read_reopening(turn: Turn, state: MinutesState, service: MinutesLookup) -> Claim[Command] | None:
    """Find the action to reopen: by its number, by its words, or else the one just marked as done."""
    scan, is_in_focus = turn.utterance.scan(PHRASES), turn.focus == NAME
    position = _position(scan.without_marks(PHRASES))
    for cue in ("not_done", "action_word", "beside_done", "takes_back"):
        scan.take(cue)
    if position is None and any(not clue.is_light for clue in read_clues(scan.text)):
        finished = service.finished(turn.person)
        index = task_named(scan, [todo.action for todo in finished])
        fit = Fit.NAMED if is_in_focus else Fit.FRAGMENT
        return None if index is None else Claim(fit, [_tick(finished[index], done=False)])
    keys = [state.ticked] if position is None else list(state.todos[position : position + 1])
    if not (is_in_focus and keys and (key := keys[0])):
        return None
    with suppress(MinutesError):
        minutes = service.get(turn.person, key[0])
        for index, action in enumerate(minutes.findings.actions):
            if todo_key(todo := Todo(minutes.entry, index, action)) == key:
                return Claim(Fit.NAMED, [_tick(todo, done=False)])
    return None


def _tick(todo: Todo, done: bool) -> Tick:
    return Tick(todo.entry.id, todo.index, done, todo.entry.version, todo.action.task)


def _position(scan: Scan) -> int | None:
    if numbered := take_item(scan):
        return numbered[1]
    return int(bare[0]) - 1 if (bare := scan.has("bare_number")) else None
