"""Phones as seats: the host serves one generic page, which shows `game.prompts`. It loads no pygame."""
