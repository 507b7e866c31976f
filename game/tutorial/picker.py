"""Screens that offer a grid of large tiles: the Gods, or the free table's games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import pygame

from game.app import App
from game.art.cloth import backdrop
from game.art.ink import rune_circle
from game.art.sigils import sigil
from game.prompts.forms.decks import sigil_of
from game.prompts.nodes import Button, Column, Grow, Node, Picture, Row, Sized, Space, Text
from game.tutorial.large_text import LargePrint, write
from game.tutorial.setup import GODS, MOST_PEOPLE, visitors_prophet
from game.widgets import WARM, Canvas, Event, Theme, Ui, shapes
from game.widgets.pictures import paint_picture
from game.widgets.theme import is_upright


@dataclass(frozen=True)
class Tile:
    title: str
    line: str
    emblem: str | Picture
    """A sigil's name, or a picture."""
    on_pick: Callable[[], object] | None = field(compare=False)


class TilePicker:
    """A heading, a grid of tiles, and unless `people` is 0 the choice of how many are playing."""

    def __init__(
        self, app: App, heading: str, line: str, tiles: Sequence[Tile], ways_out: Sequence[Button]
    ) -> None:
        self._app, self._ways_out = app, ways_out
        self.heading, self.line, self.tiles = heading, line, tiles
        self.people = 1
        self.ui = Ui(LargePrint(app))
        app.palette = WARM

    def handle(self, event: Event) -> None:
        self.ui.handle(event)

    def update(self, dt: float) -> bool:
        theme = self._app.theme
        self.ui.show({"tiles": (self._view(), self._app.rect.inflate(-theme.px(56), -theme.px(32)))})
        return self.ui.update(dt)

    def draw(self, surface: pygame.Surface) -> None:
        surface.blit(backdrop(surface.size))
        self.ui.draw(surface)

    def count(self, people: int) -> None:
        self.people = people

    def _view(self) -> Node:
        cells = [
            Grow(
                Canvas(
                    partial(_paint_tile, tile),
                    state=(tile,),
                    on_press=tile.on_pick,
                    label=tile.title if tile.on_pick else "",
                )
            )
            for tile in self.tiles
        ]
        across = 2 if is_upright(self._app.size) else (len(cells) + 1) // 2
        across = min(max(across, 2), len(cells))
        rows = [
            Grow(Row(cells[start : start + across], gap=14, wrap=False, align="stretch"))
            for start in range(0, len(cells), across)
        ]
        words = self.heading, self.line
        counts: list[Node] = [
            Sized(Button(str(count), partial(self.count, count), selected=count == self.people), 52)
            for count in range(1, MOST_PEOPLE + 1)
        ]
        people = [Text("How many are playing?"), *counts] if self.people else []
        footer = Row([*people, Grow(Space()), *self._ways_out], gap=10)
        return Column(
            [Canvas(partial(_paint_heading, *words), height=96, state=words), *rows, footer], gap=14
        )


class GodPicker(TilePicker):
    """Asks each visitor for a God. With Gods `taken`, it is for one more friend."""

    def __init__(
        self,
        app: App,
        on_picked: Callable[[list[str]], None],
        ways_out: Sequence[Button],
        taken: Sequence[str] = (),
    ) -> None:
        super().__init__(app, "", "You will be its Prophet. What do you want most?", (), ways_out)
        self._on_picked, self._taken = on_picked, taken
        self._picked: list[str] = []
        self.count(0 if taken else 1)

    def count(self, people: int) -> None:
        self.people = people
        del self._picked[max(people - 1, 0) :]
        taken = (*self._taken, *self._picked)
        self.heading = f"Player {len(taken) + 1}, pick your God" if people != 1 else "Pick your God"
        self.tiles = [
            Tile(god, "Taken", sigil_of(god), None)
            if god in taken
            else Tile(
                god, f"“{visitors_prophet(god).commandments[0]}”", sigil_of(god), partial(self._pick, god)
            )
            for god in GODS
        ]

    def _pick(self, god: str) -> None:
        if god not in self._picked and len(self._picked) < max(self.people, 1):
            self._picked.append(god)
            self._app.sounds.play("chip")
            if len(self._picked) < self.people:
                self.count(self.people)
            else:
                self._on_picked(self._picked)


def _paint_heading(heading: str, line: str, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    top = rect.move_to(height=rect.height * 0.68)
    write(surface, heading, top, theme.px(48), theme.colour("accent"), face="heading", bold=True)
    below = rect.move_to(height=rect.height - top.height, top=top.bottom)
    write(surface, line, below, theme.px(22), theme.colour("ink"))


def _paint_tile(tile: Tile, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    free = tile.on_pick is not None
    gold, ink = (
        (theme.colour("accent"), theme.colour("ink")) if free else (theme.mix("well", "dim", 0.5),) * 2
    )
    fill = theme.mix("panel", "accent", 0.06) if free else theme.colour("well")
    shapes.plate(surface, rect, fill, theme.mix("line", gold, 0.5), theme.px(12), 2 * theme.hairline)
    scale = max(round(min(rect.height / 250, rect.width / 220), 2), 0.05)

    def band(top: float, height: float) -> pygame.Rect:
        return pygame.Rect(
            rect.left + 10 * scale, rect.centery + top * scale, rect.width - 20 * scale, height * scale
        )

    if isinstance(tile.emblem, Picture):
        paint_picture(tile.emblem, surface, band(-104, 116), theme)
    else:
        centre = band(-112, 128).center
        rune_circle(64, scale).draw(surface, centre, 0.4 if free else 0.1)
        sigil(tile.emblem, 38, scale, gold).draw(surface, centre)
    write(surface, tile.title, band(18, 48), 35 * scale, gold, face="heading", bold=True)
    write(surface, tile.line, band(64, 54), 18 * scale, ink, italic=True)
