"""The positions of everything on Disconnect's felt.

Each place has an apron towards the middle, for its Pool. Between the aprons lie the cribbage board and the
Scenario, and under them the Kitty, the tray and the Dossier.
"""

from dataclasses import dataclass
from functools import lru_cache

from engine.disconnect.roles import is_in
from engine.disconnect.state import KITTY, DisconnectTable, experience_of
from engine.felt.layout import PLACE_HEIGHT, Layout, Ring, places_around
from engine.felt.pieces import WIDTH, Box
from engine.games import MOST_SEATS
from engine.records import SeatId

APRON_HEIGHT = 42
_TOP = PLACE_HEIGHT + APRON_HEIGHT + 4
_KITTY_WIDTH = 140
_KITTY_RADIUS = 58
_DOSSIER_WIDTH = 296
_MARGIN = 6


@dataclass(frozen=True)
class Middle:
    board: Box
    scenario: Box
    tray: Box
    dossier: Box


@lru_cache(maxsize=MOST_SEATS + 1)
def middle(places: int, height: int) -> Middle:
    """The board has a lane for each place, so the fewer they are the more room there is to throw."""
    left = WIDTH - _MARGIN - _DOSSIER_WIDTH
    board = Box(_MARGIN, _TOP, left - 2 * _MARGIN, max(24 + 6 * places, 54))
    top = board.bottom + 4
    return Middle(
        board,
        Box(left, _TOP, _DOSSIER_WIDTH, board.height),
        Box(_KITTY_WIDTH, top, board.right - _KITTY_WIDTH, height - _TOP - top),
        Box(left, top, _DOSSIER_WIDTH, height - _TOP - top),
    )


def middle_of(table: DisconnectTable) -> Middle:
    return middle(len(table.felt.layout.places), table.felt.height)


def is_far(place: Box) -> bool:
    return place.y == 0


def apron(place: Box) -> Box:
    return Box(place.x, place.bottom if is_far(place) else place.y - APRON_HEIGHT, place.width, APRON_HEIGHT)


def layout(table: DisconnectTable) -> Layout:
    play = table.rules.play
    return _layout(
        _placed(table), table.felt.height, opening=play is not None and not (play.first or play.over)
    )


def _placed(table: DisconnectTable) -> tuple[SeatId, ...]:
    """A departed Agent who can still be opposed keeps its place, if no newcomer needs it."""
    playing, play = table.playing, table.rules.play
    if len(playing) == len(table.seats) or play is None or play.over:
        return playing
    departed = [seat.id for seat in table.seats if seat.status == "left" and is_in(table, seat.id)]
    placed = (*playing, *departed)[:MOST_SEATS]
    return tuple(seat.id for seat in table.seats if seat.id in placed)


@lru_cache(maxsize=32)
def _layout(seats: tuple[SeatId, ...], height: int, opening: bool) -> Layout:
    places, tray = places_around(seats, height), middle(len(seats), height).tray
    if opening:
        # Everyone throws at once, and the Dossier is still empty.
        tray = Box(tray.x, tray.y, WIDTH - tray.x, tray.height)
    ring = Ring(KITTY, _KITTY_WIDTH // 2, tray.y + _KITTY_RADIUS + 8, _KITTY_RADIUS)
    rack = Box(_MARGIN + 4, tray.bottom - 62, _KITTY_WIDTH - 2 * _MARGIN - 8, 56)
    homes = {experience_of(place.seat): (place.box.right - 39, place.box.y + 76) for place in places}
    return Layout(
        tray, rack, homes | {KITTY: (ring.x, ring.y)}, places, ring, bay=12, captions=(ring.caption,)
    )
