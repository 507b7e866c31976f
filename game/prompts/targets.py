"""Where a held piece may be dropped, and what dropping it there does. Boxes are in felt pixels."""

from collections.abc import Callable
from dataclasses import dataclass, field

from engine.felt.layout import Layout
from engine.felt.pieces import CHIP_RADIUS, CHIP_THICKNESS, TALLEST_STACK, Box, Point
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
    chips: tuple[str, ...] = field(default=(), compare=False)
    """The pile of each chip lifted from a stack."""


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


_TRACK_HEIGHT = 17
PILES_WIDTH = 122


def track_box(place: Box, index: int) -> Box:
    width = min(place.width - PILES_WIDTH - 10, 170)
    return Box(place.x + 11, place.y + 60 + index * _TRACK_HEIGHT, width, _TRACK_HEIGHT)


def marker_box(place: Box) -> Box:
    """Where a vote marker lies."""
    return Box(place.right - 40, place.y + 4, 34, 34)


def pile_box(layout: Layout, pile: str) -> Box:
    """Around a pile at its home, with its label."""
    x, y = layout.home(pile)
    top = y - CHIP_RADIUS - TALLEST_STACK * CHIP_THICKNESS // 2
    return Box(x - CHIP_RADIUS - 6, top, 2 * CHIP_RADIUS + 12, y + CHIP_RADIUS + 18 - top)
