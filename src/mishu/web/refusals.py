"""Turns a refusal into JSON for the API, and into a page for a browser."""

import errno
import logging
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from mishu.errors import MishuError, OutageError
from mishu.refusals import (
    ConflictError,
    ForbiddenError,
    NotFoundError,
    OutsideSystemError,
    ServiceError,
    TooManyError,
    UnknownCallerError,
)
from mishu.web.identity import is_api
from mishu.web.language import page_locale
from mishu.web.sections.frame import section

_log = logging.getLogger(__name__)
_STATUSES = {
    UnknownCallerError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    TooManyError: 429,
    OutsideSystemError: 503,
}
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_CANNOT_ANSWER = "Mishu cannot answer now. The server's log has the cause."


class Refusal(BaseModel):
    detail: str
    code: str | None = None
    """Names the cause for a program, where `detail` is in the caller's language."""
    fields: list[str] = []
    """The inputs at fault."""


def _respond(request: Request, status: int, refusal: Refusal) -> Response:
    if is_api(request) or request.method != "GET":
        return JSONResponse(refusal.model_dump(exclude_defaults=True), status)
    if status == 401:
        asked = f"{quote(request.scope['path'])}?{request.query_params}".removesuffix("?")
        return RedirectResponse(f"/sign-in?{urlencode({'next': asked})}", 303)
    return section.render(request, "refused.html", status_code=status, status=status, refusal=refusal)


def _http_error(request: Request, error: HTTPException) -> Response:
    response = _respond(request, error.status_code, Refusal(detail=error.detail))
    response.headers.update(error.headers or {})
    return response


def _invalid(request: Request, error: RequestValidationError) -> Response:
    faults = {".".join(map(str, fault["loc"][1:] or fault["loc"])): fault["msg"] for fault in error.errors()}
    detail = "; ".join(f"{field}: {message}" for field, message in faults.items())
    return _respond(request, 422, Refusal(detail=_sendable(detail), fields=list(map(_sendable, faults))))


def _sendable(text: str) -> str:
    """Replace any lone surrogate, which the name of an unknown field can hold."""
    return text.encode(errors="replace").decode()


def _refused(request: Request, error: ServiceError) -> Response:
    refusal = Refusal(detail=error.words(page_locale(request)), code=error.code)
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)
    response = _respond(request, status, refusal)
    if isinstance(error, TooManyError) and "seconds" in error.details:
        response.headers["Retry-After"] = str(error.details["seconds"])
    return response


def _cut_short(request: Request, _error: ClientDisconnect) -> Response:
    return _respond(request, 400, Refusal(detail="The request ended early."))


def _unavailable(_request: Request, error: MishuError) -> Response:
    # The cause can name paths and hosts, so it is only logged. The reply is JSON, since drawing a page needs the
    # database.
    _log.error("%s", error)
    return JSONResponse({"detail": _CANNOT_ANSWER}, 503)


def _database_down(_request: Request, error: OutageError) -> Response:
    _log.error("%s", error)
    detail = "Mishu cannot reach its database just now. Try again in a moment."
    return JSONResponse({"detail": detail, "code": "database_unavailable"}, 503, {"Retry-After": "5"})


def _disk_failed(_request: Request, error: OSError) -> Response:
    _log.error("A file could not be read or written", exc_info=error)
    if error.errno in _NO_ROOM:
        return JSONResponse({"detail": "The server's disk is full. Try again later.", "code": "disk_full"}, 507)
    return JSONResponse({"detail": _CANNOT_ANSWER}, 503)


HANDLERS: dict[Any, Any] = {
    HTTPException: _http_error,
    RequestValidationError: _invalid,
    ServiceError: _refused,
    ClientDisconnect: _cut_short,
    MishuError: _unavailable,
    OutageError: _database_down,
    OSError: _disk_failed,
}
