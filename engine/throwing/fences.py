"""Where moving chips may go, so that physics never makes one look like somebody else's.

Knocked chips stay in the place, pot or open felt where they lay, which also keeps a bid in the ring as it
was. Tossed chips may go anywhere but into another player's place.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

from engine.felt.layout import Layout, Ring
from engine.felt.pieces import CHIP_RADIUS, Box, Stack

_RAIL = CHIP_RADIUS - 4
"""A little beyond where the rail itself stops a chip."""
_POT_RIM = 30
"""Room for the widest chip as it is drawn. A small ring keeps less."""
_CLEAR_OF_ZONES = 14
_FAR_BEYOND = 1000
"""Leaving the ring is worse than any trespass within it."""


@dataclass(frozen=True)
class Fence:
    """The area in which a chip's centre must stay."""

    within: Box
    outside: tuple[Box, ...] = ()
    ring: Ring | None = None
    in_pot: bool = False
    """It keeps chips in a place or pot, and not out of one."""

    def trespass(self, x: float, y: float) -> float:
        """How many pixels a point is beyond the fence, or 0."""
        box = self.within
        beyond = max(box.x - x, x - box.x - box.width, box.y - y, y - box.y - box.height, 0.0)
        for box in self.outside:
            if box.y < y < box.y + box.height and box.x < x < box.x + box.width:
                beyond = max(beyond, min(x - box.x, box.right - x, y - box.y, box.bottom - y))
        if ring := self.ring:
            out = math.hypot(x - ring.x, y - ring.y) - ring.radius
            if self.in_pot and out > -2:
                return _FAR_BEYOND + out
            rim = min(_POT_RIM, ring.radius * 0.4)
            beyond = max(beyond, out + rim if self.in_pot else _CLEAR_OF_ZONES - out)
        return beyond

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        """A point within the fence, near to this one."""
        x, y = self.within.clamp((round(x), round(y)))
        around = ((x + dx * step, y + dy * step) for step in range(0, 400, 4) for dx, dy in _WAYS)
        return next((point for point in around if not self.trespass(*point)), (x, y))


_WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0))


def fence_for_knock(layout: Layout, felt: Box, stack: Stack) -> Fence:
    if layout.ring and layout.ring.holds(stack.at):
        return _in_ring(layout.ring, felt)
    if zone := layout.zone_at(stack.at):
        return _in_zone(layout, zone.box)
    return _open_felt(layout.blocks, felt, tuple(zone.box for zone in layout.all_zones), layout.ring)


def fence_for_toss(layout: Layout, felt: Box, stack: Stack) -> Fence:
    return _open_felt(layout.blocks, felt, tuple(p.box for p in layout.places if p.seat != stack.owner))


def caught_by_pot(layout: Layout, felt: Box, stack: Stack, x: float, y: float) -> Fence | None:
    """A pot is a bowl: a chip that has been tossed into it stays there."""
    if (ring := layout.ring) and math.hypot(x - ring.x, y - ring.y) < ring.radius - 2:
        return _in_ring(ring, felt)
    pots = (zone for zone in layout.zones if zone.holder != stack.holder)
    return next((_in_zone(layout, pot.box) for pot in pots if pot.box.inset(2).holds((x, y))), None)


@lru_cache(maxsize=16)
def _open_felt(
    blocks: tuple[Box, ...], felt: Box, closed: tuple[Box, ...], ring: Ring | None = None
) -> Fence:
    """A chip may fly over a block, unless that stands so near the rail that the chip could be wedged."""
    room = felt.inset(2 * CHIP_RADIUS)
    walls = [b for b in blocks if not (room.holds((b.x, b.y)) and room.holds((b.right, b.bottom)))]
    return Fence(felt.inset(_RAIL), tuple(box.inset(-_CLEAR_OF_ZONES) for box in (*closed, *walls)), ring)


def _in_zone(layout: Layout, zone: Box) -> Fence:
    """Below its heading, if it has one."""
    top = max((box.bottom for box in layout.captions if zone.holds(box.centre)), default=zone.y)
    return Fence(Box(zone.x, top, zone.width, zone.bottom - top).inset(CHIP_RADIUS), in_pot=True)


def _in_ring(ring: Ring, felt: Box) -> Fence:
    return Fence(felt.inset(_RAIL), (ring.caption.inset(-_CLEAR_OF_ZONES - 2),), ring, in_pot=True)
