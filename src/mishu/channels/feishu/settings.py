"""The `feishu_*` settings, which serve Lark too."""

from typing import Annotated, Self

from pydantic import BaseModel, HttpUrl, model_validator

from mishu.channels.messaging.settings import PlatformSecret, require_both
from mishu.channels.messaging.spec import EventSource
from mishu.feature import SettingKind


class FeishuSettings(BaseModel):
    feishu_app_id: str | None = None
    feishu_app_secret: Annotated[PlatformSecret, SettingKind.BOT_TOKEN] = None
    feishu_api_url: HttpUrl = HttpUrl("https://open.feishu.cn")
    """For Lark, https://open.larksuite.com."""

    @model_validator(mode="after")
    def _feishu_is_complete(self) -> Self:
        require_both(self, "feishu_app_id", "feishu_app_secret")
        return self


def event_source(settings: FeishuSettings) -> EventSource | None:
    return EventSource("Long connection") if settings.feishu_app_secret else None
