"""DingTalk, by Stream mode."""

from mishu.channels.messaging.spec import PlatformSpec

FEATURE = PlatformSpec(
    __name__,
    name="dingtalk",
    title="DingTalk",
    settings="settings:DingTalkSettings",
    event_source="settings:event_source",
    open="platform:open_dingtalk",
    group_id_pattern=r"cid[\w+/=-]{1,61}",
    checks={"dingtalk": "doctor:dingtalk"},
)
