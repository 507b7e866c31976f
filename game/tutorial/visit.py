"""One visit, from picking a God to the games on offer afterwards."""

from random import Random

import pygame

import assets
from engine.bots import Bot
from engine.disconnect.setting_up.mission import SetTarget
from engine.lobby import StartGame
from engine.prophets.ending import Ending, PickUpStory
from engine.prophets.setting_up.cast import MakeProphet
from engine.records import NOBODY, Command, SeatId
from engine.seats import AddBot, AddPlayer
from engine.state import AnyTable
from engine.table import finished
from game.app import App
from game.prompts.nodes import Button
from game.tutorial.free_play import FreePlay
from game.tutorial.god_picker import GodPicker
from game.tutorial.options import Randomness, VisitOptions
from game.tutorial.result_card import CardScreen, summarise
from game.tutorial.screen import TutorialScreen
from game.tutorial.setup import MOST_PEOPLE, begin_story, visitors_prophet
from game.tutorial.step import Progress
from game.widgets import Event
from net.in_process import InProcessTable
from net.server.dice_process import DiceProcess
from net.session import Session

_FEWEST_AT_DISCONNECT = 3
_SHORT_MISSION = 20
_GUIDED_PACE = 0.3


class _PausableBot:
    """The host's bot, which makes no move while the script plays the rival."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self.playing = False

    def choose(self, table: AnyTable, seat: SeatId) -> Command | None:
        return self._bot.choose(table, seat) if self.playing else None


class Visit:
    """Owns a visit's tables and switches between its screens. Closing it forgets everything."""

    def __init__(self, app: App, options: VisitOptions) -> None:
        self._app, self._options = app, options
        self._random = Random(options.randomness.random.getrandbits(64))
        self._bot = Bot(assets.deck, self._random)
        self._rival = _PausableBot(self._bot)
        self._tables: dict[str, tuple[InProcessTable, Session]] = {}
        self._gods: list[str] = []
        self._guide: TutorialScreen | None = None
        self._card: CardScreen | None = None
        self.showing: GodPicker | TutorialScreen | CardScreen | FreePlay = GodPicker(
            app, self._begin, options.before_play
        )

    def handle(self, event: Event) -> None:
        self.showing.handle(event)

    def update(self, dt: float) -> bool:
        moving = self.showing.update(dt)
        if isinstance(self.showing, TutorialScreen) and self.showing.is_over:
            self._finish(self.showing.progress)
            return self.showing.update(0) or True
        return moving

    def draw(self, surface: pygame.Surface) -> None:
        self.showing.draw(surface)

    def close(self) -> None:
        while self._tables:
            room, session = self._tables.popitem()[1]
            session.close()
            room.close()

    def _show(self, screen: GodPicker | TutorialScreen | CardScreen | FreePlay) -> None:
        self._app.cancel_pointers()
        self.showing = screen
        screen.update(0)

    def _open(self, game: str) -> tuple[InProcessTable, Session]:
        app, randomness = self._app, self._options.randomness
        bot, pace = (self._rival, _GUIDED_PACE) if game == "prophets" else (self._bot, 1.0)
        room = InProcessTable(
            game,
            self._options.title,
            clock=lambda: app.now,
            thrower=randomness.thrower,
            draw=randomness.random.randrange,
            bot=bot,
            pace=pace,
        )
        first, *friends = (visitors_prophet(god).name for god in self._gods)
        if game != "prophets":
            first, *friends = (f"Player {number + 1}" for number in range(len(self._gods)))
        session = room.join(first)
        for name in friends:
            session.submit(NOBODY, AddPlayer(name))
        session.poll()
        self._tables[game] = room, session
        return room, session

    def _begin(self, gods: list[str]) -> None:
        self._gods = list(gods)
        self._options.count("visits")
        room, session = self._open("prophets")
        rival = begin_story(room, [visitors_prophet(god) for god in gods], self._random)
        session.poll()
        self._guide = TutorialScreen(
            self._app, room, session, Progress(rival, self._random.getrandbits(32)), self._guide_tools
        )
        self._show(self._guide)

    def _guide_tools(self) -> list[Button]:
        table = self._tables["prophets"][0].table
        room_for_more = len(self._gods) < MOST_PEOPLE and not table.find_frame(Ending)
        return [Button("Add a friend", self._ask_friend, compact=True)] * room_for_more + [
            self._leave_button(True)
        ]

    def _leave_button(self, compact: bool) -> Button:
        return Button(self._options.leave_label, self._options.leave, compact=compact)

    def _ask_friend(self) -> None:
        self._show(
            GodPicker(
                self._app,
                self._seat_friend,
                [Button("Back", self._resume), self._leave_button(False)],
                taken=self._gods,
            )
        )

    def _seat_friend(self, gods: list[str]) -> None:
        (room, session), sheet = self._tables["prophets"], visitors_prophet(gods[0])
        self._gods += gods
        session.submit(NOBODY, AddPlayer(sheet.name))
        assert self._guide
        self._guide.update(0)
        room.move(MakeProphet(sheet), room.table.playing[-1])
        self._app.toast(f"{sheet.name} joins the story when this turn is over.")
        self._resume()

    def _resume(self) -> None:
        assert self._guide
        self._show(self._guide)

    def _finish(self, progress: Progress) -> None:
        options = self._options
        options.count("finished_games")
        summary = summarise(
            self._tables["prophets"][0].table, progress.best_throw, options.title, options.link
        )
        self._guide = None
        self._card = CardScreen(self._app, summary, options.games, self._play, self._leave_button(False))
        self._show(self._card)

    def _play(self, game: str) -> None:
        room, session = self._tables.get(game) or self._open(game)
        person = session.seats[0]
        if game == "prophets":
            self._rival.playing, room.pace = True, 1.0
            if finished(room.table):
                room.move(PickUpStory(), person)
        elif not room.table.started:
            bots = max(_FEWEST_AT_DISCONNECT - len(self._gods), 0)
            for name in self._random.sample(assets.deck(game)["common"]["bot_names"], bots):
                room.move(AddBot(name))
            room.move(StartGame(), person)
            room.move(SetTarget(_SHORT_MISSION), person)
        self._show(FreePlay(self._app, room, session, self._options, self._bot, self._table_tools))

    def _table_tools(self) -> list[Button]:
        return [Button("Other games", self._back_to_card, compact=True), self._leave_button(True)]

    def _back_to_card(self) -> None:
        assert self._card
        self._show(self._card)


class LearnScreen(Visit):
    """The menu's Learn: a visit with a way back in place of a clock."""

    def __init__(self, app: App) -> None:
        self._dice = DiceProcess()
        back = Button("Back", app.pop, hotkey="escape")
        super().__init__(
            app, VisitOptions(Randomness(self._dice.submit), "Main menu", app.pop, (back,), typing=True)
        )

    def close(self) -> None:
        super().close()
        self._dice.close()
