"""What differs between a visit at a kiosk and the menu's Learn, and the tables that both play at."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from random import Random, SystemRandom

from engine.fold import new_table
from engine.prophets.sheet import World
from engine.records import NOBODY
from engine.seats import AddPlayer
from engine.throwing.throw import ThrowRequest, Tumble
from game.app import App
from game.prompts.nodes import Button, Node
from game.screens.table.layout import felt_height_for
from net.in_process import InProcessTable
from net.server.auto_moves import Chooser


@dataclass(frozen=True)
class Randomness:
    """The dice simulator and the source of fair draws. Only tests and benchmarks seed it."""

    thrower: Callable[[ThrowRequest], Tumble | Future[Tumble]]
    random: Random = field(default_factory=SystemRandom)

    def fork(self) -> Random:
        """A generator for everything but dice."""
        return Random(self.random.getrandbits(64))


@dataclass(frozen=True)
class VisitOptions:
    randomness: Randomness
    ways_out: Sequence[Button]
    """On every screen of the visit."""
    title: str = "Prophets’ Table"
    link: str = ""
    logo: Node | None = None
    worlds: Sequence[World] = ()
    """In place of the ready-made ones."""
    typing: bool = False
    grown_up: bool = False
    play_on: bool = True
    in_depth: bool = False
    """Whether to teach the game as well as its gestures, on the ordinary table screen."""
    on_finished: Callable[[], None] = lambda: None


class LocalTable:
    """A table with no thread, socket or file, and one session that holds a seat for each name."""

    def __init__(
        self,
        app: App,
        randomness: Randomness,
        game: str,
        names: Sequence[str],
        bot: Chooser | None = None,
        pace: float = 1,
    ) -> None:
        self.host = InProcessTable(
            game,
            clock=lambda: app.now,
            thrower=randomness.thrower,
            draw=randomness.random.randrange,
            bot=bot,
            pace=pace,
            table=new_table(game, "Prophets’ Table", felt_height_for(app.size)),
        )
        self.session = self.host.join(names[0])
        for name in names[1:]:
            self.session.submit(NOBODY, AddPlayer(name))
        self.session.poll()

    def close(self) -> None:
        self.session.close()
        self.host.close()
