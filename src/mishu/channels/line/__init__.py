"""LINE, by a signed webhook."""

from mishu.channels.messaging.spec import PlatformSpec

FEATURE = PlatformSpec(
    __name__,
    name="line",
    title="LINE",
    settings="settings:LineSettings",
    event_source="settings:event_source",
    open="platform:open_line",
    group_id_pattern=r"[CR]\w{1,63}",
    checks={"line": "doctor:line"},
)
