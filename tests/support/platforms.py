"""A company that is reached through fake Telegram and Slack servers."""

import json
import os
import threading
import time
from contextlib import ExitStack, closing
from datetime import date, datetime, timedelta
from itertools import count
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from slack_sdk.signature import SignatureVerifier
from typer.testing import CliRunner

from mishu.assistant import open_assistant
from mishu.channels.messaging.components import live_webhooks, open_messaging, running_platforms
from mishu.cli.commands import app
from mishu.company.directory import save_people
from mishu.company.people import Person
from mishu.company.roles import SYSTEM
from mishu.company.sources import Audience, Document, Section
from mishu.features.leave.components import built_in_hr
from mishu.jobs.registered import send_notices
from mishu.speech.interface import Heard, TranscribedSegment
from mishu.web.app import create_app
from mishu.web.backend import Backend
from support import fake_platforms
from support.services import open_services

NOW = datetime.fromisoformat("2026-12-21T09:30+08:00")
SECONDS = int(NOW.timestamp())
HIRED = date(2018, 5, 2)
STAFF = [
    Person("A1", "何思妤", "Sylvia", "sylvia@example.com", "研發部", HIRED, manager="A3", deputy="A2"),
    Person("A2", "羅建宏", "Ken", "ken@example.com", "研發部", HIRED, deputy="A1"),
    Person("A3", "周三豐", "Will", "will@example.com", "管理部", HIRED, deputy="A2"),
]
GUIDES = {
    "C# async": "In C#, an async method handles errors with try and catch, and its Task holds the exception.",
    "JavaScript async": "In JavaScript, an async function handles errors with catch, and its Promise is rejected.",
}


class ScriptedTranscriber:
    """Hears `words` in any recording, once it is let go."""

    def __init__(self):
        self.words, self.let_go = "明天請事假", threading.Event()
        self.let_go.set()

    def duration(self, path):
        return 300

    def prepare(self, progress):
        progress(1)

    def transcribe(self, path, hints, since=0):
        self.let_go.wait(90)
        yield TranscribedSegment((Heard(self.words, 0, 5),) if self.words else (), 300)


class PlatformCompany:
    """A company whose platforms run as under `mishu serve`."""

    now = NOW

    def __init__(self, stack):
        self.stack = stack
        self.assistant = a = stack.enter_context(open_assistant(Path(os.environ["MISHU_HOME"]), clock=lambda: NOW))
        self.services = open_messaging(a)
        with a.database.write() as connection:
            save_people(connection, STAFF)
        a.library.put(Document(title, title, (Section(text),), Audience()) for title, text in GUIDES.items())
        self.running = stack.enter_context(ExitStack())

    def start(self, only_webhooks=False):
        a = self.assistant
        self.running.enter_context(running_platforms(a, only_webhooks))
        self.web_services = open_services(a)
        self.backend, self.hooks = Backend(a), live_webhooks(a)
        self.web = TestClient(create_app(self.backend)) if self.hooks else None

    def stop(self):
        self.running.close()

    def settle(self):
        fake_platforms.wait_for(lambda: not self.services.inbox.pending())

    def send_notices(self):
        """A notice is due from the time of its message, which is a little after NOW."""
        return send_notices(self.assistant, NOW + timedelta(hours=1))

    def code_for(self, person):
        return self.services.accounts.create_code(SYSTEM, person).code

    def requests(self, person="A1"):
        return built_in_hr(self.assistant).requests(person)


class TelegramChat:
    """The people 1, 2 and 3 are A1, A2 and A3."""

    group = fake_platforms.FakeTelegram.group

    def __init__(self, office, server):
        self.office, self.server, self.numbers = office, server, count(100)
        for number in 1, 2, 3:
            office.services.accounts.redeem(office.code_for(f"A{number}"), "telegram", str(number))

    def message(self, text=None, user=1, group=False, kind="message", **more):
        number = next(self.numbers)
        chat = {"id": self.group, "type": "supergroup", "title": "研發"} if group else {"id": user, "type": "private"}
        sender = {"id": user, "is_bot": False, "first_name": f"User{user}", "language_code": "zh-hant"}
        message = {"message_id": number, "date": SECONDS + number, "chat": chat, "from": sender}
        return {"update_id": number, kind: message | ({"text": text} if text else {}) | more}

    def deliver(self, *updates):
        """Gives the messages that the bot sends for them."""
        before = len(self.server.sent)
        self.server.updates += updates
        fake_platforms.wait_for(lambda: not self.server.updates)
        self.office.settle()
        return self.server.sent[before:]

    def say(self, *arguments, **more):
        return self.deliver(self.message(*arguments, **more))

    def press(self, sent, label, user=1):
        keys = [key for row in json.loads(sent["reply_markup"])["inline_keyboard"] for key in row]
        (data,) = [key["callback_data"] for key in keys if key["text"].startswith(label)]
        assert len(data.encode()) <= 64
        shown = self.message("…", user, group=int(sent["chat_id"]) < 0)
        query = {"id": str(shown["update_id"]), "from": shown["message"]["from"], "message": shown["message"]}
        return self.deliver({"update_id": shown["update_id"], "callback_query": query | {"data": data}})


class SlackChat:
    """U1, U2 and U3 have the addresses of A1, A2 and A3."""

    def __init__(self, office, server):
        self.office, self.server, self.numbers = office, server, count(1)
        for number, person in enumerate(STAFF, 1):
            self.add_member(f"U{number}", person.english_name, person.email)

    def add_member(self, account, name, email, team="T1"):
        self.server.members[account] = {"id": account, "team_id": team, "profile": {"real_name": name, "email": email}}

    def stamp(self):
        return f"{SECONDS + next(self.numbers)}.000100"

    def message(self, text, user="U1", channel=None, **more):
        event = {"type": "message", "channel": channel or f"D{user}", "user": user, "text": text, "ts": self.stamp()}
        return event | {"channel_type": "channel" if channel else "im"} | more

    def wrap(self, event):
        return {"type": "event_callback", "team_id": "T1", "event_id": f"Ev{next(self.numbers)}", "event": event}

    def post(self, body, kind="application/json", secret="signing-secret", age=0):
        body, moment = body if isinstance(body, str) else json.dumps(body), str(int(time.time()) - age)
        signature = SignatureVerifier(secret).generate_signature(timestamp=moment, body=body)
        headers = {"content-type": kind, "x-slack-request-timestamp": moment, "x-slack-signature": signature}
        return self.office.web.post("/hooks/slack", content=body, headers=headers)

    def deliver(self, *bodies, kind="application/json"):
        """Gives the messages that the bot sends for them."""
        before = len(self.server.sent)
        for body in bodies:
            self.post(body, kind).raise_for_status()
        self.office.settle()
        return self.server.sent[before:]

    def say(self, *arguments, **more):
        return self.deliver(self.wrap(self.message(*arguments, **more)))


@pytest.fixture
def wait_for():
    return fake_platforms.wait_for


@pytest.fixture
def ears(monkeypatch):
    ears = ScriptedTranscriber()
    monkeypatch.setattr("mishu.assistant.open_transcriber", lambda *_: ears)
    return ears


@pytest.fixture
def open_office(migrated_url, monkeypatch, ears):
    monkeypatch.setenv("MISHU_DATABASE_URL", migrated_url)
    with ExitStack() as stack:
        yield lambda: PlatformCompany(stack)
        ears.let_go.set()


@pytest.fixture
def bot_api(monkeypatch):
    with closing(fake_platforms.FakeTelegram()) as server:
        monkeypatch.setenv("MISHU_TELEGRAM_TOKEN", server.token)
        monkeypatch.setenv("MISHU_TELEGRAM_API_URL", server.url)
        yield server


@pytest.fixture
def open_telegram(bot_api, open_office):
    """Gives a chat whose office has not started."""
    return lambda: TelegramChat(open_office(), bot_api)


@pytest.fixture
def telegram(open_telegram):
    chat = open_telegram()
    chat.office.start()
    return chat


@pytest.fixture
def slack_api(monkeypatch):
    with closing(fake_platforms.FakeSlack()) as server:
        monkeypatch.setenv("MISHU_SLACK_BOT_TOKEN", server.token)
        monkeypatch.setenv("MISHU_SLACK_SIGNING_SECRET", "signing-secret")
        monkeypatch.setenv("MISHU_SLACK_API_URL", f"{server.url}/api/")
        yield server


@pytest.fixture
def open_slack(slack_api, open_office):
    def open_():
        chat = SlackChat(open_office(), slack_api)
        chat.office.start()
        return chat

    return open_


@pytest.fixture
def slack(open_slack):
    return open_slack()


@pytest.fixture
def mishu():
    """Gives the command's output, and its error if it has one."""

    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)))
        return result.stdout, str(result.exception or "")

    return run
