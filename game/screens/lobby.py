"""Before play: who is at the table, in what order, and with which options."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from engine.games import game_of
from engine.lobby import SetReady, StartGame
from engine.records import NOBODY
from engine.seats import Remove
from game.app import App
from game.prompts.common.lobby_players import players
from game.prompts.common.lobby_terms import invitation, options
from game.prompts.context import Context
from game.prompts.prompt import prompts_for
from game.screens.context import window_context
from game.screens.help import open_help
from game.screens.page import Page, framed
from game.screens.settings import open_settings
from game.screens.table.screen import TableScreen
from game.widgets import Button, Column, Dialog, Grow, Node, Panel, Row, Scroll, Text
from net.errors import TableError
from net.session import Declined, Notice, Session
from net.storage.saves import delete_save, read_header

_LEAVING_SECONDS = 2
_SIDE_BY_SIDE_TEXT = 150
"""With larger text the panels stack, and scroll as one above the button that starts the game."""


class LobbyScreen(Page):
    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app, session.table.game)
        self.session = session
        self._prompts = prompts_for(self.game)
        self._dialog: Callable[[Context], Dialog | None] | None = None
        self._handed_over = False
        self._leave_by: float | None = None

    def update(self, dt: float) -> bool:
        company = len(self.session.table.seats)
        for update in [] if self.session.table.started else self.session.poll():
            if isinstance(update, Declined | Notice):
                self.app.toast(update.reason if isinstance(update, Declined) else update.text)
        if self._leave_by is not None and (not self.session.seats or self.app.now > self._leave_by):
            self.app.pop()
            return True
        if self.session.table.started:
            self._go_to_table()
            return True
        if len(self.session.table.seats) > company:
            self.app.sounds.play("stack", 0.6)
        return super().update(dt)

    def view(self) -> Node:
        at = self._context()
        side = Column([invitation(at), Grow(options(at, self._prompts.lobby(at)))], gap=12)
        sides = Row([Grow(players(at), 6, 420), Grow(side, 5, 380)], gap=12, align="stretch")
        stacked = self.app.settings.text_size > _SIDE_BY_SIDE_TEXT
        body = Column([Grow(Scroll("sides", sides) if stacked else sides), _footer(at)], gap=12)
        tools = [
            Button("Rules", lambda: open_help(self.app, self.game), hotkey="f1"),
            Button("Settings", lambda: open_settings(self.app)),
        ]
        return framed(at.table.title, body, self._ask_to_leave, "Leave", tools)

    def dialog(self) -> Dialog | None:
        dialog = self._dialog(self._context()) if self._dialog else None
        self._dialog = self._dialog if dialog else None
        return dialog

    def open_file(self, path: Path) -> None:
        self._prompts.open_file(self._context(), path)

    def close(self) -> None:
        if self._handed_over:
            return
        self.session.close()
        if self.session.save and not self.session.table.started:
            with contextlib.suppress(TableError):
                # A local table that never began holds nothing, and would only clutter Resume.
                if not read_header(self.session.save)[0].lan:
                    delete_save(self.session.save)

    def _context(self) -> Context:
        return window_context(self.app, self.ui, self.session, self.session.table, self._open_dialog)

    def _open_dialog(self, build: Callable[[Context], Dialog | None] | None) -> None:
        self._dialog = build

    def _go_to_table(self) -> None:
        table = TableScreen(self.app, self.session)
        self._handed_over = True
        self.app.replace(table)

    def _ask_to_leave(self) -> None:
        at = self._context()
        friends = [seat for seat in at.table.seats if not seat.bot and seat.id not in at.session.seats]
        if friends and at.session.status.state == "live":
            self.app.confirm(
                "Leave this table?",
                "Your seat is given up. The others can go on without you.",
                "Leave",
                self._leave,
            )
        else:
            self.app.pop()

    def _leave(self) -> None:
        for seat in self.session.seats:
            self.session.submit(seat, Remove(seat))
        # Closing at once could lose those moves, and leave the others waiting for an empty seat.
        self._leave_by = self.app.now + _LEAVING_SECONDS


def _footer(at: Context) -> Node:
    table, status = at.table, at.session.status
    buttons: list[Node] = []
    if status.state != "live":
        words = status.text
        buttons += (
            [Button("Continue here", at.session.take_over, primary=True)] if status.may_take_over else []
        )
    elif table.owner in at.seats:
        words = at.why_not(table.owner, StartGame()) or "All is ready when you are."
        buttons.append(
            at.button(
                f"Start {game_of(table).title}",
                table.owner,
                StartGame(),
                primary=True,
                hotkey="return",
                key="Start",
            )
        )
    else:
        words = _who_starts(at)
    if status.state == "live" and at.seats and (table.owner not in at.seats or status.starts_at):
        buttons.insert(0, _ready_button(at))
    return Panel(
        Row(
            [Grow(Text(words, colour="ink" if status.state == "live" else "bad"), minimum=200), *buttons],
            justify="right",
        )
    )


def _who_starts(at: Context) -> str:
    if starts_at := at.session.status.starts_at:
        return f"Play begins when {starts_at} players are ready."
    if at.table.owner == NOBODY:
        return "The first to take a seat owns the table."
    opening = "" if at.seats else "You are watching. "
    return f"{opening}{at.table.name(at.table.owner)} starts the game once everyone is ready."


def _ready_button(at: Context) -> Button:
    ready = all(at.table.seat(seat).ready for seat in at.seats)

    def flip() -> None:
        for seat in at.seats:
            at.send(seat, SetReady(not ready))

    label = "Not ready yet" if ready else "I’m ready" if len(at.seats) == 1 else "We’re ready"
    return Button(label, flip, primary=not ready, hotkey="r", key="Ready")
