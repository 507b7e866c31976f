"""The parts of the felt that lie still, kept as pictures in which only what has changed is repainted."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from engine.chips import kind_of
from engine.felt.layout import Layout
from engine.felt.orientation import rest_rotation
from engine.felt.pieces import TALLEST_STACK, Die
from game.art import chips
from game.art.cloth import cloth
from game.art.dice import resting_die
from game.art.ink import stakes_ring
from game.art.palette import Mood
from game.art.rack import rack
from game.art.sprite import Blit, Piece
from game.felt.flights import Site
from game.felt.projection import Projection
from game.felt.scene import Prop
from game.felt.tags import count_tag

_PROP_MARGIN = 16
_MOST_PATCHES = 24

_Key = tuple[Site, int] | Die


class Standing(NamedTuple):
    """A piece at rest, placed on its layer."""

    depth: float
    shadow: Blit
    body: list[Blit]
    body_rect: Rect
    rect: Rect


def die_piece(die: Die, scale: float) -> Piece:
    return resting_die(rest_rotation(die.face, die.yaw), die.size, die.colour, scale)


class Ground:
    """The cloth, with what is printed or laid flat on it."""

    def __init__(self) -> None:
        self.surface = Surface((1, 1))
        self._printed: object = None
        self._props: Sequence[Prop] = ()

    def show(
        self,
        scale: float,
        mood: Mood,
        layout: Layout,
        kinds: tuple[str, ...],
        props: Sequence[Prop],
        look: object,
    ) -> list[Rect]:
        """Gives the parts that were repainted. `look` is whatever else the props' painters depend on."""
        view, printed = Projection(scale=scale), (scale, mood, layout.ring, layout.rack, kinds, look)
        if printed != self._printed:
            if self.surface.get_size() != view.rect.size:
                self.surface = Surface(view.rect.size)
            patches = [view.rect]
        elif props is self._props:
            return []
        else:
            changed = [*_missing(props, self._props), *_missing(self._props, props)]
            patches = _merged((_reach(view, prop) for prop in changed if prop.paint), view.rect)
        self._printed, self._props = printed, props
        for patch in patches:
            self._paint(patch, scale, mood, layout, kinds)
        return patches

    def _paint(self, patch: Rect, scale: float, mood: Mood, layout: Layout, kinds: tuple[str, ...]) -> None:
        surface, view = self.surface.subsurface(patch), Projection(-patch.x, -patch.y, scale)
        whole = Projection(scale=scale)
        surface.blit(cloth(mood, scale), (-patch.x, -patch.y))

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


class StillLife:
    """The ground, with the stacks and dice that are at rest."""

    def __init__(self) -> None:
        self.surface = Surface((1, 1))
        self.standing: list[Standing] = []
        """From the back to the front."""
        self._pieces: dict[_Key, Standing] = {}
        self._scale = 0.0

    def show(
        self,
        ground: Surface,
        repainted: list[Rect],
        scale: float,
        stacks: dict[Site, int],
        dice: Sequence[Die],
        labelled: Callable[[Site], bool],
    ) -> None:
        """A tall stack shows its count, unless it is `labelled` already."""
        if scale != self._scale or self.surface.get_size() != ground.get_size():
            self.surface, self._pieces, self._scale = ground.copy(), {}, scale
        keys: list[_Key] = [*stacks.items(), *dice]
        old = self._pieces
        if not repainted and len(keys) == len(old) and all(key in old for key in keys):
            return
        new = self._pieces = {key: old.get(key) or self._stand(key, labelled) for key in keys}
        self.standing = sorted(new.values(), key=lambda piece: piece.depth)
        changed = [(old.get(key) or new[key]).rect for key in old.keys() ^ new.keys()]
        for patch in _merged([*repainted, *changed], ground.get_rect()):
            within = [piece for piece in self.standing if patch.colliderect(piece.rect)]
            self.surface.set_clip(patch)
            self.surface.blit(ground, patch, patch)
            self.surface.fblits(
                [piece.shadow for piece in within] + [b for piece in within for b in piece.body]
            )
        self.surface.set_clip(None)

    def _stand(self, key: _Key, labelled: Callable[[Site], bool]) -> Standing:
        view, tags = Projection(scale=self._scale), []
        if isinstance(key, Die):
            piece, at = die_piece(key, self._scale), view.to_window(key.at)
        else:
            (pile, x, y), count = key
            piece, at = chips.stack(kind_of(pile), count, self._scale, seed=x + y), view.to_window((x, y))
            if count > TALLEST_STACK and not labelled(key[0]):
                tags = [count_tag(count, self._scale).placed(view.to_window((x, y + 6)))]
        body = [piece.body.placed(at), *tags]
        body_rect = _bounds(body)
        return Standing(
            at[1], piece.shadow.placed(at), body, body_rect, body_rect.union(piece.shadow.rect(at))
        )


def _bounds(blits: list[Blit]) -> Rect:
    first, *others = (Rect(corner, image.get_size()) for image, corner in blits)
    return first.unionall(others)


def _missing(props: Sequence[Prop], others: Sequence[Prop]) -> list[Prop]:
    by_key = {prop.key: prop for prop in others}
    return [prop for prop in props if by_key.get(prop.key) != prop]


def _reach(view: Projection, prop: Prop) -> Rect:
    return view.rect_of(prop.box.inset(-_PROP_MARGIN))


def _merged(rects: Iterable[Rect], bounds: Rect) -> list[Rect]:
    patches: list[Rect] = []
    for rect in filter(None, (rect.clip(bounds) for rect in rects)):
        if not any(patch.contains(rect) for patch in patches):
            patches.append(rect)
    return [patches[0].unionall(patches)] if len(patches) > _MOST_PATCHES else patches
