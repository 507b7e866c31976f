"""The commands that throw dice, and the events that put them on the felt."""

from collections.abc import Iterable
from math import isqrt
from typing import assert_never

from msgspec.structs import replace

from engine.felt import stacks
from engine.felt.die_kinds import FACES
from engine.felt.pieces import Die, Point, Spill, tipped_yaw
from engine.felt.room import spot_for_die
from engine.felt.state import Felt
from engine.procedure import OwedRoll, Procedure
from engine.records import Command, Coordinate, Count, Event, SeatId
from engine.state import AnyTable

MOST_THROWN = 30
MOST_ON_FELT = 80


class Throw(Command, frozen=True, tag="throw"):
    """Let go of dice above a point, at so many felt pixels a second. The host answers it with `LandDice`."""

    x: Coordinate
    y: Coordinate
    vx: Coordinate
    vy: Coordinate
    dice: tuple[Count, ...] = ()
    """Which dice, in free play. Under rules it is always all that the seat owes."""


class TypedRoll(Throw, frozen=True, tag="roll"):
    """Throw new dice for a roll such as "2d20kh1+5". With no speed, they are thrown gently."""

    x: Coordinate = 0
    y: Coordinate = 0
    vx: Coordinate = 0
    vy: Coordinate = 0
    notation: str = ""


class LandDice(Command, frozen=True, tag="land"):
    host_only = True
    dice: tuple[Die, ...]
    notation: str = ""
    """That of the `TypedRoll` that it answers."""
    spills: tuple[Spill, ...] = ()
    """The stacks that the dice knocked about."""


class DiceThrown(Event, frozen=True, tag="dice-thrown"):
    final = True
    seat: SeatId
    dice: tuple[Die, ...]


class DiceRevealed(Event, frozen=True, tag="dice-revealed"):
    """Dice that were rolled out of sight are shown where they lie."""

    final = True
    seat: SeatId
    dice: tuple[Die, ...]


class DiceLaid(Event, frozen=True, tag="dice-laid"):
    """Dice are set down by hand: new ones, or ones already on the felt."""

    dice: tuple[Die, ...]


class DiceCleared(Event, frozen=True, tag="dice-cleared"):
    dice: tuple[int, ...]


class DieTipped(Event, frozen=True, tag="die-tipped"):
    """A die is turned over to its next face. A 6 stays as it is."""

    die: int


DiceEvent = DiceThrown | DiceRevealed | DiceLaid | DiceCleared | DieTipped


def clear_dice(dice: Iterable[Die]) -> list[Event]:
    ids = tuple(die.id for die in dice)
    return [DiceCleared(ids)] if ids else []


def deal_dice(felt: Felt, seat: SeatId, roll: OwedRoll) -> DiceLaid:
    """New dice in a tidy block. None shows its last face, so that they are not mistaken for a roll."""
    faces = len(FACES[roll.kind]) - 1
    dice = [
        Die(felt.next_id + index, seat, 0, 0, index % faces + 1, 0, roll.size, roll.colour, kind=roll.kind)
        for index in range(roll.count)
    ]
    return arrange_dice(felt, dice, roll.at)


def arrange_dice(felt: Felt, dice: list[Die], centre: Point, columns: int = 0) -> DiceLaid:
    """Set dice down in rows around a point, in this order, avoiding whatever else lies there."""
    columns = columns or (len(dice) if len(dice) <= 4 else isqrt(2 * len(dice)))
    rows = -(-len(dice) // columns)
    felt = _cleared(felt, [die.id for die in dice])
    for index, die in enumerate(dice):
        x = centre[0] + (2 * (index % columns) - columns + 1) * (die.size * 7 // 10)
        y = centre[1] + (2 * (index // columns) - rows + 1) * (die.size * 9 // 10)
        x, y = spot_for_die(felt, (x, y), die.size)
        felt = _laid(felt, (replace(die, x=x, y=y, yaw=0),))
    return DiceLaid(felt.dice[-len(dice) :])


def evolve(table: AnyTable, event: DiceEvent) -> AnyTable:
    felt = table.felt
    match event:
        case DiceThrown() | DiceRevealed() | DiceLaid():
            felt = stacks.out_from_under_dice(_laid(felt, event.dice))
        case DiceCleared():
            felt = _cleared(felt, event.dice)
        case DieTipped():
            felt = replace(felt, dice=tuple(_tipped(d) if d.id == event.die else d for d in felt.dice))
        case _:
            assert_never(event)
    return replace(table, felt=felt)


def _laid(felt: Felt, dice: tuple[Die, ...]) -> Felt:
    ids = [die.id for die in dice]
    return replace(felt, dice=_cleared(felt, ids).dice + dice, next_id=max(felt.next_id - 1, 0, *ids) + 1)


def _cleared(felt: Felt, ids: list[int] | tuple[int, ...]) -> Felt:
    return replace(felt, dice=tuple(die for die in felt.dice if die.id not in ids))


def _tipped(die: Die) -> Die:
    return die if die.face == 6 else replace(die, face=die.face + 1, yaw=tipped_yaw(die.face, die.yaw))


PROCEDURE = Procedure(events=DiceEvent, evolve=evolve)
