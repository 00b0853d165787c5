"""/clear and /export."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from pydantic import BaseModel, TypeAdapter

from mishu.dialogue.cards import Card, Download, Row
from mishu.dialogue.messages import Exchange
from mishu.dialogue.sessions import forget_threads
from mishu.dialogue.skill import Response
from mishu.dialogue.slash.call import Call, SlashCommandError, SlashResult
from mishu.dialogue.state import Erasure
from mishu.language.folding import fold

_ALL = ("all", "全部", "所有")


class _Exported(BaseModel):
    conversation: str
    id: int
    name: str
    tags: list[str]
    messages: list[Exchange]


def clear(call: Call) -> SlashResult:
    if call.slash.argument and fold(call.slash.argument) not in _ALL:
        raise SlashCommandError("clear")
    conversation, store, user = call.conversation, call.memory.store, call.message.user
    state, everything = conversation.state, store.count(user)
    elsewhere = {}
    if call.slash.argument:
        elsewhere = {name: other for name, other in store.load_all(user).items() if name != call.message.conversation}
        for other in elsewhere.values():
            forget_threads(conversation.skills, other, other.threads)
        forget_threads(conversation.skills, state, state.parked)
        erasure, erased = Erasure(None), everything
    else:
        erasure, erased = Erasure(state.current.number), call.count(state.current.number)
    state.current.name, state.current.tags = "", []
    conversation.start_clean()

    unfinished = conversation.unfinished(call.turn.locale)
    footer = [*unfinished, call.say("cleared-not-elsewhere")] if everything > erased else unfinished
    card = Card(title=call.voice.cleared, body=call.say("cleared", count=erased), footer="\n".join(footer))
    return SlashResult(Response("info", card, {"erased": erased}, sensitive=bool(unfinished)), erasure, elsewhere)


def export(call: Call) -> SlashResult:
    form = fold(call.slash.argument)
    if form not in ("", "json"):
        raise SlashCommandError("export")
    threads = list(_everything(call))
    count = sum(len(thread.messages) for thread in threads)
    if not count:
        return SlashResult(Response("info", Card(title=call.say("nothing-to-export")), {"exported": 0}, sensitive=True))
    stem = f"mishu-history-{call.turn.now:%Y-%m-%d}"
    if form:
        text = TypeAdapter(list[_Exported]).dump_json(threads, indent=1).decode()
        download = Download(name=f"{stem}.json", media_type="application/json", text=text)
    else:
        download = Download(name=f"{stem}.txt", media_type="text/plain", text="\n".join(_as_lines(call, threads)))
    rows = [Row(label=call.say("export-file"), value=download.name)]
    card = Card(title=call.say("exported", count=count), rows=rows, download=download)
    return SlashResult(Response("info", card, {"exported": count, "file": download.name}, sensitive=True))


def _everything(call: Call) -> Iterator[_Exported]:
    store, user = call.memory.store, call.message.user
    for conversation, state in store.load_all(user).items():
        for thread in sorted(state.threads, key=lambda thread: thread.number):
            if messages := store.history(user, conversation, None, thread.number):
                yield _Exported(
                    conversation=conversation, id=thread.number, name=thread.name, tags=thread.tags, messages=messages
                )


def _as_lines(call: Call, threads: Sequence[_Exported]) -> Iterator[str]:
    """Yield the export's lines. Messages are indented, so that none can pass for a heading or a speaker."""
    for thread in threads:
        heading = ["==", thread.conversation, f"({thread.id})", thread.name, *(f"#{tag}" for tag in thread.tags)]
        yield " ".join(filter(None, heading)) + "\n"
        for exchange in thread.messages:
            yield f"{call.turn.person.name} · {call.say.moment(exchange.at.astimezone(call.turn.office.zone))}"
            yield indent("\n".join([exchange.text, *(f"📎 {name}" for name in exchange.attachments)]), "    ")
            if exchange.reply.text:
                yield call.voice.name
                yield indent(exchange.reply.text, "    ")
            yield ""
