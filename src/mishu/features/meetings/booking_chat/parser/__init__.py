"""Turns a message into a booking, a change to one, or a question about what is free."""

from mishu.features.meetings.booking_chat.parser.intent import has_cue, understand
from mishu.features.meetings.booking_chat.parser.situation import NAME, REQUESTS, Situation, Topic

__all__ = ["NAME", "REQUESTS", "Situation", "Topic", "has_cue", "understand"]
