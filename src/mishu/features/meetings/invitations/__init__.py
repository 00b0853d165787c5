"""Puts meetings into people's own calendar apps, by invitations and by subscriptions."""
