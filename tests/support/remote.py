"""Fakes of a company's other systems, and the example HR portal."""

import json
import os
import socket
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import date, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread
from time import sleep
from types import SimpleNamespace

import pytest
import uvicorn
from PIL import Image

from mishu.assistant import open_assistant
from mishu.company.directory import save_people
from mishu.company.people import Person
from mishu.dialogue.messages import Message
from mishu.doctor import check_running_server
from mishu.features.meetings.storage import RoomRecord, save_rooms
from support.paths import ROOT

TUESDAY = datetime.fromisoformat("2026-12-08T10:00+08:00")
STAFF = [
    Person("P001", "葉美惠", email="yeh@example.com", hired=date(2014, 3, 3), deputy="P002"),
    Person("P002", "宋志偉", email="sung@example.com", department="舊部門", manager="P001", deputy="P001"),
    Person("P003", "潘怡君", email="pan@example.com", manager="P001", deputy="P002"),
]


class Company:
    def __init__(self, home, stack):
        self.home, self.stack, self.now, self.settings = home, stack, TUESDAY, ""

    def start(self, settings=None):
        """Again, for a restart."""
        self.settings = self.settings if settings is None else settings
        self.home.mkdir(exist_ok=True)
        (self.home / "mishu.toml").write_text(self.settings, "utf-8")
        self.assistant = self.stack.enter_context(open_assistant(self.home, clock=lambda: self.now))
        with self.assistant.database.write() as connection:
            save_people(connection, STAFF)
            save_rooms(connection, [RoomRecord("R1", "技術與工具中心會議室"), RoomRecord("R2", "雪山會議室")])
        return self

    def say(self, *texts, user="P002", **more):
        """Gives the last reply."""
        return [self.assistant.engine.handle(Message(user=user, text=text, **more)) for text in texts][-1]

    def doctor(self, subject):
        return [(each.verdict, each.text) for each in check_running_server(self.assistant) if each.subject == subject]


@pytest.fixture
def company(migrated_url, monkeypatch):
    monkeypatch.setenv("MISHU_DATABASE_URL", migrated_url)
    monkeypatch.setattr("mishu.features.leave.portal.writing.PAUSES", (0, 0, 0))
    with ExitStack() as stack:
        yield Company(Path(os.environ["MISHU_HOME"]), stack)


@pytest.fixture
def picture(tmp_path):
    path = tmp_path / "診斷證明.png"
    Image.new("RGB", (8, 8)).save(path)
    return path


@pytest.fixture
def closed_url():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def portal(monkeypatch):
    """The example portal on a socket. `before(method, path)` may be async and give a status to answer instead."""
    monkeypatch.syspath_prepend(ROOT)
    from starlette.responses import Response

    from examples.hr_portal.__main__ import PEOPLE
    from examples.hr_portal.api import create_app
    from examples.hr_portal.dropping import DroppingReplies
    from examples.hr_portal.records import Records

    records = Records(PEOPLE)
    dropping = DroppingReplies(create_app(records, "secret"), 0)
    portal = SimpleNamespace(records=records, dropping=dropping, posts=[], before=None, after=None)

    async def app(scope, receive, send):
        method, path = scope["method"], scope["path"]
        portal.posts += [path] if method == "POST" else []

        async def send_late(message):
            if portal.after and message["type"] == "http.response.start":
                await portal.after(method, path)
            await send(message)

        status = portal.before and portal.before(method, path)
        await (Response(status_code=status) if status else dropping)(scope, receive, send_late)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        portal.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        portal.settings = f'[hr_portal]\nurl = "{portal.url}"\ntoken = "secret"\n'
        server = uvicorn.Server(uvicorn.Config(app, lifespan="off", log_config=None, log_level="critical"))
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        while thread.is_alive() and not server.started:
            sleep(0.005)
        yield portal
        server.should_exit = server.force_exit = True
        thread.join()


@dataclass
class Received:
    method: str
    path: str
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Fake(ThreadingHTTPServer):
    """Answers by the path without its query. An answer is JSON, bytes, (status, either, headers), "hang", "drop",
    or a function from what was received to one of those."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.socket = tls.wrap_socket(self.socket, server_side=True) if tls else self.socket
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"
        self.answers, self.received, self.closing = {}, [], Event()

    def to(self, path):
        return [each for each in self.received if each.path.partition("?")[0] == path]


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.received.append(received := Received(self.command, self.path, self.headers, body))
        answer = self.server.answers.get(self.path.partition("?")[0], (404, b"", {}))
        answer = answer(received) if callable(answer) else answer
        if answer in ("hang", "drop"):
            self.server.closing.wait(None if answer == "hang" else 0)
            return
        status, content, headers = answer if isinstance(answer, tuple) else (200, answer, {})
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in ({"content-length": len(content)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_DELETE = do_PROPFIND = do_REPORT = answer  # noqa: N815

    def log_message(self, *_):
        pass


@pytest.fixture
def open_fake():
    with ExitStack() as stack:

        def open_(tls=None):
            server = stack.enter_context(Fake(tls))
            Thread(target=server.serve_forever, args=[0.01]).start()
            stack.callback(server.shutdown)
            stack.callback(server.closing.set)
            return server

        yield open_


@pytest.fixture
def fake(open_fake):
    return open_fake()
