"""Chips belong to the place or pot in which a hand leaves them."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce

from msgspec.structs import replace

from engine import chips
from engine.chips import ChipsMoved, kind_of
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
    chips: tuple[str, ...]
    """The pile of each chip in them, so that the counts replay even if a later release stacks differently."""


def follow_up(
    before: SandboxTable, seat: SeatId, command: Command, events: Events, after: SandboxTable
) -> Events:
    """The events that give chips which were moved or tossed to whoever holds the spot where they lie."""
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
    lay_at = {stack.id: (stack.x, stack.y) for stack in before.felt.stacks}
    moved = [stack for stack in after.felt.stacks if lay_at.get(stack.id) != (stack.x, stack.y)]
    claimed: dict[str, list[Stack]] = {}
    amounts: Counter[tuple[str, str]] = Counter()
    for stack in moved:
        holder = holder_at(after, aims.get(stack.at, stack.at))
        if holder == LOOSE and (tossed or after.rules.setup.pot):
            holder = _holder_of_stray(after, stack)
        if holder != stack.holder and not moving_problem(after, seat, stack):
            claimed.setdefault(holder, []).append(stack)
            amounts[stack.holder, holder] += after.felt.worth(stack.chips)
    return [
        *(_claimed(holder, stacks) for holder, stacks in claimed.items()),
        *(WorthMoved(seat, source, target, amount) for (source, target), amount in amounts.items()),
    ]


def _claimed(holder: str, stacks: Sequence[Stack]) -> StacksClaimed:
    return StacksClaimed(tuple(each.id for each in stacks), holder, sum((each.chips for each in stacks), ()))


def _holder_of_stray(table: SandboxTable, stack: Stack) -> str:
    """A bet that misses the pot is still a bet. Other strays stay whose they were."""
    pots = table.felt.layout.zones if stack.owner else ()
    nearest = min(pots, key=lambda pot: distance_squared(pot.box.centre, stack.at), default=None)
    return nearest.holder if nearest else stack.holder


def evolve(table: SandboxTable, event: StacksClaimed) -> SandboxTable:
    if _claimed(event.holder, [each for each in table.felt.stacks if each.id in event.stacks]) != event:
        moves = (ChipsMoved(chip, pile_of(kind_of(chip), event.holder), 1) for chip in event.chips)
        return reduce(chips.evolve, moves, table)
    stacks = tuple(
        replace(stack, chips=tuple(pile_of(kind_of(chip), event.holder) for chip in stack.chips))
        if stack.id in event.stacks
        else stack
        for stack in table.felt.stacks
    )
    piles = dict(Counter(chip for stack in stacks for chip in stack.chips))
    return replace(table, felt=replace(table.felt, stacks=stacks), chips=replace(table.chips, piles=piles))


PROCEDURE = Procedure(events=StacksClaimed, evolve=evolve)
