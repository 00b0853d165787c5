"""The hooks by which features and channels appear on the administrator's status page."""

import sqlalchemy as sa

from mishu.assistant import Hook
from mishu.immutable import immutable


@immutable
class StatusPart:
    """A connector or a model, and what it is set to."""

    name: str
    setting: str | None
    """None if it is off."""
    label: str | None = None
    """A proper name. Without one, the label is the message `part-NAME` in the feature's `locales/pages/system/`."""


STATUS_PARTS: Hook[[], list[StatusPart]] = Hook("status_parts")

STATUS_COUNTS: Hook[[], dict[str, sa.Select[int]]] = Hook("status_counts")
"""A query for each figure, by name. Its label is the message `count-NAME` in the feature's `locales/pages/system/`."""
