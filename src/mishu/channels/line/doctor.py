"""Checks the LINE channel: its token, its webhook and its quota."""

from collections.abc import Iterator
from contextlib import closing
from http import HTTPStatus
from typing import TYPE_CHECKING

from mishu.channels.line import FEATURE
from mishu.channels.line.settings import LineSettings
from mishu.channels.messaging.platform import PermanentPlatformError
from mishu.doctor.check import CheckResult, Installation

if TYPE_CHECKING:
    from mishu.channels.line.api import LineApi


def line(installation: Installation) -> Iterator[CheckResult]:
    settings = installation.settings.of(LineSettings)
    if not settings.line_token:
        yield CheckResult("It is off: line_token turns it on", "skipped")
        return
    from mishu.channels.line.api import QUOTA_SPENT, LineApi

    with closing(LineApi(settings)) as api:
        bot = api.call("GET", "/v2/bot/info")
        yield CheckResult(f"The bot is {bot.get('displayName')} ({bot.get('basicId')})")
        if (most := api.call("GET", "/v2/bot/message/quota").get("value")) is not None:
            used = api.call("GET", "/v2/bot/message/quota/consumption").get("totalUsage", 0)
            is_spent = used >= most
            yield CheckResult(QUOTA_SPENT, "failed") if is_spent else CheckResult(f"{used} of {most} pushes are used")
        yield _webhook(api, FEATURE.webhook_url(installation.settings.public_url))


def _webhook(api: "LineApi", url: str) -> CheckResult:
    try:
        webhook = api.call("GET", "/v2/bot/channel/webhook/endpoint")
    except PermanentPlatformError:
        webhook = {}
    if webhook.get("endpoint") != url or not webhook.get("active"):
        return CheckResult(f'In the LINE Developers Console, set the webhook to {url}, with "Use webhook" on', "failed")
    trial = api.call("POST", "/v2/bot/channel/webhook/test", json={})
    if trial.get("success"):
        return CheckResult(f"Events come to {url}")
    if trial.get("statusCode") == HTTPStatus.UNAUTHORIZED:
        return CheckResult("The server refuses LINE's signature: copy line_secret again, and restart it", "failed")
    return CheckResult(f"LINE cannot deliver to {url} ({trial.get('reason')}): is `mishu serve` running?", "warning")
