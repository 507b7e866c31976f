"""Move chips between named piles. One event does it for every game."""

from itertools import groupby

from msgspec.structs import replace

from engine.felt import stacks
from engine.felt.pieces import Point
from engine.felt.piles import BANK, holder_of, kind_of, owner_of, pile
from engine.felt.room import spot_for_stack
from engine.felt.state import Felt
from engine.procedure import Procedure
from engine.records import Event, SeatId
from engine.state import AnyTable, Chips

__all__ = [
    "BANK",
    "PROCEDURE",
    "ChipsMoved",
    "hand_over",
    "holder_of",
    "kind_of",
    "owner_of",
    "pile",
    "transfer",
]


class ChipsMoved(Event, frozen=True, tag="chips"):
    source: str
    target: str
    count: int
    stack: int = 0
    """The stack that they were lifted from, if a hand chose one."""
    at: Point | None = None
    """Where they were put down, if not at the target's home."""
    die: int = 0
    """The die that won them or was bumped with them, for them to fly by way of."""


def transfer(source: str, target: str, count: int, die: int = 0) -> list[Event]:
    """The event that moves so many chips, or nothing for none."""
    return [ChipsMoved(source, target, count, die=die)] if count else []


def hand_over(
    felt: Felt, stack_id: int, count: int, holder: SeatId | str, at: Point | None = None
) -> list[Event]:
    """Give the top of a stack to a holder or the `BANK`. At a point, the chips keep their order."""
    stack = felt.stack(stack_id)
    if stack is None or count < 1:
        return []
    lifted = stack.chips[-count:]
    targets = tuple(BANK if holder == BANK else pile(kind_of(chip), holder) for chip in lifted)
    if at:
        felt = stacks.without(felt, stack, len(lifted))
        onto = stacks.merge_target(felt, targets, at)
        at = onto.at if onto else spot_for_stack(felt, at, len(lifted))
    runs = groupby(zip(lifted, targets, strict=True))
    return [ChipsMoved(source, target, len(list(run)), stack_id, at) for (source, target), run in runs]


def evolve(table: AnyTable, event: ChipsMoved) -> AnyTable:
    felt = table.felt
    destination = event.at or felt.layout.home(event.target)
    felt = stacks.taken(felt, event.source, event.count, destination, event.stack)
    if felt.layout.ring and felt.layout.ring.pile in (event.source, event.target):
        felt = stacks.swept(felt)
    if event.target != BANK:
        felt = stacks.put(felt, event.target, event.count, destination)
    return replace(table, chips=_counted(table.chips, event), felt=felt)


def _counted(chips: Chips, event: ChipsMoved) -> Chips:
    piles = dict(chips.piles)
    piles[event.source] = piles.get(event.source, 0) - event.count
    piles[event.target] = piles.get(event.target, 0) + event.count
    banked = piles.pop(BANK, 0)
    if event.count < 1 or piles.get(event.source, 0) < 0:
        raise ValueError(f"{event.count} chips cannot leave {event.source}")
    kept = {name: count for name, count in piles.items() if count}
    return Chips(kept, chips.drawn + max(-banked, 0), chips.returned + max(banked, 0))


PROCEDURE = Procedure(events=ChipsMoved, evolve=evolve)
