"""The fixed rules by which chips leave and join stacks.

They accept any stack id, so that a journal still replays if a later release lays the felt out differently.
"""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from engine.felt.heaps import HEAP_REACH, free_spots
from engine.felt.pieces import CHIP_RADIUS, TALLEST_STACK, Point, Stack, stack_height
from engine.felt.piles import holder_of
from engine.felt.room import distance_squared, room_above, spot_for_stack
from engine.felt.state import Felt

MOST_STACKS = 120
_MERGE_REACH = CHIP_RADIUS * 3 // 2

ChipList = tuple[str, ...]
"""The pile of each chip, from the bottom up."""


def without(felt: Felt, stack: Stack, count: int) -> Felt:
    """The felt with `count` chips lifted from the top of a stack."""
    return _changed(felt, stack, stack.chips[: stack.count - count])


def taken(felt: Felt, pile: str, count: int, towards: Point, first: int = 0) -> Felt:
    """Take chips from the stack `first`, then from those of the pile that lie nearest to where they go.

    A heap gives up its shortest stack first, so that the rest stay easy to count.
    """

    def order(stack: Stack) -> tuple[bool, int, int]:
        return stack.id != first, stack.count * felt.heaped, distance_squared(stack.at, towards)

    for stack in sorted(felt.stacks_of(pile), key=order):
        if count > 0:
            levels = [level for level, chip in enumerate(stack.chips) if chip == pile][-count:]
            left = tuple(chip for level, chip in enumerate(stack.chips) if level not in levels)
            felt, count = _changed(felt, stack, left), count - len(levels)
    return felt


def may_join(felt: Felt, chips: ChipList, stack: Stack) -> bool:
    alike = holder_of(chips[0]) == stack.holder if felt.layout.mixed else chips[0] == stack.pile
    return alike and stack.count + len(chips) <= TALLEST_STACK


def merge_target(felt: Felt, chips: ChipList, at: Point) -> Stack | None:
    """The stack that chips dropped here would join."""
    near = (
        each for each in felt.stacks if abs(each.x - at[0]) <= _MERGE_REACH and may_join(felt, chips, each)
    )
    return _nearest({stack: stack_height(stack.count) for stack in near}, at)


def put(felt: Felt, pile: str, count: int, near: Point) -> Felt:
    """Add chips to the stack at a point, or start one in the nearest free spot. At home they are heaped."""
    if not felt.heaped:
        return _put_in_one_stack(felt, pile, count, near)
    if near == felt.layout.home(pile):
        return heaped(felt, pile, count, near)
    chips = (pile,) * min(count, TALLEST_STACK)
    onto = merge_target(felt, chips, near)
    at = onto.at if onto else spot_for_stack(felt, near, len(chips))
    felt = added(felt, onto, chips) if onto else started(felt, chips, at)
    return heaped(felt, pile, count - len(chips), at, TALLEST_STACK)


def heaped(felt: Felt, pile: str, count: int, centre: Point, full: int = 0) -> Felt:
    """Add chips to a heap in stacks of `full`, which grow taller only when there is no room for more."""
    layout = felt.layout
    in_pot = layout.is_pot(pile) and centre == layout.home(pile)
    full = full or (1 if in_pot else layout.heap)
    while count > 0:
        heap = [
            stack
            for stack in felt.stacks
            if set(stack.chips) == {pile} and distance_squared(stack.at, centre) <= HEAP_REACH**2
        ]
        onto = min(heap, key=lambda stack: stack.count, default=None)
        if not (onto and (onto.count < full or len(felt.stacks) >= MOST_STACKS)):
            spot = next(free_spots(felt, pile, centre), None)
            if spot or onto is None or onto.count >= TALLEST_STACK:
                chips = (pile,) * min(count, full if spot else max(full, layout.heap))
                felt = started(felt, chips, spot or spot_for_stack(felt, centre, len(chips)))
                count -= len(chips)
                continue
        # A pot's stacks grow by a few at a time, so that they end uneven.
        more = min(count, 1 + onto.id % 3 if in_pot else full - onto.count % full)
        more = min(more, TALLEST_STACK - onto.count) if onto.count < TALLEST_STACK else more
        felt, count = added(felt, onto, (pile,) * more), count - more
    return felt


def added(felt: Felt, stack: Stack, chips: ChipList) -> Felt:
    return _changed(felt, stack, stack.chips + chips)


def started(felt: Felt, chips: ChipList, at: Point, stack_id: int = 0) -> Felt:
    """A new stack, exactly there. A whole stack that has moved keeps its id."""
    stack = Stack(stack_id or felt.next_id, chips, *at)
    return replace(felt, stacks=(*felt.stacks, stack), next_id=max(felt.next_id, stack.id + 1))


def sent_home(felt: Felt, stacks: Iterable[Stack], at: Point | None = None) -> Felt:
    """Sort stacks by pile, and heap each pile at its home, or all of them about `at`."""
    leaving = tuple(stacks)
    felt = replace(felt, stacks=tuple(stack for stack in felt.stacks if stack not in leaving))
    for pile, count in Counter(chip for stack in leaving for chip in stack.chips).items():
        felt = heaped(felt, pile, count, at) if at else put(felt, pile, count, felt.layout.home(pile))
    return felt


def swept(felt: Felt) -> Felt:
    """Send home the chips that were pushed into the ring but never paid."""
    ring = felt.layout.ring
    strays = [stack for stack in felt.stacks if ring and stack.pile != ring.pile and ring.holds(stack.at)]
    return sent_home(felt, strays) if strays else felt


def out_from_under_dice(felt: Felt) -> Felt:
    """Move aside any stack that was put down where tumbling dice were about to stop."""
    discs = [(die.x, die.y, CHIP_RADIUS + die.size // 3) for die in felt.dice]
    for stack in felt.stacks:
        for x, y, reach in discs:
            if -reach < x - stack.x < reach and distance_squared((x, y), stack.at) < reach * reach:
                felt = without(felt, stack, stack.count)
                felt = started(felt, stack.chips, spot_for_stack(felt, stack.at, stack.count), stack.id)
                break
    return felt


def _put_in_one_stack(felt: Felt, pile: str, count: int, near: Point) -> Felt:
    """The rule before `Felt.heaped`. Older journals name stacks by the ids that it gives them."""
    reach = HEAP_REACH**2 if near == felt.layout.home(pile) else 0
    own, chips = felt.stacks_of(pile), (pile,) * count
    about = (stack for stack in own if distance_squared(stack.at, near) <= reach)
    onto = _nearest({stack: room_above(stack.count) for stack in own}, near) or next(about, None)
    return added(felt, onto, chips) if onto else started(felt, chips, spot_for_stack(felt, near, count))


def _nearest(heights: dict[Stack, int], at: Point) -> Stack | None:
    def distance(stack: Stack) -> int:
        return distance_squared((stack.x, min(max(at[1], stack.y - heights[stack]), stack.y)), at)

    nearest = min(heights, key=distance, default=None)
    return nearest if nearest and distance(nearest) <= _MERGE_REACH**2 else None


def _changed(felt: Felt, stack: Stack, chips: ChipList) -> Felt:
    index = felt.stacks.index(stack)
    middle = (replace(stack, chips=chips),) if chips else ()
    return replace(felt, stacks=felt.stacks[:index] + middle + felt.stacks[index + 1 :])
