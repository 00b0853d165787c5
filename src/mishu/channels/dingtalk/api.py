"""A client for DingTalk's open API, with its failures in the shared core's terms."""

import re
from http import HTTPStatus
from urllib.parse import urlencode

import httpx2

from mishu.channels.dingtalk.settings import DingTalkSettings
from mishu.channels.messaging.http_api import ExpiredTokenError, TokenApi, error_for, rate_limit
from mishu.channels.messaging.platform import Payload, PermanentPlatformError, PlatformError
from mishu.channels.messaging.settings import revealed
from mishu.dialogue.cards import Download

MESSAGE_TOPIC, CARD_TOPIC = "/v1.0/im/bot/messages/get", "/v1.0/card/instances/callback"

_TOO_FREQUENT = re.compile(r"QpsLimit|Throttling|too\.?fast", re.IGNORECASE)


class DingTalkApi(TokenApi):
    def __init__(self, settings: DingTalkSettings) -> None:
        super().__init__(settings.dingtalk_api_url or "https://api.dingtalk.com")
        self.client_id, self._secret = settings.dingtalk_client_id, revealed(settings.dingtalk_client_secret)
        self._uploads_root = self.root if settings.dingtalk_api_url else "https://oapi.dingtalk.com"

    def new_token(self) -> tuple[str, float]:
        granted = self._sign_in("/v1.0/oauth2/accessToken", {"appKey": self.client_id, "appSecret": self._secret})
        return granted["accessToken"], granted["expireIn"]

    def stream_address(self) -> str:
        """Return the URL for one connection, with a ticket that works once."""
        topics = [{"type": "CALLBACK", "topic": topic} for topic in (MESSAGE_TOPIC, CARD_TOPIC)]
        credentials = {"clientId": self.client_id, "clientSecret": self._secret, "subscriptions": topics}
        opened = self._sign_in("/v1.0/gateway/connections/open", credentials)
        return f"{opened['endpoint']}?{urlencode({'ticket': opened['ticket']})}"

    def as_robot(self, path: str, **body: object) -> Payload:
        return self.call("POST", f"/v1.0/robot/{path}", json={"robotCode": self.client_id, **body})

    def upload(self, file: Download) -> str:
        url, files = f"{self._uploads_root}/media/upload", {"media": (file.name, file.content, file.media_type)}
        kept = self.request("POST", url, params={"access_token": self.token}, data={"type": "file"}, files=files)
        return str(kept["media_id"])

    def authorization(self) -> dict[str, str]:
        return {"x-acs-dingtalk-access-token": self.token}

    def error_in(self, response: httpx2.Response, body: Payload) -> PlatformError | None:
        # The older API, which takes uploads and replies to a session, reports a failure with status 200.
        if response.is_success and not body.get("errcode"):
            return rate_limit(response) if body.get("flowControlledStaffIdList") else None
        code = str(body.get("code") or body.get("errcode"))
        if _TOO_FREQUENT.search(code):
            return rate_limit(response)
        cause = f"{body.get('message') or body.get('errmsg')} ({code})"
        is_expired = code == "InvalidAuthentication" or response.status_code == HTTPStatus.UNAUTHORIZED
        return ExpiredTokenError(cause) if is_expired else error_for(response, cause)

    def _sign_in(self, path: str, credentials: Payload) -> Payload:
        try:
            return self.request("POST", path, json=credentials)
        except (PermanentPlatformError, ExpiredTokenError) as error:
            remedy = "check dingtalk_client_id and dingtalk_client_secret"
            raise PlatformError(f"DingTalk refused the app: {error}: {remedy}") from None
