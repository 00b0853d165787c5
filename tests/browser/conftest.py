import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# A toast lasts a few seconds, which a slow machine can spend before a test looks.
KEEP_TOASTS = """{
  const { remove } = Element.prototype;
  Element.prototype.remove = function () { if (!this.matches(".toast")) remove.call(this); };
}"""


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert path, "The browser tests need chromium on PATH"
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def open_context(chromium):
    """In it, a script error, a breach of the content policy or a request elsewhere fails the test."""
    faults = []
    with ExitStack() as stack:

        def open_(locale, url):
            context, host = stack.enter_context(chromium.new_context(locale=locale)), urlsplit(url).netloc
            context.add_init_script(KEEP_TOASTS)
            context.on("weberror", lambda error: faults.append(error.error))
            context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
            context.on("request", lambda request: f"//{host}/" in request.url or faults.append(request.url))
            return context

        yield open_
    assert not faults


@pytest.fixture
def follow():
    """Clicks, and waits for the page that this leads to. Typing and picking files do not wait for its scripts."""

    def follow(control):
        with control.page.expect_navigation():
            control.click()

    return follow


@pytest.fixture
def serve_options():
    return []


@pytest.fixture
def demo_url(tmp_path, serve_options, copy_demo):
    copy_demo(tmp_path / "home")
    variables = os.environ | {"MISHU_HOME": str(tmp_path / "home"), "MISHU_MAX_ATTACHMENT_MB": "1"}
    program = shutil.which("mishu", path=Path(sys.executable).parent)
    command = [program, "serve", "--demo", "--now", "2026-12-21T09:30", "--port", "0", *serve_options]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


class Chat:
    """The chat page, as a person uses it."""

    def __init__(self, page, url):
        self.page = page
        self.field = page.get_by_role("textbox")
        self.replies = page.locator(".reply")
        page.goto(url)
        self.wait_until_ready()

    def wait_until_ready(self):
        expect(self.page.locator("#composer")).to_have_attribute("aria-busy", "false")

    def reload(self):
        self.page.reload()
        self.wait_until_ready()

    def say(self, text):
        self.field.fill(text)
        return self.reply_to(lambda: self.field.press("Enter"))

    def choose(self, choice):
        return self.reply_to(self.replies.last.get_by_role("button", name=choice).click)

    def reply_to(self, action):
        with self.page.expect_request("**/messages/stream"):
            action()
        self.wait_until_ready()
        return self.replies.nth(self.replies.count() - 1)


@pytest.fixture
def open_chat(demo_url, open_context):
    """Opens a tab."""
    context = open_context("zh-TW", demo_url)
    return lambda path="": Chat(context.new_page(), demo_url + path)


@pytest.fixture
def chat(open_chat):
    return open_chat()


@pytest.fixture
def picture(tmp_path):
    path = tmp_path / "診斷證明.png"
    Image.new("RGB", (900, 600), "teal").save(path)
    return path
