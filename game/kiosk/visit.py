"""One visit to the kiosk: the attract screen, and the games that it leads to."""

from collections.abc import Callable
from functools import partial

from game.app import App, Screen
from game.kiosk.attract import AttractScreen
from game.kiosk.challenge import ChallengeScreen
from game.kiosk.config import KioskConfig
from game.kiosk.offers import OFFERS
from game.kiosk.other_games import DisconnectGame, FreeTableGame
from game.kiosk.signs import name_sign
from game.kiosk.usage import UsageFile
from game.prompts.nodes import Button
from game.tutorial.guest_table import GuestTable
from game.tutorial.options import Randomness, VisitOptions
from game.tutorial.picker import TilePicker
from game.tutorial.result_card import CardScreen
from game.tutorial.story import GuidedStory
from game.tutorial.switch import ScreenSwitch

_Resumable = GuidedStory | DisconnectGame | FreeTableGame


class Visit(ScreenSwitch):
    """It waits on the attract screen for `begin`. Closing it counts it, and forgets everything."""

    def __init__(
        self,
        app: App,
        config: KioskConfig,
        usage: UsageFile,
        randomness: Randomness,
        start_fresh: Callable[[], None],
    ) -> None:
        self._app, self._config, self._usage = app, config, usage
        question = "New player?", "This game and its story will be gone.", "Start fresh", start_fresh
        self._options = VisitOptions(
            randomness,
            [Button("Other games", self._go_home), Button("New player", partial(app.confirm, *question))],
            title=config.title,
            link=config.link,
            logo=name_sign(config, 0) if config.logo else None,
            worlds=config.worlds,
            typing=config.typing,
            grown_up=config.grown_up,
            play_on="prophets" in config.games,
            on_finished=usage.finish_game,
        )
        self._games: dict[str, _Resumable] = {}
        self.began: float | None = None
        super().__init__(app, self._home())

    @property
    def has_games(self) -> bool:
        """Whether there is any to go back to."""
        return bool(self._games)

    def begin(self) -> None:
        self.began = self._app.now
        self._usage.begin_visit()
        assert isinstance(self.showing, AttractScreen)
        self.showing.in_use = True

    def show(self, screen: Screen) -> None:
        left = self.showing
        super().show(screen)
        _close_unless_resumable(left)

    def close(self, last_touch: float) -> None:
        if self.began is not None:
            people = max((1, *(game.people for game in self._games.values())))
            self._usage.end_visit(people, max(last_touch - self.began, 0), self._stage())
        _close_unless_resumable(self.showing)
        for game in self._games.values():
            game.close()

    def _stage(self) -> str:
        """One of the usage file's `STAGES`."""
        kinds: tuple[tuple[object, type, str], ...] = (
            (self.screen, AttractScreen, "first throws"),
            (self.screen, ChallengeScreen, "challenge"),
            (self.screen, TilePicker, "picking"),
            (self.screen, CardScreen, "card"),
            (self.showing, DisconnectGame, "disconnect"),
            (self.showing, FreeTableGame, "free table"),
            (self.screen, GuestTable, "playing on"),
        )
        return next((stage for screen, kind, stage in kinds if isinstance(screen, kind)), "guided story")

    def _home(self) -> AttractScreen:
        games = self._config.games
        offers = [
            Button(OFFERS[key].label, partial(self._play, key), primary=True, detail=OFFERS[key].line)
            for key in games
        ]
        best = self._usage.today.best if "challenge" in games else None
        home = AttractScreen(self._app, self._config, self._options.randomness, offers, best)
        home.in_use = self.began is not None
        return home

    def _go_home(self) -> None:
        self.show(self._home())

    def _play(self, key: str) -> None:
        """A game that was left goes on from where it was."""
        app, options = self._app, self._options
        if key == "challenge":
            self.show(ChallengeScreen(app, options, self._usage))
            return
        if key not in self._games:
            self._games[key] = (
                DisconnectGame(app, options)
                if key == "disconnect"
                else FreeTableGame(app, options, self._config.setups)
                if key == "sandbox"
                else GuidedStory(app, options)
            )
        self.show(self._games[key])


def _close_unless_resumable(screen: Screen) -> None:
    if isinstance(screen, AttractScreen | ChallengeScreen):
        screen.close()
