"""Checks the WeCom robot by signing in, unless that would evict `mishu serve`."""

from collections.abc import Iterator

from mishu.channels.wecom.settings import WeComSettings
from mishu.doctor.check import CheckResult, Installation


def wecom(installation: Installation) -> Iterator[CheckResult]:
    settings = installation.settings.of(WeComSettings)
    if not settings.wecom_secret:
        yield CheckResult("It is off: wecom_bot_id and wecom_secret turn it on", "skipped")
        return
    from mishu.channels.wecom.connection import AlreadyConnectedError, WeComSocket

    try:
        with WeComSocket(settings, installation.home).connected():
            result = CheckResult(f"WeCom accepts the robot {settings.wecom_bot_id}")
    except AlreadyConnectedError:
        result = CheckResult("`mishu serve` holds the robot's connection")
    yield result
