"""Type that is larger than the widgets' own."""

from dataclasses import replace
from typing import Any

import pygame

from game.app import App
from game.widgets import Rgb, Theme
from game.widgets.text import render_text
from game.widgets.ui import Caret

_LEAST_TEXT_SCALE = 1.25
_SHRINK = 0.9
_SMALLEST = 8


class LargePrint:
    """What a `Ui` is given in place of the application, for its widgets to be read by someone standing."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.caret: Caret | None = None

    @property
    def theme(self) -> Theme:
        theme = self._app.theme
        return replace(theme, text_scale=max(theme.text_scale, _LEAST_TEXT_SCALE))

    @property
    def rect(self) -> pygame.Rect:
        return self._app.rect


def fitted(text: str, room: pygame.Rect, size: float, colour: Rgb, **style: Any) -> pygame.Surface:
    """Centred lines, as large as fits, up to `size` window pixels."""
    style.setdefault("align", "centre")
    while True:
        words = render_text(text, round(size), colour, width=max(room.width, 1), **style)
        if words.height <= room.height or size <= _SMALLEST:
            return words
        size *= _SHRINK


def write(
    surface: pygame.Surface, text: str, room: pygame.Rect, size: float, colour: Rgb, **style: Any
) -> None:
    if text:
        words = fitted(text, room, size, colour, **style)
        surface.blit(words, words.get_rect(center=room.center))
