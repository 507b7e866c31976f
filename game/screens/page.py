"""What the screens around the table share: cloth behind one tree of widgets."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pygame

from game.app import App
from game.art.cloth import backdrop
from game.colours import Mood
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Panel, Row, Space, Text
from game.widgets import COLD, WARM, Event, Palette, Ui

_WIDTH = 1120
_MARGIN = 20
_ROWS_A_PAGE = 30


@dataclass(frozen=True)
class GameLook:
    """Enough to offer a game without importing its rules."""

    title: str
    line: str
    mood: Mood
    palette: Palette


LOOKS = {
    "prophets": GameLook("Dark Prophets", "Serve a dark god. Twist your friends’ plans.", "occult", WARM),
    "disconnect": GameLook("Disconnect", "Rival corporate agents on one mission.", "corporate", COLD),
    "sandbox": GameLook(
        "Sandbox", "Chips and dice for any game: Yacht, poker, Liar’s Dice or your own.", "casino", WARM
    ),
}


def game_title(game: str) -> str:
    return LOOKS[game].title if game in LOOKS else "A game from a newer release"


class Page(ABC):
    """A screen that is one tree of widgets on cloth, built again on every update."""

    def __init__(self, app: App, game: str = "prophets") -> None:
        self.app = app
        self.game = game
        self.ui = Ui(app)

    @abstractmethod
    def view(self) -> Node: ...

    def dialog(self) -> Dialog | None:
        return None

    def handle(self, event: Event) -> bool:
        return self.ui.handle(event)

    def update(self, dt: float) -> bool:
        self.app.palette = LOOKS[self.game].palette
        theme, window = self.app.theme, self.app.rect
        rect = window.inflate(-2 * theme.px(_MARGIN), -2 * theme.px(_MARGIN))
        rect = rect.inflate(min(0, theme.text_px(_WIDTH) - rect.width), 0)
        self.ui.show({"page": (self.view(), rect)}, dialog=self.dialog())
        return self.ui.update(dt)

    def draw(self, surface: pygame.Surface) -> None:
        surface.blit(backdrop(surface.size, LOOKS[self.game].mood))
        self.ui.draw(surface)


class Pager:
    """Shows a long list a page at a time, since laying out a thousand rows would stall the window."""

    def __init__(self) -> None:
        self.page = 0

    def shown(self, count: int) -> slice:
        self.page = min(self.page, max(count - 1, 0) // _ROWS_A_PAGE)
        return slice(self.page * _ROWS_A_PAGE, min((self.page + 1) * _ROWS_A_PAGE, count))

    def buttons(self, count: int) -> Node | None:
        if count <= _ROWS_A_PAGE:
            return None
        shown = self.shown(count)
        first = "This is the first page." if shown.start == 0 else None
        last = "This is the last page." if shown.stop == count else None
        return Row(
            [
                Button("Previous", lambda: self._turn(-1), disabled=first),
                Text(f"{shown.start + 1:,} to {shown.stop:,} of {count:,}", colour="dim"),
                Button("Next", lambda: self._turn(1), disabled=last),
            ],
            justify="centre",
        )

    def _turn(self, pages: int) -> None:
        self.page = max(self.page + pages, 0)


def framed(
    title: str, body: Node, on_back: Callable[[], object], back: str = "Back", tools: Sequence[Node] = ()
) -> Node:
    heading = Grow(Text(title, "title", max_lines=1), minimum=160)
    return Column(
        [Row([Button(back, on_back, hotkey="escape"), heading, *tools], gap=16), Grow(body)], gap=12
    )


def card(child: Node) -> Node:
    return Panel(child, padding=10, fill="well", border=None)


def titled(title: str, *lines: str, fault: bool = False) -> Node:
    details = [Text(line, "small", "bad" if fault else "dim", max_lines=3) for line in lines if line]
    return Column([Text(title, "large", max_lines=1), *details], gap=0)


def nothing_here(title: str, line: str) -> Node:
    return Column(
        [Space(24), Text(title, "large", align="centre"), Text(line, colour="dim", align="centre"), Space(12)]
    )
