"""Position dice on the felt: before a throw, sorted after it, and kept in a Pool."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.dice import MOST_ON_FELT, DiceLaid, clear_dice
from engine.dice_looks import look_of
from engine.disconnect.layout import apron, is_far, middle_of
from engine.disconnect.state import DisconnectTable, Entrant, PoolDie
from engine.disconnect.successes import Faces, fifteens
from engine.felt.pieces import Box, Die, Point
from engine.procedure import Events, OwedRoll, Procedure
from engine.records import SeatId

KEPT_SIZE = 25
KEPT_PITCH = 29
FINGER_PITCH = 44
_GAP = 10
"""Between the fifteen and the other dice."""
_MOST_IN_A_TEST = 20


def roll_of(table: DisconnectTable, seat: SeatId, count: int, at: Point, size: int) -> OwedRoll:
    return OwedRoll(count, at, look_of(table, seat), size)


def before_place(table: DisconnectTable, seat: SeatId) -> Point:
    """The part of the tray that is nearest to a seat."""
    tray, place = table.felt.layout.tray, table.felt.layout.place(seat)
    if place is None:
        return tray.centre
    x = tray.x + tray.width * place.centre[0] // max(each.box.right for each in table.felt.layout.places)
    return x, tray.y + tray.height * (30 if is_far(place) else 78) // 100


def faces_of(dice: Sequence[Die | PoolDie]) -> Faces:
    return tuple(die.face for die in dice)


def split(dice: Sequence[Die | PoolDie], fifteen: Faces) -> tuple[PoolDie, ...]:
    """The dice as a Pool: this fifteen, then the lone Successes, each highest first."""
    wanted, pool = list(fifteen), []
    for die in sorted(dice, key=lambda die: (-die.face, die.id)):
        needed = die.face in wanted
        if needed:
            wanted.remove(die.face)
        pool.append(PoolDie(die.id, die.face, "fifteen" if needed else "lone"))
    return tuple(sorted(pool, key=lambda die: die.part))


def best_split(dice: Sequence[Die]) -> tuple[PoolDie, ...]:
    return split(dice, next(iter(fifteens(faces_of(dice))), ()))


def tray_dice(table: DisconnectTable) -> list[Die]:
    """The dice on the felt that belong to no Pool."""
    pooled = {die.id for entrant in _entrants(table) for die in entrant.pool}
    return [die for die in table.felt.dice if die.id not in pooled]


def clear_tray(table: DisconnectTable) -> Events:
    return clear_dice(tray_dice(table))


def sort_in_tray(table: DisconnectTable, rolls: Sequence[Sequence[Die]]) -> Events:
    """Line up one roll, or two side by side, for all to read until the next test."""
    tray, shown = middle_of(table).tray, {die.id for roll in rolls for die in roll}
    lane = tray.width // len(rolls)
    pitch = min(38, (lane - 2 * _GAP - 8) // max(map(len, rolls)))
    laid = []
    for index, roll in enumerate(rolls):
        by_id, ordered = {die.id: die for die in roll}, best_split(roll)
        left = tray.x + lane * index + (lane - pitch * (len(roll) - 1) - _GAP) // 2
        for position, die in enumerate(ordered):
            x = left + pitch * position + (_GAP if die.part == "lone" else 0)
            laid.append(replace(by_id[die.id], x=x, y=tray.y + 34, yaw=0, size=pitch - 5, kept=True))
    return [*clear_dice(die for die in tray_dice(table) if die.id not in shown), DiceLaid(tuple(laid))]


def room_for(table: DisconnectTable, place: Box) -> int:
    """How many of a Pool's dice are shown. A Pool has no limit, but the felt has."""
    share = (MOST_ON_FELT - _MOST_IN_A_TEST) // len(table.felt.layout.places)
    return min(share, (place.width - 3 * _GAP - 8) // KEPT_PITCH)


def pool_dice(table: DisconnectTable, entrant: Entrant) -> list[Die]:
    """A Pool as it lies on its apron: the used dice slid forward at the left, the others at the right."""
    place = table.felt.layout.place(entrant.seat)
    if place is None:
        return []
    box, colour = apron(place), look_of(table, entrant.seat)
    forward = 3 if is_far(place) else -3

    def lying(die: PoolDie, x: int, y: int) -> Die:
        return Die(die.id, entrant.seat, x, box.y + 26 + y, die.face, 0, KEPT_SIZE, colour, kept=True)

    used = entrant.part("used")[-room_for(table, place) :]
    dice = [lying(die, box.x + 24 + KEPT_PITCH * index, forward) for index, die in enumerate(used)]
    x, pitch = box.right - 24, _lone_pitch(entrant, box.width)
    for die in reversed(entrant.part("lone")):
        dice.append(lying(die, x, -forward // 3))
        x -= pitch
    for index, die in enumerate(reversed(entrant.part("fifteen"))):
        dice.append(lying(die, x - _GAP - KEPT_PITCH * index, -forward // 3))
    return dice


def _lone_pitch(entrant: Entrant, width: int) -> int:
    """Each lone Success can be picked up, so they lie a finger apart where there is room."""
    lone = len(entrant.part("lone"))
    gaps = _GAP * (2 if entrant.part("used") and entrant.part("fifteen") else 1)
    room = width - 48 - gaps - KEPT_PITCH * (len(entrant.pool) - lone - 1)
    return max(KEPT_PITCH, min(FINGER_PITCH, room // max(lone, 1)))


def advance(table: DisconnectTable) -> Events:
    """Make the aprons show the Pools, whether it was a Pool or the places that changed."""
    wanted = {die.id: die for entrant in _entrants(table) for die in pool_dice(table, entrant)}
    lying = {die.id: die for die in table.felt.dice}
    pooled = {die.id for entrant in _entrants(table) for die in entrant.pool}
    hidden = [die for die in table.felt.dice if die.id in pooled and die.id not in wanted]
    moved = tuple(die for die in wanted.values() if lying.get(die.id) != die)
    return [*clear_dice(hidden), *([DiceLaid(moved)] if moved else [])]


def discard(table: DisconnectTable, dice: Sequence[Die | PoolDie]) -> Events:
    return clear_dice(filter(None, (table.felt.die(die.id) for die in dice)))


def _entrants(table: DisconnectTable) -> tuple[Entrant, ...]:
    return table.rules.play.entrants if table.rules.play else ()


PROCEDURE = Procedure(advance=advance)
