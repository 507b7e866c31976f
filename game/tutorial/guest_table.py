"""An ordinary table for people who may only play at it."""

from collections.abc import Sequence
from dataclasses import replace

from engine.table import finished
from game.app import App
from game.boards.board import Board
from game.prompts.context import Context
from game.prompts.nodes import Button
from game.prompts.prompt import GamePrompts
from game.screens.table.screen import Guests, TableScreen
from game.tutorial.options import LocalTable, VisitOptions


class GuestTable(TableScreen):
    """The table screen with the visit's ways out in place of its menu. It reports a game's end."""

    def __init__(
        self,
        app: App,
        table: LocalTable,
        options: VisitOptions,
        tools: Sequence[Button] = (),
        board: Board[GamePrompts] | None = None,
    ) -> None:
        self._options = options
        table.session.poll()
        guests = Guests(lambda _: [*tools, *options.ways_out], options.typing)
        super().__init__(app, table.session, board, guests)
        self._finished = finished(table.session.table)

    @property
    def context(self) -> Context:
        return replace(super().context, grown_up=self._options.grown_up)

    def update(self, dt: float) -> bool:
        was, self._finished = self._finished, finished(self.session.table)
        if self._finished and not was:
            self._options.on_finished()
        return super().update(dt)
