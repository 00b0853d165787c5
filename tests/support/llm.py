"""A local server that speaks both APIs and misbehaves to order, and a small company to talk to."""

import json
import socket
import threading
from contextlib import ExitStack, suppress
from datetime import date, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

from mishu.assistant import open_assistant
from mishu.cli.commands import app
from mishu.company.directory import save_people
from mishu.company.people import Person
from mishu.dialogue.messages import Message
from mishu.errors import MishuError
from mishu.features.leave.builtin.ledger import import_balances
from mishu.features.meetings.storage import RoomRecord, save_rooms
from mishu.llm.connect import open_model
from mishu.llm.settings import ModelSettings


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        fake = self.server
        listed = [{"id": name, "model": name, "max_model_len": fake.context} for name in fake.names]
        self.answer(None, [json.dumps({"models": listed, "data": listed})])

    def do_POST(self):
        fake, body = self.server, json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path == "/api/show":
            facts = {"general.architecture": "x", "x.context_length": fake.context}
            self.answer(body, [json.dumps({"model_info": facts})])
        elif fake.unknown_field in body:
            fake.requests.append((self.headers, body))
            self.send_response(400)
            self.end_headers()
            self.wfile.write(f"1 validation error: {{'loc': ('body', '{fake.unknown_field}')}}".encode())
        else:
            self.answer(body, fake.raw or fake.lines())

    def answer(self, body, lines):
        fake = self.server
        fake.requests.append((self.headers, body))
        self.send_response(fake.status)
        self.send_header("content-type", "application/json")
        self.send_header("location", fake.url + "/moved")
        self.end_headers()
        with suppress(OSError):
            for line in lines if fake.status == 200 else [json.dumps({"error": fake.error})]:
                fake.stopped.wait(fake.pause)
                self.wfile.write(line.encode())

    def log_message(self, *_):
        pass


class FakeServer(ThreadingHTTPServer):
    pieces, reasoning, finish, prompt_tokens = ("fine",), "", "stop", 20
    status, error, raw, pause = 200, "", None, 0
    names, context, unknown_field = ("tiny",), 8192, None

    def __init__(self, api):
        super().__init__(("127.0.0.1", 0), Handler)
        self.api, self.requests, self.stopped = api, [], threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}" + "/v1" * (api == "openai")

    def model(self, **settings):
        return open_model(ModelSettings(name="tiny", url=self.url, **settings))

    def lines(self):
        if self.api == "ollama":
            message = {"role": "assistant", "thinking": self.reasoning}
            parts = [{"message": message | {"content": piece}} for piece in self.pieces]
            end = {
                "message": message,
                "done": True,
                "done_reason": self.finish,
                "prompt_eval_count": self.prompt_tokens,
            }
            return [json.dumps(part) + "\n" for part in parts + [end] * bool(self.finish)]
        deltas = [{"reasoning_content": self.reasoning, "content": piece} for piece in [None, *self.pieces]]
        chunks = [{"choices": [{"delta": delta}]} for delta in deltas]
        chunks += [{"choices": [{"finish_reason": self.finish}]}, {"usage": {"prompt_tokens": self.prompt_tokens}}]
        return [f"data: {json.dumps(chunk)}\n\n" for chunk in chunks]


@pytest.fixture(params=["ollama", "openai"])
def server(request):
    with FakeServer(request.param) as fake:
        threading.Thread(target=fake.serve_forever, args=(0.01,), daemon=True).start()
        yield fake
        fake.stopped.set()
        fake.shutdown()


@pytest.fixture
def dead_url():
    """A port that this test holds, on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def mishu():
    """Runs a command, and gives what it printed and the error that it ended with, if any."""

    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)))
        assert result.exception is None or isinstance(result.exception, MishuError), result.exception
        return result.stdout, str(result.exception or "")

    return run


class ModelChat:
    """A1 talks to the assistant on Tuesday 8 December 2026."""

    def __init__(self, assistant):
        self.assistant = assistant
        staff = [
            Person("A1", "何思妤", department="研發部", hired=date(2020, 1, 6), deputy="A2"),
            Person("A2", "羅建宏", "Ken", hired=date(2018, 5, 2), deputy="A1"),
            Person("A3", "江雅文", "Ava"),
            Person("A4", "方雅文", "Fiona"),
        ]
        with assistant.database.write() as connection:
            save_people(connection, staff)
            save_rooms(connection, [RoomRecord("R1", "雪山大會議室")])
            import_balances(connection, {("A1", "annual"): 80, ("A2", "annual"): 777})

    def __call__(self, *texts, **more):
        at = datetime.fromisoformat("2026-12-08T10:00+08:00")
        return [self.assistant.engine.handle(Message(user="A1", text=text, at=at, **more)) for text in texts][-1]


@pytest.fixture
def open_desk(tmp_path):
    with ExitStack() as stack:
        yield lambda settings=None: ModelChat(stack.enter_context(open_assistant(tmp_path / "home", settings)))
