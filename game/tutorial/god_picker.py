"""The screen on which each visitor picks a God."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.app import App
from game.art.cloth import backdrop
from game.art.ink import stakes_ring
from game.art.sigils import sigil
from game.prompts.nodes import Button, Column, Grow, Node, Row, Sized, Space, Text
from game.tutorial.large_text import LargePrint, write
from game.tutorial.setup import GOD_SIGILS, MOST_PEOPLE, visitors_prophet
from game.widgets import WARM, Canvas, Event, Pointer, Theme, Ui, shapes

_COLUMNS = 4
_DEAF_SECONDS = 0.4
"""So that the rest of a palm, or a double tap, does not pick a God unseen."""


class GodPicker:
    """A grid of Gods, and the choice of how many are playing."""

    def __init__(
        self,
        app: App,
        on_picked: Callable[[list[str]], None],
        ways_out: Sequence[Button],
        taken: Sequence[str] = (),
    ) -> None:
        """With Gods `taken`, it is for one more friend. Otherwise it asks how many are playing."""
        self._app, self._on_picked, self._ways_out, self._taken = app, on_picked, ways_out, taken
        self.ui = Ui(LargePrint(app))
        self._opened = app.now
        self._people = 1
        self._picked: list[str] = []
        app.palette = WARM

    def handle(self, event: Event) -> None:
        starting = isinstance(event, Pointer) and event.phase == "down"
        if not (starting and self._app.now - self._opened < _DEAF_SECONDS):
            self.ui.handle(event)

    def update(self, dt: float) -> bool:
        theme = self._app.theme
        self.ui.show({"gods": (self._view(), self._app.rect.inflate(-theme.px(80), -theme.px(36)))})
        return self.ui.update(dt)

    def draw(self, surface: pygame.Surface) -> None:
        surface.blit(backdrop(surface.size))
        self.ui.draw(surface)

    def _view(self) -> Node:
        number = len(self._taken) + len(self._picked) + 1
        heading = f"Player {number}, pick your God" if max(number, self._people) > 1 else "Pick your God"
        tiles = [self._tile(god) for god in GOD_SIGILS]
        rows = [
            Grow(Row(tiles[start : start + _COLUMNS], gap=14, wrap=False, align="stretch"))
            for start in range(0, len(tiles), _COLUMNS)
        ]
        title = Canvas(partial(_paint_heading, heading), height=96, state=heading)
        return Column([title, *rows, self._footer()], gap=14)

    def _tile(self, god: str) -> Node:
        free = god not in self._taken and god not in self._picked
        pick = partial(self._pick, god) if free else None
        return Grow(
            Canvas(partial(_paint_tile, god, free), state=(god, free), on_press=pick, label=god * free)
        )

    def _footer(self) -> Node:
        counts: list[Node] = [
            Sized(Button(str(count), partial(self._count, count), selected=count == self._people), 56)
            for count in range(1, MOST_PEOPLE + 1)
        ]
        people = [] if self._taken else [Text("How many are playing?"), *counts]
        return Row([*people, Grow(Space()), *self._ways_out], gap=10)

    def _count(self, people: int) -> None:
        self._people = people
        del self._picked[people - 1 :]

    def _pick(self, god: str) -> None:
        if len(self._picked) < self._people and god not in self._picked:
            self._picked.append(god)
            self._app.sounds.play("chip")
            if len(self._picked) == self._people:
                self._on_picked(self._picked)


def _paint_heading(heading: str, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    top = rect.move_to(height=rect.height * 0.68)
    write(surface, heading, top, theme.px(48), theme.colour("accent"), face="heading", bold=True)
    below = rect.move_to(height=rect.height - top.height, top=top.bottom)
    write(
        surface, "You will be its Prophet. What do you want most?", below, theme.px(22), theme.colour("ink")
    )


def _paint_tile(god: str, free: bool, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    gold, ink = (
        (theme.colour("accent"), theme.colour("ink")) if free else (theme.mix("well", "dim", 0.5),) * 2
    )
    fill = theme.mix("panel", "accent", 0.06) if free else theme.colour("well")
    shapes.plate(surface, rect, fill, theme.mix("line", gold, 0.5), theme.px(12), 2 * theme.hairline)
    scale = round(min(rect.height / 250, rect.width / 220), 2)

    def band(top: float, height: float) -> pygame.Rect:
        return pygame.Rect(
            rect.left + 10 * scale, rect.centery + top * scale, rect.width - 20 * scale, height * scale
        )

    centre = band(-112, 128).center
    stakes_ring("occult", scale, 64).draw(surface, centre, 0.4 if free else 0.1)
    sigil(GOD_SIGILS[god], 38, scale, gold).draw(surface, centre)
    write(surface, god, band(18, 48), 35 * scale, gold, face="heading", bold=True)
    creed = f"“{visitors_prophet(god).commandments[0]}”" if free else "Taken"
    write(surface, creed, band(64, 54), 18 * scale, ink, italic=True)
