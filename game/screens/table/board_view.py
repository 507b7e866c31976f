"""The felt with a game's board on it: the part of the table screen that the tutorial shows by itself."""

from collections.abc import Callable
from functools import partial

import pygame

from engine.dice import DiceThrown
from engine.records import Event, SeatId
from game.app import App
from game.art.cloth import backdrop
from game.boards.board import Board, board_for
from game.boards.place import place_prop
from game.felt.scene import FeltScene
from game.felt.view import FeltView
from game.prompts.context import Context
from game.prompts.prompt import GamePrompts
from game.widgets import COLD, WARM
from net.session import Moved, Session, Update

_BUSY_FRAMES = 2
"""A throw's first frames start its dice, and the chips that they will knock."""


class BoardView:
    """Feeds a session's updates to the felt and the board, and draws both on the room's backdrop."""

    def __init__(
        self,
        app: App,
        session: Session,
        context: Callable[[], Context],
        board: Board[GamePrompts] | None = None,
    ) -> None:
        session.wake = app.wake
        self.felt = FeltView(app, session, lambda seat, command: context().send(seat, command))
        self.board = board or board_for(app, session.table.game)
        self.rect = pygame.Rect()
        self.received: list[Update] = []
        """What the last `update` got from the session."""
        self.witnessed: list[Event] = []
        """The events that the last `update` showed."""
        self._session, self._context = session, context
        self._board_moves = self._board_changed = False
        self._track_age = _BUSY_FRAMES
        app.palette = COLD if self.board.prompts.mood == "corporate" else WARM

    def place(self, rect: pygame.Rect) -> None:
        """Where the cloth lies in the window, with its rail."""
        self.rect = rect
        self.felt.place(rect)

    def scene(self, open_sheet: Callable[[SeatId], None]) -> FeltScene:
        at, prompts = self._context(), self.board.prompts
        places = [
            place_prop(
                at, place, prompts.place(at, place.seat), prompts.mood, partial(open_sheet, place.seat)
            )
            for place in at.table.felt.layout.places
        ]
        return FeltScene(
            prompts.mood,
            tuple(kind.name for kind in at.table.felt.layout.kinds) or prompts.rack,
            [*places, *self.board.props(at)],
            lambda lift: prompts.targets(self._context(), lift),
            lambda seat: prompts.dice_lifted(self._context(), seat),
            lambda seat, die: prompts.die_tapped(self._context(), seat, die),
            prompts.acting_seat(at),
            throws_together=prompts.throws_together(at),
        )

    def update(self, dt: float) -> bool:
        self.received = self._session.poll()
        tracked = any(isinstance(update, Moved) and update.track for update in self.received)
        self._track_age = 0 if tracked else self._track_age + 1
        for update in self.received:
            self.felt.receive(update)
            self.board.prompts.typists.hear(update)
        moving = self.felt.update(dt)
        self.witnessed = self.felt.witnessed()
        for event in self.witnessed:
            at = self._context()
            self.board.prompts.witness(at, event)
            self.board.witness(at, event)
        board_moves = self.board.update(dt)
        self._board_changed, self._board_moves = board_moves or self._board_moves, board_moves
        return self._board_changed | moving

    @property
    def began_a_throw(self) -> bool:
        return self._track_age < _BUSY_FRAMES and self.felt.busy

    @property
    def ended_a_throw(self) -> bool:
        return any(isinstance(event, DiceThrown) for event in self.witnessed)

    def changed_areas(self) -> list[pygame.Rect]:
        over = self.board.changed_areas(self._cloth, self.felt.scale) if self._board_changed else ()
        return list(filter(None, map(self.rect.clip, (*self.felt.changed_areas(), *over))))

    def draw(self, surface: pygame.Surface) -> None:
        if not self.rect.inflate(-2, -2).contains(surface.get_clip()):
            self._draw_backdrop(surface)
        self.felt.draw(surface)
        self.board.draw_over(surface, self._cloth, self.felt.scale)

    def _draw_backdrop(self, surface: pygame.Surface) -> None:
        """Only the strips that the felt leaves bare: a whole window's blit is a large part of a frame."""
        ground, felt = backdrop(surface.size, self.board.prompts.mood), self.rect
        width, height = surface.size
        for strip in (
            (0, 0, width, felt.top + 1),
            (0, felt.bottom - 1, width, height),
            (0, felt.top, felt.left + 1, felt.height),
            (felt.right - 1, felt.top, width, felt.height),
        ):
            surface.blit(ground, strip[:2], strip)

    @property
    def _cloth(self) -> pygame.Rect:
        return self.felt.rect_of(self.felt.shown.felt.box)
