"""Where things lie on a free table: supplies along the far edge, then the pad, the places and the pots."""

from functools import lru_cache

from engine.felt.layout import Layout, Place, Zone
from engine.felt.pieces import TALLEST_STACK, WIDTH, Box, ChipKind, Point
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
_WIDEST_PLACE = 420
_IN_A_ROW = 4
_POT_SIZE = 340, 190
_CUP_WIDTH = 78


def layout(table: SandboxTable) -> Layout:
    return _layout(table.rules.setup, table.playing, pots(table), table.felt.height)


def pad_box(table: SandboxTable) -> Box:
    return _pad_box(len(table.playing), table.felt.height)


def cup_box(place: Box) -> Box:
    return Box(place.x + 8, place.y + HEADING, _CUP_WIDTH, place.height - HEADING - 8)


def cup_dice_box(setup: Setup, place: Box) -> Box:
    """Beside the cup. Where a place holds chips too, they have its right half."""
    cup = cup_box(place)
    right = cup.right + (place.right - cup.right) * 2 // 5 if setup.places else place.right - 8
    return Box(cup.right, cup.y, right - cup.right, cup.height)


@lru_cache(maxsize=32)
def _layout(setup: Setup, seats: tuple[SeatId, ...], pot_numbers: tuple[int, ...], height: int) -> Layout:
    pad = [_pad_box(len(seats), height)] if setup.has_pad else []
    room = Box(0, _TOP, pad[0].x - 4 if pad else WIDTH, height - _TOP)
    deep = _PLACE_HEIGHT if setup.places or setup.cup else HEADING + 10
    places = _places(seats, room, deep) if setup.places or setup.cup or setup.markers else ()
    above, below = deep * (len(places) > _IN_A_ROW), deep * bool(places)
    tray = Box(room.x, room.y + above, room.width, room.height - above - below)
    zones = tuple(
        Zone(pot_holder(n), box) for n, box in zip(pot_numbers, _pots(len(pot_numbers), tray), strict=True)
    )
    homes = _homes(setup, LOOSE, Box(tray.centre[0] - 180, tray.bottom - 50, 360, 0))
    for zone in zones:
        homes |= _homes(setup, zone.holder, zone.box.inset(14), lift=zone.box.height // 3)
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
    )


def _pad_box(players: int, height: int) -> Box:
    width = min(PAD_LABELS + 72 * max(players, 2), 440)
    return Box(WIDTH - 8 - width, _TOP + 4, width, height - _TOP - 12)


def _places(seats: tuple[SeatId, ...], room: Box, deep: int) -> tuple[Place, ...]:
    """Clockwise: along the near edge from the right, and with many players back along the far one."""
    near = len(seats) if len(seats) <= _IN_A_ROW else (len(seats) + 1) // 2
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
    """A spot for each colour, evenly along the foot of a strip."""
    step = strip.width // len(setup.colours)
    return {
        pile_of(colour, holder): (strip.x + step * index + step // 2, strip.bottom - lift)
        for index, colour in enumerate(setup.colours)
    }
