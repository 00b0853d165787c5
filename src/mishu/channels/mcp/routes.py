"""`/mcp`, behind the same sign-in, rate limit and guards as the HTTP API."""

from fastapi import HTTPException, Request, Response

from mishu.web.access import EmployeeOrAgent
from mishu.web.backend import TheAssistant
from mishu.web.language import page_locale
from mishu.web.section import WebSection

section = WebSection("mcp")


@section.pages.post("/mcp")
def call_mcp(request: Request, assistant: TheAssistant, actor: EmployeeOrAgent) -> Response:
    if not request.state.has_token:
        raise HTTPException(401, "Send a token from `mishu token create --agent`.", {"WWW-Authenticate": "Bearer"})
    # The library is slow to import, so it loads with the first call, in this thread.
    from mishu.channels.mcp.server import AgentCall, ProtocolResponse

    return ProtocolResponse(AgentCall(assistant, actor.person, page_locale(request)))
