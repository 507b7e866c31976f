"""Short notices that show at the top of the window and go by themselves."""

import pygame

from game.prompts.nodes import Text
from game.widgets import shapes
from game.widgets.controls import text_block
from game.widgets.theme import Theme

_MOST = 3
_SECONDS_A_CHARACTER = 0.06


class Toasts:
    """The notices on screen, each with the time that it has left."""

    def __init__(self) -> None:
        self._left: dict[str, float] = {}

    @property
    def texts(self) -> list[str]:
        return list(self._left)

    def add(self, text: str, seconds: float) -> None:
        self._left.pop(text, None)
        self._left[text] = max(seconds, len(text) * _SECONDS_A_CHARACTER)
        self._left = dict(list(self._left.items())[-_MOST:])

    def update(self, dt: float) -> bool:
        count = len(self._left)
        self._left = {text: left - dt for text, left in self._left.items() if left > dt}
        return len(self._left) != count

    def draw(self, surface: pygame.Surface, theme: Theme) -> None:
        top, room = theme.px(16), min(theme.text_px(640), surface.width - theme.px(64))
        for text in self._left:
            block = text_block(Text(text, max_lines=5), theme, room)
            inner = pygame.Rect(
                (surface.width - block.width) // 2, top + theme.px(10), block.width, block.height
            )
            outer = inner.inflate(theme.px(36), theme.px(20))
            shapes.plate(
                surface, outer, theme.colour("panel"), theme.colour("accent"), theme.px(8), theme.hairline
            )
            block.draw(surface, inner, "centre")
            top = outer.bottom + theme.px(6)
