"""Where a thrown die may come to rest, and a thrower that simply puts the dice there."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from engine.felt.pieces import CHIP_RADIUS, Box, Die, Point, Stack, stack_height
from engine.throwing.measures import COS_TILT, REACH, SIN_TILT
from engine.throwing.throw import ThrowRequest, Tumble

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_SLACK = 2.0
"""Pixels that a die may be short of its room: contacts are soft, and resting places are whole pixels."""


class Disc(NamedTuple):
    """Ground that something takes up. It is round on the table, so foreshortened in felt pixels."""

    x: float
    y: float
    radius: float


def resting_dice(request: ThrowRequest) -> list[Die]:
    """The dice that lie still throughout the throw."""
    moving = {die.id for die in request.dice} | {die.id for throw in request.airborne for die in throw.dice}
    return [die for die in request.resting if die.id not in moving]


def die_disc(die: Die) -> Disc:
    return Disc(die.x, die.y, die.size * REACH)


def stack_disc(stack: Stack, die_size: int) -> Disc:
    """A stack's footprint, and the ground behind it where it would hide the top of a die."""
    hidden = max(0.0, stack_height(stack.count) - die_size * SIN_TILT)
    return Disc(stack.x, stack.y - hidden / 2, CHIP_RADIUS + hidden / 2)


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

    @classmethod
    def of(cls, request: ThrowRequest) -> "FreeSpace":
        size = max(die.size for die in request.dice)
        others = resting_dice(request) + [die for throw in request.airborne for die in throw.dice]
        taken = [die_disc(die) for die in others] + [stack_disc(stack, size) for stack in request.stacks]
        return cls(walls(request.tray, size), size * REACH, request.blocks, taken)

    def is_free(self, x: float, y: float) -> bool:
        return self._inside(x, y) and all(room >= self.reach - _SLACK for room in self._distances(x, y))

    def take(self, x: float, y: float) -> None:
        self.taken.append(Disc(x, y, self.reach))

    def take_nearest(self, x: float, y: float) -> Point:
        """Claim the free spot nearest (x, y), or the roomiest one if the tray is full."""
        spot = next((spot for spot in self._spiral(x, y) if self.is_free(*spot)), None)
        if spot is None:
            spots = (spot for spot in self._spiral(x, y) if self._inside(*spot))
            spot = max(spots, key=lambda spot: min(self._distances(*spot)), default=self.walls.centre)
        self.take(*spot)
        return spot

    def _inside(self, x: float, y: float) -> bool:
        box = self.walls
        room = min(x - box.x, box.right - x, (y - box.y) / COS_TILT, (box.bottom - y) / COS_TILT)
        return room >= self.reach - _SLACK

    def _distances(self, x: float, y: float) -> Iterator[float]:
        for disc in reversed(self.taken):
            yield math.hypot(x - disc.x, (y - disc.y) / COS_TILT) - disc.radius
        for box in self.blocks:
            yield math.hypot(max(box.x - x, x - box.right, 0), max(box.y - y, y - box.bottom, 0) / COS_TILT)

    def _spiral(self, x: float, y: float) -> Iterator[Point]:
        """Evenly spread points that cover the tray, nearest first."""
        x, y = self.walls.clamp((round(x), round(y)))
        spacing = self.reach / 3
        for step in range(int((math.hypot(self.walls.width, self.walls.height) / spacing) ** 2) + 1):
            radius, angle = spacing * math.sqrt(step), step * _GOLDEN_ANGLE
            yield round(x + radius * math.cos(angle)), round(y + radius * math.sin(angle))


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
