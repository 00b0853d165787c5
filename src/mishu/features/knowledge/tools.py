"""The tool that answers an agent's question from the documents that its person may read."""

from typing import Annotated

from pydantic import BaseModel, Field

from mishu.assistant import Assistant
from mishu.company.people import Person
from mishu.dialogue.skill import Response, Turn
from mishu.features.knowledge.cards import WORDS
from mishu.features.knowledge.parser import Ask
from mishu.features.knowledge.skill import knowledge_skill
from mishu.features.knowledge.state import KnowledgeState
from mishu.refusals import TooManyError
from mishu.schemas import Form, Line, Note


class DocumentQuestion(Form):
    question: Annotated[Note, Field(min_length=1, description="A whole question: earlier ones are not remembered")]
    source: Line | None = Field(default=None, description="One of the `choices` that this question was answered with")


class DocumentQuote(BaseModel):
    document: str
    quote: str = Field(description="The document's own words")


class CitedAnswer(BaseModel):
    kind: str = Field(description="`answer`, `unknown` if the documents don't say, or `ask` if the question is unclear")
    text: str
    citations: list[DocumentQuote] = Field(default=[], description="What the answer rests on, best first")
    related: list[DocumentQuote] = Field(default=[], description="Passages on the subject, which may hold no answer")
    choices: list[str] = Field(description="If several documents fit, their titles. Ask again with one as `source`.")


def answer(assistant: Assistant, person: Person, asked: DocumentQuestion) -> CitedAnswer:
    """Answer a question from the company's documents that the token's owner may read, with verbatim citations."""
    skill, state, colon = knowledge_skill(assistant), KnowledgeState(), WORDS[assistant.language_of(person)].colon

    def from_documents(turn: Turn) -> Response:
        response = skill.step(turn, state, [Ask(turn.utterance.typed)])
        if document := state.choices.get(asked.source or ""):
            return skill.step(turn, state, [Ask(turn.utterance.typed, document)])
        return response

    response = assistant.engine.answer_once(person, asked.question, from_documents)
    text = response.card.as_text(colon)
    if "quota" in response.data:
        raise TooManyError.worded("quota", lambda _locale: text)
    return CitedAnswer.model_validate(
        response.data | {"kind": response.kind, "text": text, "choices": response.choices}
    )
