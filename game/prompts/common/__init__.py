"""Prompts that every game shares: the lobby, the menu, the players and the story."""
