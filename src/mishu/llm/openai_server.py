"""Any server that speaks OpenAI's chat completions: LM Studio, vLLM, llama.cpp."""

from collections.abc import Generator

from pydantic import BaseModel, JsonValue

from mishu.llm.http import as_model_errors, checked, open_client, post_for_lines
from mishu.llm.interface import ModelError, Prompt
from mishu.llm.server import Piece, Schema, messages, refusal
from mishu.llm.settings import ModelSettings

_EFFORT = "reasoning_effort"


class _OpenAiDelta(BaseModel):
    content: JsonValue = None


class _OpenAiChoice(BaseModel):
    delta: _OpenAiDelta | None = None
    finish_reason: str | None = None


class _OpenAiUsage(BaseModel):
    prompt_tokens: int | None = None


class _OpenAiChunk(BaseModel):
    choices: list[_OpenAiChoice] | None = None
    usage: _OpenAiUsage | None = None
    error: JsonValue = None


class _OpenAiModel(BaseModel):
    id: str
    max_model_len: int | None = None


class _OpenAiModels(BaseModel):
    data: list[_OpenAiModel] | None = None


class OpenAiServer:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._extra_body = settings.extra_body
        self._client = open_client(settings.url, settings.api_key, settings.timeout_seconds)

    def chat(self, prompt: Prompt, schema: Schema | None) -> Generator[Piece, None, None]:
        extra = self._extra_body
        try:
            yield from self._chat(prompt, schema, extra)
        except ModelError as error:
            # Some servers, such as vLLM 0.15, know no "none". There `chat_template_kwargs` turns reasoning off.
            if extra.get(_EFFORT) != "none" or error.code != "refused" or _EFFORT not in str(error):
                raise
            self._extra_body = {name: value for name, value in extra.items() if name != _EFFORT}
            yield from self._chat(prompt, schema, self._extra_body)

    def _chat(self, prompt: Prompt, schema: Schema | None, extra: dict[str, JsonValue]) -> Generator[Piece, None, None]:
        request: dict[str, object] = {
            "model": self._settings.name,
            "messages": messages(prompt),
            "max_tokens": prompt.reply_tokens,
            "temperature": 0,
            "stream": True,
            "stream_options": {"include_usage": True},
        }
        if schema:
            request["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        with as_model_errors("OpenAI"):
            for line in post_for_lines(self._client, "chat/completions", request | extra):
                # The reply is server-sent events, each with one line of data.
                field, _, data = line.partition(b":")
                if field != b"data" or data.strip() in (b"", b"[DONE]"):
                    continue
                chunk = _OpenAiChunk.model_validate_json(data)
                if chunk.error:
                    raise refusal(None, str(chunk.error))
                for choice in chunk.choices or []:
                    yield Piece(str((choice.delta and choice.delta.content) or ""), choice.finish_reason)
                if chunk.usage:
                    yield Piece(prompt_tokens=chunk.usage.prompt_tokens)

    def models(self) -> list[str]:
        return [each.id for each in self._listed()]

    def context_tokens(self) -> int | None:
        """Return the model's context size, which only vLLM lists."""
        return next((each.max_model_len for each in self._listed() if each.id == self._settings.name), None)

    def _listed(self) -> list[_OpenAiModel]:
        with as_model_errors("OpenAI"):
            return _OpenAiModels.model_validate_json(checked(self._client.get("models")).content).data or []
