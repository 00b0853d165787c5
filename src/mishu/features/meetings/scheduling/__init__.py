"""Booking, moving and cancelling meetings, and finding free rooms and free time, for chat and pages alike."""
