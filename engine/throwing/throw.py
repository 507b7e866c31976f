"""A throw's request and result. The faces are drawn first, and the thrower only animates them."""

from engine.felt.pieces import Box, Die, Stack
from engine.records import Record

FRAMES_PER_SECOND = 60


class Airborne(Record, frozen=True):
    """An earlier throw that is still tumbling, `frame` frames into its track."""

    dice: tuple[Die, ...]
    track: bytes
    frame: int


class ThrowRequest(Record, frozen=True):
    dice: tuple[Die, ...]
    """The dice to throw, each with the face that must end on top."""
    x: int
    y: int
    """The point of the felt under the hand."""
    vx: int
    vy: int
    """The flick, in felt pixels a second."""
    tray: Box
    stacks: tuple[Stack, ...] = ()
    resting: tuple[Die, ...] = ()
    blocks: tuple[Box, ...] = ()
    airborne: tuple[Airborne, ...] = ()
    seed: int = 0


class Tumble(Record, frozen=True):
    dice: tuple[Die, ...]
    """The same dice in the same order, at rest."""
    track: bytes = b""
    """Every pose on the way. It is empty when nobody is to see the throw."""
