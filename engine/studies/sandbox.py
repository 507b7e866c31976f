"""Bots fidgeting at a sandbox. It has no end, so a game is a fixed number of moves."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from engine.bots import Bot, DeckReader
from engine.fold import new_table
from engine.records import NOBODY
from engine.seats import AddPlayer
from engine.simulation import perform
from engine.studies.checks import chips_unaccounted, summary

MOVES_A_GAME = 100


def study(
    players: int,
    games: int,
    seed: int,
    options: Sequence[str] | None,
    read_deck: DeckReader,
    on_game: Callable[[], None],
) -> dict[str, Any]:
    random = Random(seed)
    bot = Bot(read_deck, random)
    finished = moves = unaccounted = 0
    for _ in range(games):
        table = new_table("sandbox", "Simulation")
        for number in range(players):
            table = perform(table, NOBODY, AddPlayer(f"Bot {number + 1}"), random)[1]
        while table.moves < MOVES_A_GAME and (
            command := bot.choose(table, seat := random.choice(table.playing))
        ):
            table = perform(table, seat, command, random)[1]
        finished += table.moves == MOVES_A_GAME
        moves += table.moves
        unaccounted += chips_unaccounted(table)
        on_game()
    return {"games": games, "finished": finished, "moves": moves, "chips_unaccounted": unaccounted}


def report(result: dict[str, Any]) -> str:
    opening = f"The sandbox has no end, so each game is {MOVES_A_GAME} moves of stacking and throwing."
    return "\n".join([opening, *summary(result)])
