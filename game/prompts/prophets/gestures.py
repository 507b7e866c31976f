"""The ring as a place to bid, and the paths that ghost hands show."""

from collections.abc import Callable

from engine.chips import pile
from engine.felt.pieces import Box, Point
from engine.handling import TidyChips
from engine.prophets.state import STAKES, ChipKind
from engine.records import Command, SeatId
from game.prompts.context import Context
from game.prompts.nodes import Node, Stepper
from game.prompts.prophets.drafts import Drafts
from game.prompts.targets import Target
from game.prompts.wording import hotkey

_MOST_BUTTONS = 5


def around(point: Point, radius: int) -> Box:
    return Box(point[0] - radius, point[1] - radius, 2 * radius, 2 * radius)


def ring_box(at: Context) -> Box:
    ring = at.table.felt.layout.ring
    return around(at.table.felt.layout.home(STAKES), ring.radius if ring else 0)


def ring_target(at: Context, label: str) -> Target:
    return Target(ring_box(at), label, round=True)


def pushed(at: Context, seat: SeatId, kind: ChipKind = "plot") -> int:
    return at.table.felt.in_ring(pile(kind, seat))


def chips_at(at: Context, seat: SeatId, kind: ChipKind) -> Point:
    stacks = at.table.felt.stacks_of(pile(kind, seat))
    return stacks[0].top if stacks else at.table.felt.layout.home(pile(kind, seat))


def any_chips_at(at: Context, seat: SeatId) -> Point:
    return chips_at(at, seat, "plot" if at.table.count(pile("plot", seat)) else "rewards")


def into_ring(at: Context, seat: SeatId) -> tuple[Point, Point]:
    return any_chips_at(at, seat), ring_box(at).centre


def take_back(at: Context, seat: SeatId) -> Node:
    return at.button("Take my chips back", seat, TidyChips(), hotkey=hotkey(at, seat, "x"))


def amount_buttons(
    at: Context, drafts: Drafts, seat: SeatId, label: str, amounts: range, command: Callable[[int], Command]
) -> list[Node]:
    """A button for each amount, or a stepper and one button when there are many. `label` has a {} for it."""
    if len(amounts) <= _MOST_BUTTONS:
        return [
            at.button(label.format(n), seat, command(n), hotkey=hotkey(at, seat, str(n)) if n < 10 else None)
            for n in amounts
        ]
    key = "amount", seat
    count = min(max(drafts.get(key, amounts[0]), amounts[0]), amounts[-1])
    return [
        Stepper("Chips", count, lambda n: drafts.set(key, n), amounts[0], amounts[-1], key=f"{seat}:amount"),
        at.button(
            label.format(count), seat, command(count), hotkey=hotkey(at, seat, "b"), key=f"{seat}:chips"
        ),
    ]


def plan_card(at: Context) -> Box:
    """Where the plan lies, to the left of the rack."""
    rack = at.table.felt.layout.rack
    return Box(8, rack.y - 18, rack.x - 16, 66)
