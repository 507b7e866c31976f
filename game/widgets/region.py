"""One tree in one rectangle, with the picture of it that is kept between frames."""

from dataclasses import dataclass, field
from typing import assert_never

import pygame

from game.prompts.nodes import (
    Button,
    Node,
    Panel,
    Picture,
    Rule,
    Scroll,
    Space,
    Stepper,
    Text,
    TextField,
    Toggle,
)
from game.widgets import shapes
from game.widgets.controls import face_of, text_block
from game.widgets.layout import GUTTER, PlacedWidget, Travel, TreeLayout
from game.widgets.measure import Ruler
from game.widgets.pictures import Spot, paint_picture
from game.widgets.text_field import Draft
from game.widgets.theme import Theme


@dataclass
class WidgetState:
    """What a `Ui` knows beyond its trees. Controls are named by their boxes' ids."""

    drafts: dict[str, Draft] = field(default_factory=dict)
    travels: dict[str, Travel] = field(default_factory=dict)
    focus: str | None = None
    hover: str | None = None
    pressed: frozenset[str] = frozenset()


class Region:
    """Lays out and paints one tree, again only when it looks different."""

    def __init__(self, name: str, memory: WidgetState) -> None:
        self.boxes: list[PlacedWidget] = []
        self.named: dict[str, PlacedWidget] = {}
        self.rect = pygame.Rect()
        self._name, self._memory = name, memory
        self._tree: Node = Space()
        self._theme = Theme()
        self._ruler = Ruler(self._theme)
        self._stale_callbacks = False
        self._picture = pygame.Surface((0, 0), pygame.SRCALPHA)
        self._painted: object = None

    def show(self, tree: Node, rect: pygame.Rect, theme: Theme) -> bool:
        """True if it now looks different."""
        same = rect == self.rect and theme == self._theme and (tree is self._tree or tree == self._tree)
        self._stale_callbacks |= tree is not self._tree
        self._tree, self.rect, self._theme = tree, pygame.Rect(rect), theme
        if not same:
            self.lay_out()
            self._painted = None
        return not same

    def refresh_callbacks(self) -> None:
        """An equal tree is not laid out when it is shown, so its callbacks are fetched before a press."""
        if self._stale_callbacks:
            self.lay_out()

    def lay_out(self) -> None:
        self._ruler = Ruler(self._theme, self._ruler)
        layout = TreeLayout(self._name, self._ruler, self._memory.travels)
        layout.fit(self._tree, self.rect)
        self.boxes, self._stale_callbacks = layout.boxes, False
        self.named = {box.id: box for box in self.boxes if box.id}
        for box in self.named.values():
            if isinstance(box.node, TextField):
                draft = self._memory.drafts.setdefault(box.node.key, Draft(box.node.initial))
                draft.fit(box.node, box.home.size, self._theme)

    @property
    def is_outdated(self) -> bool:
        return self._look() != self._painted

    def draw(self, surface: pygame.Surface) -> None:
        if not self.rect.colliderect(surface.get_clip()):
            return
        if self.is_outdated:
            self._paint()
            self._painted = self._look()
        surface.blit(self._picture, self.rect)

    def _look(self) -> list[object]:
        """All that can change the picture while the tree stays the same."""
        memory = self._memory
        look: list[object] = [memory.hover in self.named and memory.hover, memory.pressed & self.named.keys()]
        for box in self.named.values():
            if box.travel:
                look.append(round(box.travel.offset))
            elif isinstance(box.node, TextField):
                look += [memory.drafts[box.node.key].editor, box.id == memory.focus]
        return look

    def _paint(self) -> None:
        if self._picture.size != self.rect.size:
            self._picture = pygame.Surface(
                (max(0, self.rect.width), max(0, self.rect.height)), pygame.SRCALPHA
            )
        picture, (left, top) = self._picture, self.rect.topleft
        picture.fill((0, 0, 0, 0))
        views: dict[PlacedWidget | None, tuple[int, pygame.Rect]] = {None: (0, picture.get_rect())}
        for box in self.boxes:
            shift, clip = views[box.parent]
            rect = box.home.move(-left, -top - shift)
            if box.travel:
                views[box] = shift + round(box.travel.offset), rect.clip(clip)
            if rect.width > 0 and rect.colliderect(clip):
                picture.set_clip(clip)
                self._paint_box(box, rect)
        picture.set_clip(None)

    def _paint_box(self, box: PlacedWidget, rect: pygame.Rect) -> None:
        node, theme, picture, memory = box.node, self._theme, self._picture, self._memory
        match node:
            case Text():
                block, clip = text_block(node, theme, rect.width), picture.get_clip()
                if box.parent and getattr(box.parent.node, "stick", False) and rect.top < clip.top:
                    # Nobody chose where a list that follows its end begins, so it shows no half line.
                    picture.set_clip(clip.move(0, (rect.top - clip.top) % block.line_height).clip(clip))
                block.draw(picture, rect, node.align)
            case Button() | Toggle() | Stepper():
                glow = 1 if box.id in memory.pressed else 0.5 if box.id == memory.hover else 0
                face_of(node, theme).draw(picture, rect, glow)
            case TextField():
                memory.drafts[node.key].draw(picture, rect, box.id == memory.focus)
            case Panel():
                fill, border = (theme.colour(each) if each else None for each in (node.fill, node.border))
                shapes.plate(picture, rect, fill, border, theme.px(node.radius), theme.hairline)
            case Scroll():
                self._paint_bar(box, rect)
            case Rule():
                picture.fill(theme.colour(node.colour), rect.clip(picture.get_clip()))
            case Picture():
                paint_picture(node, picture, rect, theme)
            case Space() | Spot():
                pass
            case _:
                assert_never(node)

    def _paint_bar(self, box: PlacedWidget, rect: pygame.Rect) -> None:
        if box.travel and box.scrolls:
            theme, width = self._theme, self._theme.px(GUTTER * 0.45)
            track = pygame.Rect(rect.right - width, rect.top, width, rect.height)
            length = thumb_length(box, theme)
            top = rect.top + (rect.height - length) * box.travel.offset / box.travel.reach
            shapes.plate(self._picture, track, theme.mix("well", "line", 0.25), None, width)
            thumb = pygame.Rect(track.left, top, width, length)
            shapes.plate(self._picture, thumb, theme.mix("line", "accent", 0.4), None, width)


def thumb_length(box: PlacedWidget, theme: Theme) -> int:
    height, reach = box.home.height, box.travel.reach if box.travel else 0
    return min(height, max(theme.px(28), height * height // max(1, height + reach)))
