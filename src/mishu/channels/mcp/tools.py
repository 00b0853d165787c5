"""The tools that agents are offered: `message`, and those that the features declare."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from inspect import getdoc
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, Field

from mishu.assistant import Assistant
from mishu.company.people import Person
from mishu.dialogue.conversation_names import owned_by
from mishu.dialogue.messages import LONGEST_ID, PRINTABLE, Message, Reply
from mishu.feature import features

_PREFIX = "mcp"


@dataclass(frozen=True)
class AgentTool:
    run: Callable[[Assistant, Person, Any], BaseModel]
    description: str
    arguments: type[BaseModel]
    result: type[BaseModel]
    is_read_only: bool


class AgentMessage(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str = Field(description="What the person wants, in Chinese or English")
    conversation: str = Field(
        default="default",
        max_length=LONGEST_ID - len(f"{_PREFIX}:"),
        pattern=PRINTABLE,
        description="Any name. Its messages share a context and a draft, so use a new one for each request.",
    )
    id: str | None = Field(default=None, description="A repeat of an id gets the first reply, with no second effect")


def message(assistant: Assistant, person: Person, sent: AgentMessage) -> Reply:
    """Talk to the office assistant for the token's owner: ask anything, or prepare a request, such as leave.

    A reply of the kind `ask` needs an answer. One of the kind `preview` is a complete request, which you can still
    change or cancel in words. You cannot confirm it: the person is told, and confirms in the web app or their own chat.
    """
    conversation = owned_by(_PREFIX, sent.conversation)
    return assistant.engine.handle(
        Message(user=person.id, conversation=conversation, text=sent.text, id=sent.id, by_agent=True)
    )


@cache
def agent_tools() -> dict[str, AgentTool]:
    declared = {name: feature.load(part) for feature in features() for name, part in feature.tools.items()}
    return {name: _described(run) for name, run in {"message": message, **declared}.items()}


def _described(run: Callable[[Assistant, Person, Any], BaseModel]) -> AgentTool:
    *_, arguments, result = get_type_hints(run).values()
    return AgentTool(run, getdoc(run) or "", arguments, result, is_read_only=run is not message)
