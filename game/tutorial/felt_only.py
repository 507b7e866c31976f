"""The Dark Prophets felt with its places and cards, for screens that bring their own words."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pygame

from engine.felt.pieces import HEIGHT, WIDTH
from game.app import App
from game.art.cloth import RAIL
from game.felt.scene import FeltScene
from game.prompts.context import Context
from game.prompts.targets import Lift, Target
from game.screens.context import window_context
from game.screens.table.board_view import BoardView
from net.session import Session

_SMALL_PRINT = ("commandments", "side:")
"""Props that tell a passer-by nothing they need."""


class FeltOnly(BoardView):
    """Shows the board with nothing to tap, and with the caller's drop targets."""

    def __init__(
        self, app: App, session: Session, targets: Callable[[Lift], Sequence[Target]] = lambda _: ()
    ) -> None:
        super().__init__(app, session, lambda: self.context)
        self.session = session
        self._app, self._targets = app, targets
        self._built_for: object = None

    @property
    def context(self) -> Context:
        return window_context(
            self._app, self._app.dialog_ui, self.session, self.felt.shown, guest=True, typing=False
        )

    @property
    def settled(self) -> bool:
        """Whether the screen has caught up with the host."""
        return not self.felt.busy and self.felt.shown.moves == self.session.table.moves

    def place(self, rect: pygame.Rect) -> None:
        super().place(pygame.Rect(0, 0, WIDTH + 2 * RAIL, HEIGHT + 2 * RAIL).fit(rect))

    def refresh(self) -> None:
        self._built_for = None

    def update(self, dt: float) -> bool:
        moving = super().update(dt)
        if self._built_for is not self.felt.shown:
            self._built_for, moving = self.felt.shown, True
            self.felt.show(self._plain_scene())
        return moving

    def _plain_scene(self) -> FeltScene:
        """Nothing on it answers a tap, so that only the chips and dice invite a hand."""
        scene = self.scene(lambda _: None)
        shown = (prop for prop in scene.props if not prop.key.startswith(_SMALL_PRINT))
        props = [replace(prop, on_tap=None, label="") for prop in shown]
        return FeltScene(scene.mood, scene.rack, props, self._targets)
