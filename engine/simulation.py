"""Whole games between bots, with no host, clock or physics."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.bots import Bot
from engine.dice import Throw
from engine.fold import Move, new_table
from engine.games import game_of
from engine.lobby import SetOptions, StartGame
from engine.records import NOBODY, Command, SeatId
from engine.rolls import landing, throw_request
from engine.seats import AddBot
from engine.state import HOST, AnyTable
from engine.table import Intent, Refused, check, finished, intent_of, play, timer, waiting_on, why_not
from engine.throwing.placing import place_without_physics


def perform(table: AnyTable, seat: SeatId, command: Command, random: Random) -> tuple[Move, AnyTable]:
    """Make a move as a host that keeps no secrets would, with faces from `random`. Raises `Refused`."""
    if isinstance(command, Throw):
        if problem := check(table, Intent(HOST, seat, table.prompt, command)):
            raise Refused(problem)
        request = throw_request(table, seat, command, random.randrange)
        command = landing(command, place_without_physics(request).dice)
    elif holder := game_of(table).secrets.whose(seat, command):
        if problem := why_not(table, seat, command):
            raise Refused(problem)
        command, _ = game_of(table).secrets.resolve(table, holder, command, {}, random.randrange)
    return play(table, intent_of(table, seat, command))


def seating(players: int, options: Sequence[str] | None = None) -> list[Command]:
    """The host's commands that fill a new table with bots and start it."""
    chosen = [] if options is None else [SetOptions(tuple(options))]
    return [*(AddBot(f"Bot {number + 1}") for number in range(players)), *chosen, StartGame()]


def self_play(
    game: str, players: int, bot: Bot, random: Random, options: Sequence[str] | None = None
) -> Iterator[tuple[Move, AnyTable]]:
    """Every move of a game and the table after it, until it is finished or nobody can move."""
    table = new_table(game, "Simulation")
    for command in seating(players, options):
        move, table = perform(table, NOBODY, command, random)
        yield move, table
    while not finished(table) and (choice := next_choice(table, bot, random)):
        move, table = perform(table, *choice, random)
        yield move, table


def next_choice(table: AnyTable, bot: Bot, random: Random) -> tuple[SeatId, Command] | None:
    """The move of an awaited seat, or of one that speaks up unasked; failing both, the timer's."""
    awaited = list(waiting_on(table))
    random.shuffle(awaited)
    for seat in (random.choice(table.present), *awaited) if table.present else ():
        if command := bot.choose(table, seat):
            return seat, command
    due = timer(table)
    return (NOBODY, due.command) if due else None
