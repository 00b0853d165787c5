"""What people can do in a chat, whatever the platform."""

from datetime import timedelta
from itertools import count

from mishu.clock import real_time
from support.fake_platforms import wait_for
from support.platforms import SECONDS


class Driver:
    """The people 1, 2 and 3 are linked to A1, A2 and A3.

    A platform's driver makes its events (`message`, `media`, `pressing`) and hands them over (`push`, which returns
    once they are stored). `sending` names the fake's faults for a message, and `too_fast` is a rate limit's.
    """

    sending = "send"
    hears_talk = True
    """Whether the bot is sent the group messages that don't mention it."""

    def __init__(self, server, open_office, monkeypatch):
        self.server, self.numbers, self.skipped = server, count(1), timedelta()
        monkeypatch.setattr("mishu.channels.messaging.components.real_time", lambda: real_time() + self.skipped)
        self.office = open_office()
        for user in 1, 2, 3:
            self.office.services.accounts.redeem(self.office.code_for(f"A{user}"), self.name, self.account(user))

    def next_event(self):
        """Gives a number, and a time in milliseconds."""
        number = next(self.numbers)
        return number, (SECONDS + number) * 1000

    def keep(self, content):
        """Gives the id under which the platform serves the content."""
        self.server.files[key := f"F{next(self.numbers)}"] = content
        return key

    def deliver(self, *events):
        """Gives what the bot shows for them."""
        before = len(self.server.shown)
        for event in events:
            self.push(event)
        self.office.settle()
        return self.server.shown[before:]

    def say(self, text, user=1, group=False):
        return self.deliver(self.message(text, user, group))

    def attach(self, kind, content, name=""):
        """Sends a "picture", a "voice" note or a "file" in person 1's direct chat."""
        return self.deliver(self.media(kind, content, name))

    def press(self, shown, label, user=1):
        (value,) = [value for text, value in shown.buttons.items() if text.startswith(label)]
        return self.deliver(self.pressing(value, user, shown.to == "group"))

    def notices(self):
        before = len(self.server.shown)
        self.office.send_notices()
        self.office.settle()
        return self.server.shown[before:]

    def send_frames(self, frames, receipt):
        """Sends down the bot's socket, and waits until the bot has acknowledged `receipt`."""
        socket = self.server.open_socket()
        for frame in frames:
            socket.send(frame)
        wait_for(lambda: receipt in self.server.acknowledged)
