"""What is printed on the felt: places, the homes of piles, the ring, the rack and room to throw."""

from functools import lru_cache

from engine.felt.pieces import CHIP_RADIUS, HEIGHT, WIDTH, Box, ChipKind, Point
from engine.felt.piles import holder_of
from engine.records import Record, SeatId

PLACE_HEIGHT = 120
_WIDEST_PLACE = 400
_PILE_SPACING = 56
TEXT_WIDTH = 186
"""The most of a place that its words and tracks take. The chips have the rest."""
_STAGE_OVERHANG = 25
_CARDS_ABOVE_RACK = 18
CARDS = Box(0, PLACE_HEIGHT + 3, WIDTH, 80)
"""The strip where cards lie, clear of the dice."""


class Place(Record, frozen=True):
    seat: SeatId
    box: Box


class Zone(Record, frozen=True):
    """The part of the felt where one holder's chips lie."""

    holder: str
    box: Box


class Ring(Record, frozen=True):
    """The circle around the pile in the middle."""

    pile: str
    x: int
    y: int
    radius: int

    def holds(self, point: tuple[float, float]) -> bool:
        return (point[0] - self.x) ** 2 + (point[1] - self.y) ** 2 <= self.radius**2

    @property
    def caption(self) -> Box:
        """Where the pot is named, at its foot."""
        return Box(self.x - 44, self.y + self.radius - 27, 88, 20)


class Layout(Record, frozen=True):
    """The fixed areas of one game's felt."""

    tray: Box
    """The open middle of the felt."""
    rack: Box
    """The bank."""
    homes: dict[str, Point]
    """Where each pile's chips go when nobody says otherwise."""
    places: tuple[Place, ...] = ()
    ring: Ring | None = None
    fixtures: tuple[Box, ...] = ()
    """Solid things besides the rack."""
    kinds: tuple[ChipKind, ...] = ()
    """The kinds of chip that have a value."""
    mixed: bool = False
    """One holder's chips of different kinds may be stacked together."""
    heap: int = 10
    """How many chips make a full stack at a pile's home."""
    bay: int | None = None
    """If a place has words in it: how far to the left of its home a pile there may spread."""
    zones: tuple[Zone, ...] = ()
    """Pots, besides the ring."""
    captions: tuple[Box, ...] = ()
    """Words on the cloth, which dice must not hide."""
    lanes: Box | None = None
    """The part of the tray that dice keep to, if cards lie along its edges."""

    @property
    def dice_room(self) -> Box:
        return self.lanes or self.tray

    @property
    def blocks(self) -> tuple[Box, ...]:
        return self.rack, *self.fixtures

    def place(self, seat: SeatId) -> Box | None:
        return next((place.box for place in self.places if place.seat == seat), None)

    def home(self, pile: str) -> Point:
        if pile in self.homes:
            return self.homes[pile]
        holder = holder_of(pile)
        return next((zone.box for zone in self.all_zones if zone.holder == holder), self.rack).centre

    @property
    def all_zones(self) -> tuple[Zone, ...]:
        return *self.zones, *(Zone(str(place.seat), place.box) for place in self.places)

    def zone_at(self, point: tuple[float, float]) -> Zone | None:
        return next((zone for zone in self.all_zones if zone.box.holds(point)), None)

    def holder_at(self, point: tuple[float, float]) -> str | None:
        """Whose place or pot a point is in. The ring's pile has no holder, so there it gives ""."""
        if self.ring and self.ring.holds(point):
            return holder_of(self.ring.pile)
        zone = self.zone_at(point)
        return zone.holder if zone else None

    def is_pot(self, pile: str) -> bool:
        """Whether a pile's chips are jumbled together at their home, as they are in the ring."""
        return self.ring is not None and self.ring.pile == pile


def places_around(seats: tuple[SeatId, ...], height: int = HEIGHT) -> tuple[Place, ...]:
    """Clockwise from the bottom right, in two rows."""
    near = (len(seats) + 1) // 2
    boxes = [*reversed(_row(near, height - PLACE_HEIGHT)), *_row(len(seats) - near, 0)]
    return tuple(Place(seat, box) for seat, box in zip(seats, boxes, strict=True))


@lru_cache(maxsize=32)
def seated_layout(
    seats: tuple[SeatId, ...], kinds: tuple[str, ...], pot: str, height: int = HEIGHT
) -> Layout:
    """Places with one pile of each kind at their right, and the pot in a ring between two dice lanes."""
    places = places_around(seats, height)
    tray = Box(0, CARDS.bottom + 3, WIDTH, height - PLACE_HEIGHT - CARDS.bottom - 3)
    ring = Ring(pot, WIDTH // 2, tray.centre[1] - 29, 88)
    spacing = (
        max(_PILE_SPACING, (places[0].box.width - TEXT_WIDTH - 10) // len(kinds)) if places else _PILE_SPACING
    )
    homes = {
        f"{kind}:{place.seat}": (place.box.right - 39 - spacing * from_right, place.box.y + 76)
        for place in places
        for from_right, kind in enumerate(reversed(kinds))
    }
    rack = Box(WIDTH // 2 - 110, tray.bottom - 72, 220, 62)
    # The stage above the tray reaches into it, and the cards and scores lie along its foot.
    top = tray.y + _STAGE_OVERHANG
    lanes = Box(0, top, WIDTH, rack.y - _CARDS_ABOVE_RACK - top)
    bay, homes = spacing - 2 * CHIP_RADIUS - 2, homes | {pot: (ring.x, ring.y)}
    heap, captions = 5 if bay > 20 else 10, (ring.caption,)
    return Layout(tray, rack, homes, places, ring, heap=heap, bay=bay, captions=captions, lanes=lanes)


def _row(count: int, y: int) -> list[Box]:
    share = WIDTH // max(count, 1)
    width = min(share, _WIDEST_PLACE)
    return [Box(share * index + (share - width) // 2, y, width, PLACE_HEIGHT) for index in range(count)]
