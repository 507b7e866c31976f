"""Finding the piece, prop or drop target under a point of the felt."""

import math
from collections.abc import Sequence

from pygame import Vector2

from engine.felt.pieces import CHIP_THICKNESS, TALLEST_STACK, Box, Die, Stack, stack_height
from engine.felt.state import Felt
from engine.throwing.measures import COS_TILT
from game.art.palette import chip_style
from game.felt.projection import whole
from game.felt.scene import Prop
from game.prompts.targets import Target

GIVE = 16
"""A drop that misses a target by no more than this still counts."""
_MOUSE_REACH = 2
_FINGER_REACH = 10
_WIDEST_PIECE = 50
_SMALL_TARGET = 96
_PULL = 0.4
_WELL_INSIDE = 10


def piece_at(felt: Felt, at: Vector2, touch: bool = False) -> Stack | Die | None:
    """Of those under the point, the one in front; otherwise the nearest within reach."""
    near = (piece for piece in felt.pieces if abs(piece.x - at.x) < _WIDEST_PIECE)
    nearest = min(
        near, key=lambda piece: (max(_outside_piece(piece, at), 0), -piece.y, -piece.x), default=None
    )
    reach = _FINGER_REACH if touch else _MOUSE_REACH
    return nearest if nearest and _outside_piece(nearest, at) <= reach else None


def cut_at(stack: Stack, at: Vector2) -> int:
    """How many chips lie from the one under the point upwards. On the top face, that is one."""
    bulge = math.sqrt(max(radius_of(stack) ** 2 - (at.x - stack.x) ** 2, 0)) * COS_TILT
    count = max(math.ceil((at.y - bulge - stack.top[1]) / CHIP_THICKNESS), 1)
    return count if count < min(stack.count, TALLEST_STACK) else stack.count


def is_foot(stack: Stack, at: Vector2) -> bool:
    """Whether the point is on the lowest of several chips, by which a stack is slid and not lifted."""
    return 1 < stack.count == cut_at(stack, at)


def radius_of(stack: Stack) -> int:
    return chip_style(stack.kinds[0]).radius


def box_of(piece: Stack | Die) -> Box:
    radius, height = _shape(piece)
    return Box(piece.x - radius, piece.y - height - radius, 2 * radius, 2 * radius + height)


def prop_at(props: Sequence[Prop], at: Vector2) -> Prop | None:
    """The topmost one that has anything to say or do."""
    under = [prop for prop in reversed(props) if prop.box.holds(whole(at))]
    active = (prop for prop in under if prop.on_tap or prop.dragged_by)
    return next(active, None) or next((prop for prop in under if prop.label), None)


def prop_of(props: Sequence[Prop], die: Die) -> Prop | None:
    return next((prop for prop in props if prop.die == die.id and (prop.on_tap or prop.dragged_by)), None)


def target_at(targets: Sequence[Target], at: Vector2) -> Target | None:
    """The first one under the hand. A lit one nearby is better than a refusal that covers them both."""
    meant = [target for target in targets if target.label or target.refusal]
    under = next((target for target in meant if _outside(target, at) <= 0), None)
    if under and (not under.refusal or _is_small(under)):
        return under
    near = [target for target in meant if not target.refusal and _outside(target, at) <= GIVE]
    if under:
        near = [target for target in near if _is_small(target)]
    return min(near, key=lambda target: _outside(target, at), default=under)


def inside(target: Target, at: Vector2) -> Vector2:
    """The nearest point that is well within a target."""
    if not target.round:
        return Vector2(target.box.inset(_WELL_INSIDE).clamp(whole(at)))
    centre = Vector2(target.box.centre)
    return centre.move_towards(at, max(target.box.width / 2 - _WELL_INSIDE, 0))


def pull(target: Target | None, at: Vector2) -> Vector2:
    if target is None or target.refusal:
        return Vector2()
    return (target.box.centre - at) * _PULL if _is_small(target) else inside(target, at) - at


def _is_small(target: Target) -> bool:
    return max(target.box.width, target.box.height) <= _SMALL_TARGET


def _outside(target: Target, at: Vector2) -> float:
    if target.round:
        return at.distance_to(target.box.centre) - target.box.width / 2
    return math.dist(target.box.clamp(whole(at)), whole(at))


def _shape(piece: Stack | Die) -> tuple[int, int]:
    if isinstance(piece, Stack):
        return radius_of(piece), stack_height(piece.count)
    return piece.size * 3 // 5, piece.size * 3 // 10


def _outside_piece(piece: Stack | Die, at: Vector2) -> float:
    radius, height = _shape(piece)
    return math.hypot(at.x - piece.x, max(piece.y - height - at.y, at.y - piece.y, 0)) - radius
