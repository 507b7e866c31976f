"""The guided story, from picking a God to its card and playing on."""

from collections.abc import Callable, Sequence

import pygame

import assets
from engine.bots import Bot
from engine.prophets.ending import Ending, PickUpStory
from engine.prophets.setting_up.cast import MakeProphet
from engine.records import NOBODY, Command, SeatId
from engine.seats import AddPlayer
from engine.state import AnyTable
from engine.table import finished
from game.app import App
from game.boards.prophets.board import ProphetsBoard
from game.prompts.nodes import Button
from game.screens.table.screen import Guests, TableScreen
from game.tutorial.guest_table import GuestTable
from game.tutorial.guide import Guide
from game.tutorial.options import LocalTable, VisitOptions
from game.tutorial.picker import GodPicker
from game.tutorial.result_card import CardScreen
from game.tutorial.screen import TutorialScreen
from game.tutorial.setup import MOST_PEOPLE, begin_story, visitors_prophet
from game.tutorial.step import Progress
from game.tutorial.summary import summarise
from game.tutorial.switch import ScreenSwitch
from net.session import Session

_GUIDED_PACE = 0.3


class GuidedTable(TableScreen):
    """The ordinary table screen, prompted by a guide."""

    def __init__(
        self, app: App, session: Session, guide: Guide, tools: Callable[[], Sequence[Button]]
    ) -> None:
        super().__init__(app, session, ProphetsBoard(app, guide), Guests(lambda _: tools(), typing=True))
        self.guide = guide
        self._stepped = True

    def update(self, dt: float) -> bool:
        moving = super().update(dt)
        self._stepped = self.guide.follow(self.felt, paused=self.moments.current is not None)
        if finished(self.felt.shown):
            self.moments.skip_all()  # The card is the finale.
        if self._stepped:
            self.refresh()
            super().update(0)
            self.ui.renew("sheet")
        return moving or self._stepped or self.guide.step.move is not None or self.guide.has_moved

    def changed_areas(self) -> list[list[pygame.Rect]] | None:
        return None if self._stepped else super().changed_areas()


class _PausableBot:
    """The host's bot, which makes no move while the script plays the rival."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self.playing = False

    def choose(self, table: AnyTable, seat: SeatId) -> Command | None:
        return self._bot.choose(table, seat) if self.playing else None


class GuidedStory(ScreenSwitch):
    """Owns the story's table, and switches between its screens. Closing it forgets everything."""

    def __init__(self, app: App, options: VisitOptions) -> None:
        super().__init__(app, GodPicker(app, self._begin, options.ways_out))
        self._options = options
        self._random = options.randomness.fork()
        self._rival = _PausableBot(Bot(assets.deck, self._random))
        self.gods: list[str] = []

    @property
    def people(self) -> int:
        return len(self.gods)

    def update(self, dt: float) -> bool:
        moving = super().update(dt)
        if isinstance(self.showing, TutorialScreen | GuidedTable) and self._guide.is_over:
            self._options.on_finished()
            self._show_card()
            return True
        return moving

    def close(self) -> None:
        if self.gods:
            self._table.close()

    def _begin(self, gods: list[str]) -> None:
        app, options, sheets = self._app, self._options, [visitors_prophet(god) for god in gods]
        names = [sheet.name for sheet in sheets]
        table = self._table = LocalTable(
            app, options.randomness, "prophets", names, self._rival, _GUIDED_PACE
        )
        self.gods = list(gods)
        rival = begin_story(table.host, sheets, self._random, options.worlds, options.grown_up)
        table.session.poll()
        self._guide = Guide(app, table, Progress(rival, self._random.getrandbits(32), options.in_depth))
        parts = app, table.session, self._guide, self._guide_tools
        self._guided = GuidedTable(*parts) if options.in_depth else TutorialScreen(*parts, bool(options.link))
        self.show(self._guided)

    def _guide_tools(self) -> list[Button]:
        room_for_more = len(self.gods) < MOST_PEOPLE and not self._table.host.table.find_frame(Ending)
        return [*[Button("Add a friend", self._ask_friend)] * room_for_more, *self._options.ways_out]

    def _ask_friend(self) -> None:
        back = Button("Back", lambda: self.show(self._guided))
        self.show(GodPicker(self._app, self._seat_friend, [back], taken=self.gods))

    def _seat_friend(self, gods: list[str]) -> None:
        host, sheet = self._table.host, visitors_prophet(gods[0])
        self.gods += gods
        self._table.session.submit(NOBODY, AddPlayer(sheet.name))
        self.show(self._guided)
        host.move(MakeProphet(sheet), host.table.playing[-1])
        self._app.toast(f"{sheet.name} joins the story when this turn is over.")

    def _show_card(self) -> None:
        options = self._options
        summary = summarise(self._table.host.table, self._guide.learnt.best_throw)
        play_on = Button("Play on", self._play_on, primary=True, detail="The whole game, from here")
        self.show(CardScreen(self._app, summary, options, [play_on] * options.play_on))

    def _play_on(self) -> None:
        host = self._table.host
        self._rival.playing, host.pace = True, 1.0
        if finished(host.table):
            host.move(PickUpStory(), self._table.session.seats[0])
        self.show(GuestTable(self._app, self._table, self._options, [Button("Our card", self._show_card)]))
