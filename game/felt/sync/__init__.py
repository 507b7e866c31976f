"""Keeping the felt on screen in step with the host's moves."""
