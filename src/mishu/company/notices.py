"""Things that people are told outside a conversation."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

from mishu.language.catalogue import Wording


@dataclass(frozen=True, slots=True)
class CalendarInvitation:
    """An iCalendar message that goes with a notice by email."""

    method: str
    write: Callable[[str], bytes]
    """Given the mail's sender, it returns the text."""


@dataclass(frozen=True, slots=True)
class Notice:
    """A message for one person, stored as JSON and put into words when it is read or sent."""

    kinds: ClassVar[tuple[str, ...]] = ()
    """The stored kinds that are read back as this subclass."""

    kind: str
    """The message `notice-KIND` is its title."""
    page: str
    """The path in the web app that it leads to."""
    words: dict[str, str] = field(default_factory=dict)
    """The arguments of the title."""

    def arguments(self, say: Wording) -> dict[str, str]:
        """The arguments of the title, in the reader's language."""
        return self.words

    def invitation(self, say: Wording) -> CalendarInvitation | None:
        return None

    def lines(self, say: Wording) -> list[str]:
        """The details under the title."""
        return []

    def choices(self, say: Wording) -> tuple[str, ...]:
        """Replies to offer as buttons, on a transport that has them."""
        return ()
