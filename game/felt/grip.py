"""One pointer, finger or keyboard hand, from the moment it goes down."""

from collections import deque
from dataclasses import dataclass, field

from pygame import Vector2

from engine.felt.pieces import FELT, Box
from engine.records import NOBODY, SeatId
from game.felt.loads import Load
from game.felt.projection import whole
from game.felt.scene import Prop

MOUSE_HAND = 0
KEYBOARD_HAND = 1
FIRST_FINGER = 2
_FLICK_SECONDS = 0.06
_WITHIN_RAIL = FELT.inset(8)
_MOUSE_SLOP = 5
_FINGER_SLOP = 10


@dataclass(eq=False)
class Grip:
    hand: int
    origin: Vector2
    began: float
    load: Load | None = None
    prop: Prop | None = None
    """What it went down on, which it may tap or start to drag."""
    reaching: SeatId = NOBODY
    """It wants this seat's dice as soon as they may be thrown."""
    bare: bool = False
    """It went down on nothing that it can lift, so dragging draws a box."""
    moved: bool = False
    dwelt: bool = False
    """Holding still has done what it does, or no longer can."""
    _trail: deque[tuple[float, Vector2]] = field(default_factory=lambda: deque(maxlen=64))

    def __post_init__(self) -> None:
        self.at = self.origin.copy()
        self._trail.append((self.began, self.origin))

    @property
    def touch(self) -> bool:
        return self.hand >= FIRST_FINGER

    @property
    def box(self) -> Box | None:
        if not (self.bare and self.moved):
            return None
        (left, right), (top, bottom) = (
            sorted(ends) for ends in zip(whole(self.origin), whole(self.at), strict=True)
        )
        return Box(left, top, right - left, bottom - top)

    def move(self, at: Vector2, clock: float) -> None:
        self.at = at.copy()
        self.moved |= at.distance_to(self.origin) > (_FINGER_SLOP if self.touch else _MOUSE_SLOP)
        if self.load:
            self.load.at = Vector2(_WITHIN_RAIL.clamp(whole(at)))
        # All the events of a frame bear one time.
        if len(self._trail) > 1 and self._trail[-1][0] == clock:
            self._trail.pop()
        self._trail.append((clock, self.at))

    def velocity(self, clock: float) -> Vector2:
        """Over the last moments only, so that a hand that has stopped does not flick."""
        earlier = (sample for sample in reversed(self._trail) if clock - sample[0] >= _FLICK_SECONDS)
        then, there = next(earlier, self._trail[0])
        return (self.at - there) / (clock - then) if clock > then else Vector2()
