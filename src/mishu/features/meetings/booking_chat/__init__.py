"""Booking, moving and cancelling meetings by chat, and questions about free rooms and free time."""
