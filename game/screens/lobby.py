"""Before play: who is at the table, in what order, and with which options."""

import contextlib
from pathlib import Path

from engine.seats import Remove
from game.app import App
from game.prompts.common.dialogs import OpenDialog
from game.prompts.common.lobby import lobby_prompt
from game.prompts.common.lobby_players import players
from game.prompts.common.phones import qr_picture
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Panel, Row, Scroll, Text
from game.prompts.prompt import prompts_for
from game.screens.context import window_context
from game.screens.help import open_help
from game.screens.page import Page, framed, game_title
from game.screens.settings import open_settings
from game.screens.table.screen import TableScreen
from net.errors import TableError
from net.session import Declined, Notice, Session
from net.storage.saves import delete_save, read_header

_LEAVING_SECONDS = 2
_TV_CODE_SIDE = 360
_SIDE_BY_SIDE_TEXT = 150
"""With larger text the panels stack, and scroll as one above the button that starts the game."""


class LobbyScreen(Page):
    """Shows the lobby's prompt until play starts, then gives its session to the table screen."""

    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app, session.table.game)
        self.session = session
        self._prompts = prompts_for(self.game)
        self._dialog = OpenDialog()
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
        prompt = lobby_prompt(at, self._prompts)
        sheet = _for_the_room(at) or prompt.sheet
        assert sheet
        words = Text(prompt.sentence, colour="ink" if at.session.status.state == "live" else "bad")
        footer = Panel(Row([Grow(words, minimum=200), *prompt.choices[0].controls], justify="right"))
        stacked = self.app.settings.text_size > _SIDE_BY_SIDE_TEXT
        body = Column([Grow(Scroll("sides", sheet) if stacked else sheet), footer], gap=12)
        tools = [
            Button("Rules", lambda: open_help(self.app, self.game), hotkey="f1"),
            Button("Settings", lambda: open_settings(self.app)),
        ]
        return framed(at.table.title, body, self._ask_to_leave, "Leave", tools)

    def dialog(self) -> Dialog | None:
        return self._dialog.shown(self._context())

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
        return window_context(self.app, self.ui, self.session, self.session.table, self._dialog.open)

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


def _for_the_room(at: Context) -> Node | None:
    """A host that is the TV cannot set the options, so it shows a code that scans from the sofa instead."""
    status = at.session.status
    if at.session.seats or not (status.hosting and status.phone_address):
        return None
    computers = [f"Computers choose Join. If it lists nothing, type {each}" for each in status.addresses[:1]]
    invitation: list[Node] = [
        Text(f"{game_title(at.table.game)}: scan to play", "heading", align="centre"),
        Row([qr_picture(status.phone_address, _TV_CODE_SIDE / at.text_scale)], justify="centre"),
        Text(status.phone_address, "display", "accent", align="centre"),
        *(Text(line, "small", "dim", align="centre") for line in computers),
    ]
    sides = Panel(Column(invitation, justify="centre"), padding=16), players(at)
    return Row([Grow(side, minimum=400) for side in sides], gap=12, align="stretch")
