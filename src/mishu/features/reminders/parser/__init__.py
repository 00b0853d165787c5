"""Reads a message about reminders."""

from mishu.features.reminders.parser.intent import understand

__all__ = ["understand"]
