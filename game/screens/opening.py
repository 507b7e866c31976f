"""The wait while a table opens, and the ways into one that need no questions."""

from collections.abc import Callable
from concurrent.futures import Future

import net
from engine.games import game_named
from engine.seats import AddBot
from engine.text import NAME_LIMIT
from game.app import App
from game.library import AGENTS, FLOCK, MISSIONS, PROPHETS
from game.library.setups import SETUPS
from game.prompts.nodes import Button, Column, Dialog, Node, Space, Text, TextField
from game.screens.background import in_background
from game.screens.lobby import LobbyScreen
from game.screens.page import Page
from game.screens.settings import player_name
from game.web.service import USUAL_PHONES, PhoneOptions, with_phones
from net.bot import bot_names
from net.session import Session

_FIRST_BOTS = 2


def enter_table(app: App, session: Session) -> None:
    """Shows the lobby, which gives way to the table once play has begun. Leaving leads to the menu."""
    session.wake = app.wake
    # Forms list the library on the window's thread, which is quick once its files have been read.
    in_background(lambda: [shelf.list() for shelf in (PROPHETS, FLOCK, AGENTS, MISSIONS, SETUPS)])
    app.pop_to_first()
    if isinstance(app.screen, Page):
        app.screen.game = session.table.game
    app.push(LobbyScreen(app, session))


def first_preset(game: str) -> str:
    """What a table that is opened from the menu starts with."""
    return next(iter(game_named(game).presets), "")


def local_table(game: str, name: str, preset: str = "") -> Session:
    """A table on this machine, with enough bots that the only thing left to do is start."""
    session = net.play(game, name=name, preset=preset)
    if not session.table.started:
        for bot in bot_names(game, _FIRST_BOTS, [name]):
            session.submit(session.table.owner, AddBot(bot))
    return session


def play_here(app: App, game: str) -> None:
    name = player_name(app)
    app.push(
        OpeningScreen(app, "Laying the table", lambda _: local_table(game, name, first_preset(game)), game)
    )


class OpeningScreen(Page):
    """Waits for a table to open, and shows why it did not, or asks for its code."""

    def __init__(
        self,
        app: App,
        title: str,
        open_table: Callable[[str], Session],
        game: str = "prophets",
        on_error: Callable[[net.TableError], object] | None = None,
        phones: PhoneOptions | None = USUAL_PHONES,
    ) -> None:
        """`open_table` runs on another thread, and is given the code that the player has typed, if any."""
        super().__init__(app, game)
        self._title, self._open_table, self._on_error = title, open_table, on_error
        self._phones = phones
        self._opening: Future[Session] | None = None
        self._error: net.TableError | None = None
        self._try("")

    def update(self, dt: float) -> bool:
        try:
            if self._opening and self._opening.done():
                session, self._opening = self._opening.result(), None
                enter_table(self.app, session)
                return True
        except net.TableError as error:
            self._opening, self._error = None, error
            if self._on_error and not error.needs_code:
                self._on_error(error)
        return super().update(dt)

    def view(self) -> Node:
        return Space()

    def dialog(self) -> Dialog:
        error = self._error
        if error is None:
            cancel = Button("Cancel", self.app.pop, hotkey="escape")
            return Dialog(self._title, Text("One moment…", colour="dim", align="centre"), [cancel], width=460)
        field = TextField("code", "Table code", limit=NAME_LIMIT, on_submit=self._try, autofocus=True)
        again = Button(
            "Join" if error.needs_code else "Try again", lambda: self._try(self.ui.text("code")), primary=True
        )
        body = Column([Text(str(error)), field if error.needs_code else None], gap=12)
        return Dialog(self._title, body, [Button("Back", self.app.pop, hotkey="escape"), again], width=460)

    def close(self) -> None:
        if self._opening:
            # A table that opens after all is closed again.
            self._opening.add_done_callback(lambda done: None if done.exception() else done.result().close())

    def _try(self, code: str) -> None:
        self._error = None
        self._opening = in_background(
            lambda: with_phones(self._open_table(code.strip()), self._phones), self.app.wake
        )
