"""A felt on which any press picks something up and any release throws it, for passers-by."""

from pygame import Vector2

from engine.felt.pieces import Stack
from engine.felt.state import Felt
from game.felt.animation.held import Held
from game.felt.input import hit_test
from game.felt.input.pick_up import Picker

_HANDFUL_OF_CHIPS = 8
_HARD_ENOUGH = 700
_SPEED = 1700
_RUN_UP = 170
"""A nearer stack would be thrown over."""


def nearest_handful(felt: Felt, picker: Picker, at: Vector2) -> Held | None:
    """Chips of the stack under the hand, or else the nearest dice of one colour, or else any chips."""
    under = hit_test.piece_at(felt, at)
    free = (piece for pieces in (felt.dice, felt.stacks) for piece in pieces if picker.is_free(piece))
    piece = min(
        free, key=lambda each: (each != under, isinstance(each, Stack), at.distance_to(each.at)), default=None
    )
    held = picker.piece(piece, at.copy()) if piece else None
    if held and held.columns:
        picker.take(held, _HANDFUL_OF_CHIPS)
    elif held:
        picker.take_all(held)
    return held


def hurled(felt: Felt, held: Held, velocity: Vector2) -> Vector2:
    """A hand that lets go too gently throws at the tallest stack nearby."""
    if velocity.length() >= _HARD_ENOUGH:
        return velocity
    ways = {stack: stack.at - held.at for stack in felt.stacks if held.at.distance_to(stack.at) > _RUN_UP}
    target = min(ways, key=lambda stack: ways[stack].length() - 20 * stack.count, default=None)
    return (ways[target] if target else Vector2(1, 0)).normalize() * _SPEED
