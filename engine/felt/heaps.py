"""Where the stacks of a heap stand: side by side at a pile's home, and jumbled together in a pot."""

from collections.abc import Iterator, Sequence

from engine.felt.pieces import CHIP_RADIUS, Point
from engine.felt.room import distance_squared
from engine.felt.state import Felt

HEAP_REACH = 4 * CHIP_RADIUS
"""A pile's stacks this near to a point are one heap."""

# Nearest first. Whole stacks in a row are best, and then the staggered spots between.
_ROWS = ((0, 0), (-43, 0), (43, 0), (-22, -22), (22, -22), (0, 40), (-43, 40), (43, 40), (-22, 8), (22, 8))
_IN_A_BAY = ((0, 0), (-44, 0), (-22, -20), (-12, -20))
_JUMBLE = (
    (-3, -2),
    (28, 8),
    (-32, 10),
    (14, -28),
    (-1, 27),
    (-26, -25),
    (46, -17),
    (33, 34),
    (-53, -9),
    (-34, 36),
    (-6, -50),
    (38, -42),
)
_APART = 22
_POT_RIM = 30
_PLACE_EDGE = 18


def free_spots(felt: Felt, pile: str, centre: Point) -> Iterator[Point]:
    """Where a heap about `centre` may start its next stack, best first. Stacks may lean on one another."""
    layout = felt.layout
    jumbled = layout.is_pot(pile) and centre == layout.home(pile)
    offsets: Sequence[Point] = _JUMBLE if jumbled else _ROWS
    if layout.bay is not None and layout.zone_at(centre):
        offsets = [(dx, dy) for dx, dy in _IN_A_BAY if -dx <= layout.bay]
    for dx, dy in offsets:
        spot = centre[0] + dx, centre[1] + dy
        if _belongs(felt, spot, centre) and _is_bare(felt, spot, pile):
            yield spot


def _belongs(felt: Felt, spot: Point, centre: Point) -> bool:
    """Whether a stack there would be seen as part of the heap, and not of its neighbour."""
    layout, ring = felt.layout, felt.layout.ring
    if ring and ring.holds(centre):
        return distance_squared(spot, (ring.x, ring.y)) <= max(ring.radius - _POT_RIM, 34) ** 2
    zone = layout.zone_at(centre)
    room = zone.box.inset(_PLACE_EDGE) if zone else felt.box.inset(CHIP_RADIUS + 1)
    # The foot of a place is left for the piles' labels.
    below = zone is not None and spot[1] + CHIP_RADIUS + _PLACE_EDGE > zone.box.bottom + 4 and spot != centre
    others = (
        (home for home in layout.homes.values() if home != centre) if centre in layout.homes.values() else ()
    )
    crowds = any(distance_squared(spot, home) < (2 * CHIP_RADIUS) ** 2 for home in others)
    return spot == centre or (room.holds(spot) and layout.zone_at(spot) == zone and not (below or crowds))


def _is_bare(felt: Felt, spot: Point, pile: str) -> bool:
    near, ring = (2 * CHIP_RADIUS) ** 2, felt.layout.ring
    blocks = (*felt.layout.blocks, *([ring.caption] if ring else ()))
    return (
        all(distance_squared(s.at, spot) >= (_APART**2 if s.pile == pile else near) for s in felt.stacks)
        and all(distance_squared(die.at, spot) >= (CHIP_RADIUS + die.size * 2 // 3) ** 2 for die in felt.dice)
        and all(distance_squared(block.clamp(spot), spot) >= CHIP_RADIUS**2 for block in blocks)
    )
