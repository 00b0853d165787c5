"""A person's day at a glance, when they ask and as a morning message."""
