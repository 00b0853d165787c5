"""The `dingtalk_*` settings."""

from typing import Annotated, Self

from pydantic import BaseModel, HttpUrl, model_validator

from mishu.channels.messaging.settings import PlatformSecret, require_both
from mishu.channels.messaging.spec import EventSource
from mishu.feature import SettingKind


class DingTalkSettings(BaseModel):
    dingtalk_client_id: str | None = None
    dingtalk_client_secret: Annotated[PlatformSecret, SettingKind.BOT_TOKEN] = None
    dingtalk_api_url: HttpUrl | None = None
    """One root in place of DingTalk's two, for messages and for uploads."""

    @model_validator(mode="after")
    def _dingtalk_is_complete(self) -> Self:
        require_both(self, "dingtalk_client_id", "dingtalk_client_secret")
        return self


def event_source(settings: DingTalkSettings) -> EventSource | None:
    return EventSource("Stream mode") if settings.dingtalk_client_secret else None
