"""Lays a tree into a rectangle, as a flat list of boxes in drawing and focus order."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import pygame

from game.prompts.nodes import (
    Button,
    Column,
    Grow,
    Leaf,
    Node,
    Panel,
    Picture,
    Row,
    Scroll,
    Sized,
    Stepper,
    TextField,
    Toggle,
)
from game.widgets.measure import Ruler, present, share_out
from game.widgets.pictures import Spot

GUTTER = 14
"""Room for a scroll bar."""
_SHARE = {"top": 0.0, "left": 0.0, "stretch": 0.0, "centre": 0.5, "bottom": 1.0, "right": 1.0}


@dataclass
class Travel:
    """How far a `Scroll` has moved. It outlasts each layout."""

    offset: float = 0
    reach: int = 0
    speed: float = 0

    def move_to(self, offset: float) -> None:
        self.offset = max(0, min(offset, self.reach))


@dataclass(eq=False)
class PlacedWidget:
    """One widget and where it was placed."""

    node: Leaf | Panel | Scroll | Spot
    home: pygame.Rect
    """Where it lies in the window before any scrolling."""
    parent: PlacedWidget | None = None
    """The `Scroll` that it lies in."""
    id: str = ""
    """Set for controls and scrolls, and the same from one layout to the next."""
    travel: Travel | None = None

    @property
    def shift(self) -> int:
        parent = self.parent
        return round(parent.travel.offset) + parent.shift if parent and parent.travel else 0

    @property
    def rect(self) -> pygame.Rect:
        return self.home.move(0, -self.shift)

    @property
    def visible(self) -> pygame.Rect:
        return self.rect.clip(self.parent.visible) if self.parent else self.rect

    @property
    def scrolls(self) -> bool:
        return self.travel is not None and self.travel.reach > 0

    @property
    def is_control(self) -> bool:
        return bool(self.id) and self.travel is None

    @property
    def label(self) -> str:
        if isinstance(self.node, Button | Toggle | Stepper | Picture | Spot):
            return self.node.label
        return self.node.key if isinstance(self.node, TextField | Scroll) else ""

    def answers_to(self, name: str) -> bool:
        return name in (self.label, getattr(self.node, "key", None), getattr(self.node, "placeholder", None))

    def reveal(self, margin: int) -> None:
        scroll = self.parent
        while scroll and scroll.travel:
            rect, window = self.rect.inflate(0, 2 * margin), scroll.rect
            step = min(rect.top - window.top, max(0, rect.bottom - window.bottom))
            scroll.travel.move_to(scroll.travel.offset + step)
            scroll = scroll.parent


class TreeLayout:
    """Collects the boxes of one tree."""

    def __init__(self, name: str, ruler: Ruler, travels: dict[str, Travel]) -> None:
        self.boxes: list[PlacedWidget] = []
        self._name, self._theme, self._travels = name, ruler.theme, travels
        self._ruler = ruler
        self._seen: Counter[str] = Counter()

    def fit(self, node: Node, rect: pygame.Rect, parent: PlacedWidget | None = None) -> None:
        """Places `node`, scrolling it if it is too tall."""
        if not isinstance(node, Panel) and self._ruler.height(node, rect.width, tight=True) > rect.height:
            node = Scroll(self._unique("overflow"), node)
        self._place(node, rect, parent)

    def _place(self, node: Node, rect: pygame.Rect, parent: PlacedWidget | None) -> None:
        match node:
            case Row():
                self._place_row(node, rect, parent)
            case Column():
                self._place_column(node, rect, parent)
            case Scroll():
                self._place_scroll(node, rect, parent)
            case Grow():
                self._place(node.child, rect, parent)
            case Sized():
                width = self._ruler.sized_width(node, rect.width)
                self._place(node.child, rect.inflate(width - rect.width, 0), parent)
            case Panel():
                self.boxes.append(PlacedWidget(node, rect, parent))
                padding = -2 * self._theme.px(node.padding)
                self.fit(node.child, rect.inflate(padding, padding), parent)
            case _:
                self.boxes.append(PlacedWidget(node, rect, parent, self._identify(node)))

    def _place_row(self, row: Row, rect: pygame.Rect, parent: PlacedWidget | None) -> None:
        gap, lines = self._theme.px(row.gap), self._ruler.lines(row, rect.width)
        least = [max(self._ruler.height(*each, tight=True) for each in line) for line in lines]
        wanted = [max(self._ruler.height(*each) for each in line) for line in lines]
        room = rect.height - gap * (len(lines) - 1)
        heights = [rect.height] if len(lines) == 1 else _grant(least, wanted, room)
        top = rect.top + int((room - sum(heights)) * _SHARE[row.align])
        for line, line_height in zip(lines, heights, strict=True):
            spare = rect.width - sum(width for _, width in line) - gap * (len(line) - 1)
            left = rect.left + int(spare * _SHARE[row.justify])
            for child, width in line:
                natural = min(line_height, self._ruler.height(child, width))
                height = line_height if row.align == "stretch" else natural
                drop = int((line_height - height) * _SHARE[row.align])
                self._place(child, pygame.Rect(left, top + drop, width, height), parent)
                left += width + gap
            top += line_height + gap

    def _place_column(self, column: Column, rect: pygame.Rect, parent: PlacedWidget | None) -> None:
        gap, children = self._theme.px(column.gap), present(column.children)
        room = rect.height - gap * (len(children) - 1)
        heights = [self._ruler.height(child, rect.width) for child in children]
        weights = [child.weight if isinstance(child, Grow) else 0 for child in children]
        if sum(heights) > room:
            least = [self._ruler.height(child, rect.width, tight=True) for child in children]
            wanted = [
                low if weight else high for low, high, weight in zip(least, heights, weights, strict=True)
            ]
            heights = _grant(least, wanted, room)
        heights = share_out(heights, weights, room)
        top = rect.top + int(max(0, room - sum(heights)) * _SHARE[column.justify])
        for child, height in zip(children, heights, strict=True):
            self._place(child, pygame.Rect(rect.left, top, rect.width, height), parent)
            top += height + gap

    def _place_scroll(self, node: Scroll, rect: pygame.Rect, parent: PlacedWidget | None) -> None:
        content = rect.copy()
        if self._ruler.height(node.child, rect.width) > rect.height:
            content.width -= self._theme.px(GUTTER)
            content.height = max(rect.height, self._ruler.height(node.child, content.width))
        travel = self._travels.setdefault(node.key, Travel())
        stuck = node.stick and travel.offset >= travel.reach - 1
        travel.reach = content.height - rect.height
        travel.move_to(travel.reach if stuck else travel.offset)
        box = PlacedWidget(node, rect, parent, f"scroll:{node.key}", travel)
        self.boxes.append(box)
        self._place(node.child, content, box)

    def _identify(self, node: Leaf) -> str:
        if isinstance(node, TextField):
            return f"field:{node.key}"
        if isinstance(node, Button | Toggle | Stepper):
            return self._unique(node.key or node.label)
        return self._unique(node.label) if isinstance(node, Picture) and node.on_press else ""

    def _unique(self, label: str) -> str:
        self._seen[label] += 1
        return f"{self._name}:{label}:{self._seen[label]}"


def _grant(least: list[int], wanted: list[int], room: int) -> list[int]:
    """Everyone's least, and equal parts of what is left, up to what each wants."""
    sizes, spare = list(least), max(0, room - sum(least))
    for done, i in enumerate(sorted(range(len(least)), key=lambda i: wanted[i] - least[i])):
        extra = min(wanted[i] - least[i], spare // (len(least) - done))
        sizes[i], spare = sizes[i] + extra, spare - extra
    return sizes
