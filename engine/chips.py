"""Move chips between named piles. One event does it for every game."""

from msgspec.structs import replace

from engine.felt import stacks
from engine.felt.pieces import Point
from engine.procedure import Procedure
from engine.records import NOBODY, Event, SeatId
from engine.state import AnyTable, Chips

BANK = "bank"


def pile(kind: str, seat: SeatId) -> str:
    return f"{kind}:{seat}"


def kind_of(pile: str) -> str:
    return pile.partition(":")[0]


def owner_of(pile: str) -> SeatId:
    return int(pile.partition(":")[2] or NOBODY)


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
