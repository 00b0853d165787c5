"""The commands for named conversations."""

import re

from mishu.dialogue.cards import Card, Item
from mishu.dialogue.listing import ThreadSummary, list_threads, tag_key
from mishu.dialogue.sessions import has_draft
from mishu.dialogue.skill import Response
from mishu.dialogue.slash.call import Call, SlashCommandError, SlashResult
from mishu.dialogue.state import Erasure, Thread
from mishu.language.folding import fold

_NAME_CHARACTERS = 60
_TAG_CHARACTERS = 30
_MOST_TAGS = 10
_MOST_BUTTONS = 5
_TAG = re.compile(r"[^\s,，、#＃]+")


def start(call: Call) -> SlashResult:
    conversation, name = call.conversation, _new_name(call)
    current = conversation.snapshot().current
    if current.name or current.tags or call.count(current.number) or has_draft(conversation.skills, current):
        if len(conversation.state.threads) >= call.memory.most_threads:
            raise SlashCommandError("too_many", limit=call.memory.most_threads)
        conversation.switch_to(conversation.state.new_thread())
    conversation.start_clean()
    conversation.state.current.name = name
    return SlashResult(_about_current(call, "thread-started"))


def show(call: Call) -> SlashResult:
    say, listed = call.say, listed_threads(call, call.slash.argument)
    title = say("threads") if listed else say("threads-none-tagged", tag=call.slash.argument)
    card = Card(title=title, items=[_item(call, each) for each in listed], footer=say("threads-hint"))
    choices = [f"/switch {each.id}" for each in listed if not each.current][:_MOST_BUTTONS]
    data = {"conversations": [each.model_dump(mode="json") for each in listed]}
    return SlashResult(Response("info", card, data, choices, sensitive=True))


def switch(call: Call) -> SlashResult:
    call.conversation.switch_to(_named(call))
    return SlashResult(_about_current(call, "thread-switched"))


def rename(call: Call) -> SlashResult:
    current = call.conversation.state.current
    if not call.slash.argument:
        raise SlashCommandError("no_name")
    current.name = _new_name(call, current)
    return SlashResult(_about_current(call, "thread-renamed"))


def tag(call: Call) -> SlashResult:
    current = call.conversation.state.current
    tags = list({tag_key(each): each for each in [*current.tags, *_tags(call)]}.values())
    if len(tags) > _MOST_TAGS or any(len(each) > _TAG_CHARACTERS for each in tags):
        raise SlashCommandError("tag_limit", most=_MOST_TAGS, length=_TAG_CHARACTERS)
    current.tags = tags
    return SlashResult(_about_current(call, "thread-tagged"))


def untag(call: Call) -> SlashResult:
    current, unwanted = call.conversation.state.current, _tags(call)
    if absent := [each for each in unwanted if tag_key(each) not in map(tag_key, current.tags)]:
        raise SlashCommandError("no_such_tag", tag=absent[0])
    current.tags = [each for each in current.tags if tag_key(each) not in map(tag_key, unwanted)]
    return SlashResult(_about_current(call, "thread-tagged"))


def delete(call: Call) -> SlashResult:
    conversation, target = call.conversation, _named(call)
    state = conversation.snapshot()
    if has_draft(conversation.skills, target):
        raise SlashCommandError("has_draft", number=target.number)
    if target is state.current:
        conversation.switch_to(state.parked[0] if state.parked else state.new_thread())
    state.parked.remove(target)
    erased = call.count(target.number)
    response = _about_current(call, "thread-deleted", number=target.number, count=erased)
    response.data["erased"] = erased
    return SlashResult(response, Erasure(target.number))


def _named(call: Call) -> Thread:
    if not (wanted := fold(call.slash.argument)):
        raise SlashCommandError("no_conversation", command=call.slash.name)
    for thread in call.conversation.state.threads:
        if wanted in (str(thread.number), fold(thread.name)):
            return thread
    raise SlashCommandError("no_such_conversation", name=call.slash.argument)


def _new_name(call: Call, renamed: Thread | None = None) -> str:
    name = call.slash.argument
    if len(name) > _NAME_CHARACTERS or fold(name).isdecimal():
        raise SlashCommandError("bad_name", length=_NAME_CHARACTERS)
    for thread in call.conversation.state.threads:
        if name and thread is not renamed and fold(thread.name) == fold(name):
            raise SlashCommandError("name_taken", number=thread.number)
    return name


def _tags(call: Call) -> list[str]:
    if not (tags := _TAG.findall(call.slash.argument)):
        raise SlashCommandError("no_tag", command=call.slash.name)
    return tags


def listed_threads(call: Call, tag: str = "") -> list[ThreadSummary]:
    activity = call.memory.store.activity(call.message.user, call.message.conversation)
    return list_threads(call.conversation.state, activity, tag)


def _about_current(call: Call, key: str, **details: int) -> Response:
    current = listed_threads(call)[0]
    footer = "\n".join(call.conversation.unfinished(call.turn.locale))
    card = Card(title=call.say(key, **details), items=[_item(call, current)], footer=footer)
    return Response("info", card, {"conversation": current.model_dump(mode="json")}, sensitive=True)


def _item(call: Call, listed: ThreadSummary) -> Item:
    say = call.say
    last = say.moment(listed.last_at.astimezone(call.turn.office.zone)) if listed.last_at else say("thread-empty")
    details = [say("thread-current"), last] if listed.current else [last]
    return Item(title=f"{listed.id}. {listed.title or say('thread-unnamed')}", details=details, tags=listed.tags)
