"""A screen that is made of others, and shows one at a time."""

import pygame

from game.app import App, Screen
from game.widgets import Event


class ScreenSwitch:
    """Passes input, updates and drawing on to the screen that it is `showing`."""

    def __init__(self, app: App, first: Screen) -> None:
        self._app = app
        self.showing = first

    @property
    def screen(self) -> Screen:
        """The innermost one, where a switch shows another."""
        return self.showing.screen if isinstance(self.showing, ScreenSwitch) else self.showing

    def show(self, screen: Screen) -> None:
        self._app.cancel_pointers()
        self.showing = screen
        screen.update(0)

    def handle(self, event: Event) -> None:
        self.showing.handle(event)

    def update(self, dt: float) -> bool:
        return self.showing.update(dt)

    def draw(self, surface: pygame.Surface) -> None:
        self.showing.draw(surface)
