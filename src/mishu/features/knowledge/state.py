"""The topic that a person is on. It holds their own words and the names of sources, never a source's text."""

from pydantic import BaseModel, Field

_REMEMBERED_QUESTIONS = 3


class Wanted(BaseModel):
    """The editions and offices that a question names."""

    years: list[int] = Field(default_factory=list)
    edition: str | None = None
    """`latest`, `earlier` or `draft`."""
    offices: list[str] = Field(default_factory=list)


class Topic(BaseModel):
    questions: list[str] = Field(default_factory=list)
    """The latest first."""
    document: str | None = None
    """Where the last answer came from."""
    title: str = ""
    headings: str = ""
    answer_type: str | None = None
    is_dated: bool = False
    is_news: bool = False
    wanted: Wanted = Field(default_factory=Wanted)

    def followed_by(self, question: str) -> list[str]:
        return [question, *self.questions][:_REMEMBERED_QUESTIONS]


class KnowledgeState(BaseModel):
    topic: Topic = Field(default_factory=Topic)
    unclear: str | None = None
    """A question that waits for the person to say what it is about."""
    choices: dict[str, str] = Field(default_factory=dict)
    """The sources that were offered for it, by their labels."""
