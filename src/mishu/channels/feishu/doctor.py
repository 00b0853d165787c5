"""Checks the Feishu or Lark app. It opens no connection, so it takes no event from `mishu serve`."""

from collections.abc import Iterator
from contextlib import closing

from mishu.channels.feishu.settings import FeishuSettings
from mishu.doctor.check import CheckResult, Installation

SCOPES = (
    "im:message.p2p_msg:readonly",
    "im:message.group_at_msg:readonly",
    "im:message:send_as_bot",
    "im:message:readonly",
    "im:resource",
)
_GRANTED = 1


def feishu(installation: Installation) -> Iterator[CheckResult]:
    settings = installation.settings.of(FeishuSettings)
    if not settings.feishu_app_secret:
        yield CheckResult("It is off: feishu_app_id and feishu_app_secret turn it on", "skipped")
        return
    from mishu.channels.feishu.api import FeishuApi

    with closing(FeishuApi(settings)) as api:
        yield CheckResult(f"The bot is {api.bot.get('app_name')}")
        api.endpoint()
        yield CheckResult("Events come by a long connection")
        scopes = api.call("GET", "/open-apis/application/v6/scopes")["data"].get("scopes", [])
    granted = {scope.get("scope_name") for scope in scopes if scope.get("grant_status") == _GRANTED}
    if lacking := [scope for scope in SCOPES if scope not in granted]:
        # A wider permission may stand in for one of these, so this is no failure.
        yield CheckResult(f"It lacks {', '.join(lacking)}: add what is missing, and publish a new version", "warning")
