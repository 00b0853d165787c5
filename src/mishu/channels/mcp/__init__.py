"""The Model Context Protocol, by which a person's agent reads their records and prepares their requests."""

from mishu.feature import Feature

FEATURE = Feature(
    __name__,
    pages=["routes:section"],
    notices=["notices:AgentRequestNotice"],
    hooks={"request_prepared": "notices:tell_person"},
    conversation_prefixes=["mcp"],
)
