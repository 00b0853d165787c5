"""What people reported: wrong answers, unanswered questions and misunderstood messages."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel

from mishu.clock import Clock
from mishu.company import audit
from mishu.company.roles import Actor, require
from mishu.db.database import Database
from mishu.dialogue.reports import QuoteDigest, Report
from mishu.dialogue.storage.tables import reports
from mishu.refusals import NotFoundError
from mishu.schemas import Page, Paging
from mishu.search.lookup import LibraryIndex, ReaderIndexes


class ReportedQuote(BaseModel):
    document: str | None = None
    """None if the administrator may not read the source, or it is gone."""
    quote: str | None = None
    """None also if the source no longer says it."""


class ReportView(BaseModel):
    id: str
    person_id: str
    at: datetime
    text: str
    meant: str
    skill: str | None
    kind: str
    """`answer` for a wrong answer, `unknown` for an unanswered question. Any other was misunderstood."""
    quotes: list[ReportedQuote]


@dataclass(frozen=True)
class ReportService:
    database: Database
    clock: Clock
    libraries: ReaderIndexes

    def listed(self, actor: Actor, paging: Paging) -> Page[ReportView]:
        require(actor, "administrator")
        with self.database.read() as connection:
            rows, total = paging.read(connection, reports.select().order_by(reports.c.at.desc(), reports.c.id))
        library = self.libraries.seen_by(actor.person)
        return paging.of([_view(Report.model_validate(row, from_attributes=True), library) for row in rows], total)

    def remove(self, actor: Actor, report_id: str) -> None:
        require(actor, "administrator")
        with self.database.write() as connection:
            if not connection.execute(reports.delete().where(reports.c.id == report_id)).rowcount:
                raise NotFoundError("no_report")
            audit.record(connection, actor.id, "reports.remove", report_id, self.clock())


def _view(report: Report, library: LibraryIndex) -> ReportView:
    quotes = [_quote(digest, library) for digest in report.quotes or []]
    return ReportView(**report.model_dump(exclude={"quotes"}), quotes=quotes)


def _quote(digest: QuoteDigest, library: LibraryIndex) -> ReportedQuote:
    passages = library.document(digest.document) if digest.document else []
    found = next(filter(None, (digest.find_in(passage.text) for passage in passages)), None)
    return ReportedQuote(document=digest.document, quote=found) if passages else ReportedQuote()
