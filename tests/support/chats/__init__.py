"""One way to chat through each of the six platforms' fakes."""

from contextlib import ExitStack, closing

import pytest

from support.chats.dingtalk import DingTalkDriver
from support.chats.feishu import FeishuDriver
from support.chats.line import LineDriver
from support.chats.slack import SlackDriver
from support.chats.telegram import TelegramDriver
from support.chats.wecom import WeComDriver

DRIVERS = {
    driver.name: driver
    for driver in (SlackDriver, TelegramDriver, LineDriver, FeishuDriver, DingTalkDriver, WeComDriver)
}


@pytest.fixture
def open_chat(open_office, monkeypatch):
    """Opens a company on a platform's fake. Settings may be changed, or unset with None."""
    with ExitStack() as stack:

        def open_(name, start=True, **changed):
            server = stack.enter_context(closing(DRIVERS[name].fake()))
            for key, value in (DRIVERS[name].settings(server) | changed).items():
                if value is not None:
                    monkeypatch.setenv(f"MISHU_{key.upper()}", value)
            chat = DRIVERS[name](server, open_office, monkeypatch)
            stack.callback(chat.office.stop)
            if start:
                chat.office.start()
            return chat

        yield open_
