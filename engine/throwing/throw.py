"""A throw's request and result. The faces are drawn first, and the thrower only animates them."""

from engine.felt.layout import Layout
from engine.felt.pieces import FELT, Box, Die, Spill, Stack
from engine.felt.state import Felt
from engine.records import Record

FRAMES_PER_SECOND = 60


class Airborne(Record, frozen=True):
    """An earlier throw that is still tumbling, `frame` frames into its track."""

    dice: tuple[Die, ...]
    track: bytes
    frame: int


class ThrowRequest(Record, frozen=True):
    """All that the physics needs for one throw of dice or toss of chips."""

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
    layout: Layout = Layout(FELT, Box(0, 0, 0, 0), {})
    """For its places, pots and captions."""
    felt: Box = FELT
    tossed: tuple[tuple[int, int], ...] = ()
    """In a toss, which has no dice: each stack lifted from, and how many chips."""
    fixed: tuple[int, ...] = ()
    """Stacks that nothing may move, since they are in a hand or still spilling."""

    @classmethod
    def on(
        cls, felt: Felt, dice: tuple[Die, ...], x: int, y: int, vx: int, vy: int, seed: int
    ) -> "ThrowRequest":
        layout, resting = felt.layout, tuple(die for die in felt.dice if not die.covered)
        return cls(
            dice,
            x,
            y,
            vx,
            vy,
            layout.dice_room,
            felt.stacks,
            resting,
            layout.blocks,
            (),
            seed,
            layout,
            felt.box,
        )


class Tumble(Record, frozen=True):
    dice: tuple[Die, ...]
    """The same dice in the same order, at rest."""
    track: bytes = b""
    """Every pose on the way. It is empty when nobody is to see the throw."""
    spills: tuple[Spill, ...] = ()
