"""Reads a message's intent and roles with a language model. All that it can say is names, and words of that message."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from mishu.dialogue.proposals.quoting import find_words
from mishu.dialogue.roles.interface import IntentGuess, MentionRole, RoleGuess, Screen
from mishu.immutable import immutable
from mishu.language.scan import Mention
from mishu.llm.interface import LanguageModel, Prompt
from mishu.llm.prompts import Prompts

PROMPTS = Prompts(Path(__file__).parent / "prompts")

IntentName = Literal[
    "edit", "discard", "keep", "refine", "leave", "balance", "records", "change", "withdraw", "approve", "overtime",
    "away", "holiday", "search", "detail", "book", "move", "cancel", "free_room", "free_time", "minutes", "people",
    "remind", "agenda", "question", "unsupported", "chat",
]  # fmt: skip

_REPLY_TOKENS = 400
# A language model gives no probabilities, so these stand for its "sure" and "not sure".
_SURE, _UNSURE = 0.99, 0.6


class _ModelMention(BaseModel):
    words: str = Field(max_length=80)
    role: MentionRole


class _SecondRequest(BaseModel):
    intent: IntentName
    words: str = Field(max_length=200)


class _ModelReply(BaseModel):
    intent: IntentName
    sure: bool
    mentions: list[_ModelMention] = Field(max_length=16)
    second: _SecondRequest | None


@immutable
class ListedReading:
    """A `MessageReading` that knows the roles of its own mentions, and no others."""

    intents: Sequence[IntentGuess]
    second_request_at: int | None
    mentions: Sequence[RoleGuess]

    def role_of(self, start: int, end: int) -> RoleGuess | None:
        shared = {each: min(end, each.end) - max(start, each.start) for each in self.mentions}
        best = max(shared, key=shared.__getitem__, default=None)
        return RoleGuess(start, end, best.role, best.confidence) if best and shared[best] > 0 else None


class ModelRoleReader:
    """A `RoleReader`. It raises ModelError if the model fails, or points at words that the message lacks."""

    def __init__(self, model: LanguageModel) -> None:
        self._model = model

    def read(self, text: str, screen: Screen, shown: str = "") -> ListedReading | None:
        material = json.dumps({"screen": screen, "shown": shown, "message": text}, ensure_ascii=False)
        reply = self._model.structured(Prompt(PROMPTS("roles"), material, _REPLY_TOKENS), _ModelReply)
        places: list[Mention[str]] = []
        for mention in reply.mentions:
            places.append(find_words(text, mention.words, places))
        mentions = [
            RoleGuess(place.start, place.end, said.role, _SURE)
            for place, said in zip(places, reply.mentions, strict=True)
        ]
        intents = [IntentGuess(reply.intent, _SURE if reply.sure else _UNSURE)]
        second_at = find_words(text, reply.second.words).start if reply.second else None
        if reply.second and second_at:
            intents.append(IntentGuess(reply.second.intent, _SURE))
        return ListedReading(intents, second_at or None, sorted(mentions, key=lambda mention: mention.start))
