"""How minutes, their progress and answers about them are shown."""

import base64
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby

from mishu.dialogue.cards import Card, Download, Item, Row, Source
from mishu.dialogue.messages import Kind, Work
from mishu.dialogue.skill import Response
from mishu.features.minutes.chat.confirming import confirm_numbers
from mishu.features.minutes.chat.instructions import SCOPES
from mishu.features.minutes.chat.state import Held
from mishu.features.minutes.exports import MinutesFile
from mishu.features.minutes.questions import MeetingAnswer
from mishu.features.minutes.records import Action, Decision, Findings, Quoted, text_of
from mishu.features.minutes.stored import ACTIONS_PAGE, Fault, Minutes, MinutesEntry, Todo, page_of
from mishu.features.minutes.voices import unnamed_voices
from mishu.features.minutes.wording import clock, earlier_forms, facts, fault_words, owner_and_due, place, shown_quote
from mishu.immutable import replace
from mishu.language.catalogue import Wording
from mishu.language.lengths import clipped

ROUNDS = 3

_MOST_SOURCES = 3
# Each takes two buttons, and a chat platform shows ten.
_MOST_TO_CONFIRM = 3
_OF_A_FILE = (
    "audio_",
    "speech_",
    "unreadable",
    "empty",
    "too-long",
    "corrupt",
    "unsupported",
    "not-kept",
    "no-speech",
    "crashed",
)
# After these the file may be sound, and a recording from the microphone has no other copy.
_OF_THE_SERVER = ("not-kept", "crashed", "speech_")


def info(say: Wording, key: str, **arguments: str | float) -> Response:
    return Response("info", Card(title=say(key, **arguments)), sensitive=True)


def refusal(say: Wording, fault: Fault, name: str = "") -> Response:
    kind: Kind = "error" if fault.code.startswith(_OF_A_FILE) else "info"
    is_refused = kind == "error" and not fault.code.startswith(_OF_THE_SERVER)
    data = {"error": fault.code, **({"refuses_file": True} if is_refused else {})}
    return Response(kind, Card(title=fault_words(say, fault, name)), data, sensitive=True)


def clarification(say: Wording, held: Held) -> Response:
    key = "ask-what" if held.rounds == 1 else "ask-again" if held.rounds <= ROUNDS else "ask-default"
    data = {"missing": ["instruction"], "file": held.name, "round": held.rounds}
    choices = [say(f"choice-{scope}") for scope in SCOPES]
    return Response("ask", Card(title=say(key, name=held.name)), data, choices, sensitive=True)


def work(say: Wording, entry: MinutesEntry) -> Work:
    status = "recording" if entry.sound_at else entry.status
    label = say(f"status-{status}", name=entry.source.name) if entry.is_under_way else ""
    if (seconds := entry.seconds_left) is not None:
        label = say("time-left", status=label, minutes=round(seconds / 60))
    return Work(id=entry.id, label=label, share=entry.share, is_over=not entry.is_under_way)


def progress(say: Wording, entry: MinutesEntry) -> Response:
    card = Card(title=say("under-way", name=entry.source.name), footer=say("under-way-footer"))
    return Response("progress", card, {"id": entry.id}, sensitive=True, work=work(say, entry))


def minutes_card(say: Wording, minutes: Minutes, said_of: Callable[[str], str]) -> Card:
    """Build the card of some minutes. `said_of` returns what the meeting says about a stressed subject."""
    findings, brief = minutes.findings, minutes.entry.brief
    is_full, is_short = brief.scope == "full", brief.scope == "actions"
    shown = {"date", *(() if is_short else ("participants", "deadline")), *(("project", "meeting-type") * is_full)}
    rows = [Row(label=say(key), value=value) for key, value in facts(say, findings).items() if key in shown]
    warnings = [say("partial")] * findings.partial
    for stress in dict.fromkeys([*brief.emphasis, *(("people", "time") * is_full)]):
        if stress in ("people", "time"):
            rows += _by_person(say, findings) if stress == "people" else _by_day(say, findings)
            field = "owner" if stress == "people" else "due"
            lacking = [str(n) for n, action in enumerate(findings.actions, 1) if not getattr(action, field)]
            warnings += [say(f"lacking-{field}", numbers=say.listed(lacking))] if lacking else []
        else:
            rows.append(Row(label=stress, value=said_of(stress) or say("not-discussed")))
    voices = unnamed_voices(minutes.lines) if minutes.entry.source.seconds else []
    rows += [Row(label=voice.label, value=f"{clock(voice.start)} {clipped(voice.text)}") for voice in voices]
    items = [decision_item(say, index, each) for index, each in enumerate([] if is_short else findings.decisions)]
    items += [action_item(say, index, action) for index, action in enumerate(findings.actions)]
    items += [unsure_item(say, number, item) for number, item in confirm_numbers(minutes)]
    body = findings.summary if not is_short else "" if findings.actions else say("no-actions")
    return Card(
        title=findings.title,
        body=body,
        rows=rows,
        items=items,
        warnings=warnings,
        footer=say("name-voices", label=voices[0].label) if voices else say("minutes-footer"),
        link=page_of(minutes.entry.id),
    )


def unmatched_warning(say: Wording, names: list[str]) -> list[str]:
    return [f"{say('unmatched', names=say.listed(names))} {say('how-to-name', label=names[0])}"] if names else []


def action_item(say: Wording, index: int, action: Action) -> Item:
    title = say("action-number", number=index + 1, text=action.task)
    return replace(_item(say, title, action), struck=action.done)


def decision_item(say: Wording, index: int, decision: Decision) -> Item:
    return _item(say, say("decision-number", number=index + 1, text=decision.text), decision)


def unsure_item(say: Wording, number: int, item: Action | Decision) -> Item:
    key = "unsure-action" if isinstance(item, Action) else "unsure-decision"
    return _item(say, say(key, number=number, text=text_of(item)), item)


def confirm_choices(say: Wording, minutes: Minutes) -> list[str]:
    numbers = [number for number, _ in confirm_numbers(minutes)][:_MOST_TO_CONFIRM]
    return [say(f"choice-{verdict}", number=number) for number in numbers for verdict in ("accept", "drop")]


def answer(say: Wording, entry: MinutesEntry, found: MeetingAnswer) -> Response:
    data = {"minutes_id": entry.id} | ({"model": {"answer": found.model}} if found.model else {})
    if not found.text and found.related:
        near = answer(say, entry, found.near())
        card = near.card.model_copy(update={"title": say("related")})
        return Response("unknown", card, data | {"related": near.data["citations"]}, sensitive=True)
    if not found.text:
        return Response("unknown", Card(title=say("unknown")), data, sensitive=True)
    quotes = [quote for quote in found.quotes if quote.quote]
    sources = [
        Source(label=place(say, quote.line, quote.start), quote=quote.quote, link=page_of(entry.id), line=quote.line)
        for quote in quotes[:_MOST_SOURCES]
    ]
    citations = [_citation(entry, quote) for quote in quotes]
    return Response("answer", Card(body=found.text, sources=sources), data | {"citations": citations}, sensitive=True)


def listing(say: Wording, entries: Sequence[MinutesEntry], has_more: bool) -> Response:
    items = [
        Item(title=f"{n}. {entry.title}", details=[say.day(entry.day), entry.source.name])
        for n, entry in enumerate(entries, 1)
    ]
    footer = say("list-more" if has_more else "list-footer") if entries else ""
    card = Card(title=say("list" if entries else "list-empty"), items=items, footer=footer)
    data = {"minutes": [{"id": entry.id, "title": entry.title, "date": entry.day.isoformat()} for entry in entries]}
    return Response("info", card, data, sensitive=True)


def todos(
    say: Wording, own: Sequence[Todo], others: Sequence[Todo], days: tuple[date, date] | None, today: date
) -> Response:
    """List the actions that are due on those days, and count the others that the person should not overlook."""
    counts = {
        "overdue": sum(todo.is_overdue(today) for todo in others),
        "undated": sum(not todo.action.due for todo in others),
    }
    warnings = [say(f"also-{key}", count=count) for key, count in counts.items() if count]
    key = "todos" if own else "no-todos"
    if days == (date.min, today - timedelta(days=1)):
        key, days = f"{key}-overdue", None
    title = say(f"{key}-in", period=_period(say, *days)) if days else say(key)
    card = Card(title=title, warnings=warnings, link=ACTIONS_PAGE)
    if not own:
        return Response("info", card, {"actions": []}, sensitive=True)
    card.footer = say("todos-footer")
    card.items = [
        Item(
            title=f"{n}. {todo.action.task}",
            details=[owner_and_due(say, todo.action)[1], clipped(todo.entry.title)],
            tags=[say("overdue")] * todo.is_overdue(today),
        )
        for n, todo in enumerate(own, 1)
    ]
    data = {
        "actions": [todo.action.model_dump(mode="json") | {"minutes_id": todo.entry.id} for todo in own],
        "citations": [_citation(todo.entry, todo.action) for todo in own if shown_quote(todo.action)],
    }
    return Response("answer", card, data, sensitive=True)


def download(say: Wording, file: MinutesFile) -> Response:
    is_text = file.media_type.startswith("text/")
    text = (file.content if is_text else base64.b64encode(file.content)).decode()
    saved = Download(name=file.name, media_type=file.media_type, text=text, is_base64=not is_text)
    return Response("info", Card(title=say("exported", name=file.name), download=saved), sensitive=True)


def _citation(entry: MinutesEntry, quote: Quoted) -> dict[str, object]:
    return {"document": entry.source.stem, "quote": quote.quote, "line": quote.line, "start": quote.start}


def _item(say: Wording, title: str, item: Action | Decision) -> Item:
    """Show an item. Its last detail says where it comes from."""
    where, quote = place(say, item.line, item.start), shown_quote(item)
    details = owner_and_due(say, item) if isinstance(item, Action) else []
    details += [words for words, _ in earlier_forms(say, item)]
    details.append(say("evidence", quote=quote, place=where) if quote else where)
    return Item(title=title, details=details, tags=[say("edited")] * item.edited)


def _period(say: Wording, first: date, last: date) -> str:
    if first == date.min or last == date.max:
        return say("until-day", day=say.day(last)) if first == date.min else say("from-day", day=say.day(first))
    return " – ".join(map(say.day, sorted({first, last})))


def _by_person(say: Wording, findings: Findings) -> Iterator[Row]:
    for owner in dict.fromkeys(action.owner for action in findings.actions if action.owner):
        yield Row(label=owner, value=say.listed([action.task for action in findings.actions if action.owner == owner]))


def _by_day(say: Wording, findings: Findings) -> Iterator[Row]:
    dated = sorted({(action.due, action.task) for action in findings.actions if action.due})
    for day, tasks in groupby(dated, lambda pair: pair[0]):
        yield Row(label=say.day(day), value=say.listed([task for _, task in tasks]))
