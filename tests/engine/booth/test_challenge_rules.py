from random import Random

import pytest

from engine.booth.challenge import CHIPS, CHIPS_PILE, BumpDie, score, sixes
from engine.fold import new_table
from engine.lobby import StartGame
from engine.records import NOBODY
from engine.rolls import plain_throw
from engine.seats import AddPlayer
from engine.simulation import perform
from engine.table import finished, why_not


def started(random):
    table = perform(new_table("challenge", "Try"), NOBODY, AddPlayer("Ada"), random)[1]
    return perform(table, NOBODY, StartGame(), random)[1]


def test_no_die_is_bumped_before_it_is_thrown():
    table = started(Random(1))
    assert why_not(table, 1, BumpDie(table.felt.dice[0].id)) == "Throw the dice first."


@pytest.mark.parametrize("seed", range(5))
def test_each_6_is_kept_and_each_bump_costs_a_chip_until_all_six_are_in(seed):
    random, bumps = Random(seed), 0
    table = started(random)
    while not finished(table):
        kept, best = (
            {die for die in table.felt.dice if die.kept},
            max(table.felt.loose_dice(1), key=lambda die: die.face),
        )
        bumping = best.face >= 4 and not why_not(table, 1, BumpDie(best.id))
        bumps += bumping
        table = perform(table, 1, BumpDie(best.id) if bumping else plain_throw(table, 1), random)[1]
        assert kept <= set(table.felt.dice) and len(table.felt.loose_dice(1)) == 6 - sixes(table)
    assert table.count(CHIPS_PILE) == CHIPS - bumps >= 0
    assert score(table, 7) == 670 + 20 * (CHIPS - bumps)
