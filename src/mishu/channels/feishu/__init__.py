"""Feishu and Lark, by a long connection."""

from mishu.channels.messaging.spec import PlatformSpec

FEATURE = PlatformSpec(
    __name__,
    name="feishu",
    title="Feishu/Lark",
    settings="settings:FeishuSettings",
    event_source="settings:event_source",
    open="platform:open_feishu",
    group_id_pattern=r"oc_\w{1,61}",
    checks={"feishu": "doctor:feishu"},
)
