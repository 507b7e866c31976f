"""Chips by the handful: drawing them from the rack, returning them and changing them."""

from collections import Counter
from typing import assert_never

from engine.chips import BANK, ChipsMoved, hand_over, kind_of
from engine.felt import stacks
from engine.felt.pieces import Stack
from engine.felt.stacks import MOST_STACKS
from engine.handling import lifting_problem
from engine.procedure import Procedure
from engine.records import Command, Coordinate, Count, Event, Refusal, SeatId
from engine.sandbox.accounts import WorthMoved
from engine.sandbox.holders import holder_at, own_holder, pile_of, worth_of
from engine.sandbox.paying import Counts, crowding_problem, fewest_chips, moved
from engine.sandbox.state import SandboxTable


class DrawChips(Command, frozen=True, tag="draw-chips"):
    colour: str
    count: Count
    at: tuple[Coordinate, Coordinate] | None = None


class ReturnChips(Command, frozen=True, tag="return-chips"):
    stack: Count
    count: Count


class MakeChange(Command, frozen=True, tag="make-change"):
    """Change the top of a stack for fewer, larger chips if it can be, and otherwise for smaller ones."""

    stack: Count
    count: Count = 1


RackCommand = DrawChips | ReturnChips | MakeChange


def check(table: SandboxTable, seat: SeatId, command: RackCommand) -> Refusal | None:
    if isinstance(command, DrawChips):
        return _draw_problem(table, seat, command)
    if problem := lifting_problem(table, seat, command.stack, command.count):
        return problem
    if isinstance(command, MakeChange) and not change_for(table, _top(table, command)):
        return "There is no smaller chip, and too few of these to make a larger one."
    return crowding_problem(table, decide(table, seat, command))


def decide(table: SandboxTable, seat: SeatId, command: RackCommand) -> list[Event]:
    if isinstance(command, DrawChips):
        holder = _drawn_for(table, seat, command)
        drawn = ChipsMoved(BANK, pile_of(command.colour, holder), command.count, at=command.at)
        return [drawn, WorthMoved(seat, BANK, holder, worth_of(table, {command.colour: command.count}))]
    stack, chips = _stack(table, command.stack), _top(table, command)
    returned = list(hand_over(table.felt, stack.id, command.count, BANK))
    match command:
        case ReturnChips():
            return [*returned, WorthMoved(seat, stack.holder, BANK, worth_of(table, chips))]
        case MakeChange():
            return [*returned, *moved(change_for(table, chips), BANK, stack.holder)]
        case _:
            assert_never(command)


def change_for(table: SandboxTable, chips: Counts) -> Counts:
    """Nothing, if these chips can be changed neither up nor down."""
    setup, amount = table.rules.setup, worth_of(table, chips)
    larger = fewest_chips(setup, amount)
    if sum(larger.values()) < sum(chips.values()):
        return larger
    return fewest_chips(setup, amount, below=max(map(setup.value, chips)))


def _stack(table: SandboxTable, stack_id: int) -> Stack:
    return next(stack for stack in table.felt.stacks if stack.id == stack_id)


def _top(table: SandboxTable, command: ReturnChips | MakeChange) -> Counts:
    return Counter(map(kind_of, _stack(table, command.stack).chips[-command.count :]))


def _drawn_for(table: SandboxTable, seat: SeatId, command: DrawChips) -> str:
    return holder_at(table, command.at) if command.at else own_holder(table, seat)


def _draw_problem(table: SandboxTable, seat: SeatId, command: DrawChips) -> Refusal | None:
    colours = table.rules.setup.colours
    if command.colour not in colours or command.count < 1:
        return f"Draw at least one chip, in one of these colours: {', '.join(colours)}."
    if problem := crowding_problem(table, decide(table, seat, command)):
        return problem
    pile = pile_of(command.colour, _drawn_for(table, seat, command))
    at = command.at or table.felt.layout.home(pile)
    if len(table.felt.stacks) >= MOST_STACKS and not stacks.merge_target(table.felt, (pile,), at):
        return f"The felt holds at most {MOST_STACKS} stacks: merge some first."
    return None


PROCEDURE = Procedure(commands=RackCommand, check=check, decide=decide)
