"""After the guided turns: the story's card, and what else there is to play."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.app import App
from game.art.cloth import backdrop
from game.kiosk.card import SIZE, Tale, paint_card
from game.kiosk.lettering import LargePrint
from game.widgets import WARM, Button, Canvas, Column, Event, Grow, Space, Text, Ui

_SIDE_WIDTH = 300
_DEAF_SECONDS = 1.0
"""So that the tap which ended the story cannot also dismiss it."""
_OFFERS = {
    "prophets": ("Play on", "The whole game, from here"),
    "disconnect": ("Try Disconnect", "Rival agents, one mission"),
    "sandbox": ("Just chips and dice", "No rules at all"),
}


class CardScreen:
    def __init__(
        self, app: App, tale: Tale, games: Sequence[str], play: Callable[[str], None], leave: Button
    ) -> None:
        self._app, self.tale = app, tale
        self._opened = app.now
        self.ui = Ui(LargePrint(app))
        offers = [
            Button(_OFFERS[game][0], partial(play, game), primary=not number, detail=_OFFERS[game][1])
            for number, game in enumerate(games)
        ]
        invitation = "Take a photo of it" + (", and scan the code for more." if tale.link else ".")
        words = [Text("Your story", "title", align="centre"), Text(invitation, align="centre")]
        self._side = Column([Grow(Space()), *words, Space(12), *offers, Grow(Space()), leave], gap=10)

    def handle(self, event: Event) -> None:
        if self._app.now - self._opened >= _DEAF_SECONDS:
            self.ui.handle(event)

    def update(self, dt: float) -> bool:
        self._app.palette = WARM
        theme = self._app.theme
        room = self._app.rect.inflate(-theme.px(36), -theme.px(36))
        side, gap = theme.px(_SIDE_WIDTH * (0.6 + 0.4 * theme.text_scale)), theme.px(20)
        card = pygame.Rect((0, 0), SIZE).fit(room.move_to(width=room.width - side - gap))
        column = room.move_to(width=side).move_to(left=card.right + gap)
        picture = Canvas(lambda surface, rect, _: paint_card(surface, rect, self.tale), state=self.tale)
        self.ui.show({"card": (picture, card), "side": (self._side, column)})
        return self.ui.update(dt)

    def draw(self, surface: pygame.Surface) -> None:
        surface.blit(backdrop(surface.size))
        self.ui.draw(surface)
