"""Choosing the world, and bringing Prophets into play."""
