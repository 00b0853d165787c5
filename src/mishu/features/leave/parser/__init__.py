"""Turns a message into the leave skill's commands."""

from mishu.features.leave.parser.intent import best_possible_fit, understand

__all__ = ["best_possible_fit", "understand"]
