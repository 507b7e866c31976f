"""The stacks and dice that lie on the felt, and its coordinates.

Felt coordinates are whole pixels of the felt as drawn in a 1280×720 window: x to the right, y down.
A piece's position is the centre of its footprint.
"""

from engine.felt.die_kinds import FACES, DieKind, face_of
from engine.felt.piles import holder_of, kinds_of, owner_of
from engine.records import Record, SeatId, Wordless

WIDTH = 992
HEIGHT = 612
CHIP_RADIUS = 21
CHIP_THICKNESS = 5
TALLEST_STACK = 20
"""No stack is built higher. One that an older journal left is drawn as if it had this many chips."""
DIE_SIZE = 44
TILT_DEGREES = 24
"""The camera leans this far from straight down, so depth on the felt is foreshortened by its cosine."""

Point = tuple[int, int]


class Box(Record, frozen=True):
    """A rectangle in felt pixels."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width // 2, self.y + self.height // 2

    def holds(self, point: tuple[float, float]) -> bool:
        return self.x <= point[0] <= self.right and self.y <= point[1] <= self.bottom

    def inset(self, margin: int) -> "Box":
        return Box(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)

    def clamp(self, point: Point) -> Point:
        return min(max(point[0], self.x), self.right), min(max(point[1], self.y), self.bottom)


FELT = Box(0, 0, WIDTH, HEIGHT)


class ChipKind(Record, frozen=True):
    name: str
    """It also chooses the chip's look."""
    value: int = 0
    """What one is worth, or 0 where chips are only counted."""


class Stack(Record, frozen=True):
    """Chips of one holder, one upon another. They stay that holder's wherever they lie."""

    id: int
    chips: tuple[str, ...]
    """The pile of each chip, from the bottom up."""
    x: int
    y: int

    @property
    def at(self) -> Point:
        return self.x, self.y

    @property
    def top(self) -> Point:
        """Where the middle of its top face is drawn."""
        return self.x, self.y - stack_height(self.count)

    @property
    def count(self) -> int:
        return len(self.chips)

    @property
    def pile(self) -> str:
        """That of its top chip."""
        return self.chips[-1]

    @property
    def kinds(self) -> tuple[str, ...]:
        return kinds_of(self.chips)

    @property
    def holder(self) -> str:
        return holder_of(self.pile)

    @property
    def owner(self) -> SeatId:
        return owner_of(self.pile)


Part = tuple[int, int, int]
"""So many chips of a stack, and their x and y."""


class Spill(Wordless, frozen=True):
    """A stack as physics found it, and where its parts came to rest, from the bottom up."""

    stack: Stack
    parts: tuple[Part, ...]


def stack_height(count: int) -> int:
    return min(count, TALLEST_STACK) * CHIP_THICKNESS


class Die(Record, frozen=True):
    """A die at rest, flat, with `face` up and turned `yaw` degrees about the vertical."""

    id: int
    seat: SeatId
    x: int
    y: int
    face: int
    yaw: int = 0
    size: int = DIE_SIZE
    colour: str = "ivory"
    kept: bool = False
    """Set aside by the rules: it cannot be picked up or thrown."""
    kind: DieKind = "d6"
    cup: SeatId = 0
    """The seat in whose cup it lies."""
    covered: bool = False
    """Its cup hides it, and `face` is 0 for anyone who may not look."""

    @property
    def sides(self) -> int:
        return len(FACES[self.kind])

    @property
    def value(self) -> int:
        """What it adds to a total: a d% counts in tens, and a Fate die from -1 to 1."""
        return face_of(self.kind, self.face).value

    @property
    def label(self) -> str:
        return face_of(self.kind, self.face).label

    @property
    def at(self) -> Point:
        return self.x, self.y


# The yaw that a die gains by rolling over the edge between each face and the next.
_TURN_DEGREES = {1: 0, 2: 90, 3: 0, 4: 270, 5: 0, 6: 0}


def tipped_yaw(face: int, yaw: int) -> int:
    """The yaw of a die that showed `face`, once it has tipped to the next face."""
    return (yaw + _TURN_DEGREES[face]) % 360
