"""Chips belong to the place or pot in which a hand leaves them, and to nobody on the bare felt."""

from collections import Counter

from msgspec.structs import replace

from engine.chips import kind_of
from engine.felt.pieces import Stack
from engine.felt.room import distance_squared
from engine.handling import ChipsRestacked, MoveChips, moving_problem
from engine.procedure import Events, Procedure
from engine.records import Command, Event, SeatId
from engine.sandbox.accounts import WorthMoved
from engine.sandbox.holders import LOOSE, holder_at, pile_of
from engine.sandbox.state import SandboxTable
from engine.spilling import LandChips, TossChips


class StacksClaimed(Event, frozen=True, tag="stacks-claimed"):
    """They change hands where they lie."""

    stacks: tuple[int, ...]
    holder: str


def follow_up(
    before: SandboxTable, seat: SeatId, command: Command, events: Events, after: SandboxTable
) -> Events:
    tossed = isinstance(command, TossChips | LandChips)
    if not (tossed or any(isinstance(event, ChipsRestacked) for event in events)):
        return []
    # Chips aimed at a full pot are in it, even if the nearest room for them is outside.
    aims = {
        (event.x, event.y): (command.x, command.y)
        for event in events
        if isinstance(command, MoveChips)
        and isinstance(event, ChipsRestacked)
        and not (event.flick or event.onto)
    }
    unmoved = {(stack.id, stack.at) for stack in before.felt.stacks}
    claimed: dict[str, list[int]] = {}
    amounts: Counter[tuple[str, str]] = Counter()
    for stack in after.felt.stacks:
        holder = holder_at(after, aims.get(stack.at, stack.at))
        if holder == LOOSE and tossed:
            holder = _holder_of_stray(after, stack)
        if (
            (stack.id, stack.at) not in unmoved
            and holder != stack.holder
            and not moving_problem(after, seat, stack)
        ):
            claimed.setdefault(holder, []).append(stack.id)
            amounts[stack.holder, holder] += after.felt.worth(stack.chips)
    return [
        *(StacksClaimed(tuple(ids), holder) for holder, ids in claimed.items()),
        *(WorthMoved(seat, source, target, amount) for (source, target), amount in amounts.items()),
    ]


def _holder_of_stray(table: SandboxTable, stack: Stack) -> str:
    """A bet that splashes wide is still a bet. Other strays stay whose they were."""
    pots = table.felt.layout.zones if stack.owner else ()
    nearest = min(pots, key=lambda pot: distance_squared(pot.box.centre, stack.at), default=None)
    return nearest.holder if nearest else stack.holder


def evolve(table: SandboxTable, event: StacksClaimed) -> SandboxTable:
    stacks = tuple(
        replace(stack, chips=tuple(pile_of(kind_of(chip), event.holder) for chip in stack.chips))
        if stack.id in event.stacks
        else stack
        for stack in table.felt.stacks
    )
    piles = dict(Counter(chip for stack in stacks for chip in stack.chips))
    return replace(table, felt=replace(table.felt, stacks=stacks), chips=replace(table.chips, piles=piles))


PROCEDURE = Procedure(events=StacksClaimed, evolve=evolve)
