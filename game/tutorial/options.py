"""What a visit needs of the place where it happens, be that a kiosk or the menu's Learn."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Literal

from engine.throwing.throw import ThrowRequest, Tumble
from game.kiosk.config import GAMES, Booth
from game.widgets import Button


@dataclass(frozen=True)
class Chance:
    """Only tests and benchmarks give it a seed."""

    thrower: Callable[[ThrowRequest], Tumble | Future[Tumble]]
    random: Random = field(default_factory=SystemRandom)


@dataclass(frozen=True)
class Venue:
    chance: Chance
    leave_label: str
    leave: Callable[[], None]
    before_play: tuple[Button, ...] = ()
    """A way out from the picking of Gods."""
    title: str = Booth().title
    link: str = ""
    games: tuple[str, ...] = GAMES
    typing: bool = False
    count: Callable[[Literal["visits", "finished_games"]], None] = lambda _: None
