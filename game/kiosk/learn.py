"""The guided turns as the menu's Learn: the same visit, with a way back in place of a clock."""

from game.app import App
from game.kiosk.venue import Chance, Venue
from game.kiosk.visit import Visit
from game.widgets import Button
from net.throwing import ThrowingProcess


class Lesson(Visit):
    def __init__(self, app: App) -> None:
        self._dice = ThrowingProcess()
        back = Button("Back", app.pop, hotkey="escape")
        super().__init__(app, Venue(Chance(self._dice.submit), "Main menu", app.pop, (back,), typing=True))

    def close(self) -> None:
        super().close()
        self._dice.close()
