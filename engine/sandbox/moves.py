"""Drawing chips from the rack and returning them; adding, moving and removing dice."""

from typing import Any, assert_never

from msgspec.structs import replace

from engine.chips import BANK, ChipsMoved, hand_over
from engine.dice import MOST_ON_FELT, DiceCleared, DiceLaid, arrange_dice, clear_dice, deal_dice
from engine.felt import stacks
from engine.felt.pieces import Die
from engine.felt.room import spot_for_die
from engine.felt.stacks import MOST_STACKS
from engine.handling import ChipsTidied, lifting_problem
from engine.procedure import Events, OwedRoll, Procedure
from engine.records import NOBODY, Command, Coordinate, Count, Event, Record, Refusal, SeatId
from engine.sandbox import opening
from engine.state import Table

CHIP_COLOURS = ("white", "red", "blue", "green", "black", "purple")
DIE_COLOURS = ("ivory", "crimson", "onyx", "sapphire", "amber", "violet")
MOST_CHIPS = 500


class LastThrow(Record, frozen=True):
    seat: SeatId = NOBODY
    faces: tuple[int, ...] = ()


SandboxTable = Table[LastThrow, Any]


class DrawChips(Command, frozen=True, tag="draw-chips"):
    colour: str
    count: Count
    at: tuple[Coordinate, Coordinate] | None = None


class ReturnChips(Command, frozen=True, tag="return-chips"):
    stack: Count
    count: Count


class AddDice(Command, frozen=True, tag="add-dice"):
    count: Count
    colour: str = "ivory"
    at: tuple[Coordinate, Coordinate] | None = None


class RemoveDice(Command, frozen=True, tag="remove-dice"):
    dice: tuple[Count, ...]


class MoveDie(Command, frozen=True, tag="move-die"):
    die: Count
    x: Coordinate
    y: Coordinate


class TidyUp(Command, frozen=True, tag="tidy-up"):
    """Stack all chips by colour, and line up the dice."""


class SetOut(Command, frozen=True, tag="set-out"):
    """Put some chips and dice on a bare felt."""


class ClearFelt(Command, frozen=True, tag="clear-felt"):
    """Put everything away."""


class ThrowCounted(Event, frozen=True, tag="throw-counted"):
    seat: SeatId
    faces: tuple[int, ...]


SandboxCommand = DrawChips | ReturnChips | AddDice | RemoveDice | MoveDie | TidyUp | SetOut | ClearFelt


def check(table: SandboxTable, seat: SeatId, command: SandboxCommand) -> Refusal | None:
    felt = table.felt
    match command:
        case DrawChips():
            return _draw_problem(table, command)
        case ReturnChips():
            return lifting_problem(table, seat, command.stack, command.count)
        case AddDice():
            if command.colour not in DIE_COLOURS or command.count < 1:
                return f"Add at least one die, in one of these colours: {', '.join(DIE_COLOURS)}."
            crowded = len(felt.dice) + command.count > MOST_ON_FELT
            return f"The felt holds at most {MOST_ON_FELT} dice." if crowded else None
        case RemoveDice():
            return (
                None
                if command.dice and all(map(felt.die, command.dice))
                else "There is no such die to remove."
            )
        case MoveDie():
            return None if felt.die(command.die) else "That die has been removed."
        case TidyUp() | ClearFelt():
            return None if felt.stacks or felt.dice else "There is nothing on the felt."
        case SetOut():
            return "Clear the felt first." if felt.stacks or felt.dice else None
        case _:
            assert_never(command)


def decide(table: SandboxTable, seat: SeatId, command: SandboxCommand) -> Events:
    felt = table.felt
    match command:
        case DrawChips():
            return [ChipsMoved(BANK, command.colour, command.count, at=command.at)]
        case ReturnChips():
            return hand_over(felt, command.stack, command.count, BANK)
        case AddDice():
            at = command.at or felt.layout.tray.centre
            return [deal_dice(felt, seat, OwedRoll(command.count, at, command.colour))]
        case RemoveDice():
            return [DiceCleared(command.dice)]
        case MoveDie():
            (die,) = (die for die in felt.dice if die.id == command.die)
            others = replace(felt, dice=tuple(other for other in felt.dice if other != die))
            x, y = spot_for_die(others, (command.x, command.y), die.size)
            return [DiceLaid((replace(die, x=x, y=y),))]
        case TidyUp():
            return _tidied(table)
        case SetOut():
            return opening.set_out(felt, seat)
        case ClearFelt():
            returned = [ChipsMoved(colour, BANK, count) for colour, count in table.chips.piles.items()]
            return [*clear_dice(felt.dice), *returned]
        case _:
            assert_never(command)


def rolled(table: SandboxTable, seat: SeatId, dice: tuple[Die, ...]) -> Events:
    return [ThrowCounted(seat, tuple(die.face for die in dice))]


def evolve(table: SandboxTable, event: ThrowCounted) -> SandboxTable:
    return replace(table, rules=LastThrow(event.seat, event.faces))


def _draw_problem(table: SandboxTable, command: DrawChips) -> Refusal | None:
    if command.colour not in CHIP_COLOURS or command.count < 1:
        return f"Draw at least one chip, in one of these colours: {', '.join(CHIP_COLOURS)}."
    if sum(table.chips.piles.values()) + command.count > MOST_CHIPS:
        return f"The felt holds at most {MOST_CHIPS} chips: return some to the rack."
    at = command.at or table.felt.layout.home(command.colour)
    if len(table.felt.stacks) >= MOST_STACKS and not stacks.merge_target(table.felt, (command.colour,), at):
        return f"The felt holds at most {MOST_STACKS} stacks: merge some first."
    return None


def _tidied(table: SandboxTable) -> Events:
    felt = table.felt
    dice = sorted(felt.dice, key=lambda die: (DIE_COLOURS.index(die.colour), die.face))
    stacked = stacks.sent_home(replace(felt, dice=()), felt.stacks)
    laid = [arrange_dice(stacked, dice, felt.layout.tray.centre, min(len(dice), 15))] if dice else []
    # The chips go home twice: first from under the dice's rows, then to spots that dice have left.
    return [ChipsTidied(CHIP_COLOURS), *laid, ChipsTidied(CHIP_COLOURS)]


PROCEDURE = Procedure(
    commands=SandboxCommand, events=ThrowCounted, check=check, decide=decide, evolve=evolve, rolled=rolled
)
