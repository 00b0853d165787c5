"""What a chat platform declares about itself. Every start loads this module, so it imports little."""

from dataclasses import dataclass

from mishu.errors import MishuError
from mishu.feature import Feature
from mishu.immutable import immutable


@immutable
class EventSource:
    """How a platform's events reach Mishu."""

    label: str
    """Shown on the status page."""
    is_webhook: bool = False
    """True if events come over HTTP, to any web process. Otherwise one process fetches them."""


@dataclass(frozen=True, kw_only=True)
class PlatformSpec(Feature):
    """A chat platform. Its settings, doctor check, export importer and commands are declared as any feature's are."""

    name: str
    """Its stored name: that of its notice transport, and the prefix of its conversations and channel ids."""
    title: str
    """Its name as people write it."""
    event_source: str
    """Names a function from the settings to an `EventSource`, or to None if the platform is off."""
    open: str
    """Names a function from the `Assistant` to a context manager that gives the `Platform`."""
    group_id_pattern: str = r"[\w@.:=-]{1,40}"
    """What the platform's own id of a group looks like."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "conversation_prefixes", (self.name, *self.conversation_prefixes))

    def webhook_url(self, public_url: str | None) -> str:
        if not public_url:
            raise MishuError(f"{self.title} must be told where to deliver its events: set public_url")
        return f"{public_url}/hooks/{self.name}"
