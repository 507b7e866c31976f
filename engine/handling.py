"""Restacking one's own chips. It changes where they lie, never whose they are."""

from typing import assert_never

from msgspec.structs import replace

from engine.chips import owner_of
from engine.felt import stacks
from engine.felt.pieces import Stack
from engine.felt.room import slide, spot_for_stack
from engine.felt.state import Felt
from engine.procedure import Events, Procedure
from engine.records import Command, Coordinate, Count, Event, Refusal, SeatId
from engine.state import AnyTable

MOST_STACKS = 120


class MoveChips(Command, frozen=True, tag="move-chips"):
    """Put some of a stack down at a point, flicked at so many felt pixels a second."""

    timing = "free"
    stack: Count
    count: Count
    x: Coordinate
    y: Coordinate
    vx: Coordinate = 0
    vy: Coordinate = 0


class TidyChips(Command, frozen=True, tag="tidy-chips"):
    timing = "free"


class ChipsRestacked(Event, frozen=True, tag="restack"):
    stack: int
    count: int
    x: int
    y: int
    onto: int = 0
    flick: tuple[int, int, int, int] | None = None
    """The point and velocity of release, for `slide` to retrace."""


class ChipsTidied(Event, frozen=True, tag="chips-tidied"):
    piles: tuple[str, ...]


def may_handle(felt: Felt, seat: SeatId, pile: str) -> bool:
    return pile in felt.layout.shared or owner_of(pile) == seat != 0


def lifting_problem(table: AnyTable, seat: SeatId, stack_id: int, count: int) -> Refusal | None:
    stack = table.felt.stack(stack_id)
    if stack is None or count > stack.count:
        return "Those chips have already moved."
    if count < 1:
        return "Pick up at least one chip."
    if not may_handle(table.felt, seat, stack.pile):
        owner = owner_of(stack.pile)
        return f"Those chips are {table.name(owner)}’s." if owner else "Only the rules move those chips."
    return None


def check(table: AnyTable, seat: SeatId, command: MoveChips | TidyChips) -> Refusal | None:
    if isinstance(command, TidyChips):
        return None if _piles(table.felt, seat) else "You have no chips to tidy."
    if problem := lifting_problem(table, seat, command.stack, command.count):
        return problem
    if len(table.felt.stacks) >= MOST_STACKS:
        event = restacked(table.felt, command)
        if not event.onto and event.count < _source(table.felt, command).count:
            return f"The felt holds at most {MOST_STACKS} stacks: merge some first."
    return None


def decide(table: AnyTable, seat: SeatId, command: MoveChips | TidyChips) -> Events:
    if isinstance(command, TidyChips):
        return [ChipsTidied(_piles(table.felt, seat))]
    return [restacked(table.felt, command)]


def evolve(table: AnyTable, event: ChipsRestacked | ChipsTidied) -> AnyTable:
    felt = table.felt
    match event:
        case ChipsRestacked():
            felt = _moved(felt, event)
        case ChipsTidied():
            felt = stacks.sent_home(felt, (stack for stack in felt.stacks if stack.pile in event.piles))
        case _:
            assert_never(event)
    return replace(table, felt=felt)


def _piles(felt: Felt, seat: SeatId) -> tuple[str, ...]:
    return tuple(dict.fromkeys(stack.pile for stack in felt.stacks if may_handle(felt, seat, stack.pile)))


def _source(felt: Felt, command: MoveChips) -> Stack:
    return next(stack for stack in felt.stacks if stack.id == command.stack)


def restacked(felt: Felt, command: MoveChips) -> ChipsRestacked:
    """Where the chips end up. A window asks this too, to show its own drop before the host has answered."""
    source, count = _source(felt, command), command.count
    felt = stacks.without(felt, source, count)
    at, flick = (command.x, command.y), None
    if command.vx or command.vy:
        at, flick = slide(felt, at, (command.vx, command.vy), count)[-1], (*at, command.vx, command.vy)
    onto = stacks.merge_target(felt, source.pile, at)
    x, y = onto.at if onto else spot_for_stack(felt, at, count)
    return ChipsRestacked(source.id, count, x, y, onto.id if onto else 0, flick)


def _moved(felt: Felt, event: ChipsRestacked) -> Felt:
    source = felt.stack(event.stack)
    if source is None or source.count < event.count:
        return felt
    felt = stacks.without(felt, source, event.count)
    onto = felt.stack(event.onto) if event.onto else None
    if onto and onto.pile == source.pile:
        return stacks.added(felt, onto, event.count)
    kept_id = source.id if event.count == source.count else 0
    return stacks.started(felt, source.pile, event.count, (event.x, event.y), kept_id)


PROCEDURE = Procedure(
    commands=MoveChips | TidyChips,
    events=ChipsRestacked | ChipsTidied,
    check=check,
    decide=decide,
    evolve=evolve,
)
