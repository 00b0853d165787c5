"""Runs the recipes of docs/extending.md on a copy of the source, and checks what features declare."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from datetime import date
from textwrap import dedent

import pytest
from support.fake_platforms import FakeServer
from support.paths import ROOT
from support.source import SOURCE, defined

from mishu.assistant import Hook, open_assistant
from mishu.channels.messaging.registry import PLATFORMS
from mishu.channels.messaging.spec import PlatformSpec
from mishu.company.directory import save_people
from mishu.company.people import Person
from mishu.feature import features

PAGE = (ROOT / "docs/extending.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^## (.*?)\n(.*?)(?=^## |\Z)", PAGE, re.DOTALL | re.MULTILINE))
SERVED = """
import json, time
from pathlib import Path
from fastapi.testclient import TestClient
import mishu
from mishu.cli.web_app import open_app, serving
from mishu.company.roles import SYSTEM

assert Path(mishu.__file__).is_relative_to(Path.cwd())
with serving(mishu.open_assistant(Path("data"))) as assistant:
"""


class SourceCopy:
    """A copy of the source, beside a data folder with two people."""

    def __init__(self, folder):
        self.folder, self.package = folder, folder / "mishu"
        shutil.copytree(SOURCE, self.package)
        wayne = Person("E003", "張家瑋", email="wayne@example.com", hired=date(2018, 5, 2), deputy="E004")
        with open_assistant(folder / "data") as assistant, assistant.database.write() as connection:
            save_people(connection, [wayne, Person("E004", "李佳穎", hired=date(2018, 5, 2))])

    def follow(self, recipe):
        """Write the recipe's files, which must all be in one new folder, and add its line to app.py."""
        (package,) = re.findall(r'^Add `"mishu\.([\w.]+)",` to `PACKAGES` in `app.py`', recipe, re.MULTILINE)
        own = self.package / package.replace(".", "/")
        assert not own.exists()
        files = re.findall(r"^`(\w+/[^`]+)`(?:[^\n]|\n(?!\n))*\n\n```\w+\n(.*?)```", recipe, re.DOTALL | re.MULTILINE)
        assert len(files) == recipe.count("```") // 2
        for name, text in files:
            for locale in "zh-Hant", "zh-Hans", "en":
                path = self.package / name.replace("zh-Hant", locale)
                assert path.is_relative_to(own)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, "utf-8")
        app = self.package / "app.py"
        app.write_text(app.read_text("utf-8").replace("\n)", f'\n    "mishu.{package}",\n)'), "utf-8")

    def run(self, program, **variables):
        environment = os.environ | {"PYTHONPATH": str(self.folder), "PYTHONUTF8": "1"} | variables
        command = [sys.executable, "-c", program]
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, timeout=180)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    def serve(self, steps, **variables):
        """Run the steps with the assistant serving, and return the JSON that they print."""
        body = "".join(f"    {line}\n" for line in dedent(steps).splitlines())
        return json.loads(self.run(SERVED + body, **variables))


class FakeAcme(FakeServer):
    def respond(self, path, given, headers):
        self.calls[path].append(given | {"token": headers["x-acme-token"]})
        return 200, {}


@pytest.fixture
def copy(tmp_path):
    return SourceCopy(tmp_path)


def test_a_program_embeds_mishu(copy):
    program, output = re.findall(r"```\w+\n(.*?)```", SECTIONS["Embed Mishu in a program"], re.DOTALL)
    assert copy.run(program) == output


def test_a_feature_is_a_folder_and_a_line(copy):
    copy.follow(SECTIONS["Add a feature"])
    replies, page, stranger = copy.serve("""
        from mishu.features.accounts.tokens import TokenForm, TokenService
        asked = ("張家瑋在哪個據點", "那李佳穎呢", "/help")
        replies = [assistant.engine.handle(mishu.Message(user="E003", text=text)).text for text in asked]
        token = TokenService(assistant.database, assistant.clock).create(SYSTEM, "E003", TokenForm()).token
        web = TestClient(open_app(assistant, False, None))
        page = web.get("/contacts", headers={"authorization": f"Bearer {token}"})
        print(json.dumps([replies, page.text, web.get("/contacts").text]))
    """)
    assert replies[:2] == ["張家瑋：總公司", "李佳穎：總公司"]
    assert "查同事的據點" in replies[2]
    assert all(part in page for part in ("<li>張家瑋 wayne@example.com</li>", 'href="/contacts"', "通訊錄"))
    assert "wayne@example.com" not in stranger


def test_a_chat_platform_is_a_folder_and_a_line(copy):
    copy.follow(SECTIONS["Add a chat platform"])
    steps = """
        from mishu.channels.messaging.components import open_messaging, status_parts
        from mishu.dialogue.conversation_names import owned_by
        services, web = open_messaging(assistant), TestClient(open_app(assistant, False, None))
        def post(number, text, token="secret"):
            event = {"id": number, "user": "u1", "text": text}
            return web.post("/hooks/acme", json=event, headers={"x-acme-token": token}).status_code
        code = services.accounts.create_code(SYSTEM, "E003").code
        statuses = [post(1, "你好", "wrong"), post(2, code), post(3, "我還有幾天特休"), post(3, "我還有幾天特休")]
        while services.inbox.pending():
            time.sleep(0.02)
        said = [turn.text for turn in assistant.engine.history("E003", owned_by("acme", "u1"))]
        print(json.dumps([statuses, said, repr(status_parts(assistant))]))
    """
    with closing(FakeAcme()) as acme:
        statuses, said, status_page = copy.serve(steps, MISHU_ACME_TOKEN="secret", MISHU_ACME_API_URL=acme.url)
    assert (statuses, said) == ([401, 200, 200, 200], ["我還有幾天特休"])
    linked, balance = acme.calls["/messages"]
    assert "張家瑋" in linked["text"]
    assert (balance["to"], balance["token"], "特休" in balance["text"]) == ("u1", "secret", True)
    assert "Acme Chat" in status_page


@pytest.mark.parametrize("feature", features(), ids=lambda feature: feature.package)
def test_every_declared_part_loads(feature):
    named = feature.commands, feature.importers, feature.checks, feature.hooks
    parts = [*feature.skills, *feature.pages, *feature.jobs, *(part for each in named for part in each.values())]
    parts += [feature.settings] if feature.settings else []
    parts += [feature.event_source, feature.open] if isinstance(feature, PlatformSpec) else []
    assert parts
    assert all(feature.load(part) is not None for part in parts)


def test_every_declared_hook_exists_once():
    names = [hook.name for hook in defined(Hook, "Hook(")]
    assert len(names) == len(set(names))
    assert {name for feature in features() for name in feature.hooks} <= set(names)


@pytest.mark.parametrize("spec", PLATFORMS.values(), ids=lambda spec: spec.name)
def test_a_platform_is_named_only_in_its_folder_and_in_the_list(spec):
    files = [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".ftl", ".html", ".js", ".toml")]
    others = [path for path in files if not path.is_relative_to(spec.folder) and "migrations" not in path.parts]
    # Minutes read the chat files that apps save, which has nothing to do with a channel.
    others.remove(SOURCE / "features/minutes/transcripts/chats.py")
    name = re.compile(rf"\b{spec.title}\b|{spec.package}\b|[\"']{spec.name}:")
    assert [path.name for path in others if name.search(path.read_text("utf-8"))] == ["app.py"]
