"""Answers one request of the protocol. No session is kept, so any web process can take any request."""

import logging
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version

from fastapi import Response
from fastapi.concurrency import run_in_threadpool
from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic import ValidationError
from starlette.types import Receive, Scope, Send

from mishu.assistant import Assistant
from mishu.channels.mcp.tools import AgentTool, agent_tools
from mishu.company.people import Person
from mishu.dialogue.fallback_replies import WORDS
from mishu.errors import describe_invalid
from mishu.language.locale import Locale
from mishu.refusals import ServiceError

_log = logging.getLogger(__name__)
_VERSION = version("mishu")


@dataclass(frozen=True)
class AgentCall:
    """One request from the agent of a person."""

    assistant: Assistant
    person: Person
    locale: Locale

    async def list_tools(self, _context: object, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=_listed())

    async def call_tool(self, _context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        if (tool := agent_tools().get(params.name)) is None:
            raise MCPError(types.INVALID_PARAMS, f"There is no such tool. There are: {', '.join(agent_tools())}")
        return await run_in_threadpool(self._run, tool, params.arguments or {})

    def _run(self, tool: AgentTool, given: object) -> types.CallToolResult:
        try:
            arguments = tool.arguments.model_validate(given)
        except ValidationError as error:
            return _failure(describe_invalid(error))
        try:
            result = tool.run(self.assistant, self.person, arguments)
        except ServiceError as error:
            return _failure(error.words(self.locale))
        except Exception:
            # The cause can name paths and hosts, so it is only logged.
            _log.exception("A tool failed")
            return _failure(WORDS[self.locale]("error-failed"))
        text = types.TextContent(type="text", text=result.model_dump_json())
        return types.CallToolResult(content=[text], structured_content=result.model_dump(mode="json"))


class ProtocolResponse(Response):
    """Hands the request to the library, which reads its body and writes the answer."""

    def __init__(self, call: AgentCall) -> None:
        super().__init__()
        server = Server("mishu", version=_VERSION, on_list_tools=call.list_tools, on_call_tool=call.call_tool)
        # The library's own checks of Host and Origin stay off, since the web app has made them already.
        self._manager = StreamableHTTPSessionManager(server, json_response=True, stateless=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._manager.run():
            await self._manager.handle_request(scope, receive, send)


@cache
def _listed() -> list[types.Tool]:
    return [
        types.Tool(
            name=name,
            description=tool.description,
            input_schema=tool.arguments.model_json_schema(),
            output_schema=tool.result.model_json_schema(mode="serialization"),
            annotations=types.ToolAnnotations(
                read_only_hint=tool.is_read_only, destructive_hint=False, open_world_hint=False
            ),
        )
        for name, tool in agent_tools().items()
    ]


def _failure(text: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=True)
