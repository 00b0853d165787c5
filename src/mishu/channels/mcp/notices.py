"""Tells a person that an agent has prepared a request."""

from dataclasses import dataclass

from sqlalchemy import Connection

from mishu.assistant import Assistant
from mishu.company.notices import Notice
from mishu.dialogue.fallback_replies import WORDS
from mishu.language.catalogue import Wording


@dataclass(frozen=True, slots=True)
class AgentRequestNotice(Notice):
    """A notice that leads to the preview. It shows none of it, since the agent may still change the request."""

    kinds = ("agent_request",)

    def choices(self, say: Wording) -> tuple[str, ...]:
        return (WORDS[say.locale]("choice-review"),)


def tell_person(assistant: Assistant, connection: Connection, person_id: str) -> None:
    assistant.notices.post(connection, person_id, AgentRequestNotice("agent_request", "/?review"), assistant.clock())
