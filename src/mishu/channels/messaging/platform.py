"""The base class of a chat platform's adapter, and its errors."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, ClassVar

from mishu.channels.messaging.events import Attachment, Incoming, OutgoingMessage, Place, Post
from mishu.channels.messaging.spec import PlatformSpec
from mishu.errors import MishuError

Payload = dict[str, Any]
Accept = Callable[[str, str, int, Payload], bool]
"""Stores an event under its key, lane and position, and says whether it is new. Acknowledge it only afterwards."""
Webhook = Callable[[bytes, Mapping[str, str]], tuple[int, str]]
"""A function from the body and headers of a platform's request to the status and body of the response."""


class PlatformError(MishuError):
    """A call to a platform failed, and may work later. The message holds no token."""


class PermanentPlatformError(PlatformError):
    """A call to a platform failed, and retrying will not help."""


class RateLimitedError(PlatformError):
    def __init__(self, seconds: float, is_certain: bool = True) -> None:
        """Ask for a wait. If the platform gives the same error for a lasting cause, the attempt counts as failed."""
        super().__init__(f"Too many requests: wait {seconds:g} s")
        self.seconds = seconds
        self.is_certain = is_certain


class QuotaSpentError(PermanentPlatformError):
    """The company's plan allows no more messages this month, apart from replies."""


class TooLargeError(PermanentPlatformError):
    def __init__(self, platforms_limit_mb: int | None = None) -> None:
        """Report a file over the platform's limit or, with no limit given, over Mishu's own."""
        super().__init__("The file is too large")
        self.platforms_limit_mb = platforms_limit_mb


class Platform(ABC):
    """Translates between one chat platform and the core. A method that calls the platform may raise PlatformError.

    An adapter needs `read`, `send`, and either `webhook` or `listening`. The other defaults suit a platform that
    lacks the ability.
    """

    spec: ClassVar[PlatformSpec]
    longest_message: int = 2000
    largest_file_mb: int | None = None
    command_prefix: str = "/"
    """What people type before the name of a command."""
    keeps_threads: bool = False
    """Whether `thread` works. If not, the engine remembers what a group says."""
    buttons_per_card: int | None = None
    """If it is set, buttons are not put under the text, but follow it in messages with `only_buttons`."""
    messages_per_call: int = 1
    """The most that `send_all` is given."""

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def can_send(self) -> bool:
        """False while the connection that replies go by is down. The platform's inbox entries wait until then."""
        return True

    @abstractmethod
    def read(self, payload: Payload) -> Incoming | None:
        """Translate a stored event. Return None for one that does not concern Mishu."""

    @abstractmethod
    def send(self, part: OutgoingMessage) -> str | None:
        """Send one message, and return its id if it can be edited later."""

    def send_all(self, parts: Sequence[OutgoingMessage]) -> str | None:
        """Send the next messages of one reply, in one call."""
        return self.send(parts[0])

    def reaches(self, account: str) -> bool:
        """Say whether direct messages arrive, for a platform that reports no error when they don't."""
        return True

    def webhook(self, accept: Accept) -> Webhook | None:
        """Return the handler of events that come over HTTP.

        It makes no outside call, so every web process may have one.
        """
        return None

    def listening(self, accept: Accept) -> AbstractContextManager[None]:
        """Fetch events, or register the webhook, and retry after any error until the block ends."""
        return nullcontext()

    def thread(self, incoming: Incoming, stored: list[Post]) -> list[Post]:
        """Return the posts before the incoming one in its thread, oldest first."""
        return stored

    def email_of(self, account: str) -> str | None:
        """Return the account's address, if the platform has verified it for a member of the company."""
        return None

    def account_with(self, email: str) -> str | None:
        """Return the account of the company's member who has this verified address."""
        return None

    def fetch(self, file: Attachment, target: Path, most_bytes: int) -> str | None:
        """Download an attachment to `target`. Return its name if the event had none."""
        raise PermanentPlatformError(f"{self.spec.title} gives no files")

    def edit(self, place: Place, message_id: str, text: str) -> None:
        """Replace the text of a message that was sent, to show progress."""
        return

    def answer_press(self, press: Incoming, refusal: str = "") -> None:
        """Acknowledge the press of a button. Where the platform allows, only its presser sees a refusal."""
        if refusal:
            tagged = press.post.author if press.place.is_group else ""
            self.send(OutgoingMessage(place=press.place, text=refusal, tagged=tagged))
