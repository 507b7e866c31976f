"""The first screen. What it leads to is imported when it is chosen, so that the menu opens quickly."""

from collections.abc import Callable
from functools import partial

import pygame

from game.app import App
from game.prompts.nodes import Button, Column, Grow, Node, Panel, Role, Row, Sized, Space, Text
from game.screens.help import open_help
from game.screens.page import LOOKS, Page
from game.screens.settings import open_settings
from game.screens.still_life import SIZE, paint_still_life
from game.widgets import Canvas, Theme
from game.widgets.text import render_text

_TITLE_SIZE = 62
_ROOMY_TEXT = 125
"""With larger text than this, the pictures give up their room."""


class MenuScreen(Page):
    """The choice of game and the ways in. It is given `on_learn`, as the tutorial builds on these screens."""

    def __init__(self, app: App, on_learn: Callable[[], None] = lambda: None) -> None:
        super().__init__(app)
        self._on_learn = on_learn

    def view(self) -> Node:
        roomy = self.app.settings.text_size <= _ROOMY_TEXT
        games = [
            Grow(self._game(key, hotkey, roomy), minimum=180)
            for hotkey, key in zip("123", LOOKS, strict=True)
        ]
        tagline = Text(
            "Story games on a felt table, for friends in one room", colour="ink", align="centre", italic=True
        )
        ways_in = [Grow(each, minimum=180) for each in self._ways_in(roomy)]
        others = [Grow(each, minimum=88) for each in self._others()]
        parts = [
            Canvas(_paint_title, height=_TITLE_SIZE * 1.25),
            tagline if roomy else None,
            Space(4),
            Row(games, gap=16, align="stretch"),
            Space(22),
            Sized(Panel(Column([Row(ways_in, align="stretch"), Row(others)]), padding=14), 860),
        ]
        return Column(parts, gap=6, justify="centre")

    def _game(self, key: str, hotkey: str, roomy: bool) -> Node:
        look, chosen, choose = LOOKS[key], key == self.game, partial(setattr, self, "game", key)
        button = Button(look.title, choose, selected=chosen, hotkey=hotkey, detail=look.line if roomy else "")
        picture = Canvas(
            lambda surface, rect, _: paint_still_life(surface, rect, key, chosen),
            height=SIZE[1] * (1.2 if roomy else 0.8),
            state=chosen,
            on_press=choose,
        )
        return Column([picture, Grow(button)], gap=4)

    def _ways_in(self, roomy: bool) -> list[Button]:
        title = LOOKS[self.game].title
        ways = [
            ("Play here", f"{title}, at this screen", "p", self._play),
            ("Host", f"{title}, for phones and PCs", "h", self._host),
            ("Join", "Find a friend’s table", "j", self._join),
        ]
        return [
            Button(label, go, primary=key == "p", hotkey=key, detail=line if roomy else "")
            for label, line, key, go in ways
        ]

    def _others(self) -> list[Button]:
        return [
            Button("Learn", self._on_learn, hint="Two guided turns of Dark Prophets, in three minutes"),
            Button("Resume", self._resume, hint="Go on with a saved table"),
            Button("Library", self._library, hint="Your own Prophets, Agents and Missions"),
            Button("Rules", lambda: open_help(self.app, self.game), hotkey="f1"),
            Button("Settings", lambda: open_settings(self.app)),
            Button("Quit", self.app.quit),
        ]

    def _play(self) -> None:
        from game.screens.opening import play_here

        play_here(self.app, self.game)

    def _host(self) -> None:
        from game.screens.hosting import ask_to_host

        ask_to_host(self.app, self.game)

    def _join(self) -> None:
        from game.screens.browser import BrowserScreen

        self.app.push(BrowserScreen(self.app))

    def _resume(self) -> None:
        from game.screens.resume import ResumeScreen

        self.app.push(ResumeScreen(self.app))

    def _library(self) -> None:
        from game.screens.library import LibraryScreen

        self.app.push(LibraryScreen(self.app, self.game))


def _paint_title(surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    layers: tuple[tuple[Role, int], ...] = ("ground", 3), ("accent", 0)
    for colour, drop in layers:
        words = render_text("Prophets’ Table", theme.px(_TITLE_SIZE), theme.colour(colour), "heading")
        surface.blit(words, words.get_rect(center=(rect.centerx, rect.centery + theme.px(drop))))
