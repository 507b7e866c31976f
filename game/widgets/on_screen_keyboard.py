"""The keyboard that appears when a finger taps a text field."""

from collections.abc import Callable
from functools import partial

import pygame

from game.prompts.nodes import Button, Column, Grow, Node, Panel, Row
from game.widgets.events import Event, Key, Pointer, Typed
from game.widgets.guard import PressGuard
from game.widgets.theme import Theme
from game.widgets.ui import Caret, Ui

_LETTERS = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.?")
_SIGNS = ('!@#&*()-:"', "áàâäãåæçéè", "êëíîïñóôöø", "úüß;/+=_¿%")
_WIDTH = 820
_TEXT_SCALE = 1.25
"""The keys are as large as they can be, whatever the player's text size."""


class OnScreenKeyboard:
    """Shows keys as buttons, and sends what they type as ordinary input."""

    def __init__(self, send: Callable[[Event], None], guard: PressGuard) -> None:
        self.guard = guard
        self.theme = Theme()
        self.rect = pygame.Rect()
        self.height = 0
        """How much of the window it takes from the screen."""
        self.caret: Caret | None = None
        self.ui = Ui(self, is_overlay=True)
        self._send = send
        self._shift = False
        self._signs = False

    def follow(self, caret: Caret | None, theme: Theme, window: pygame.Rect) -> None:
        """Shows the keys at the bottom of the window, or hides them."""
        if caret is None or not caret.by_touch:
            if self.height:
                self.height = 0
                self.ui.show({})
            return
        self.theme, self.rect = Theme(theme.palette, theme.scale, _TEXT_SCALE), window
        tree, width = self._tree(), min(window.width, theme.px(_WIDTH))
        rect = pygame.Rect(0, 0, width, self.ui.measure(tree, width)).move_to(midbottom=window.midbottom)
        self.height = rect.height
        self.ui.show({"keys": (tree, rect)})

    def handle(self, event: Event) -> bool:
        return isinstance(event, Pointer) and self.ui.handle(event)

    def _tree(self) -> Node:
        rows = [
            [self._character(char, place) for char, place in zip(*each, strict=True)]
            for each in zip(_SIGNS if self._signs else _LETTERS, _LETTERS, strict=True)
        ]
        rows[0].append(self._key("Delete", pygame.K_BACKSPACE))
        rows[1].append(self._key("←", pygame.K_LEFT))
        rows[2].append(self._key("→", pygame.K_RIGHT))
        rows[3].append(self._key("Enter", pygame.K_RETURN))
        shift = Button("Shift", self._toggle_shift, selected=self._shift, compact=True)
        signs = Button("abc" if self._signs else "é ! @", self._toggle_signs, compact=True, key="signs")
        space = Button("Space", partial(self._send, Typed(" ")), compact=True)
        rows.append([Grow(shift, 2), Grow(signs, 2), Grow(space, 6), self._key("Hide", pygame.K_ESCAPE)])
        return Panel(Column([Row(row, gap=5, wrap=False) for row in rows], gap=5), padding=8, border="accent")

    def _character(self, char: str, place: str) -> Node:
        char = char.upper() if self._shift and len(char.upper()) == 1 else char
        return Grow(Button(char, partial(self._type, char), key=f"key:{place}"))

    def _key(self, label: str, key: int) -> Node:
        return Grow(Button(label, partial(self._send, Key(key)), compact=True), 1.6)

    def _type(self, char: str) -> None:
        self._shift = False
        self._send(Typed(char))

    def _toggle_shift(self) -> None:
        self._shift = not self._shift

    def _toggle_signs(self) -> None:
        self._signs = not self._signs
