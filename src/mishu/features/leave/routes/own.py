"""A person's own leave, and their team's calendar."""

from typing import Annotated

from fastapi import Path, Query, Request, Response
from fastapi.responses import FileResponse

from mishu.features.leave.routes import TheServices
from mishu.features.leave.service.ledger import LedgerStatement
from mishu.features.leave.service.own_filing import (
    ConfirmedLeave,
    ConfirmedOvertime,
    LeaveForm,
    OvertimeForm,
    OwnPreview,
)
from mishu.features.leave.service.requests import RequestQuery, WithdrawalForm
from mishu.features.leave.service.team import ReportBalances, TeamMonth, TeamQuery
from mishu.features.leave.service.views import BalanceView, Number, RequestView
from mishu.schemas import Page
from mishu.web.access import Employee
from mishu.web.downloads import file_response
from mishu.web.language import page_locale
from mishu.web.section import NavLink, WebSection

section = WebSection("leave", NavLink("leave", "/leave", "calendar"))


@section.api.get("/leave/balances")
def own_balances(request: Request, actor: Employee, services: TheServices) -> list[BalanceView]:
    return services.requests.balances(actor, page_locale(request))


@section.api.get("/leave/statement")
def own_statement(request: Request, actor: Employee, services: TheServices) -> LedgerStatement:
    return services.ledger.statement(actor, actor.id, page_locale(request))


@section.api.get("/leave/requests")
def own_requests(
    request: Request, actor: Employee, services: TheServices, query: Annotated[RequestQuery, Query()]
) -> Page[RequestView]:
    return services.requests.own(actor, query, page_locale(request))


@section.api.post("/leave/requests/preview")
def preview_requests(request: Request, actor: Employee, services: TheServices, form: LeaveForm) -> OwnPreview:
    return services.own_filing.preview(actor, form, page_locale(request))


@section.api.post("/leave/requests")
def submit_requests(
    request: Request, actor: Employee, services: TheServices, form: ConfirmedLeave
) -> list[RequestView]:
    return services.own_filing.submit(actor, form, page_locale(request))


@section.api.post("/leave/overtime/preview")
def preview_overtime(request: Request, actor: Employee, services: TheServices, form: OvertimeForm) -> OwnPreview:
    return services.own_filing.preview(actor, form, page_locale(request))


@section.api.post("/leave/overtime")
def submit_overtime(request: Request, actor: Employee, services: TheServices, form: ConfirmedOvertime) -> RequestView:
    return services.own_filing.submit(actor, form, page_locale(request))[0]


@section.api.get("/leave/requests/{number}")
def get_request(request: Request, actor: Employee, services: TheServices, number: Number) -> RequestView:
    return services.requests.get(actor, number, page_locale(request))


@section.api.post("/leave/requests/{number}/withdrawal")
def withdraw_request(
    request: Request, actor: Employee, services: TheServices, number: Number, form: WithdrawalForm
) -> RequestView:
    return services.requests.withdraw(actor, number, form, page_locale(request))


@section.api.get("/leave/requests/{number}/files/{file_id}")
def get_attachment(
    actor: Employee, services: TheServices, number: Number, file_id: Annotated[str, Path(pattern="^[0-9a-f]{64}$")]
) -> FileResponse:
    return file_response(*services.requests.attachment(actor, number, file_id))


@section.api.get("/leave/team")
def team_month(
    request: Request, actor: Employee, services: TheServices, query: Annotated[TeamQuery, Query()]
) -> TeamMonth:
    return services.team.month(actor, query, page_locale(request))


@section.api.get("/leave/team/balances")
def team_balances(request: Request, actor: Employee, services: TheServices) -> list[ReportBalances]:
    return services.team.balances(actor, page_locale(request))


@section.pages.get("/leave")
def leave_page(
    request: Request, actor: Employee, services: TheServices, query: Annotated[RequestQuery, Query()]
) -> Response:
    balances, requests = own_balances(request, actor, services), own_requests(request, actor, services, query)
    types = services.own_filing.types(actor, page_locale(request))
    relatives = services.own_filing.relatives(actor, page_locale(request))
    return section.render(
        request, "leave/own.html", types=types, relatives=relatives, balances=balances, requests=requests
    )


@section.pages.get("/leave/team")
def team_page(
    request: Request, actor: Employee, services: TheServices, query: Annotated[TeamQuery, Query()]
) -> Response:
    departments = services.team.departments(actor) if actor.may_act_as("hr") else []
    month = team_month(request, actor, services, query)
    reports = team_balances(request, actor, services)
    return section.render(
        request, "leave/team.html", reports=reports, month=month, query=query, departments=departments
    )


@section.pages.get("/leave/statement")
def statement_page(request: Request, actor: Employee, services: TheServices) -> Response:
    return section.render(request, "leave/statement.html", statement=own_statement(request, actor, services))


@section.pages.get("/leave/requests/{number}")
def request_page(request: Request, actor: Employee, services: TheServices, number: Number) -> Response:
    leave = get_request(request, actor, services, number)
    may_withdraw = services.requests.may_withdraw(actor, leave)
    period, types = services.own_filing.as_form(actor, leave), services.own_filing.types(actor, page_locale(request))
    relatives = services.own_filing.relatives(actor, page_locale(request))
    return section.render(
        request,
        "leave/request.html",
        period=period,
        types=types,
        relatives=relatives,
        leave=leave,
        may_withdraw=may_withdraw,
    )
