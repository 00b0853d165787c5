"""Both clients against a fake server, for what a real one does only now and then."""

import subprocess
import sys

import pytest
from pydantic import BaseModel, ValidationError

from mishu.llm.connect import open_model
from mishu.llm.interface import ModelError, Prompt
from mishu.llm.settings import ModelSettings
from mishu.llm.timeouts import CircuitBreaker

PROMPT = Prompt("Be brief.", "幾點下班？", 50)


class Hour(BaseModel):
    hour: int


def failure(model, prompt=PROMPT):
    with pytest.raises(ModelError) as raised:
        model.structured(prompt, Hour)
    return raised.value.code


def test_a_request_carries_the_schema_and_forbids_cutting(server):
    server.pieces = ['{"ho', 'ur": 5}']
    assert server.model(context_tokens=2048).structured(PROMPT, Hour) == Hour(hour=5)
    ((_, body),) = server.requests
    assert body["messages"] == [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "幾點下班？"}]
    if server.api == "ollama":
        assert (body["truncate"], body["shift"], body["think"]) == (False, False, False)
        assert body["options"] == {"num_ctx": 2048, "num_predict": 50, "temperature": 0}
        assert body["format"] == Hour.model_json_schema()
    else:
        assert (body["max_tokens"], body["temperature"], body["reasoning_effort"]) == (50, 0, "none")
        assert body["response_format"]["json_schema"]["schema"] == Hour.model_json_schema()


@pytest.mark.parametrize("server", ["openai"], indirect=True)
def test_a_server_that_refuses_the_default_reasoning_effort_is_asked_without_it(server):
    server.unknown_field, model = "reasoning_effort", server.model(context_tokens=2048)
    assert [list(model.stream(PROMPT)) for _ in range(2)] == [["fine"], ["fine"]]
    assert ["reasoning_effort" in body for _, body in server.requests] == [True, False, False]
    assert server.requests[-1][1]["chat_template_kwargs"] == {"enable_thinking": False}
    assert failure(server.model(extra_body={"reasoning_effort": "low"})) == "refused"


@pytest.mark.parametrize("key", [None, "own-key"])
def test_nothing_is_taken_from_the_environment(server, dead_url, monkeypatch, key):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OLLAMA_API_KEY"):
        monkeypatch.setenv(name, "stray")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: stray")
    for name in ("OPENAI_BASE_URL", "OLLAMA_HOST", "HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, dead_url)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    assert list(server.model(api_key=key).stream(PROMPT)) == ["fine"]
    ((headers, _),) = server.requests
    assert "stray" not in str(headers)
    assert headers["authorization"] == (key and "Bearer own-key")


@pytest.mark.parametrize("text", ['<think>{"hour": 1}</think>{"hour": 5}', '```json\n{"hour": 5}\n```'])
def test_reasoning_and_fences_are_left_out(server, text):
    server.pieces, server.reasoning = list(text), "Let me see."
    assert server.model().structured(PROMPT, Hour).hour == 5


@pytest.mark.parametrize(
    ("oddity", "code"),
    [
        ({"pieces": ['{"hour":'], "finish": "length"}, "cut_off"),
        ({"pieces": ["<think>and so on"], "finish": "length"}, "cut_off"),
        ({"pieces": [""], "reasoning": "and so on"}, "malformed"),
        ({"pieces": ['{"hour": "five"}']}, "malformed"),
        ({"pieces": ['{"hour": 5}'], "finish": None}, "malformed"),
        ({"pieces": ['{"hour": 5}'], "prompt_tokens": 8192}, "too_long"),
        ({"raw": ["<html>Sign in</html>"]}, "malformed"),
        ({"raw": ["data: [1]\n\n"]}, "malformed"),
        ({"status": 400, "error": "the request exceeds the available context size"}, "too_long"),
        ({"status": 404, "error": "no such model"}, "refused"),
        ({"status": 307}, "refused"),
        ({"status": 503, "error": "loading"}, "unreachable"),
    ],
)
def test_each_oddity_has_its_code_and_is_not_retried(server, oddity, code):
    vars(server).update(oddity)
    assert failure(server.model()) == code
    assert len(server.requests) == 1


def test_an_error_in_the_middle_of_a_reply_is_a_refusal(server):
    server.raw = [*server.lines()[:1], "data: " * (server.api == "openai") + '{"error": "out of memory"}']
    assert failure(server.model()) == "refused"


def test_only_a_line_feed_ends_a_line_of_the_reply(server):
    server.pieces = ["一\u2028二"]
    lines = [line.replace("\\u2028", "\u2028").replace("\n", "\r\n") for line in server.lines()]
    server.raw = [": ping\n\n", *lines, "data: [DONE]\n\n"] if server.api == "openai" else lines
    assert "".join(server.model().stream(PROMPT)) == "一\u2028二"


def test_chinese_is_budgeted_higher_and_never_sent_to_be_cut(server):
    model = server.model(context_tokens=2048)
    assert model.fits(Prompt("", "word " * 400, 50))
    assert failure(model, Prompt("", "請假" * 1000, 50)) == "too_long"
    assert server.requests == []


def test_a_trickle_runs_out_of_time_and_the_next_call_does_not_wait(server):
    server.pieces, server.pause = [" "] * 10_000, 0.05
    model = server.model(timeout_seconds=0.3)
    assert failure(model) == "timeout"
    server.pieces, server.pause = ['{"hour": 5}'], 0
    assert failure(model) == "timeout"


@pytest.mark.parametrize("path", ["", "/v1"])
def test_a_dead_server(dead_url, path):
    assert failure(open_model(ModelSettings(name="tiny", url=dead_url + path))) == "unreachable"


def test_a_failing_server_is_tried_less_and_less_often_until_it_answers():
    tried = []
    breaker = CircuitBreaker(lambda: now)
    for now in range(108):
        try:
            with breaker.call():
                tried.append(now)
                if now < 100:
                    raise ModelError("unreachable")
        except ModelError:
            continue
    assert tried == [0, 15, 45, 105, 106, 107]


@pytest.mark.parametrize("url", ["localhost:11434", "ftp://127.0.0.1", "", "http://me:secret@127.0.0.1/v1"])
def test_a_bad_url_is_refused(url):
    with pytest.raises(ValidationError, match="url"):
        ModelSettings(name="tiny", url=url)


def test_opening_a_model_imports_no_http_client():
    script = (
        "import sys; from mishu.llm.connect import *; assert open_model(ModelSettings(name='tiny'));"
        "sys.exit('httpx2' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
