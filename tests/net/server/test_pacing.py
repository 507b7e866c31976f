"""How long people must watch bots play each other."""

import pytest

from engine.games import game_of
from engine.lobby import SetOptions, StartGame
from engine.prophets.options import PRESETS
from engine.prophets.turns.call import PassTwist, TwistCall
from engine.prophets.turns.skipping import SkipTurn
from engine.seats import AddBot
from engine.table import waiting_on
from net.bot import standard_bot
from net.in_process import InProcessTable

STEP = 0.1


def seconds_of_bots_turns(preset, skip):
    """Ada answers at once and never twists. Only time in which nobody waits for her is counted."""
    room, bot, seconds = InProcessTable("prophets"), standard_bot(1), {}
    ada = room.join("Ada")
    for command in (AddBot("Hex"), AddBot("Moth"), SetOptions(PRESETS[preset].options), StartGame()):
        ada.submit(1, command)
    while room.table.rules.chapter < 4 and len(seconds) < 3:
        room.advance(STEP)
        ada.poll(0)
        table = room.table
        if 1 in waiting_on(table):
            ada.submit(1, PassTwist() if isinstance(table.top, TwistCall) else bot.choose(table, 1))
        elif turn := game_of(table).bots_turn(table):
            seconds[turn.number] = seconds.get(turn.number, 0) + STEP
            if skip and not turn.skipped:
                ada.submit(1, SkipTurn())
    return list(seconds.values())


@pytest.mark.parametrize("preset", ["party", "classic"])
def test_a_turn_between_bots_takes_under_15_seconds(preset):
    assert 3 < max(seconds_of_bots_turns(preset, skip=False)) < 15


def test_a_skipped_turn_is_over_at_once():
    assert max(seconds_of_bots_turns("party", skip=True)) < 3
