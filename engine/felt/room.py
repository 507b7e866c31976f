"""Finding room on the felt, so that no piece buries another. Integers only: `evolve` depends on it."""

from collections.abc import Iterable, Iterator
from functools import cache

from engine.felt.pieces import CHIP_RADIUS, Box, Die, Point, Stack
from engine.felt.state import Felt

_STEP = 8
_SLIDE_KEEPS_PERCENT = 91
_REBOUND_KEEPS_PERCENT = 60
_FASTEST_SLIDE = 2400
_FINE = 600
"""A slide is computed in this many parts of a pixel."""

# On screen a piece is an upright capsule: its centre's x, the y of its top and of its foot, and a radius.
_Capsule = tuple[int, int, int, int]
_Neighbours = dict[int, list[_Capsule]]
"""For each upright strip of the felt, the pieces that something in it could touch."""
_STRIP = 32


def distance_squared(a: Point, b: Point) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def room_above(count: int) -> int:
    """How much felt a stack keeps clear behind itself. A tall one may hide the foot of its neighbour."""
    return min(count * 3, 30)


def spot_for_stack(felt: Felt, near: Point, count: int) -> Point:
    return _nearest_spot(felt, near, CHIP_RADIUS, room_above(count), felt.box)


def spot_for_die(felt: Felt, near: Point, size: int) -> Point:
    return _nearest_spot(felt, near, _die_radius(size), size * 2 // 5, felt.layout.dice_room)


def slide(felt: Felt, start: Point, velocity: Point, count: int) -> list[Point]:
    """Where flicked chips are, 60 times a second, until they stop or run into something."""
    height = room_above(count)
    bounds, others = _bounds(felt.box, CHIP_RADIUS, height), _neighbours(felt, CHIP_RADIUS)
    path = [bounds.clamp(start)]
    x, y = (value * _FINE for value in path[0])
    vx, vy = (max(-_FASTEST_SLIDE, min(value, _FASTEST_SLIDE)) * _FINE // 60 for value in velocity)
    # Chips let go above another piece pass over it before they touch down.
    was_clear = False
    while abs(vx) + abs(vy) > _FINE // 3:
        x, vx = _glide(x, vx, bounds.x * _FINE, bounds.right * _FINE)
        y, vy = _glide(y, vy, bounds.y * _FINE, bounds.bottom * _FINE)
        point = x // _FINE, y // _FINE
        clear = _is_clear(point, CHIP_RADIUS, height, others, felt.layout.blocks)
        if was_clear and not clear:
            break
        was_clear = clear
        path.append(point)
    return path


def _glide(position: int, speed: int, low: int, high: int) -> tuple[int, int]:
    position += speed
    sign, keeps = (1 if speed > 0 else -1), _SLIDE_KEEPS_PERCENT
    if not low <= position <= high:
        position, sign, keeps = max(low, min(position, high)), -sign, _REBOUND_KEEPS_PERCENT
    return position, sign * (abs(speed) * keeps // 100)


def _nearest_spot(felt: Felt, near: Point, radius: int, height: int, area: Box) -> Point:
    bounds, blocks = _bounds(area, radius, height), felt.layout.blocks
    start = bounds.clamp(near)
    # Most drops land on bare felt, and need no index of the neighbours.
    left, right = start[0] - radius - CHIP_RADIUS, start[0] + radius + CHIP_RADIUS
    abreast = _capsules([stack for stack in felt.stacks if left < stack.x < right], felt.dice)
    if _is_clear(start, radius, height, {start[0] // _STRIP: abreast}, blocks):
        return start
    others, spots = _neighbours(felt, radius), _outwards(start, bounds)
    return next((spot for spot in spots if _is_clear(spot, radius, height, others, blocks)), start)


def _bounds(area: Box, radius: int, height: int) -> Box:
    inner = area.inset(radius + 1)
    return Box(inner.x, inner.y + height, inner.width, inner.height - height)


def _outwards(start: Point, bounds: Box) -> Iterator[Point]:
    yield start
    (x, y), left, top, right, bottom = start, bounds.x, bounds.y, bounds.right, bounds.bottom
    for dx, dy in _offsets():
        if left <= x + dx <= right and top <= y + dy <= bottom:
            yield x + dx, y + dy


@cache
def _offsets() -> list[Point]:
    close = {(x * _STEP, y * _STEP) for x in range(-12, 13) for y in range(-12, 13)}
    far = {(x * 3 * _STEP, y * 3 * _STEP) for x in range(-40, 41) for y in range(-25, 26)}
    return sorted(close | far, key=lambda offset: (distance_squared(offset, (0, 0)), offset))[1:]


def _neighbours(felt: Felt, radius: int) -> _Neighbours:
    strips: _Neighbours = {}
    for capsule in _capsules(felt.stacks, felt.dice):
        x, reach = capsule[0], capsule[3] + radius
        for strip in range((x - reach) // _STRIP, (x + reach) // _STRIP + 1):
            strips.setdefault(strip, []).append(capsule)
    return strips


def _capsules(stacks: Iterable[Stack], dice: Iterable[Die]) -> list[_Capsule]:
    upright = [(each.x, each.y - room_above(each.count), each.y, CHIP_RADIUS) for each in stacks]
    return upright + [_die_capsule(die) for die in dice]


def _die_capsule(die: Die) -> _Capsule:
    return die.x, die.y - die.size * 2 // 5, die.y, _die_radius(die.size)


def _die_radius(size: int) -> int:
    return size * 2 // 3


def _is_clear(at: Point, radius: int, height: int, others: _Neighbours, blocks: tuple[Box, ...]) -> bool:
    x, foot = at
    for other_x, other_top, other_foot, other_radius in others.get(x // _STRIP, ()):
        reach = radius + other_radius
        if -reach < x - other_x < reach:
            gap = max(other_top - foot, foot - height - other_foot, 0)
            if (x - other_x) ** 2 + gap**2 < reach**2:
                return False
    return all(distance_squared(block.clamp(at), at) >= radius**2 for block in blocks)
