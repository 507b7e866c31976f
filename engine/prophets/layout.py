"""Where things lie on a Dark Prophets felt."""

from engine.felt.layout import Layout, seated_layout
from engine.felt.pieces import DIE_SIZE, WIDTH, Point
from engine.prophets.state import CHIP_KINDS, STAKES, ProphetsTable
from engine.prophets.turn import Turn
from engine.records import SeatId

_LANE_FROM_MIDDLE = 270
_ROW_FROM_EDGE = 48


def layout(table: ProphetsTable) -> Layout:
    return seated_layout(table.playing, CHIP_KINDS, STAKES, table.felt.height)


def lane(table: ProphetsTable, seat: SeatId) -> Point:
    """Where a side's dice lie: on the side of the ring that is nearer its place than its opponent's."""
    x, y = table.felt.layout.dice_room.centre
    leftmost = min(table.frame(Turn).sides, key=lambda side: in_front_of(table, side)[0])
    return x + (-_LANE_FROM_MIDDLE if seat == leftmost else _LANE_FROM_MIDDLE), y


def in_front_of(table: ProphetsTable, seat: SeatId) -> Point:
    """The open felt nearest to a place, clear of the rack."""
    tray, place = table.felt.layout.tray, table.felt.layout.place(seat)
    if place is None:
        return tray.centre
    if place.y < tray.y:
        return place.centre[0], tray.y + _ROW_FROM_EDGE
    over_rack = abs(place.centre[0] - WIDTH // 2) < table.felt.layout.rack.width
    return place.centre[0], (table.felt.layout.rack.y if over_rack else tray.bottom) - _ROW_FROM_EDGE


def die_size(dice: int) -> int:
    """For so many dice on the felt at once."""
    return DIE_SIZE if dice <= 14 else 36
