"""Where a thrown die may come to rest, and a thrower that simply puts the dice there."""

import cmath
import math
import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec.structs import replace

from engine.felt.pieces import CHIP_RADIUS, Box, Die, Point, Stack, stack_height
from engine.throwing.measures import COS_TILT, REACH, SIN_TILT
from engine.throwing.throw import ThrowRequest, Tumble

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_CLOSE_SPOTS = 90
_WIDER_SPOTS = 500
"""Enough to get out of a heap of chips, and far cheaper than a survey of the whole tray."""
_LATTICE = 10
_SLACK = 2.0
"""Pixels that a die may be short of its room: contacts are soft, and resting places are whole pixels."""


Disc = tuple[float, float, float]
"""Ground that something takes up: x, y and radius. It is round on the table, so foreshortened on the felt."""


def resting_dice(request: ThrowRequest) -> list[Die]:
    """The dice that lie still throughout the throw."""
    moving = {die.id for die in request.dice} | {die.id for throw in request.airborne for die in throw.dice}
    return [die for die in request.resting if die.id not in moving]


def die_disc(die: Die) -> Disc:
    return die.x, die.y, die.size * REACH


@lru_cache(maxsize=256)
def hidden_behind(count: int, die_size: int) -> float:
    """How far behind a stack it would hide the top of a die."""
    return max(0.0, stack_height(count) - die_size * SIN_TILT)


def stack_discs(stacks: Iterable[Stack], die_size: int) -> list[Disc]:
    return [
        (stack.x, stack.y - back, CHIP_RADIUS) for stack in stacks for back in _backs(stack.count, die_size)
    ]


@lru_cache(maxsize=256)
def _backs(count: int, die_size: int) -> list[float]:
    """How far behind a stack's foot each disc lies that covers what it hides."""
    hidden = hidden_behind(count, die_size)
    more = math.ceil(hidden / 30)
    return [hidden * step / max(more, 1) for step in range(more + 1)]


def keep_off(request: ThrowRequest) -> list[Box]:
    """The captions, and the felt before each from which a die would rise to hide it."""
    rise = round(request.dice[0].size * SIN_TILT * 0.8)
    return [Box(box.x, box.y, box.width, box.height + rise) for box in request.layout.captions]


def walls(tray: Box, die_size: int) -> Box:
    """The far wall stands inside the tray, because the top of a die is drawn above its footprint."""
    rise = min(math.ceil(die_size * SIN_TILT), tray.height)
    return Box(tray.x, tray.y + rise, tray.width, tray.height - rise)


@dataclass
class FreeSpace:
    """Finds and reserves resting spots for dice of one size."""

    walls: Box
    reach: float
    blocks: tuple[Box, ...]
    taken: list[Disc]
    _room: dict[Point, float] = field(default_factory=dict)
    """How far each point of a lattice is from anything, as far as that matters. It is made when needed."""

    @classmethod
    def of(cls, request: ThrowRequest) -> "FreeSpace":
        size = max(die.size for die in request.dice)
        others = resting_dice(request) + [die for throw in request.airborne for die in throw.dice]
        taken = [die_disc(die) for die in others]
        taken += stack_discs(request.stacks, size)
        return cls(walls(request.tray, size), size * REACH, (*request.blocks, *keep_off(request)), taken)

    def is_free(self, x: float, y: float) -> bool:
        needed = self.reach - _SLACK
        for disc_x, disc_y, radius in reversed(self.taken):
            reach = needed + radius
            if -reach < x - disc_x < reach and math.hypot(x - disc_x, (y - disc_y) / COS_TILT) < reach:
                return False
        return self._inside(x, y) and self._from_blocks(x, y) >= needed

    def take(self, x: float, y: float) -> None:
        self.taken.append(disc := (x, y, self.reach))
        if self._room:
            self._mark(disc)

    def take_close(self, x: float, y: float, spots: int = _CLOSE_SPOTS) -> Point | None:
        """Claim a free spot among the first of a spiral round (x, y): by default, within about two dice."""
        x, y = self.walls.inset(round(self.reach)).clamp((round(x), round(y)))
        furthest = self.reach * (math.sqrt(spots) / 3 + 1) + 1
        near = [disc for disc in self.taken if math.dist((x, y), disc[:2]) < furthest + disc[2]]
        # Most spots are taken, so each is tried only against the discs in its own quarter.
        quarters = {
            (right, below): FreeSpace(self.walls, self.reach, self.blocks, discs)
            for right, half in _either_side(near, 0, x, self.reach)
            for below, discs in _either_side(half, 1, y, self.reach)
        }
        for across, down in _spiral(self.reach)[:spots]:
            if quarters[across > 0, down > 0].is_free(x + across, y + down):
                self.take(x + across, y + down)
                return x + across, y + down
        return None

    def take_nearest(self, x: float, y: float) -> Point:
        """Claim the free spot nearest (x, y), or the roomiest one if the tray is full."""
        if spot := None if self._room else self.take_close(x, y) or self.take_close(x, y, _WIDER_SPOTS):
            return spot
        room = self._room or self._survey()
        if free := [spot for spot, clear in room.items() if clear >= self.reach - _SLACK]:
            spot = min(free, key=lambda each: (each[0] - x) ** 2 + (each[1] - y) ** 2)
        else:
            spot = max(room, key=room.__getitem__, default=self.walls.centre)
        self.take(*spot)
        return spot

    def _survey(self) -> dict[Point, float]:
        box = self.walls
        across, down = (
            range(low - low % _LATTICE, high, _LATTICE)
            for low, high in ((box.x, box.right), (box.y, box.bottom))
        )
        spots = ((x, y) for x in across for y in down if self._inside(x, y))
        # Chips can be moved from under a die, and so are less in the way than a block or a caption.
        self._room = {
            spot: self.reach if self._from_blocks(*spot) >= self.reach else -math.inf for spot in spots
        }
        for disc in self.taken:
            self._mark(disc)
        return self._room

    def _mark(self, disc: Disc) -> None:
        (disc_x, disc_y, radius), room = disc, self._room
        reach = radius + self.reach
        across, down = (
            range(math.ceil((middle - reach) / _LATTICE) * _LATTICE, int(middle + reach), _LATTICE)
            for middle in disc[:2]
        )
        for x in across:
            for y in down:
                clear = math.hypot(x - disc_x, (y - disc_y) / COS_TILT) - radius
                if clear < room.get((x, y), -math.inf):
                    room[x, y] = clear

    def _inside(self, x: float, y: float) -> bool:
        box = self.walls
        room = min(x - box.x, box.right - x, (y - box.y) / COS_TILT, (box.bottom - y) / COS_TILT)
        return room >= self.reach - _SLACK

    def _from_blocks(self, x: float, y: float) -> float:
        return min(
            (
                math.hypot(max(box.x - x, x - box.right, 0), max(box.y - y, y - box.bottom, 0) / COS_TILT)
                for box in self.blocks
            ),
            default=math.inf,
        )


def _either_side(discs: list[Disc], axis: int, line: int, reach: float) -> list[tuple[bool, list[Disc]]]:
    """The discs that may touch a die before this line, and those that may touch one beyond it."""
    return [
        (False, [disc for disc in discs if disc[axis] - disc[2] - reach < line]),
        (True, [disc for disc in discs if disc[axis] + disc[2] + reach > line]),
    ]


@lru_cache(maxsize=16)
def _spiral(reach: float) -> list[Point]:
    spots = (cmath.rect(reach / 3 * math.sqrt(step), step * _GOLDEN_ANGLE) for step in range(_WIDER_SPOTS))
    return [(round(spot.real), round(spot.imag)) for spot in spots]


def place_without_physics(request: ThrowRequest) -> Tumble:
    """Scatter the dice on free spots in the flick's direction. There is no track."""
    if not request.dice:
        return Tumble(())
    chance = random.Random(request.seed)
    space = FreeSpace.of(request)
    scatter = round(space.reach * 2 * math.sqrt(len(request.dice)))
    margin = min(scatter, space.walls.width // 2, space.walls.height // 2)
    x, y = space.walls.inset(margin).clamp((request.x + request.vx // 3, request.y + request.vy // 3))
    placed = []
    for die in request.dice:
        spot = space.take_nearest(x + chance.uniform(-scatter, scatter), y + chance.uniform(-margin, margin))
        placed.append(replace(die, x=spot[0], y=spot[1], yaw=chance.randrange(360)))
    return Tumble(tuple(placed))
