"""Chips that are tossed, or knocked about by physics. Stacks split and move, and nothing else changes.

No part of a spill joins another stack, so it cannot change whose a chip is or how many there are.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from engine import handling
from engine.felt import stacks
from engine.felt.pieces import Part, Spill
from engine.felt.state import Felt
from engine.handling import MoveChips
from engine.procedure import Events, Procedure
from engine.records import Command, Coordinate, Count, Event, Refusal, SeatId
from engine.state import AnyTable
from engine.throwing.fences import fence_for_toss
from engine.throwing.throw import ThrowRequest

MOST_TOSSED_STACKS = 30


class TossChips(Command, frozen=True, tag="toss-chips"):
    """Let go of chips at so many felt pixels a second. The host answers it with `LandChips`."""

    timing = "free"
    stacks: tuple[tuple[Count, Count], ...]
    """Each stack lifted from, and how many chips."""
    x: Coordinate
    y: Coordinate
    vx: Coordinate
    vy: Coordinate


class LandChips(Command, frozen=True, tag="land-chips"):
    timing = "free"
    host_only = True
    toss: TossChips
    spills: tuple[Spill, ...]
    """Empty where there is no physics."""


class ChipsSpilled(Event, frozen=True, tag="chips-spilled"):
    stacks: tuple[tuple[int, tuple[Part, ...]], ...]
    """Each stack's id, and where its parts came to rest. The lowest part keeps the id."""


def toss_request(table: AnyTable, toss: TossChips, seed: int) -> ThrowRequest:
    return replace(
        ThrowRequest.on(table.felt, (), toss.x, toss.y, toss.vx, toss.vy, seed), tossed=toss.stacks
    )


def spilled(felt: Felt, spills: Iterable[Spill]) -> list[ChipsSpilled]:
    """The event for those stacks that nobody has touched while the physics was worked out."""
    lying = {stack.id: stack for stack in felt.stacks}
    intact = {spill.stack.id: spill.parts for spill in spills if lying.get(spill.stack.id) == spill.stack}
    return [ChipsSpilled(tuple(intact.items()))] if intact else []


def spread(felt: Felt, event: ChipsSpilled) -> Felt:
    lying, next_id = {stack.id: stack for stack in felt.stacks}, felt.next_id
    for stack_id, parts in event.stacks:
        stack, counts = lying.get(stack_id), [count for count, _, _ in parts]
        if stack and sum(counts) == stack.count and min(counts) > 0:
            low = 0
            for count, x, y in parts:
                part_id, next_id = (next_id, next_id + 1) if low else (stack_id, next_id)
                lying[part_id] = replace(stack, id=part_id, chips=stack.chips[low : low + count], x=x, y=y)
                low += count
    return replace(felt, stacks=tuple(lying.values()), next_id=next_id)


def check(table: AnyTable, seat: SeatId, command: TossChips | LandChips) -> Refusal | None:
    toss = command.toss if isinstance(command, LandChips) else command
    if not 0 < len(dict(toss.stacks)) == len(toss.stacks) <= MOST_TOSSED_STACKS:
        return f"Toss chips from at least one stack, and from at most {MOST_TOSSED_STACKS}."
    problems = (handling.lifting_problem(table, seat, *lifted) for lifted in toss.stacks)
    if problem := next(filter(None, problems), None):
        return problem
    split = sum(count < stack.count for each, count in toss.stacks if (stack := table.felt.stack(each)))
    if split and len(table.felt.stacks) + split > stacks.MOST_STACKS:
        return f"The felt holds at most {stacks.MOST_STACKS} stacks: merge some first."
    return None


def decide(table: AnyTable, seat: SeatId, command: TossChips | LandChips) -> Events:
    if isinstance(command, LandChips):
        return spilled(table.felt, command.spills) or _slid(table, command.toss)
    return _slid(table, command)


def evolve(table: AnyTable, event: ChipsSpilled) -> AnyTable:
    return replace(table, felt=spread(table.felt, event))


def _slid(table: AnyTable, toss: TossChips) -> Events:
    """Without physics, each lift slides in one piece. One that would end in a rival's place stays put."""
    events: list[Event] = []
    for stack_id, count in toss.stacks:
        felt, stack = table.felt, table.felt.stack(stack_id)
        event = handling.restacked(felt, MoveChips(stack_id, count, toss.x, toss.y, toss.vx, toss.vy))
        if stack and not fence_for_toss(felt.layout, felt.box, stack).trespass(event.x, event.y):
            events.append(event)
            table = handling.evolve(table, event)
    return events


PROCEDURE = Procedure(
    commands=TossChips | LandChips, events=ChipsSpilled, check=check, decide=decide, evolve=evolve
)
