"""The frame that the kiosk's own screens share: a banner, a felt, and a panel beside or below it."""

from abc import ABC, abstractmethod

import pygame

from engine.felt.pieces import WIDTH
from game.app import App
from game.art.cloth import RAIL
from game.boards.board import Board
from game.prompts.context import Context
from game.prompts.nodes import Node, Panel
from game.prompts.prompt import GamePrompts
from game.screens.context import window_context
from game.screens.table.board_view import BoardView
from game.tutorial.ghost import GhostHand
from game.tutorial.large_text import BANNER_HEIGHT, LargePrint
from game.widgets import Ui
from game.widgets.theme import is_upright
from net.session import Session

_SIDE_WIDTH = 304
_SIGN_HEIGHT = 132


class FeltScreen(ABC):
    """Calls `lay_out` whenever the window or the subclass's `shown_state` changes."""

    def __init__(self, app: App, session: Session, board: Board[GamePrompts], sign: bool = False) -> None:
        self.app = app
        self.sign_rect = pygame.Rect() if sign else None
        """Left free for the exhibitor's name and link."""
        self.ui = Ui(LargePrint(app))
        self.ghost = GhostHand(app)
        self._only_felt_changed = False
        self._built_for: object = None
        self.attach(session, board)

    def attach(self, session: Session, board: Board[GamePrompts]) -> None:
        self.session = session
        self.view = BoardView(self.app, session, self.context, board)
        self.felt = self.view.felt
        self._built_for = None

    def context(self) -> Context:
        felt = self.felt
        return window_context(
            self.app, self.ui, self.session, felt.shown, throw=felt.throw, guest=True, typing=False
        )

    @abstractmethod
    def shown_state(self) -> object: ...

    @abstractmethod
    def lay_out(self) -> None:
        """It calls `show`."""

    def show(self, banner: Node, side: Node, spots: bool = False) -> None:
        """With `spots`, the keyboard can reach the pieces."""
        window, theme = self.app.rect, self.app.theme
        cloth = pygame.Rect(0, 0, WIDTH + 2 * RAIL, self.felt.shown.felt.height + 2 * RAIL)
        top = theme.px(BANNER_HEIGHT * (0.6 + 0.4 * theme.text_scale))
        sign = window.move_to(height=0 if self.sign_rect is None else theme.px(_SIGN_HEIGHT))
        if is_upright(self.app.size):
            words = window.move_to(top=sign.bottom, height=top * 1.4)
            felt = cloth.fit(window.move_to(height=window.height * 0.62)).move_to(top=words.bottom)
            panel = window.move_to(top=felt.bottom, height=window.height - felt.bottom)
        else:
            width = theme.px(_SIDE_WIDTH * (0.5 + 0.5 * theme.text_scale))
            sign = sign.move_to(left=window.right - width, width=width)
            words = window.move_to(height=top, width=sign.left if sign else window.width)
            panel = sign.move_to(top=sign.bottom or top, height=window.height - (sign.bottom or top))
            felt = cloth.fit(pygame.Rect(0, top, panel.left, window.height - top))
        self.sign_rect = sign if sign else None
        self.view.place(felt)
        regions = {"banner": (banner, words), "side": (Panel(side, padding=10), panel)}
        self.ui.show(regions, self.felt.spots() if spots else ())

    def update_panels(self, dt: float, hide_ghost: bool) -> bool:
        """To be called after the `view` has been updated."""
        inputs = self.shown_state(), self.app.rect, self.app.theme
        if outdated := inputs != self._built_for:
            self._built_for = inputs
            self.lay_out()
        ghost_moved = self.ghost.update(dt, hide_ghost)
        changed = self.ui.update(dt) | outdated | ghost_moved
        self._only_felt_changed = not changed
        return changed

    def changed_areas(self) -> list[list[pygame.Rect]] | None:
        return [[self.view.rect]] if self._only_felt_changed else None

    def draw(self, surface: pygame.Surface) -> None:
        self.view.draw(surface)
        self.ui.draw(surface)
        self.ghost.draw(surface)
