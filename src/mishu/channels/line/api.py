"""A client for LINE's Messaging API, with its failures in the shared core's terms."""

from http import HTTPStatus

import httpx2

from mishu.channels.line.settings import LineSettings
from mishu.channels.messaging.http_api import JsonApi, error_for
from mishu.channels.messaging.platform import Payload, PlatformError, QuotaSpentError
from mishu.channels.messaging.settings import revealed

QUOTA_SPENT = (
    "LINE's push quota for this month is spent. Replies still arrive, but notices, late replies and private answers "
    "to a group do not: change the plan in LINE Official Account Manager"
)


class LineApi(JsonApi):
    def __init__(self, settings: LineSettings) -> None:
        super().__init__(settings.line_api_url or "https://api.line.me")
        self.files_root = self.root if settings.line_api_url else "https://api-data.line.me"
        self._token = revealed(settings.line_token)

    def authorization(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self._token}"}

    def error_in(self, response: httpx2.Response, body: Payload) -> PlatformError | None:
        # A conflict says that an earlier attempt with the same retry key got through.
        if response.is_success or response.status_code == HTTPStatus.CONFLICT:
            return None
        if response.status_code == HTTPStatus.UNAUTHORIZED:
            return PlatformError("LINE does not accept line_token: copy it again from the LINE Developers Console")
        if "monthly limit" in (cause := str(body.get("message"))):
            return QuotaSpentError(QUOTA_SPENT)
        return error_for(response, f"LINE gave status {response.status_code}: {cause}")
