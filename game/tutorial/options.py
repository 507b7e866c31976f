"""What differs between a visit at a kiosk and the menu's Learn."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Literal

from engine.games import GAME_KEYS
from engine.throwing.throw import ThrowRequest, Tumble
from game.prompts.nodes import Button


@dataclass(frozen=True)
class Randomness:
    """The dice simulator and the source of fair draws. Only tests and benchmarks seed it."""

    thrower: Callable[[ThrowRequest], Tumble | Future[Tumble]]
    random: Random = field(default_factory=SystemRandom)


@dataclass(frozen=True)
class VisitOptions:
    randomness: Randomness
    leave_label: str
    leave: Callable[[], None]
    before_play: tuple[Button, ...] = ()
    """A way out from the picking of Gods."""
    title: str = "Prophets’ Table"
    link: str = ""
    games: tuple[str, ...] = GAME_KEYS
    typing: bool = False
    count: Callable[[Literal["visits", "finished_games"]], None] = lambda _: None
