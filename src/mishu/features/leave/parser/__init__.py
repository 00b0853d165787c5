"""Turns a message into the leave skill's commands."""

from mishu.features.leave.parser.intent import has_cue, understand

__all__ = ["has_cue", "understand"]
