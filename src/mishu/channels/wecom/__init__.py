"""WeCom, as a smart robot on a long connection."""

from mishu.channels.messaging.spec import PlatformSpec

FEATURE = PlatformSpec(
    __name__,
    name="wecom",
    title="WeCom",
    settings="settings:WeComSettings",
    event_source="settings:event_source",
    open="platform:open_wecom",
    group_id_pattern=r"[\w-]{1,64}",
    checks={"wecom": "doctor:wecom"},
)
