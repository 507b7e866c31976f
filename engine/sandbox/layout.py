"""Where things lie on a free table: supplies along the far edge, then the pad, the places and the pots."""

from functools import lru_cache
from math import isqrt

from msgspec.structs import replace

from engine.felt.layout import Layout, Place, Zone
from engine.felt.pieces import CHIP_RADIUS, TALLEST_STACK, WIDTH, Box, ChipKind, Point
from engine.records import SeatId
from engine.sandbox.holders import LOOSE, pile_of, pot_holder, pots
from engine.sandbox.setup import Setup
from engine.sandbox.state import SandboxTable

DICE_BOX = Box(8, 6, 306, 92)
RACK = Box(WIDTH // 2 - 174, 6, 348, 92)
PLAQUE = Box(WIDTH - 314, 6, 306, 92)
"""Where the last throw is shown."""
HEADING = 34
"""The top of a place, which holds its name, worth and markers."""
PAD_LABELS = 112
_TOP = RACK.bottom + 2
_PLACE_HEIGHT = 140
_WIDEST_PLACE = 480
_WIDEST_PAD = 440
_POT_SIZE = 340, 190
_CUP_WIDTH = 78


def layout(table: SandboxTable) -> Layout:
    return _layout(table.rules.setup, table.playing, pots(table), table.felt.height)


def pad_box(table: SandboxTable) -> Box:
    return table.felt.layout.fixtures[-1]


def cup_box(place: Box) -> Box:
    return Box(place.x + 8, place.y + HEADING, _CUP_WIDTH, place.height - HEADING - 8)


def cup_dice_box(setup: Setup, place: Box) -> Box:
    """Beside the cup. Where a place holds chips too, they have its right half."""
    cup = cup_box(place)
    right = cup.right + (place.right - cup.right) * 2 // 5 if setup.places else place.right - 8
    return Box(cup.right, cup.y, right - cup.right, cup.height)


@lru_cache(maxsize=32)
def _layout(setup: Setup, seats: tuple[SeatId, ...], pot_numbers: tuple[int, ...], height: int) -> Layout:
    room, roomy = Box(0, _TOP, WIDTH, height - _TOP), setup.places or bool(setup.cup)
    pad_width = min(PAD_LABELS + 72 * max(len(seats), 2), _WIDEST_PAD) + 12 if setup.has_pad else 0
    # Mere name plates make way for the pad. Places for chips or cups need the whole width.
    edge = room if roomy else replace(room, width=WIDTH - pad_width)
    deep = _PLACE_HEIGHT if roomy else HEADING + 10
    in_a_row = 2 if setup.places and (setup.cup or len(setup.colours) > 4) else 4
    places = _places(seats, edge, deep, in_a_row) if roomy or setup.markers else ()
    above, below = deep * (len(places) > in_a_row), deep * bool(places)
    tray = Box(0, room.y + above, WIDTH - pad_width, room.height - above - below)
    beside = tray if roomy else room
    pad = [Box(tray.right + 4, beside.y + 4, pad_width - 12, beside.height - 12)] if pad_width else []
    zones = tuple(
        Zone(pot_holder(n), box) for n, box in zip(pot_numbers, _pots(len(pot_numbers), tray), strict=True)
    )
    homes = _homes(setup, LOOSE, Box(tray.centre[0] - 180, tray.bottom - 50, 360, 0))
    for zone in zones:
        homes |= _homes(setup, zone.holder, zone.box.inset(14), lift=zone.box.height // 5)
    for place in places if setup.places else ():
        left = cup_dice_box(setup, place.box).right if setup.cup else place.box.x + 8
        homes |= _homes(
            setup, str(place.seat), Box(left, place.box.bottom - 42, place.box.right - 8 - left, 0)
        )
    kinds = tuple(ChipKind(colour, setup.value(colour)) for colour in setup.colours)
    return Layout(
        tray,
        RACK,
        homes,
        places,
        fixtures=(DICE_BOX, PLAQUE, *pad),
        kinds=kinds,
        mixed=True,
        heap=TALLEST_STACK // 2 if places else TALLEST_STACK,
        zones=zones,
        captions=tuple(replace(zone.box, height=HEADING + 6) for zone in zones),
    )


def _places(seats: tuple[SeatId, ...], room: Box, deep: int, in_a_row: int) -> tuple[Place, ...]:
    """Clockwise: along the near edge from the right, and with many players back along the far one."""
    near = len(seats) if len(seats) <= in_a_row else (len(seats) + 1) // 2
    boxes = [
        *reversed(_row(near, Box(room.x, room.bottom - deep, room.width, deep), _WIDEST_PLACE)),
        *_row(len(seats) - near, Box(room.x, room.y, room.width, deep), _WIDEST_PLACE),
    ]
    return tuple(Place(seat, box) for seat, box in zip(seats, boxes, strict=True))


def _pots(count: int, tray: Box) -> list[Box]:
    width, deep = _POT_SIZE[0], min(_POT_SIZE[1], tray.height - 30)
    return [
        box.inset(4) for box in _row(count, Box(tray.x, tray.centre[1] - deep // 2, tray.width, deep), width)
    ]


def _row(count: int, strip: Box, widest: int) -> list[Box]:
    share = strip.width // max(count, 1)
    width = min(share, widest)
    return [
        Box(strip.x + share * n + (share - width) // 2, strip.y, width, strip.height) for n in range(count)
    ]


def _homes(setup: Setup, holder: str, strip: Box, lift: int = 0) -> dict[str, Point]:
    """A spot for each colour, evenly along the foot of a strip, and in a zigzag where it is short."""
    step = strip.width // len(setup.colours)
    stagger = isqrt(max((2 * CHIP_RADIUS + 1) ** 2 - step**2, 0))
    return {
        pile_of(colour, holder): (
            strip.x + step * index + step // 2,
            strip.bottom - lift - stagger * (index % 2),
        )
        for index, colour in enumerate(setup.colours)
    }
