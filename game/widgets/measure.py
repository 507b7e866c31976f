"""How much room a tree needs, in window pixels."""

from collections.abc import Sequence
from typing import assert_never

from game.prompts.nodes import (
    Button,
    Column,
    Grow,
    Node,
    Panel,
    Picture,
    Row,
    Rule,
    Scroll,
    Sized,
    Space,
    Stepper,
    Text,
    TextField,
    Toggle,
)
from game.widgets.controls import face_of, text_block
from game.widgets.text_field import field_height
from game.widgets.theme import Theme

_FIELD_WIDTH = 200
_LEAST_SCROLL = 64
_LEAST_GROWN = 90
"""A growing child wraps to the next line before it is squeezed narrower than this."""

_Heights = dict[tuple[int, int, bool], tuple[Node, int]]
Line = list[tuple[Node, int]]


def present(children: Sequence[Node | None]) -> list[Node]:
    return [child for child in children if child is not None]


class Ruler:
    """Measures one tree, remembering what it has measured."""

    def __init__(self, theme: Theme, earlier: "Ruler | None" = None) -> None:
        """Nodes that the `earlier` ruler has measured, as most of a growing log, are not measured again."""
        self.theme = theme
        # Each entry holds its node, so that the id cannot pass to another.
        self._heights: _Heights = {}
        self._known: _Heights = earlier._heights if earlier and earlier.theme == theme else {}

    def width(self, node: Node) -> int:
        """The width at which nothing wraps."""
        theme = self.theme
        match node:
            case Text():
                return text_block(node, theme).width
            case Button() | Toggle() | Stepper():
                return face_of(node, theme).width()
            case TextField():
                return theme.text_px(_FIELD_WIDTH)
            case Row():
                return self._along([self.width(child) for child in present(node.children)], node.gap)
            case Column():
                return max(map(self.width, present(node.children)), default=0)
            case Grow():
                return max(self.width(node.child), theme.text_px(node.minimum))
            case Scroll():
                return self.width(node.child)
            case Sized():
                return self.width(node.child) if node.width is None else theme.text_px(node.width)
            case Panel():
                return self.width(node.child) + 2 * theme.px(node.padding)
            case Space():
                return theme.px(node.size)
            case Picture():
                return theme.px(node.width)
            case Rule():
                return 0
            case _:
                assert_never(node)

    def height(self, node: Node, width: int, tight: bool = False) -> int:
        """With `tight`, the height when every `Scroll` has given up all the room that it can."""
        key = (id(node), width, tight)
        if key not in self._heights:
            self._heights[key] = self._known.get(key) or (node, self._height(node, max(1, width), tight))
        return self._heights[key][1]

    def lines(self, row: Row, width: int) -> list[Line]:
        """The row's children, line by line, each with its width."""
        lines: list[Line] = [[]]
        for child in present(row.children):
            need = min(self._least_width(child), width)
            taken = self._along([*(each for _, each in lines[-1]), need], row.gap)
            if row.wrap and lines[-1] and taken > width:
                lines.append([])
            lines[-1].append((child, need))
        return [self._share(line, width, row.gap) for line in lines if line]

    def sized_width(self, node: Sized, room: int) -> int:
        return room if node.width is None else min(room, self.theme.text_px(node.width))

    def _height(self, node: Node, width: int, tight: bool) -> int:
        theme = self.theme
        match node:
            case Text():
                return text_block(node, theme, width).height
            case Button() | Toggle() | Stepper():
                return face_of(node, theme).height(width)
            case TextField():
                return field_height(node, theme)
            case Row():
                lines = self.lines(node, width)
                return self._along(
                    [max(self.height(*each, tight) for each in line) for line in lines], node.gap
                )
            case Column():
                return self._along(
                    [self.height(each, width, tight) for each in present(node.children)], node.gap
                )
            case Grow():
                return self.height(node.child, width, tight)
            case Scroll():
                return self._scroll_height(node, width, tight)
            case Sized():
                fixed = theme.text_px(node.height or 0)
                return max(fixed, self.height(node.child, self.sized_width(node, width), tight or fixed > 0))
            case Panel():
                padding = 2 * theme.px(node.padding)
                return self.height(node.child, width - padding, tight) + padding
            case Space():
                return theme.px(node.size)
            case Picture():
                return theme.px(node.height)
            case Rule():
                return theme.hairline
            case _:
                assert_never(node)

    def _scroll_height(self, node: Scroll, width: int, tight: bool) -> int:
        height = self.height(node.child, width)
        if node.max_height is not None:
            height = min(height, self.theme.px(node.max_height))
        return min(height, self.theme.text_px(_LEAST_SCROLL)) if tight else height

    def _along(self, sizes: list[int], gap: float) -> int:
        return sum(sizes) + self.theme.px(gap) * max(0, len(sizes) - 1)

    def _least_width(self, node: Node) -> int:
        if not isinstance(node, Grow):
            return self.width(node)
        if node.minimum:
            return self.theme.text_px(node.minimum)
        return min(self.width(node.child), self.theme.text_px(_LEAST_GROWN))

    def _share(self, line: Line, width: int, gap: float) -> Line:
        room = width - self._along([0] * len(line), gap)
        widths = [need for _, need in line]
        if sum(widths) > room:
            widths = _squeeze(widths, room)
        else:
            widths = share_out(
                widths, [child.weight if isinstance(child, Grow) else 0 for child, _ in line], room
            )
        return [(child, each) for (child, _), each in zip(line, widths, strict=True)]


def share_out(least: list[int], weights: list[float], room: int) -> list[int]:
    """Sizes in proportion to the weights that fill `room`, none below its least."""
    sizes = list(least)
    growing = sorted(
        (i for i, weight in enumerate(weights) if weight > 0), key=lambda i: -least[i] / weights[i]
    )
    room -= sum(least) - sum(least[i] for i in growing)
    weight = sum(weights[i] for i in growing)
    for i in growing:
        sizes[i] = max(least[i], round(room * weights[i] / weight))
        room, weight = room - sizes[i], weight - weights[i]
    return sizes


def _squeeze(widths: list[int], room: int) -> list[int]:
    """Narrows the widest first, so that small buttons stay whole beside a long text."""
    squeezed = list(widths)
    for done, i in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
        squeezed[i] = min(widths[i], max(1, room // (len(widths) - done)))
        room -= squeezed[i]
    return squeezed
