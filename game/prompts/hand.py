"""The pieces that a seat has within reach, for a device that shows them without the felt."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.felt.pieces import Die
from game.prompts.targets import Target


@dataclass(frozen=True)
class CupInHand:
    """Its gestures stand for buttons of the prompt, which it names by their keys."""

    down: bool
    tipped: bool
    shake_key: str
    tap_key: str


@dataclass(frozen=True)
class HandPieces:
    piles: Sequence[tuple[str, str]]
    """Each pile's name in the engine, and its label."""
    dice: Sequence[Die]
    cup: CupInHand | None = None
    tap_verb: str = ""
    """What tapping a die does, if anything."""
    caption: str = ""
    """What the felt would show of this seat's score."""
    destinations: Sequence[Target] = ()
    """Where chips change hands just by lying there, which on the felt needs no target."""
    over_the_edge: Target | None = None
    """The one of them that chips reach when they are simply slid away."""
