"""Who a request is from: a bearer token's owner, a session's, or whoever was picked in the demo."""

import hmac
from typing import Annotated, Literal
from urllib.parse import unquote

from fastapi import Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from mishu.assistant import Assistant, Hook
from mishu.company.people import Person
from mishu.company.role_holders import read_actor
from mishu.company.roles import Actor
from mishu.identity.credentials import AGENT_PREFIX
from mishu.web.backend import Backend
from mishu.web.cookies import SESSION, csrf_token, read_secret_cookie

API_ROOT = "/api/v1"
DEMO_COOKIE = "mishu_demo_person"
# A page names the person that it shows, because another tab can sign in as someone else.
_SHOWN_HEADER = "x-mishu-shown-person"
_CSRF_HEADER = "x-csrf-token"

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(scheme_name="token", auto_error=False))]

SecretKind = Literal["token", "agent", "session"]
SECRET_HOLDER: Hook[[SecretKind, str], str | None] = Hook("secret_holder")
"""Returns the id of the person whose token or session this is, or None."""


def is_api(request: Request) -> bool:
    return bool(request.scope["path"].startswith(f"{API_ROOT}/"))


def remember_demo_person(response: Response, person: Person) -> None:
    response.set_cookie(DEMO_COOKIE, person.id, httponly=True, samesite="lax")


async def _visitor(request: Request, bearer: _Bearer) -> Actor | None:
    backend: Backend = request.app.state.backend
    # A read of SQLite waits for no writer, and takes less time than the handover to a thread.
    if backend.assistant.database.engine.dialect.name == "sqlite":
        return _identify(request, backend, bearer)
    return await run_in_threadpool(_identify, request, backend, bearer)


def _identify(request: Request, backend: Backend, bearer: HTTPAuthorizationCredentials | None) -> Actor | None:
    """Identify the caller afresh, so that a revocation, a change of role or a deactivation holds at once."""
    assistant = backend.assistant
    request.state.has_token = bool(bearer)
    request.state.needs_csrf_token = not bearer and not backend.demo
    if bearer:
        actor = _holder(assistant, "token", bearer.credentials)
    elif backend.demo:
        actor = read_actor(assistant.database, request.cookies.get(DEMO_COOKIE, ""))
        if not actor and not is_api(request):
            actor = read_actor(assistant.database, backend.demo.default_person) or next(
                filter(None, (read_actor(assistant.database, person.id) for person in backend.demo.people)), None
            )
    else:
        actor = _holder(assistant, "session", read_secret_cookie(request, SESSION))
    request.state.actor = actor
    return actor


def _holder(assistant: Assistant, kind: SecretKind, secret: str) -> Actor | None:
    person_id = next(filter(None, SECRET_HOLDER.call(assistant, kind, secret)), None)
    return read_actor(assistant.database, person_id) if person_id else None


Visitor = Annotated[Actor | None, Depends(_visitor)]


async def _visitor_or_agent(request: Request, visitor: Visitor, bearer: _Bearer) -> Actor | None:
    if visitor or not bearer:
        return visitor
    actor = await run_in_threadpool(_holder, request.app.state.backend.assistant, "agent", bearer.credentials)
    request.state.actor = actor
    return actor


VisitorOrAgent = Annotated[Actor | None, Depends(_visitor_or_agent)]
"""To any other route, the holder of an agent's token is a stranger."""


def check_signed_in(request: Request, backend: Backend, actor: Actor | None) -> Actor:
    if not actor:
        demo_hint = f"Pick who you are: open the demo's page, or send the cookie {DEMO_COOKIE} with an employee id."
        hint = demo_hint if backend.demo else "Sign in, or send a valid token from `mishu token create`."
        if AGENT_PREFIX in request.headers.get("authorization", ""):
            hint = "An agent's token opens only /mcp, and only until it expires or is revoked."
        raise HTTPException(401, hint, {"WWW-Authenticate": "Bearer"})
    if unquote(request.headers.get(_SHOWN_HEADER, "")) not in ("", actor.id):
        raise HTTPException(409, "This page shows another person than the one signed in: reload it.")
    if request.state.needs_csrf_token and request.method not in ("GET", "HEAD"):
        sent = request.headers.get(_CSRF_HEADER, "")
        if not hmac.compare_digest(sent.encode(), csrf_token(request).encode()):
            raise HTTPException(403, "The X-CSRF-Token header is missing or stale: reload the page.")
    return actor
