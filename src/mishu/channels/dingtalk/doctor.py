"""Checks the DingTalk app. It opens no connection, so it takes no message from `mishu serve`."""

from collections.abc import Iterator
from contextlib import closing

from mishu.channels.dingtalk.settings import DingTalkSettings
from mishu.doctor.check import CheckResult, Installation


def dingtalk(installation: Installation) -> Iterator[CheckResult]:
    settings = installation.settings.of(DingTalkSettings)
    if not settings.dingtalk_client_secret:
        yield CheckResult("It is off: dingtalk_client_id and dingtalk_client_secret turn it on", "skipped")
        return
    from mishu.channels.dingtalk.api import DingTalkApi

    with closing(DingTalkApi(settings)) as api:
        api.new_token()
        yield CheckResult(f"DingTalk accepts the app {api.client_id}")
        api.stream_address()
        yield CheckResult("Messages come in Stream mode")
