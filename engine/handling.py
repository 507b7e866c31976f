"""Restacking one's own chips. It changes where they lie, never whose they are."""

from typing import assert_never

from msgspec.structs import replace

from engine.chips import ChipsMoved
from engine.felt import stacks
from engine.felt.pieces import Die, Point, Stack
from engine.felt.room import distance_squared, slide, spot_for_stack
from engine.felt.stacks import MOST_STACKS
from engine.felt.state import Felt
from engine.games import game_of
from engine.procedure import Events, Procedure
from engine.records import Command, Coordinate, Count, Event, Refusal, SeatId
from engine.state import AnyTable

_GATHER_REACH = 220


class MoveChips(Command, frozen=True, tag="move-chips"):
    """Put some of a stack down at a point, flicked at so many felt pixels a second."""

    timing = "free"
    stack: Count
    count: Count
    x: Coordinate
    y: Coordinate
    vx: Coordinate = 0
    vy: Coordinate = 0
    apart: bool = False
    """They were slid there, and so join no other stack."""


class TidyChips(Command, frozen=True, tag="tidy-chips"):
    timing = "free"


class GatherChips(Command, frozen=True, tag="gather-chips"):
    """Restack the chips about a stack: a player's own at home, and others where they lie."""

    timing = "free"
    stack: Count


class ChipsRestacked(Event, frozen=True, tag="restack"):
    stack: int
    count: int
    x: int
    y: int
    onto: int = 0
    flick: tuple[int, int, int, int] | None = None
    """The point and velocity of release."""


class ChipsTidied(Event, frozen=True, tag="chips-tidied"):
    piles: tuple[str, ...]


class ChipsGathered(Event, frozen=True, tag="chips-gathered"):
    stacks: tuple[int, ...]
    at: Point | None = None
    """Where they are heaped, if not at their homes."""


class HeapingBegun(Event, frozen=True, tag="heaping-begun"):
    """From here on, large piles lie in several stacks."""


HandlingCommand = MoveChips | TidyChips | GatherChips
HandlingEvent = ChipsRestacked | ChipsTidied | ChipsGathered | HeapingBegun


def moving_problem(table: AnyTable, seat: SeatId, piece: Stack | Die) -> Refusal | None:
    """May this seat move this piece? The host, the window and the bots all ask it here."""
    return game_of(table).may_move(table, seat, piece)


def lifting_problem(table: AnyTable, seat: SeatId, stack_id: int, count: int) -> Refusal | None:
    stack = table.felt.stack(stack_id)
    if stack is None or count > stack.count:
        return "Those chips have already moved."
    return "Pick up at least one chip." if count < 1 else moving_problem(table, seat, stack)


def heaping(table: AnyTable, step: Events) -> Events:
    """A step of a move, led by `HeapingBegun` if it is the first to put chips down without it."""
    needed = not table.felt.heaped and any(
        isinstance(each, ChipsMoved | ChipsTidied | ChipsGathered) for each in step
    )
    return [HeapingBegun(), *step] if needed else step


def check(table: AnyTable, seat: SeatId, command: HandlingCommand) -> Refusal | None:
    if isinstance(command, TidyChips):
        return None if _piles(table, seat) else "You have no chips to tidy."
    if isinstance(command, GatherChips):
        return lifting_problem(table, seat, command.stack, 1)
    if problem := lifting_problem(table, seat, command.stack, command.count):
        return problem
    if len(table.felt.stacks) >= MOST_STACKS:
        event = restacked(table.felt, command)
        if not event.onto and event.count < _source(table.felt, command).count:
            return f"The felt holds at most {MOST_STACKS} stacks: merge some first."
    return None


def decide(table: AnyTable, seat: SeatId, command: HandlingCommand) -> Events:
    match command:
        case MoveChips():
            return [restacked(table.felt, command)]
        case TidyChips():
            return [ChipsTidied(_piles(table, seat))]
        case GatherChips():
            return [_gathered(table.felt, _source(table.felt, command))]
        case _:
            assert_never(command)


def evolve(table: AnyTable, event: HandlingEvent) -> AnyTable:
    felt = table.felt
    match event:
        case ChipsRestacked():
            felt = _moved(felt, event)
        case ChipsTidied():
            felt = stacks.sent_home(
                felt, (each for each in felt.stacks if set(each.chips) & set(event.piles))
            )
        case ChipsGathered():
            felt = stacks.sent_home(felt, (each for each in felt.stacks if each.id in event.stacks), event.at)
        case HeapingBegun():
            felt = replace(felt, heaped=True)
        case _:
            assert_never(event)
    return replace(table, felt=felt)


def restacked(felt: Felt, command: MoveChips) -> ChipsRestacked:
    """Where the chips end up. A window asks this too, to show its own drop before the host has answered."""
    source, count = _source(felt, command), command.count
    felt, ring = stacks.without(felt, source, count), felt.layout.ring
    at, flick = (command.x, command.y), None
    if command.vx or command.vy:
        at, flick = slide(felt, at, (command.vx, command.vy), count)[-1], (*at, command.vx, command.vy)
    onto = None if command.apart else stacks.merge_target(felt, source.chips[-count:], at)
    spot = onto.at if onto else spot_for_stack(felt, at, count)
    if ring and ring.holds(at) and not ring.holds(spot):
        # A bid counts only inside the ring, so in a full pot it lies on top of the rest.
        onto, spot = None, at
    return ChipsRestacked(source.id, count, *spot, onto.id if onto else 0, flick)


def _piles(table: AnyTable, seat: SeatId) -> tuple[str, ...]:
    own = (stack for stack in table.felt.stacks if not moving_problem(table, seat, stack))
    return tuple(dict.fromkeys(chip for stack in own for chip in stack.chips))


def _source(felt: Felt, command: MoveChips | GatherChips) -> Stack:
    return next(stack for stack in felt.stacks if stack.id == command.stack)


def _gathered(felt: Felt, chosen: Stack) -> ChipsGathered:
    layout, own = felt.layout, felt.held_by(chosen.holder)
    area = layout.holder_at(chosen.at)
    if chosen.owner and area in (None, chosen.holder):
        strewn = (stack for stack in own if layout.holder_at(stack.at) in (None, chosen.holder))
        return ChipsGathered(tuple(stack.id for stack in strewn))
    near = (stack for stack in own if distance_squared(stack.at, chosen.at) <= _GATHER_REACH**2)
    return ChipsGathered(tuple(stack.id for stack in near if layout.holder_at(stack.at) == area), chosen.at)


def _moved(felt: Felt, event: ChipsRestacked) -> Felt:
    source = felt.stack(event.stack)
    if source is None or not 0 < event.count <= source.count:
        return felt
    felt, chips = stacks.without(felt, source, event.count), source.chips[-event.count :]
    onto = felt.stack(event.onto) if event.onto else None
    if onto and (onto.pile == source.pile or stacks.may_join(felt, chips, onto)):
        return stacks.added(felt, onto, chips)
    return stacks.started(felt, chips, (event.x, event.y), source.id if event.count == source.count else 0)


PROCEDURE = Procedure(
    commands=HandlingCommand, events=HandlingEvent, check=check, decide=decide, evolve=evolve
)
