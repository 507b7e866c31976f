"""The games on offer after the tutorial."""

from collections.abc import Callable, Sequence

import pygame

from engine.bots import Bot
from engine.disconnect.setting_up.briefing import Briefing
from engine.disconnect.setting_up.casting import needs_agent
from engine.records import SeatId
from engine.state import AnyTable
from engine.table import finished, waiting_on, why_not
from game.app import App
from game.prompts.nodes import Button
from game.screens.table.screen import Guests, TableScreen
from game.tutorial.options import VisitOptions
from game.widgets import Event
from net.in_process import InProcessTable
from net.session import Session

_MOST_FORMS = 20


class FreePlay:
    """An ordinary table with no menu. A bot picks the Mission and the Agents, to save time."""

    def __init__(
        self,
        app: App,
        room: InProcessTable,
        session: Session,
        options: VisitOptions,
        clerk: Bot,
        tools: Callable[[], Sequence[Button]],
    ) -> None:
        self._room, self._options, self._clerk = room, options, clerk
        self._fill_in_forms()
        session.poll()
        self.table = TableScreen(app, session, guests=Guests(lambda _: tools(), options.typing))
        self.ui = self.table.ui
        self._finished = finished(session.table)

    def handle(self, event: Event) -> None:
        self.table.handle(event)

    def update(self, dt: float) -> bool:
        self._fill_in_forms()
        was, self._finished = self._finished, finished(self._room.table)
        if self._finished and not was:
            self._options.count("finished_games")
        return self.table.update(dt)

    def draw(self, surface: pygame.Surface) -> None:
        self.table.draw(surface)

    def _fill_in_forms(self) -> None:
        for _ in range(_MOST_FORMS):
            table = self._room.table
            seat = next(iter(_at_a_form(table)), None)
            command = self._clerk.choose(table, seat) if seat else None
            if seat is None or command is None or why_not(table, seat, command):
                return
            self._room.move(command, seat)


def _at_a_form(table: AnyTable) -> Sequence[SeatId]:
    if isinstance(table.top, Briefing):
        return [seat for seat in waiting_on(table) if needs_agent(table, seat) or not table.rules.mission]
    return ()
