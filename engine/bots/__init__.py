"""Choose legal moves for any seat. A game's own choices are in the module named after it."""

from collections.abc import Callable, Mapping
from importlib import import_module
from random import Random
from typing import Any, Protocol

from engine.lobby import SetReady
from engine.records import Command, SeatId
from engine.rolls import owed_roll, plain_throw
from engine.state import AnyTable
from engine.table import pause_reason, waiting_on
from engine.takeback import AnswerTakeBack

DeckReader = Callable[[str], Mapping[str, Any]]


class GameBot(Protocol):
    """Chooses the moves that are particular to one game."""

    def choose(self, table: AnyTable, seat: SeatId) -> Command | None: ...


class Bot:
    """Chooses moves for any seat. `read_deck` gives a game's built-in content, as `assets.deck` does."""

    def __init__(self, read_deck: DeckReader, random: Random) -> None:
        self._read_deck = read_deck
        self._random = random
        self.games: dict[str, GameBot] = {}

    def choose(self, table: AnyTable, seat: SeatId) -> Command | None:
        """The seat's next move, or None if it has nothing to do or say now."""
        if not table.started:
            return SetReady() if seat in waiting_on(table) else None
        if table.take_back:
            return AnswerTakeBack(True) if seat in waiting_on(table) else None
        if pause_reason(table):
            return None
        if owed_roll(table, seat):
            return plain_throw(table, seat)
        return self._game_bot(table.game).choose(table, seat)

    def _game_bot(self, game: str) -> GameBot:
        if game not in self.games:
            kind = getattr(import_module(f"engine.bots.{game}"), f"{game.title()}Bot")
            self.games[game] = kind(self._read_deck, self._random)
        return self.games[game]
