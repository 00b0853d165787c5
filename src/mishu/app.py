"""The one list of features and channels. Each package named here exports a `FEATURE`."""

# The order breaks ties between skills, and is that of /help, `mishu --help` and `mishu doctor`.
PACKAGES = (
    "mishu.channels.terminal",
    "mishu.channels.web_chat",
    "mishu.features.people",
    "mishu.features.accounts",
    "mishu.features.leave",
    "mishu.features.meetings",
    "mishu.features.minutes",
    "mishu.features.knowledge",
    "mishu.features.reminders",
    "mishu.features.admin",
    "mishu.channels.messaging",
    "mishu.channels.slack",
    "mishu.channels.telegram",
    "mishu.channels.line",
    "mishu.channels.feishu",
    "mishu.channels.dingtalk",
    "mishu.channels.wecom",
    "mishu.channels.mcp",
)
