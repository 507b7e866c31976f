"""Colours that prompts, widgets and art all name. Importing them loads no pygame."""

from typing import Literal

Rgb = tuple[int, int, int]
Mood = Literal["occult", "corporate", "casino"]
"""A game's look: its cloth, its ink and its cards."""

SEAT_COLOURS: tuple[Rgb, ...] = (
    (244, 234, 208),
    (240, 100, 104),
    (232, 142, 196),
    (112, 164, 250),
    (246, 178, 70),
    (184, 138, 240),
    (110, 220, 170),
    (168, 196, 214),
)

RUNES = 24
"""How many made-up letters serve as the sigils of Gods that players invent."""
