"""The names of the sounds, with each one's level and least interval."""

from typing import Literal, NamedTuple

SoundName = Literal[
    "chip",
    "stack",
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
    "stack": Character(0.38, 0.04, 6),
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
