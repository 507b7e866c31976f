"""The size and the look of each simple widget, kept together so that they cannot disagree."""

from dataclasses import dataclass
from functools import lru_cache

import pygame

from game.art.vignettes import god_picture, world_picture
from game.prompts.nodes import Align, Button, Colour, Stepper, Text, Toggle
from game.widgets import shapes
from game.widgets.text import UNBOUNDED, Block, Pen, wrap
from game.widgets.theme import STYLES, Theme

RADIUS = 6
_KEY_NAMES = {"return": "Enter", "escape": "Esc"}


@lru_cache(maxsize=4096)
def text_block(node: Text, theme: Theme, width: int = UNBOUNDED) -> Block:
    face, size, role = STYLES[node.style]
    spans = tuple(
        (
            run.text,
            Pen(
                theme.text_px(size),
                theme.colour(run.colour or node.colour or role),
                face,
                run.bold or node.bold,
                run.italic or node.italic,
            ),
        )
        for run in node.runs
    )
    return wrap(spans, width, node.max_lines)


def _block(text: str, theme: Theme, size: int, colour: Colour, width: int = UNBOUNDED) -> Block:
    if not text:
        return Block((), 0, 0)
    return wrap(((text, Pen(theme.text_px(size), theme.colour(colour))),), max(1, width))


def _draw_stack(surface: pygame.Surface, blocks: list[Block], rect: pygame.Rect, align: Align) -> None:
    top = rect.centery - sum(block.height for block in blocks) // 2
    for block in blocks:
        block.draw(surface, pygame.Rect(rect.left, top, rect.width, block.height), align)
        top += block.height


@dataclass(frozen=True)
class ButtonFace:
    """Measures and draws a button."""

    node: Button
    theme: Theme

    def width(self) -> int:
        widest = max(block.width for block in self._words(UNBOUNDED))
        return max(self.theme.target, widest + self._margins)

    def height(self, width: int) -> int:
        words = sum(block.height for block in self._words(width))
        return max(self.theme.target, words + self.theme.px(12 if self.node.detail else 8))

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, glow: float) -> None:
        node, theme = self.node, self.theme
        if node.disabled:
            fill, border = theme.colour("panel"), theme.mix("panel", "line", 0.5)
        elif node.primary:
            fill, border = theme.mix("accent", "ink", glow * 0.6), theme.mix("accent", "ink", 0.4)
        else:
            fill = theme.mix("panel", "accent", (0.26 if node.selected else 0.09) + glow * 0.14)
            border = theme.mix("line", "accent", 1 if node.selected else 0.2 + glow * 0.8)
        line = theme.hairline * (2 if node.selected else 1)
        surface.blit(shapes.raised_plate(rect.size, fill, border, theme.px(RADIUS), line), rect)
        inner = pygame.Rect(rect.left + self._padding, rect.top, rect.width - self._margins, rect.height)
        _draw_stack(surface, self._words(rect.width), inner, node.align)
        if self._has_cap:
            cap = pygame.Rect(0, 0, self._cap_width, self._cap.height + theme.px(2))
            cap.midright = (rect.right - theme.px(8), rect.centery)
            shapes.plate(
                surface, cap, None, theme.mix(fill, self._inks[1], 0.55), theme.px(4), theme.hairline
            )
            _draw_stack(surface, [self._cap], cap, "centre")

    @property
    def _inks(self) -> tuple[Colour, Colour]:
        if self.node.disabled:
            faded = self.theme.mix("panel", "dim", 0.7)
            return faded, faded
        return ("ground", "panel") if self.node.primary else ("ink", "ink" if self.node.selected else "dim")

    @property
    def _has_cap(self) -> bool:
        """A button that is labelled with its key, as on a number pad, need not say it twice."""
        return self.node.hotkey not in (None, "", self.node.label)

    @property
    def _cap(self) -> Block:
        name = self.node.hotkey or ""
        return _block(_KEY_NAMES.get(name, name.capitalize()), self.theme, 11, self._inks[1])

    @property
    def _cap_width(self) -> int:
        return max(self._cap.width + self.theme.px(8), self._cap.height)

    @property
    def _padding(self) -> int:
        return self.theme.px(8 if self.node.compact else 14)

    @property
    def _margins(self) -> int:
        cap = self._cap_width + self.theme.px(15) - self._padding if self._has_cap else 0
        return 2 * self._padding + cap

    def _words(self, width: int) -> list[Block]:
        node, room = self.node, width - self._margins
        return [
            _block(node.label, self.theme, 14 if node.compact else 16, self._inks[0], room),
            _block(node.detail, self.theme, 12 if node.compact else 13, self._inks[1], room),
        ]


@dataclass(frozen=True)
class CardFace(ButtonFace):
    """Measures and draws an illustrated button."""

    def height(self, width: int) -> int:
        return sum(block.height for block in self._words(width)) + self._banner + self.theme.px(14)

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, glow: float) -> None:
        node, theme, edge = self.node, self.theme, self.theme.px(4)
        fill = theme.mix("panel", "accent", 0 if node.disabled else 0.07 + glow * 0.14)
        border = theme.mix("line", "accent", 0 if node.disabled else 0.3 + glow * 0.7)
        surface.blit(shapes.raised_plate(rect.size, fill, border, theme.px(RADIUS), theme.hairline), rect)
        art = rect.inflate(-2 * edge, -2 * edge)
        if node.scene:
            picture = world_picture(node.scene, art.width, self._banner)
        else:
            picture = god_picture(node.sigil, self._side - edge, art.height)
        picture.draw(surface, art.topleft, 0.3 if node.disabled else 1)
        words = self._words(rect.width)
        top = art.top + self._banner + theme.px(3)
        room = (rect.width - self._margins, sum(block.height for block in words))
        _draw_stack(surface, words, pygame.Rect((rect.left + self._side + theme.px(9), top), room), "left")

    @property
    def _banner(self) -> int:
        return self.theme.px(62) if self.node.scene else 0

    @property
    def _side(self) -> int:
        return 0 if self.node.scene else self.theme.px(66)

    @property
    def _margins(self) -> int:
        return self._side + self.theme.px(16)

    def _words(self, width: int) -> list[Block]:
        node, theme, room = self.node, self.theme, max(width - self._margins, 1)
        bright, dim = self._inks
        title = Text(node.label, "body", dim if node.disabled else "accent", bold=True)
        return [
            text_block(title, theme, room),
            _block(node.detail, theme, 13, bright, room),
            *(_block(line, theme, 12, dim, room) for line in node.lines),
        ]


@dataclass(frozen=True)
class ToggleFace:
    """Measures and draws a tick box."""

    node: Toggle
    theme: Theme

    def width(self) -> int:
        return self._indent + max(block.width for block in self._words(UNBOUNDED))

    def height(self, width: int) -> int:
        return max(self.theme.target, sum(block.height for block in self._words(width)) + self.theme.px(4))

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, glow: float) -> None:
        node, theme = self.node, self.theme
        side = theme.text_px(22)
        box = pygame.Rect(rect.left + theme.px(4), rect.centery - side // 2, side, side)
        lit: Colour = "dim" if node.disabled else "accent"
        border = theme.mix("line", lit, 1 if node.value else 0.4 + glow * 0.6)
        fill = theme.colour(lit if node.value else "well")
        shapes.plate(surface, box, fill, border, theme.px(4), theme.hairline)
        if node.value:
            surface.blit(shapes.tick(side, theme.colour("ground")), box)
        _draw_stack(surface, self._words(rect.width), rect.move(self._indent, 0), "left")

    @property
    def _indent(self) -> int:
        return self.theme.text_px(22) + self.theme.px(16)

    def _words(self, width: int) -> list[Block]:
        room = width - self._indent
        return [
            _block(self.node.label, self.theme, 16, "dim" if self.node.disabled else "ink", room),
            _block(self.node.detail, self.theme, 13, "dim", room),
        ]


@dataclass(frozen=True)
class StepperFace:
    """Measures and draws a number with its minus and plus buttons."""

    node: Stepper
    theme: Theme

    def width(self) -> int:
        label = self._label(UNBOUNDED).width
        return self._controls_width + (label + self.theme.px(10) if label else 0)

    def height(self, width: int) -> int:
        label = self._label(width).height
        return label + self._side if self._stacked(width) else max(self._side, label)

    def buttons(self, rect: pygame.Rect) -> dict[int, pygame.Rect]:
        """Where the buttons for a step down (-1) and a step up (1) lie."""
        top = rect.bottom - self._side if self._stacked(rect.width) else rect.centery - self._side // 2
        lefts = {-1: rect.right - self._controls_width, 1: rect.right - self._side}
        return {way: pygame.Rect(left, top, self._side, self._side) for way, left in lefts.items()}

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, glow: float) -> None:
        node, theme, buttons = self.node, self.theme, self.buttons(rect)
        label = self._label(rect.width)
        room = pygame.Rect(rect.topleft, (rect.width, label.height)) if self._stacked(rect.width) else rect
        _draw_stack(surface, [label], room, "left")
        _draw_stack(surface, [self._value], buttons[-1].union(buttons[1]), "centre")
        for way, sign, at_end in ((-1, "−", node.value <= node.low), (1, "+", node.value >= node.high)):
            button = Button(sign, lambda: None, disabled=sign if at_end else node.disabled)
            ButtonFace(button, theme).draw(surface, buttons[way], glow * 0.5)

    @property
    def _side(self) -> int:
        return max(self.theme.target, self.theme.text_px(26))

    @property
    def _value(self) -> Block:
        shown = str(self.node.value) if self.node.shown is None else self.node.shown
        return _block(shown, self.theme, 18, "dim" if self.node.disabled else "accent")

    @property
    def _controls_width(self) -> int:
        least = self.theme.text_px(36 if self.node.shown is None else 68)
        return 2 * self._side + max(least, self._value.width + self.theme.px(12))

    def _stacked(self, width: int) -> bool:
        return width < self.width() and width - self._controls_width < self.theme.text_px(110)

    def _label(self, width: int) -> Block:
        beside = width == UNBOUNDED or not self._stacked(width)
        room = width - self._controls_width - self.theme.px(10) if beside else width
        return _block(self.node.label, self.theme, 16, "ink", room)


def face_of(node: Button | Toggle | Stepper, theme: Theme) -> ButtonFace | ToggleFace | StepperFace:
    if isinstance(node, Button):
        return (CardFace if node.sigil or node.scene else ButtonFace)(node, theme)
    return ToggleFace(node, theme) if isinstance(node, Toggle) else StepperFace(node, theme)


def draw_tip(surface: pygame.Surface, words: str, beside: pygame.Rect, theme: Theme) -> None:
    """A note above `beside`, or below it where there is no room."""
    block = _block(words, theme, 14, "ink", min(theme.text_px(340), surface.width - theme.px(32)))
    rect = pygame.Rect(0, 0, block.width + theme.px(20), block.height + theme.px(12))
    rect.midbottom = (beside.centerx, beside.top - theme.px(6))
    if rect.top < 0:
        rect.top = beside.bottom + theme.px(6)
    rect.clamp_ip(surface.get_rect())
    shapes.plate(
        surface, rect, theme.colour("well"), theme.colour("accent"), theme.px(RADIUS), theme.hairline
    )
    _draw_stack(surface, [block], rect, "centre")
