"""Drawing the pieces that move, in depth order with those that stand still."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import SRCALPHA, Rect, Surface, Vector2

from engine.chips import kind_of
from engine.felt.pieces import CHIP_THICKNESS, Box
from game.art import chips
from game.art.dice import DiePose, moving_dice
from game.art.sprite import Blit
from game.felt.dice_motion import FadingDie, MovingDie
from game.felt.flights import Flight
from game.felt.layers import Standing, die_piece
from game.felt.loads import HELD_LIFT, Column, Load
from game.felt.projection import Projection

_ALOFT = 100_000
"""Added to the depth of what passes over everything on the felt."""
_LOW_CHIPS = 2
_LOW_DIE = 1.3
_CARD_MARGIN = 16
_SHADOW_SPACING = 12


class Mover(NamedTuple):
    depth: float
    shadow: Blit | None
    body: Blit


def die_movers(dice: Sequence[MovingDie], view: Projection) -> list[Mover]:
    poses = [
        DiePose(pose.rotation, *view.to_window((pose.x, pose.y)), pose.height, size, colour)
        for pose, size, colour in dice
    ]
    return [
        Mover(pose.y + pose.height * view.scale / 4 + _ALOFT * (pose.height > pose.size * _LOW_DIE), *drawn)
        for pose, drawn in zip(poses, moving_dice(poses, view.scale), strict=True)
    ]


def flight_movers(flight: Flight, now: float, view: Projection) -> list[Mover]:
    perch, kind = flight.perch(now), kind_of(flight.pile)
    if len(trailing := flight.trailing(now)) > 1:
        return _fan(kind, [perch.at + offset for offset in trailing], perch.lift, _ALOFT, view)
    seed = sum(flight.site[1:]) if flight.site else 0
    piece, at = chips.stack(kind, flight.count, view.scale, seed, perch.lift), view.to_window(perch.at)
    depth = at[1] + (_ALOFT + perch.lift if perch.lift > _LOW_CHIPS else 0)
    waiting = now < flight.start
    return [Mover(depth, None if waiting else piece.shadow.placed(at), piece.body.placed(at))]


def column_movers(column: Column, view: Projection) -> list[Mover]:
    return _fan(kind_of(column.pile), column.chips, HELD_LIFT, 2 * _ALOFT, view)


def _fan(kind: str, points: list[Vector2], lift: float, depth: float, view: Projection) -> list[Mover]:
    movers = []
    shaded: Vector2 | None = None
    for level, point in enumerate(points):
        piece = chips.stack(kind, 1, view.scale, level, lift + level * CHIP_THICKNESS)
        at, foot = view.to_window(point), view.to_window(points[0])[1]
        # A shadow for every chip would add up to black beneath a column that is still.
        middle, shadow = Vector2(piece.shadow.rect(at).center), None
        if shaded is None or middle.distance_to(shaded) > _SHADOW_SPACING * view.scale:
            shaded, shadow = middle, piece.shadow.placed(at)
        movers.append(Mover(depth + foot + level / 100, shadow, piece.body.placed(at)))
    return movers


def draw_movers(
    surface: Surface, movers: list[Mover], standing: Sequence[Standing], view: Projection
) -> None:
    """`standing` is drawn already, so only those that hide part of a mover are drawn again."""
    bodies = [(mover.depth, [mover.body]) for mover in movers]
    rects = [piece.body_rect for piece in standing]
    in_front = {
        index
        for depth, _, (image, (x, y)) in movers
        if depth < _ALOFT / 2
        for index in Rect((x - view.left, y - view.top), image.get_size()).collidelistall(rects)
        if standing[index].depth + view.top > depth
    }
    for piece in (standing[index] for index in in_front):
        bodies.append((piece.depth + view.top, _in_window(piece, view)))
    surface.fblits([mover.shadow for mover in movers if mover.shadow])
    surface.fblits([blit for _, blits in sorted(bodies, key=lambda body: body[0]) for blit in blits])


def redraw_over(surface: Surface, boxes: list[Box], standing: Sequence[Standing], view: Projection) -> None:
    """Put the standing pieces about these boxes back on top of light that was drawn on the cloth."""
    rects = [view.rect_of(box).move(-view.left, -view.top) for box in boxes]
    touched = (piece for piece in standing if piece.body_rect.collidelist(rects) >= 0)
    surface.fblits([blit for piece in touched for blit in _in_window(piece, view)])


def draw_fading(surface: Surface, dice: Sequence[FadingDie], view: Projection) -> None:
    for die, opacity in dice:
        for sprite in die_piece(die, view.scale):
            sprite.draw(surface, view.to_window(die.at), opacity)


def draw_card(surface: Surface, load: Load, view: Projection) -> None:
    """A prop in a hand is a little see-through, so that the target beneath it shows."""
    if load.prop and load.prop.paint and not load.dice:
        rect, margin = view.rect_of(load.prop.box), round(_CARD_MARGIN * view.scale)
        picture = Surface(rect.inflate(2 * margin, 2 * margin).size, SRCALPHA)
        load.prop.paint(picture, Rect((margin, margin), rect.size), view.scale)
        picture.set_alpha(225)
        travelled = (load.drawn_at - load.origin - (0, HELD_LIFT / 2)) * view.scale
        surface.blit(picture, rect.topleft + travelled - Vector2(margin))


def _in_window(piece: Standing, view: Projection) -> list[Blit]:
    return [(image, (x + view.left, y + view.top)) for image, (x, y) in piece.body]
