"""Drawing the cloth and pieces. What lies still is cached, and what moves is drawn over it by depth."""

from collections.abc import Iterable, Sequence
from operator import attrgetter, itemgetter
from typing import NamedTuple

from pygame import SRCALPHA, Rect, Surface, Vector2

from engine.felt.layout import Layout
from engine.felt.pieces import TALLEST_STACK, Box, Die, Point
from engine.throwing.hand import HELD_LIFT
from engine.throwing.orientation import rest_rotation
from game.art import chips
from game.art.cloth import cloth
from game.art.dice import DiePose, ShadowMemory, moving_dice, resting_die
from game.art.ink import stakes_ring
from game.art.rack import rack
from game.art.sprite import Blit, Piece
from game.colours import Mood, Rgb
from game.felt.animation.dice import FadingDie, MovingDie
from game.felt.animation.held import Held
from game.felt.projection import Projection
from game.felt.render.labels import count_tag
from game.felt.scene import Prop

_PROP_MARGIN = 16
_MOST_PATCHES = 24
ALOFT = 100_000
"""Added to the depth of what passes over everything on the felt."""
_LOW_DIE = 1.3
_CARD_MARGIN = 16


RestingStack = tuple[Point, tuple[str, ...], Rgb | None]
"""Where it lies, its kinds of chip, and its owner's colour if that is outside their place."""
_Key = RestingStack | Die


class RestingPiece(NamedTuple):
    """A piece at rest, placed on its layer."""

    depth: float
    shadow: Blit
    body: list[Blit]
    body_rect: Rect
    rect: Rect


def die_piece(die: Die, scale: float) -> Piece:
    return resting_die(rest_rotation(die.face, die.yaw, die.kind), die.size, die.colour, scale, die.kind)


class Background:
    """A cached picture of the cloth, with what is printed or laid flat on it."""

    def __init__(self) -> None:
        self.surface = Surface((1, 1))
        self._printed: object = None
        self._props: Sequence[Prop] = ()

    def show(
        self,
        scale: float,
        height: int,
        mood: Mood,
        layout: Layout,
        kinds: tuple[str, ...],
        props: Sequence[Prop],
        look: object,
    ) -> list[Rect]:
        """Gives the parts that were repainted. `look` is whatever else the props' painters depend on."""
        view, printed = (
            Projection(0, 0, scale, height),
            (scale, height, mood, layout.ring, layout.rack, kinds, look),
        )
        if printed != self._printed:
            if self.surface.get_size() != view.rect.size:
                self.surface = _layer(*view.rect.size)
            patches = [view.rect]
        elif props is self._props:
            return []
        else:
            changed = [*_missing(props, self._props), *_missing(self._props, props)]
            patches = _merged((_reach(view, prop) for prop in changed if prop.paint), view.rect)
        self._printed, self._props = printed, props
        for patch in patches:
            self._paint(patch, scale, height, mood, layout, kinds)
        return patches

    def _paint(
        self, patch: Rect, scale: float, height: int, mood: Mood, layout: Layout, kinds: tuple[str, ...]
    ) -> None:
        surface, view = self.surface.subsurface(patch), Projection(-patch.x, -patch.y, scale)
        whole = Projection(scale=scale)
        surface.blit(cloth(mood, scale, height), (-patch.x, -patch.y))

        def on_patch(blit: Blit) -> None:
            surface.blit(blit[0], (blit[1][0] + view.left, blit[1][1] + view.top))

        if ring := layout.ring:
            on_patch(stakes_ring(mood, scale, ring.radius).placed(whole.to_window((ring.x, ring.y))))
        if kinds:
            box = layout.rack
            on_patch(rack(kinds, box.width, box.height, scale).placed(whole.to_window((box.x, box.y))))
        for prop in self._props:
            if prop.paint and patch.colliderect(_reach(whole, prop)):
                prop.paint(surface, whole.rect_of(prop.box).move(view.left, view.top), scale)


class RestingPieces:
    """A cached picture of the background with the stacks and dice at rest. Only changes are repainted."""

    def __init__(self) -> None:
        self.surface = Surface((1, 1))
        self.resting: list[RestingPiece] = []
        """From the back to the front."""
        self.body_rects: list[Rect] = []
        self._pieces: dict[_Key, RestingPiece] = {}
        self._keys: list[_Key] = []
        self._scale = 0.0

    def show(
        self,
        background: Surface,
        repainted: list[Rect],
        scale: float,
        stacks: Sequence[RestingStack],
        dice: Sequence[Die],
    ) -> list[Rect]:
        """Gives the parts that were repainted."""
        if scale != self._scale or self.surface.get_size() != background.get_size():
            self.surface, self._pieces, self._scale = _layer(*background.size), {}, scale
            self._keys, repainted = [], [background.get_rect()]
        keys: list[_Key] = [*stacks, *dice]
        old = self._pieces
        if not repainted and keys == self._keys:
            return []
        self._keys = keys
        new = self._pieces = {key: old.get(key) or self._stand(key) for key in keys}
        self.resting = sorted(new.values(), key=attrgetter("depth"))
        self.body_rects = [piece.body_rect for piece in self.resting]
        reaches = [piece.rect for piece in self.resting]
        changed = [(old.get(key) or new[key]).rect for key in old.keys() ^ new.keys()]
        patches = _merged([*repainted, *changed], background.get_rect())
        for patch in patches:
            within = [self.resting[index] for index in patch.collidelistall(reaches)]
            self.surface.set_clip(patch)
            self.surface.blit(background, patch, patch)
            self.surface.fblits(
                [piece.shadow for piece in within] + [b for piece in within for b in piece.body]
            )
        self.surface.set_clip(None)
        return patches

    def _stand(self, key: _Key) -> RestingPiece:
        view, tags = Projection(scale=self._scale), []
        if isinstance(key, Die):
            piece, at = die_piece(key, self._scale), view.to_window(key.at)
        else:
            (x, y), kinds, mark = key
            piece, at = chips.stack(kinds, self._scale, seed=x + y), view.to_window((x, y))
            chips.prepare(kinds[-1], self._scale)
            if mark:
                piece = chips.marked(piece, kinds[0], mark, self._scale)
            if len(kinds) > TALLEST_STACK:
                tags = [count_tag(len(kinds), self._scale).placed(view.to_window((x, y + 6)))]
        body = [piece.body.placed(at), *tags]
        body_rect = _bounds(body)
        # Of two that are equally near, the right one is in front, on every screen.
        depth = at[1] + at[0] * 1e-6
        return RestingPiece(
            depth, piece.shadow.placed(at), body, body_rect, body_rect.union(piece.shadow.rect(at))
        )


def _layer(width: int, height: int) -> Surface:
    """SDL copies rows of an even length past the processor's cache, which slows what is drawn on them."""
    return Surface((width | 1, height)).subsurface(0, 0, width, height)


def _bounds(blits: list[Blit]) -> Rect:
    rects = [(corner, image.size) for image, corner in blits]
    return Rect(rects[0]).unionall(rects)


def _missing(props: Sequence[Prop], others: Sequence[Prop]) -> list[Prop]:
    by_key = {prop.key: prop for prop in others}
    return [prop for prop in props if by_key.get(prop.key) != prop]


def _reach(view: Projection, prop: Prop) -> Rect:
    return view.rect_of(prop.box.inset(-_PROP_MARGIN))


def _merged(rects: Iterable[Rect], bounds: Rect) -> list[Rect]:
    """Neighbours are joined where that adds no area, so that what they share is painted once."""
    patches: list[Rect] = []
    for rect in filter(None, (rect.clip(bounds) for rect in rects)):
        for patch in patches:
            if _area(both := patch.union(rect)) <= _area(patch) + _area(rect):
                patch.update(both)
                break
        else:
            patches.append(rect)
    return [patches[0].unionall(patches)] if len(patches) > _MOST_PATCHES else patches


def _area(rect: Rect) -> int:
    return rect.width * rect.height


class Mover(NamedTuple):
    depth: float
    shadow: Blit | None
    body: Blit


def die_movers(dice: Sequence[MovingDie], view: Projection, memory: ShadowMemory) -> list[Mover]:
    scale, poses, depths = view.scale, [], []
    for (x, y, height, rotation), size, colour, kind in dice:
        x, y = view.to_window((x, y))
        poses.append(DiePose(rotation, x, y, height, size, colour, kind))
        depths.append(y + height * scale / 4 + ALOFT * (height > size * _LOW_DIE))
    return [
        Mover(depth, *drawn) for depth, drawn in zip(depths, moving_dice(poses, scale, memory), strict=True)
    ]


def areas_of(movers: list[Mover]) -> list[Rect]:
    areas = []
    for _, shadow, (image, corner) in movers:
        areas.append(area := Rect(corner, image.size))
        if shadow:
            area.union_ip(shadow[1], shadow[0].size)
    return areas


def swept(before: list[Rect], now: list[Rect]) -> list[Rect]:
    """Covers both. Most movers keep their place in the list and have not gone far, and need one rect each."""
    areas = before[len(now) :] + now[len(before) :]
    for old, new in zip(before, now, strict=False):
        areas += (old.union(new),) if old.colliderect(new) else (old, new)
    return areas


def draw_movers(surface: Surface, movers: list[Mover], layer: RestingPieces, view: Projection) -> None:
    """The layer is drawn already, so its pieces are drawn again only where they hide a mover."""
    bodies, left, top = [], view.left, view.top
    for depth, _, body in movers:
        bodies.append((depth, body))
        if depth < ALOFT / 2:
            behind = Rect(body[1], body[0].size).move(-left, -top)
            for piece in map(layer.resting.__getitem__, behind.collidelistall(layer.body_rects)):
                for image, (x, y) in piece.body if piece.depth + top > depth else ():
                    if part := behind.clip((x, y), image.size):
                        hiding = image.subsurface(part.move(-x, -y)), (part.x + left, part.y + top)
                        bodies.append((piece.depth + top, hiding))
    bodies.sort(key=itemgetter(0))
    surface.fblits([*filter(None, map(attrgetter("shadow"), movers)), *map(itemgetter(1), bodies)])


def redraw_over(
    surface: Surface, boxes: list[Box], resting: Sequence[RestingPiece], view: Projection
) -> None:
    """Put the resting pieces about these boxes back on top of light that was drawn on the cloth."""
    rects = [view.rect_of(box).move(-view.left, -view.top) for box in boxes]
    touched = (piece for piece in resting if piece.body_rect.collidelist(rects) >= 0)
    surface.fblits([blit for piece in touched for blit in _in_window(piece, view)])


def draw_fading(surface: Surface, dice: Sequence[FadingDie], view: Projection) -> None:
    for die, opacity in dice:
        for sprite in die_piece(die, view.scale):
            sprite.draw(surface, view.to_window(die.at), opacity)


def draw_card(surface: Surface, held: Held, view: Projection) -> None:
    """A prop in a hand is a little see-through, so that the target beneath it shows."""
    if held.prop and held.prop.paint and not held.dice:
        rect, margin = view.rect_of(held.prop.box), round(_CARD_MARGIN * view.scale)
        picture = Surface(rect.inflate(2 * margin, 2 * margin).size, SRCALPHA)
        held.prop.paint(picture, Rect((margin, margin), rect.size), view.scale)
        picture.set_alpha(225)
        travelled = (held.drawn_at - held.origin - (0, HELD_LIFT / 2)) * view.scale
        surface.blit(picture, rect.topleft + travelled - Vector2(margin))


def _in_window(piece: RestingPiece, view: Projection) -> list[Blit]:
    return [(image, (x + view.left, y + view.top)) for image, (x, y) in piece.body]
