"""The `wecom_*` settings."""

from typing import Annotated, Self

from pydantic import BaseModel, WebsocketUrl, model_validator

from mishu.channels.messaging.settings import PlatformSecret, require_both
from mishu.channels.messaging.spec import EventSource
from mishu.feature import SettingKind


class WeComSettings(BaseModel):
    wecom_bot_id: str | None = None
    wecom_secret: Annotated[PlatformSecret, SettingKind.BOT_TOKEN] = None
    wecom_socket_url: WebsocketUrl = WebsocketUrl("wss://openws.work.weixin.qq.com")

    @model_validator(mode="after")
    def _wecom_is_complete(self) -> Self:
        require_both(self, "wecom_bot_id", "wecom_secret")
        return self


def event_source(settings: WeComSettings) -> EventSource | None:
    return EventSource("Long connection") if settings.wecom_secret else None
