"""Requests that an agent has prepared, and /review, which brings one into the person's own conversation."""

from datetime import timedelta
from functools import cache

from pydantic import TypeAdapter

from mishu.dialogue.cards import Card
from mishu.dialogue.fallback_replies import WORDS
from mishu.dialogue.sessions import OpenConversation
from mishu.dialogue.skill import AnySkill, Response, Turn
from mishu.dialogue.slash.call import Call, SlashCommandError, SlashResult
from mishu.dialogue.slash.threads import listed_threads
from mishu.dialogue.state import Conversation, PreparedRequest, Thread
from mishu.immutable import immutable, replace
from mishu.language.locale import LOCALES

_WAITS = timedelta(days=7)


@immutable
class WaitingRequest:
    """A prepared request, with the agent's conversation that holds it."""

    conversation: str
    state: Conversation
    thread: Thread
    skill: AnySkill
    prepared: PreparedRequest


def is_review_choice(text: str) -> bool:
    return text in _review_choices()


@cache
def _review_choices() -> set[str]:
    return {WORDS[locale]("choice-review") for locale in LOCALES}


def hold_for_person(conversation: OpenConversation, skill: str, response: Response) -> bool:
    """Keep an agent's preview for the person, or drop the one that it has cancelled. Return whether it is new."""
    held = conversation.state.current.prepared
    if response.kind == "cancelled":
        held.pop(skill, None)
    if response.kind != "preview":
        return False
    is_new = skill not in held or conversation.now - held[skill].at >= _WAITS
    state = conversation.states[skill].model_dump(mode="json")
    held[skill] = PreparedRequest(
        at=conversation.now, state=state, preview=_responses().dump_python(response, mode="json")
    )
    return is_new


def told_to_agent(turn: Turn, preview: Response) -> Response:
    """Word a preview for an agent, whose yes would not submit it."""
    card = preview.card.model_copy(update={"footer": WORDS[turn.locale]("person-confirms", name=turn.person.name)})
    return replace(preview, card=card, data=preview.data | {"awaits_person": True})


def not_confirmed(turn: Turn) -> Response:
    """Answer an agent's yes."""
    say = WORDS[turn.locale]
    card = Card(title=say("agent-cannot-confirm"), body=say("person-confirms", name=turn.person.name))
    return Response("info", card, {"awaits_person": True}, sensitive=True)


def waiting_requests(call: Call) -> list[WaitingRequest]:
    """List what waits for the person, the latest first."""
    found = [
        WaitingRequest(name, state, thread, skill, prepared)
        for name, state in call.memory.store.load_prepared(call.message.user).items()
        for thread in state.threads
        for skill in call.conversation.skills
        if (prepared := thread.prepared.get(skill.name)) and call.turn.now - prepared.at < _WAITS
    ]
    return sorted(found, key=lambda each: each.prepared.at, reverse=True)


def review(call: Call) -> SlashResult:
    """Move the latest request here and show its preview. The agent can then no longer change it."""
    if not (waiting := waiting_requests(call)):
        raise SlashCommandError("review")
    taken, conversation = waiting[0], call.conversation
    skill, preview = taken.skill, _responses().validate_python(taken.prepared.preview)
    notices = [call.say("prepared-by-agent", at=call.say.moment(taken.prepared.at.astimezone(call.turn.office.zone)))]
    if skill.status(call.turn.locale, conversation.states[skill.name]):
        if len(conversation.state.threads) >= call.memory.most_threads:
            raise SlashCommandError("too_many", limit=call.memory.most_threads)
        notices.append(call.say("own-draft-kept", number=str(conversation.state.current.number)))
        conversation.switch_to(conversation.state.new_thread())
        preview.data["conversation"] = listed_threads(call)[0].model_dump(mode="json")
    if len(waiting) > 1:
        notices.append(call.say("more-prepared", count=len(waiting) - 1))
    preview.card.notices[:0] = notices
    conversation.states[skill.name] = skill.state_type.model_validate(taken.prepared.state)
    _take_from_agent(taken.thread, skill.name)
    return SlashResult(replace(preview, sensitive=True), elsewhere={taken.conversation: taken.state}, skill=skill.name)


def _take_from_agent(thread: Thread, skill: str) -> None:
    del thread.prepared[skill]
    thread.skills.pop(skill, None)
    if thread.session and thread.session.focus == skill:
        thread.session = replace(thread.session, shown=None, offer=None, focus=None)


@cache
def _responses() -> TypeAdapter[Response]:
    return TypeAdapter(Response)
