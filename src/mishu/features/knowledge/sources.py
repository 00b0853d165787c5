"""The source behind a citation, for those who may read it."""

from dataclasses import dataclass
from datetime import date

from pydantic import BaseModel

from mishu.assistant import Assistant, component
from mishu.company.roles import Actor
from mishu.company.sources import SourceKind
from mishu.refusals import NotFoundError
from mishu.search.lookup import ReaderIndexes


class PassageView(BaseModel):
    text: str
    headings: tuple[str, ...]
    table_head: str
    page: int | None
    url: str | None


class SourceView(BaseModel):
    name: str
    title: str
    kind: SourceKind
    day: date | None
    link: str | None
    """The path of the source's own page, if it has one."""
    passages: list[PassageView]


@dataclass(frozen=True)
class SourceService:
    libraries: ReaderIndexes

    def get(self, actor: Actor, name: str) -> SourceView:
        if not (passages := self.libraries.seen_by(actor.person).document(name)):
            raise NotFoundError("no_source")
        first = passages[0]
        return SourceView(
            name=name,
            title=first.title or name,
            kind=first.kind,
            day=first.day,
            link=first.link,
            passages=[PassageView.model_validate(passage, from_attributes=True) for passage in passages],
        )


@component
def source_service(assistant: Assistant) -> SourceService:
    return SourceService(assistant.library)
