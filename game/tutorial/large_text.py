"""Text that is larger than the widgets' own, for people who are standing."""

from dataclasses import replace
from typing import Any

import pygame

from game.app import App
from game.colours import Rgb
from game.widgets import Theme
from game.widgets.controls import text_block
from game.widgets.text import Block, Pen, line_width, render_text, wrap
from game.widgets.ui import Caret

_LEAST_TEXT_SCALE = 1.25
_SHRINK = 0.9
_SMALLEST = 8


class LargePrint:
    """Given to a `Ui` in place of the application, to enlarge its text."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.guard = app.guard
        self.caret: Caret | None = None

    @property
    def theme(self) -> Theme:
        theme = self._app.theme
        return replace(theme, text_scale=max(theme.text_scale, _LEAST_TEXT_SCALE))

    @property
    def rect(self) -> pygame.Rect:
        return self._app.rect


def write(
    surface: pygame.Surface, text: str, room: pygame.Rect, size: float, colour: Rgb, **style: Any
) -> None:
    """Centred lines, as large as fits, up to `size` window pixels. `style` is that of a `Pen`."""
    while (
        block := set_in(text, room.width, size, colour, **style)
    ).height > room.height and size > _SMALLEST:
        size *= _SHRINK
    block.draw(surface, room.move_to(top=room.centery - block.height // 2), "centre")


def set_in(text: str, width: int, size: float, colour: Rgb, **style: Any) -> Block:
    return wrap(((text, Pen(max(round(size), 1), colour, **style)),), max(width, 1))


def forget_words() -> None:
    """What one visitor read or wrote is of no use to the next, and would pile up over a weekend."""
    for remembering in (wrap, line_width, render_text, text_block):
        remembering.cache_clear()
