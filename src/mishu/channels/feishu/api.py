"""A client for Feishu's open API, with its failures in the shared core's terms."""

from functools import cached_property

import httpx2

from mishu.channels.feishu.settings import FeishuSettings
from mishu.channels.messaging.http_api import ExpiredTokenError, TokenApi, error_for, rate_limit
from mishu.channels.messaging.platform import Payload, PermanentPlatformError, PlatformError
from mishu.channels.messaging.settings import revealed

_BAD_TOKEN = (99991663, 99991664, 99991665, 99991666, 99991668)
_TOO_FREQUENT = (99991400, 99991402, 230020, 11020, 11021)


class FeishuApi(TokenApi):
    def __init__(self, settings: FeishuSettings) -> None:
        super().__init__(settings.feishu_api_url)
        self._app_id, self._secret = settings.feishu_app_id, revealed(settings.feishu_app_secret)

    def new_token(self) -> tuple[str, float]:
        path = "/open-apis/auth/v3/tenant_access_token/internal"
        granted = self._sign_in(path, {"app_id": self._app_id, "app_secret": self._secret})
        return granted["tenant_access_token"], granted["expire"]

    def endpoint(self) -> Payload:
        """Return the `URL` for one long connection, and its `ClientConfig`."""
        return dict(self._sign_in("/callback/ws/endpoint", {"AppID": self._app_id, "AppSecret": self._secret})["data"])

    @cached_property
    def bot(self) -> Payload:
        return dict(self.call("GET", "/open-apis/bot/v3/info")["bot"])

    def authorization(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}

    def error_in(self, response: httpx2.Response, body: Payload) -> PlatformError | None:
        code = body.get("code")
        if response.is_success and not code:
            return None
        if code in _TOO_FREQUENT:
            return rate_limit(response, "x-ogw-ratelimit-reset")
        cause = f"{body.get('msg')} (code {code})"
        return ExpiredTokenError(cause) if code in _BAD_TOKEN else error_for(response, cause)

    def _sign_in(self, path: str, credentials: Payload) -> Payload:
        try:
            return self.request("POST", path, json=credentials)
        except PermanentPlatformError as error:
            remedy = "check feishu_app_id and feishu_app_secret, and for Lark set feishu_api_url"
            raise PlatformError(f"The app was refused: {error}: {remedy}") from None
