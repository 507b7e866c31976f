"""Type and layout for people who are standing at a kiosk."""

from functools import partial
from typing import Any

import pygame
from msgspec.structs import replace

from game.app import App
from game.colours import Rgb
from game.prompts.wording import shortened
from game.widgets import Canvas, Theme
from game.widgets.controls import text_block
from game.widgets.text import Pen, line_width, render_text, wrap
from game.widgets.ui import Caret

_LEAST_TEXT_SCALE = 1.25
BANNER_HEIGHT = 104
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
    while True:
        block = wrap(((text, Pen(max(round(size), 1), colour, **style)),), max(room.width, 1))
        if block.height <= room.height or size <= _SMALLEST:
            break
        size *= _SHRINK
    block.draw(surface, room.move_to(top=room.centery - block.height // 2), "centre")


def banner(headline: str, line: str) -> Canvas:
    return Canvas(partial(_paint_banner, headline, line), state=(headline, line))


def _paint_banner(headline: str, line: str, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    room = rect.inflate(-theme.px(40), -theme.px(8))
    grown = min(rect.height / theme.px(BANNER_HEIGHT), 1.3)
    top = room.move_to(height=room.height * 0.56)
    write(surface, headline, top, theme.px(39) * grown, theme.colour("accent"), bold=True)
    under = room.move_to(top=top.bottom - theme.px(4), height=room.height - top.height + theme.px(4))
    write(surface, line, under, theme.px(24) * grown, theme.colour("ink"))


def short_link(link: str) -> str:
    return shortened(link.removeprefix("https://").removeprefix("www."), 36)


def forget_words() -> None:
    """What one visitor read or wrote is of no use to the next, and would pile up over a weekend."""
    for remembering in (wrap, line_width, render_text, text_block):
        remembering.cache_clear()
