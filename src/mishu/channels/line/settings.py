"""The `line_*` settings."""

from typing import Annotated, Self

from pydantic import BaseModel, HttpUrl, model_validator

from mishu.channels.messaging.settings import PlatformSecret, PlatformToken, require_both
from mishu.channels.messaging.spec import EventSource
from mishu.feature import SettingKind


class LineSettings(BaseModel):
    line_token: Annotated[PlatformToken, SettingKind.BOT_TOKEN] = None
    """The channel access token."""
    line_secret: PlatformSecret = None
    """The channel secret, which signs the events."""
    line_api_url: HttpUrl | None = None
    """One root in place of LINE's two, for messages and for files."""

    @model_validator(mode="after")
    def _line_is_complete(self) -> Self:
        require_both(self, "line_token", "line_secret")
        return self


def event_source(settings: LineSettings) -> EventSource | None:
    return EventSource("Webhook", is_webhook=True) if settings.line_token else None
