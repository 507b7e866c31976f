"""Small tables to test on."""

from random import Random

import pytest

from engine.fold import new_table
from engine.lobby import SetReady, StartGame
from engine.seats import AddPlayer
from engine.simulation import perform
from engine.table import Intent, Refused, play

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def joined(table, name, device=None):
    return play(table, Intent(device or name.lower(), 0, 0, AddPlayer(name)))[1]


def table_of(game, players):
    table = new_table(game, "Test")
    for name in NAMES[:players]:
        table = joined(table, name)
    return table


def started(game, players):
    table = table_of(game, players)
    for seat in table.playing:
        table = do(table, seat, SetReady())
    return do(table, table.owner, StartGame())


def do(table, seat, command):
    return perform(table, seat, command, Random(table.moves))[1]


def refusal(table, intent):
    with pytest.raises(Refused) as refused:
        play(table, intent)
    return str(refused.value)
