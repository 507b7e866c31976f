"""Restacking shown ahead of its turn: before the host has answered, or while earlier moves are held back."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.felt import stacks
from engine.felt.handling import ChipsRestacked
from engine.felt.pieces import Point
from engine.felt.state import Felt


@dataclass(frozen=True)
class Shift:
    source: int
    count: int
    target: int
    """The stack that the chips become part of. It is negative until the host has named it."""
    at: Point


def shift_of(before: Felt, event: ChipsRestacked, new_id: int) -> Shift:
    source = before.stack(event.stack)
    kept_id = source.id if source and source.count == event.count else new_id
    return Shift(event.stack, event.count, event.onto or kept_id, (event.x, event.y))


def shifted(felt: Felt, shifts: Iterable[Shift]) -> Felt:
    """As much of each shift as this felt allows, which may not yet hold all the chips."""
    for shift in shifts:
        if source := felt.stack(shift.source):
            count = min(shift.count, source.count)
            felt = stacks.without(felt, source, count)
            if onto := felt.stack(shift.target):
                felt = stacks.added(felt, onto, count)
            else:
                felt = stacks.started(felt, source.pile, count, shift.at, shift.target)
    return felt
