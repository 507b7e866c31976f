"""Look up a game by its key. Each is the `GAME` of its package's `flow` module."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `prophets --help` reads the constants, and should not have to load the engine.
    from engine.procedure import Game, Procedure
    from engine.state import AnyTable

MOST_SEATS = 8
GAME_KEYS = ("prophets", "disconnect", "sandbox")
_BOOTH_KEYS = ("attract", "challenge")
"""Only the kiosk opens these, from `engine.booth`."""


@cache
def game_named(key: str) -> Game:
    if key not in GAME_KEYS + _BOOTH_KEYS:
        raise ValueError(f"there is no game called {key!r}; the games are {', '.join(GAME_KEYS)}")
    game: Game = import_module(f"engine.booth.{key}" if key in _BOOTH_KEYS else f"engine.{key}.flow").GAME
    return game


def game_of(table: AnyTable) -> Game:
    return game_named(table.game)


def active_procedures(table: AnyTable) -> tuple[Procedure, ...]:
    top: type = type(table.top)
    return _active(table.game, top)


@cache
def _active(key: str, top: type) -> tuple[Procedure, ...]:
    return tuple(procedure for procedure in game_named(key).procedures if procedure.applies_to(top))
