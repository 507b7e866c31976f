"""What a game puts on the felt besides chips and dice, and where lifted things may go.

Boxes are in felt pixels.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import pygame

from engine.felt.pieces import Box, Point
from engine.records import NOBODY, Refusal, SeatId
from game.art.palette import Mood

Painter = Callable[[pygame.Surface, pygame.Rect, float], None]
"""Paints into a rectangle of window pixels, at so many window pixels to a felt pixel."""


@dataclass(frozen=True)
class Prop:
    """A flat thing under the pieces: a place, a card, a vote marker. It is repainted when it changes."""

    key: str
    box: Box
    paint: Painter | None = field(default=None, compare=False)
    state: object = None
    """Whatever `paint` shows."""
    label: str = ""
    """Shown on hover and on keyboard focus."""
    on_tap: Callable[[], None] | None = field(default=None, compare=False)
    dragged_by: SeatId = NOBODY
    """The seat for which a hand may drag it to a target."""
    die: int = 0
    """The kept die that it stands for, which is then what gets tapped and dragged."""
    supplies: str = ""
    """The colour of the new chips or dice that dragging it gives, in place of the prop itself."""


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


@dataclass(frozen=True)
class Scene:
    mood: Mood
    rack: tuple[str, ...]
    """The kinds of chip in the rack."""
    props: Sequence[Prop] = ()
    targets: Callable[[Lift], Sequence[Target]] = lambda _: ()
    on_dice_lifted: Callable[[SeatId], None] = lambda _: None
    """Called when a hand reaches for a seat's dice while it owes no roll, which may mean "done bumping"."""
