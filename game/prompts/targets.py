"""Where a held piece may be dropped, and what dropping it there does."""

from collections.abc import Callable
from dataclasses import dataclass, field

from engine.felt.pieces import Box, Point
from engine.records import Refusal, SeatId


@dataclass(frozen=True)
class Lift:
    """What a hand holds: chips of one pile, dice, or a prop."""

    seat: SeatId
    pile: str = ""
    count: int = 0
    stack: int = 0
    dice: tuple[int, ...] = ()
    prop: str = ""
    fresh: str = ""
    """The colour of `count` chips or dice that come from a supply."""
    stacks: tuple[tuple[int, int], ...] = ()
    """Each stack lifted from, and how many chips. If they are of several piles, `pile` is empty."""
    at: Point = field(default=(0, 0), compare=False)
    """Where it is let go."""


@dataclass(frozen=True)
class Target:
    """Somewhere that a lift means something. The first one under the hand wins."""

    box: Box
    label: str
    """Without one it is not lit, and stands for the bare felt."""
    on_drop: Callable[[Lift], int | None] | None = None
    """Returns the number of the command it sent, or None to have the lift slide home.
    Without it the chips simply lie where they were dropped, as an unconfirmed bid does."""
    round: bool = False
    refusal: Refusal | None = None
    """If set, it is not lit, and a drop slides home and says this."""
