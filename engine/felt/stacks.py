"""The fixed rules by which chips leave and join stacks.

They accept any stack id, so that a journal still replays if a later release lays the felt out differently.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.felt.pieces import CHIP_RADIUS, Point, Stack
from engine.felt.room import distance_squared, spot_for_stack, stack_height
from engine.felt.state import Felt

_MERGE_REACH = CHIP_RADIUS * 3 // 2


def without(felt: Felt, stack: Stack, count: int) -> Felt:
    """The felt with `count` chips lifted from a stack."""
    return _resized(felt, stack, stack.count - count)


def taken(felt: Felt, pile: str, count: int, towards: Point, first: int = 0) -> Felt:
    """Take chips from the stack `first`, then from those of the pile that lie nearest to where they go."""
    for stack in sorted(felt.stacks_of(pile), key=lambda s: (s.id != first, distance_squared(s.at, towards))):
        if count > 0:
            felt, count = without(felt, stack, min(count, stack.count)), count - stack.count
    return felt


def merge_target(felt: Felt, pile: str, at: Point) -> Stack | None:
    """The stack that chips dropped here would join."""

    def distance(stack: Stack) -> int:
        return distance_squared((stack.x, min(max(at[1], stack.y - stack_height(stack.count)), stack.y)), at)

    near = (stack for stack in felt.stacks if abs(stack.x - at[0]) <= _MERGE_REACH and stack.pile == pile)
    nearest = min(near, key=distance, default=None)
    return nearest if nearest and distance(nearest) <= _MERGE_REACH**2 else None


def put(felt: Felt, pile: str, count: int, near: Point) -> Felt:
    """Add chips to the pile's stack at a point, or start one in the nearest free spot."""
    reach = (4 * CHIP_RADIUS) ** 2 if near == felt.layout.home(pile) else 0
    about = (stack for stack in felt.stacks_of(pile) if distance_squared(stack.at, near) <= reach)
    onto = merge_target(felt, pile, near) or next(about, None)
    return added(felt, onto, count) if onto else started(felt, pile, count, spot_for_stack(felt, near, count))


def added(felt: Felt, stack: Stack, count: int) -> Felt:
    return _resized(felt, stack, stack.count + count)


def started(felt: Felt, pile: str, count: int, at: Point, stack_id: int = 0) -> Felt:
    """A new stack, exactly there. A whole stack that has moved keeps its id."""
    stack = Stack(stack_id or felt.next_id, pile, count, *at)
    return replace(felt, stacks=(*felt.stacks, stack), next_id=max(felt.next_id, stack.id + 1))


def sent_home(felt: Felt, stacks: Iterable[Stack]) -> Felt:
    leaving = tuple(stacks)
    felt = replace(felt, stacks=tuple(stack for stack in felt.stacks if stack not in leaving))
    for pile in dict.fromkeys(stack.pile for stack in leaving):
        count = sum(stack.count for stack in leaving if stack.pile == pile)
        felt = put(felt, pile, count, felt.layout.home(pile))
    return felt


def swept(felt: Felt) -> Felt:
    """Send home the chips that were pushed into the ring but never paid."""
    ring = felt.layout.ring
    strays = [stack for stack in felt.stacks if ring and stack.pile != ring.pile and ring.holds(stack.at)]
    return sent_home(felt, strays) if strays else felt


def out_from_under_dice(felt: Felt) -> Felt:
    """Move aside any stack that was put down where tumbling dice were about to stop."""
    for stack in felt.stacks:
        if any(distance_squared(stack.at, die.at) < (CHIP_RADIUS + die.size // 3) ** 2 for die in felt.dice):
            felt = without(felt, stack, stack.count)
            felt = started(
                felt, stack.pile, stack.count, spot_for_stack(felt, stack.at, stack.count), stack.id
            )
    return felt


def _resized(felt: Felt, stack: Stack, count: int) -> Felt:
    index = felt.stacks.index(stack)
    middle = (replace(stack, count=count),) if count else ()
    return replace(felt, stacks=felt.stacks[:index] + middle + felt.stacks[index + 1 :])
