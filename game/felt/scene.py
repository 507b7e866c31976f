"""What a game puts on the felt besides chips and dice, and where lifted things may go.

Boxes are in felt pixels.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from engine.felt.pieces import Box
from engine.records import NOBODY, SeatId
from game.colours import Mood
from game.prompts.targets import Lift, Target

if TYPE_CHECKING:
    from pygame import Rect, Surface

Painter = Callable[["Surface", "Rect", float], None]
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
    on_hold: Callable[[bool], None] | None = field(default=None, compare=False)
    """Told when a hand comes down on it, and when that hand leaves."""
    dragged_by: SeatId = NOBODY
    """The seat for which a hand may drag it to a target."""
    die: int = 0
    """The kept die that it stands for, which is then what gets tapped and dragged."""
    supplies: str = ""
    """The new pieces that dragging it gives: a colour of chips, or a look and kind of die, as "onyx d20"."""


@dataclass(frozen=True)
class FeltScene:
    """The game's part of the felt for the current state: its look, props and drop targets."""

    mood: Mood
    rack: tuple[str, ...]
    """The kinds of chip in the rack."""
    props: Sequence[Prop] = ()
    targets: Callable[[Lift], Sequence[Target]] = lambda _: ()
    on_dice_lifted: Callable[[SeatId], None] = lambda _: None
    """Called when a hand reaches for a seat's dice while it owes no roll, which may mean "done bumping"."""
    on_die_tapped: Callable[[SeatId, int], None] | None = None
    """In free play, what a tap on one die does in place of throwing it."""
    seat: SeatId = NOBODY
    """Which of this device's seats handles the pieces that any of them may."""
    grab_anywhere: bool = False
    """Any press takes the nearest handful, and letting go always throws it."""
    throws_together: bool = False
    """In free play, flicking one die throws all that are not kept."""

    def prop(self, key: str) -> Prop | None:
        return next((prop for prop in self.props if prop.key == key), None)
