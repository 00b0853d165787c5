"""Turns a message into changes to the search's filters."""

from mishu.features.meetings.parser.intent import Names, understand

__all__ = ["Names", "understand"]
