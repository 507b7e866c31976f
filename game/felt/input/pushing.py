"""A stack that slides along the cloth pushes the stacks in its way, and they push theirs."""

from collections.abc import Sequence

from pygame import Vector2

from engine.felt.pieces import CHIP_RADIUS, Stack
from engine.felt.room import room_above
from engine.felt.state import Felt
from engine.throwing.fences import fence_for_toss
from game.felt.animation.held import Held, HeldChips

_APART = 2 * CHIP_RADIUS + 2
_STEP = 10
_MOST_PUSHED = 24


def push(held: Held, was_at: Vector2, felt: Felt, loose: Sequence[Stack]) -> int:
    """Follow the hand's way since `was_at`, and give how many of the `loose` stacks it newly ran into.

    They become columns of what is held, which lie where they were pushed until the hand lets go.
    """
    leader, before = held.columns[0], len(held.columns)
    points = {column: was_at + column.offset for column in held.columns}
    untouched = {stack.id: stack for stack in loose}
    steps = int(was_at.distance_to(held.at) / _STEP) + 1
    for step in range(1, steps + 1):
        points[leader] = was_at.lerp(held.at, step / steps) + leader.offset
        pushers = [leader]
        for pusher in pushers:
            for stack in list(untouched.values()):
                touched = _way_out(points[pusher], pusher.count, Vector2(stack.at), stack.count)
                if touched and len(points) <= _MOST_PUSHED:
                    column = HeldChips.of(untouched.pop(stack.id), stack.count)
                    column.sliding = column.pushed = True
                    points[column] = Vector2(stack.at)
            for column, point in points.items():
                if column in pushers:
                    continue
                way = _way_out(points[pusher], pusher.count, point, column.count)
                if way and _may_lie(felt, column, point + way):
                    points[column] = point + way
                    pushers.append(column)
    held.columns = list(points)
    for column, point in points.items():
        column.offset = point - held.at
    return len(held.columns) - before


def _way_out(pusher: Vector2, pusher_count: int, pushed: Vector2, pushed_count: int) -> Vector2:
    """How far a stack must move to have the room that `engine.felt.room` gives it."""
    below = pushed.y - room_above(pushed_count) - pusher.y
    above = pusher.y - room_above(pusher_count) - pushed.y
    apart = Vector2(pushed.x - pusher.x, max(below, 0) - max(above, 0))
    if (distance := apart.length()) >= _APART:
        return Vector2()
    return (apart or Vector2(1, 0)).normalize() * (_APART - distance)


def _may_lie(felt: Felt, column: HeldChips, point: Vector2) -> bool:
    stack = felt.stack(column.stack)
    blocked = any(block.inset(-CHIP_RADIUS).holds((point.x, point.y)) for block in felt.layout.blocks)
    return stack is not None and not (
        blocked or fence_for_toss(felt.layout, felt.box, stack).trespass(*point)
    )
