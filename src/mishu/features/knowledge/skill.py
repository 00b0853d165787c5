"""Answers questions from the knowledge base."""

from collections.abc import Sequence

from mishu.assistant import Assistant
from mishu.dialogue.acts import Act
from mishu.dialogue.skill import Claim, Fit, Response, Skill, Turn
from mishu.features.knowledge.answering import KnowledgeAnswerer
from mishu.features.knowledge.cards import WORDS
from mishu.features.knowledge.follow_ups import inquire
from mishu.features.knowledge.parser import NAME, Ask, Command, Elaborate, News, understand
from mishu.features.knowledge.scope import Scopes
from mishu.features.knowledge.state import KnowledgeState, Topic
from mishu.features.knowledge.written import Drafting
from mishu.grounding.writer import Writer
from mishu.search.lookup import ReaderIndexes

_PLAINLY_ABOUT = 0.7


class KnowledgeSkill(Skill[KnowledgeState, Command]):
    name = NAME
    state_type = KnowledgeState
    catalogue = WORDS
    metered = True
    serves = frozenset({"question"})
    has_sources = True

    def __init__(self, libraries: ReaderIndexes, scopes: Scopes, writer: Writer | None) -> None:
        self._libraries = libraries
        self._scopes = scopes
        self._writer = writer

    def understand(self, turn: Turn, state: KnowledgeState) -> Claim[Command] | None:
        return understand(turn, state)

    def has_cue(self, turn: Turn) -> bool:
        return turn.focus == self.name

    def awaits(self, state: KnowledgeState) -> bool:
        return bool(state.unclear)

    def guess(self, turn: Turn) -> Claim[Command] | None:
        """Answer a message that asks nothing, such as 忘記密碼, if a passage is plainly about it."""
        if turn.act is not Act.STATEMENT or turn.uploads:
            return None
        inquiry = inquire(
            self._libraries.seen_by(turn.person), self._scopes, turn, Topic(), turn.utterance.typed, by_words=True
        )
        is_specific = any(key.role != "words" and not key.words[0].isdigit() for key in inquiry.question.keys)
        if is_specific and any(answer.coverage >= _PLAINLY_ABOUT for answer in inquiry.answers):
            return Claim(Fit.FALLBACK, [Ask(turn.utterance.typed)])
        return None

    def step(self, turn: Turn, state: KnowledgeState, commands: Sequence[Command]) -> Response:
        state.unclear, state.choices = None, {}
        drafting = Drafting(self._writer, turn)
        handler = KnowledgeAnswerer(self._libraries.seen_by(turn.person), self._scopes, turn, state, drafting)
        match commands[0]:
            case Ask() as ask:
                response = handler.answer(ask)
            case News() as news:
                response = handler.report(news)
            case Elaborate():
                response = handler.elaborate()
        return drafting.recorded(response)


def knowledge_skill(assistant: Assistant) -> KnowledgeSkill:
    return KnowledgeSkill(assistant.library, Scopes(assistant.library, assistant.offices), assistant.writer)
