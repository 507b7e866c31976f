"""The Dark Prophets felt with its places and cards, for screens that bring their own words."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pygame

from engine.felt.pieces import FELT, HEIGHT, WIDTH
from engine.records import Event
from game.app import App
from game.art.cloth import RAIL, backdrop
from game.boards.place import place_prop
from game.felt.scene import FeltScene
from game.felt.view import FeltView
from game.prompts.context import Context
from game.prompts.prompt import view_for
from game.prompts.targets import Lift, Target
from game.widgets import WARM, Ui
from net.session import Session

_SMALL_PRINT = ("commandments", "side:")
"""Props that tell a passer-by nothing they need."""


class Tableau:
    def __init__(
        self, app: App, session: Session, targets: Callable[[Lift], Sequence[Target]] = lambda _: ()
    ) -> None:
        self.session = session
        session.wake = app.wake
        self.felt = FeltView(app, session)
        self.rect = pygame.Rect()
        self.witnessed: list[Event] = []
        """What the last update showed."""
        self._app, self._targets = app, targets
        self._view = view_for("prophets")
        self._unseen_ui = Ui(app)
        self._built_for: object = None
        app.palette = WARM

    @property
    def settled(self) -> bool:
        """Whether the screen has caught up with the host."""
        return not self.felt.busy and self.felt.shown.moves == self.session.table.moves

    def place(self, room: pygame.Rect) -> None:
        self.rect = pygame.Rect(0, 0, WIDTH + 2 * RAIL, HEIGHT + 2 * RAIL).fit(room)
        self.felt.place(self.rect)

    def refresh(self) -> None:
        self._built_for = None

    def update(self, dt: float) -> bool:
        for update in self.session.poll():
            self.felt.receive(update)
        moving = self.felt.update(dt)
        self.witnessed = self.felt.witnessed()
        for event in self.witnessed:
            self._view.witness(self._context, event)
        if self._built_for is not self.felt.shown:
            self._built_for, moving = self.felt.shown, True
            self.felt.show(self._scene(self._context))
        return self._view.update(dt) | moving

    def draw(self, surface: pygame.Surface) -> None:
        ground, felt, (width, height) = backdrop(surface.size), self.rect, surface.size
        for strip in (
            (0, 0, width, felt.top + 1),
            (0, felt.bottom - 1, width, height),
            (0, felt.top, felt.left + 1, felt.height),
            (felt.right - 1, felt.top, width, felt.height),
        ):
            surface.blit(ground, strip[:2], strip)
        self.felt.draw(surface)
        self._view.draw_over(surface, self.felt.rect_of(FELT), self.felt.scale)

    @property
    def _context(self) -> Context:
        return Context(
            self.felt.shown,
            self._app,
            self._unseen_ui,
            self.session,
            self.felt.throw,
            open_dialog=lambda _: None,
            close_dialog=lambda: None,
            typing=False,
            guest=True,
        )

    def _scene(self, at: Context) -> FeltScene:
        """Nothing on it answers a tap, so that only the chips and dice invite a hand."""
        view = self._view
        places = [
            place_prop(
                at, place, replace(view.place(at, place.seat), character="Prophet"), view.mood, lambda: None
            )
            for place in at.table.felt.layout.places
        ]
        cards = [prop for prop in view.props(at) if not prop.key.startswith(_SMALL_PRINT)]
        props = [replace(prop, on_tap=None, label="") for prop in (*places, *cards)]
        return FeltScene(view.mood, view.rack, props, self._targets)
