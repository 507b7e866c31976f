"""The sandbox's prompt."""
