"""Prompts that every game shares: the lobby, the menu, interruptions and the story."""
