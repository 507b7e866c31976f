"""The names of the sounds, with each one's level and least interval."""

from typing import Literal, NamedTuple

SoundName = Literal[
    "pat",
    "chip",
    "few",
    "stack",
    "heap",
    "wobble",
    "riffle",
    "spin",
    "rake",
    "slide",
    "felt",
    "rail",
    "die",
    "chips",
    "rattle",
    "chime",
    "refusal",
    "payout",
    "ping",
    "ascension",
]
"""From "pat" to "heap", more and more chips are set down. "felt" to "chips" name what a die has hit."""


class Character(NamedTuple):
    level: float
    """Its peak at full strength and volume, as a share of full scale."""
    gap: float
    """The seconds before it may sound again."""
    takes: int
    """How many versions there are, each with its own pitch and grain."""
    signal: bool = False
    """It tells the player something, so it never varies and clatter never crowds it out."""


CHARACTERS: dict[SoundName, Character] = {
    "chip": Character(0.36, 0.02, 8),
    "pat": Character(0.17, 0.012, 8),
    "few": Character(0.34, 0.04, 6),
    "stack": Character(0.4, 0.05, 5),
    "heap": Character(0.46, 0.08, 3),
    "wobble": Character(0.09, 0.12, 4),
    "riffle": Character(0.26, 0.3, 3),
    "spin": Character(0.16, 0.3, 2),
    "rake": Character(0.24, 0.3, 2),
    "slide": Character(0.1, 0.14, 4),
    "felt": Character(0.3, 0.008, 8),
    "rail": Character(0.38, 0.008, 6),
    "die": Character(0.32, 0.008, 8),
    "chips": Character(0.34, 0.02, 6),
    "rattle": Character(0.26, 0.085, 8),
    "payout": Character(0.3, 0.04, 6),
    "chime": Character(0.17, 0.5, 1, signal=True),
    "refusal": Character(0.2, 0.15, 1, signal=True),
    "ping": Character(0.17, 0.15, 1, signal=True),
    "ascension": Character(0.3, 2.0, 1, signal=True),
}


def chips_sound(count: int, on_chips: bool) -> SoundName:
    """The sound of so many chips being set down, on other chips or on the cloth."""
    if count == 1:
        return "chip" if on_chips else "pat"
    return "few" if count <= 5 else "stack" if count <= 20 else "heap"
