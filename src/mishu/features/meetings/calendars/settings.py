"""The `[calendars.NAME]` tables of the settings."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from mishu.remote.settings import Code, ServerSettings

CalendarName = Annotated[str, Field(min_length=1, max_length=100)]


class CalendarSettings(ServerSettings):
    kind: Literal["ics", "caldav"] = "ics"
    every_minutes: int = Field(default=15, ge=1, le=10_080)
    timeout_seconds: float = Field(default=60, gt=0, le=600)
    owner: Code | None = None
    """The person whose calendar it is. They are in every event."""
    room: Code | None = None
    """The room whose calendar it is."""
    private: bool | None = None
    writable: bool = False
    """Whether organisers may change its meetings through Mishu, and, for a room's calendar, book new ones."""

    @model_validator(mode="after")
    def _can_be_written(self) -> Self:
        if self.writable and self.kind != "caldav":
            raise ValueError('a feed cannot be written to: `writable` needs kind = "caldav"')
        return self

    def is_own_url(self, url: str) -> bool:
        """Whether the address is on this calendar's server, so that the account may be sent to it."""
        return url.split("/")[:3] == self.url.split("/")[:3]

    @property
    def is_private(self) -> bool:
        """Whether its events are private.

        By default a person's calendar is, since people seldom mark their own events.
        """
        return self.owner is not None if self.private is None else self.private
