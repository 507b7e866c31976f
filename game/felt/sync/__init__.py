"""Keeping what is shown in step with the host's moves and with this device's unanswered commands."""
