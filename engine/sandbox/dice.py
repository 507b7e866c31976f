"""Handling dice without throwing them: adding, moving, keeping, turning over and putting away."""

from typing import assert_never

from msgspec.structs import replace

from engine.dice import MOST_ON_FELT, DiceCleared, DiceLaid, deal_dice
from engine.dice_looks import LOOKS
from engine.felt.die_kinds import DieKind
from engine.felt.pieces import DIE_SIZE, Die
from engine.felt.room import spot_for_die
from engine.handling import moving_problem
from engine.procedure import Events, OwedRoll, Procedure
from engine.records import NOBODY, Command, Coordinate, Count, Event, Refusal, SeatId
from engine.sandbox.state import SandboxTable


class AddDice(Command, frozen=True, tag="add-dice"):
    count: Count
    colour: str = "ivory"
    at: tuple[Coordinate, Coordinate] | None = None
    kind: DieKind = "d6"


class RemoveDice(Command, frozen=True, tag="remove-dice"):
    dice: tuple[Count, ...]


class MoveDie(Command, frozen=True, tag="move-die"):
    """Set a die down on the open felt, which takes it out of any cup."""

    die: Count
    x: Coordinate
    y: Coordinate


class KeepDice(Command, frozen=True, tag="keep-dice"):
    """Leave dice out of throws that do not name them, or with `kept` false let them back in."""

    dice: tuple[Count, ...]
    kept: bool = True


class SetFace(Command, frozen=True, tag="set-face"):
    die: Count
    face: Count


class FaceSet(Event, frozen=True, tag="face-set"):
    """A die was turned over by hand. `die` is how it lay before."""

    seat: SeatId
    die: Die
    face: int


DiceCommand = AddDice | RemoveDice | MoveDie | KeepDice | SetFace


def open_dice(table: SandboxTable) -> list[Die]:
    """Those in no cup, oldest first."""
    return sorted((die for die in table.felt.dice if not die.cup), key=lambda die: die.id)


def released(table: SandboxTable) -> list[Event]:
    kept = tuple(replace(die, kept=False) for die in table.felt.dice if die.kept)
    return [DiceLaid(kept)] if kept else []


def room_problem(table: SandboxTable, more: int) -> Refusal | None:
    crowded = len(table.felt.dice) + more > MOST_ON_FELT
    return f"The felt holds at most {MOST_ON_FELT} dice: put some away." if crowded else None


def taking_problem(table: SandboxTable, seat: SeatId, ids: tuple[int, ...]) -> Refusal | None:
    dice = [die for die in table.felt.dice if die.id in ids]
    if not dice or len(dice) < len(ids):
        return "There is no such die on the felt."
    return next(filter(None, (moving_problem(table, seat, die) for die in dice)), None)


def check(table: SandboxTable, seat: SeatId, command: DiceCommand) -> Refusal | None:
    if isinstance(command, AddDice):
        if command.colour not in LOOKS or command.count < 1:
            return f"Add at least one die, in one of these colours: {', '.join(LOOKS)}."
        return room_problem(table, command.count)
    if problem := taking_problem(table, seat, _ids(command)):
        return problem
    dice = [die for die in table.felt.dice if die.id in _ids(command)]
    if isinstance(command, KeepDice) and any(die.cup for die in dice):
        return "Only dice on the open felt can be kept."
    if isinstance(command, SetFace) and not 1 <= command.face <= dice[0].sides:
        return f"A {dice[0].kind} has faces from 1 to {dice[0].sides}."
    return None


def decide(table: SandboxTable, seat: SeatId, command: DiceCommand) -> Events:
    felt = table.felt
    if isinstance(command, AddDice):
        at = command.at or felt.layout.tray.centre
        return [deal_dice(felt, seat, OwedRoll(command.count, at, command.colour, kind=command.kind))]
    dice = [die for die in felt.dice if die.id in _ids(command)]
    match command:
        case RemoveDice():
            return [DiceCleared(command.dice)]
        case MoveDie():
            others = replace(felt, dice=tuple(other for other in felt.dice if other not in dice))
            x, y = spot_for_die(others, (command.x, command.y), DIE_SIZE)
            return [DiceLaid((replace(dice[0], x=x, y=y, size=DIE_SIZE, cup=NOBODY),))]
        case KeepDice():
            return [DiceLaid(tuple(replace(die, kept=command.kept) for die in dice))]
        case SetFace():
            return [DiceLaid((replace(dice[0], face=command.face),)), FaceSet(seat, dice[0], command.face)]
        case _:
            assert_never(command)


def _ids(command: RemoveDice | MoveDie | KeepDice | SetFace) -> tuple[int, ...]:
    return command.dice if isinstance(command, RemoveDice | KeepDice) else (command.die,)


PROCEDURE = Procedure(commands=DiceCommand, events=FaceSet, check=check, decide=decide)
