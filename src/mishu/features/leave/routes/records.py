"""HR's work on everyone's leave: requests, the ledger, filing for someone, and payroll."""

from typing import Annotated

from fastapi import HTTPException, Query, Request, Response

from mishu.features.leave.routes import TheServices
from mishu.features.leave.service.closing import ClosedPeriod
from mishu.features.leave.service.filing import ConfirmedFiling, FilingForm, FilingPreview
from mishu.features.leave.service.ledger import Adjustment, LedgerStatement, TakenQuery, TakenReport
from mishu.features.leave.service.payroll import ClosingForm, ExportQuery, PayrollQuery
from mishu.features.leave.service.payroll_rows import PayrollRow
from mishu.features.leave.service.requests import CompanyRequestQuery
from mishu.features.leave.service.views import RequestView
from mishu.features.people.api import PeopleQuery, people_service
from mishu.schemas import Id, Page
from mishu.web.access import Hr
from mishu.web.files import FILES_BODY, Uploaded
from mishu.web.language import page_locale
from mishu.web.section import NavLink, WebSection

_PAYROLL_ROWS_SHOWN = 200

section = WebSection("leave", NavLink("records", "/admin/leave", "list", role="hr", place="administration", rank=10))


@section.api.get("/leave/records")
def everyones_requests(
    request: Request, actor: Hr, services: TheServices, query: Annotated[CompanyRequestQuery, Query()]
) -> Page[RequestView]:
    return services.requests.company_wide(actor, query, page_locale(request))


@section.api.get("/leave/ledger/{employee:path}")
def get_statement(request: Request, actor: Hr, services: TheServices, employee: Id) -> LedgerStatement:
    return services.ledger.statement(actor, employee, page_locale(request))


@section.api.post("/leave/ledger/{employee:path}")
def adjust_balance(
    request: Request, actor: Hr, services: TheServices, employee: Id, form: Adjustment
) -> LedgerStatement:
    return services.ledger.adjust(actor, employee, form, page_locale(request))


@section.uploads.post("/leave/taken", openapi_extra=FILES_BODY)
def import_leave_taken(
    request: Request, actor: Hr, services: TheServices, query: Annotated[TakenQuery, Query()], files: Uploaded
) -> TakenReport:
    if len(files) > 1:
        raise HTTPException(422, "Import one file at a time.")
    return services.ledger.import_taken(actor, files[0], query, page_locale(request))


@section.api.post("/leave/filings/preview")
def preview_filing(request: Request, actor: Hr, services: TheServices, form: FilingForm) -> FilingPreview:
    return services.filing.preview(actor, form, page_locale(request))


@section.api.post("/leave/filings")
def file_for_someone(request: Request, actor: Hr, services: TheServices, form: ConfirmedFiling) -> RequestView:
    return services.filing.file(actor, form, page_locale(request))


@section.api.get("/leave/payroll")
def payroll_rows(
    request: Request, actor: Hr, services: TheServices, query: Annotated[PayrollQuery, Query()]
) -> list[PayrollRow]:
    return services.payroll.rows(actor, query, page_locale(request))


@section.api.get("/leave/payroll/closed")
def closed_payroll_periods(actor: Hr, services: TheServices) -> list[ClosedPeriod]:
    return services.payroll.closed(actor)


@section.api.post("/leave/payroll/closed", status_code=204)
def close_payroll_period(actor: Hr, services: TheServices, form: ClosingForm) -> None:
    services.payroll.close(actor, form)


@section.api.get("/leave/payroll/export", response_class=Response)
def export_payroll(
    request: Request, actor: Hr, services: TheServices, query: Annotated[ExportQuery, Query()]
) -> Response:
    export = services.payroll.export(actor, query, page_locale(request))
    return Response(export.content, media_type=export.media_type, headers=export.headers)


@section.pages.get("/admin/leave")
def records_page(
    request: Request, actor: Hr, services: TheServices, query: Annotated[CompanyRequestQuery, Query()]
) -> Response:
    requests = everyones_requests(request, actor, services, query)
    return section.render(request, "leave/records.html", requests=requests, query=query)


@section.pages.get("/admin/leave/balances")
def balances_page(
    request: Request, actor: Hr, services: TheServices, query: Annotated[PeopleQuery, Query()]
) -> Response:
    people = people_service(request.app.state.backend.assistant).colleagues(actor, query)
    balances = services.ledger.balances(actor, [person.id for person in people.items], page_locale(request))
    return section.render(request, "leave/balances.html", people=people, balances=balances, query=query)


@section.pages.get("/admin/leave/balances/{employee:path}")
def person_page(request: Request, actor: Hr, services: TheServices, employee: Id) -> Response:
    statement = get_statement(request, actor, services, employee)
    types = services.filing.types(actor, employee, page_locale(request))
    return section.render(request, "leave/person.html", statement=statement, types=types)


@section.pages.get("/admin/leave/import")
def import_page(request: Request, _actor: Hr) -> Response:
    return section.render(request, "leave/import.html")


@section.pages.get("/admin/leave/payroll")
def payroll_page(
    request: Request, actor: Hr, services: TheServices, query: Annotated[PayrollQuery, Query()]
) -> Response:
    rows = payroll_rows(request, actor, services, query)
    first, last = services.payroll.period(query)
    chosen = {"first_day": first, "last_day": last, "pending": query.pending}
    closed = closed_payroll_periods(actor, services)
    return section.render(
        request, "leave/payroll.html", rows=rows, shown=_PAYROLL_ROWS_SHOWN, chosen=chosen, closed=closed
    )
