from itertools import combinations

import pytest

from engine.dice import MOST_ON_FELT
from engine.disconnect.keeping import tray_dice
from engine.disconnect.layout import apron, middle_of
from engine.disconnect.scenario.picking import PickScenario
from engine.felt.pieces import FELT
from tests.engine.disconnect.staging import ADA, BO, ONE, THREE, TWO, Stage


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def apart(dice):
    return all(max(abs(a.x - b.x), abs(a.y - b.y)) >= a.size for a, b in combinations(dice, 2))


@pytest.mark.parametrize("players", range(2, 9))
def test_nothing_printed_on_the_felt_overlaps(players):
    table = Stage.opened(TWO, *[ONE] * (players - 1)).table
    layout, middle = table.felt.layout, middle_of(table)
    places = [place.box for place in layout.places]
    boxes = [
        *places,
        *map(apron, places),
        layout.tray,
        layout.rack,
        middle.board,
        middle.scenario,
        middle.dossier,
    ]
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    assert all(FELT.holds((box.x, box.y)) and FELT.holds((box.right, box.bottom)) for box in boxes)


def test_the_opening_dice_of_eight_lie_apart_in_the_tray():
    felt = Stage.briefed(8).do(ADA, PickScenario(0)).table.felt
    assert len(felt.dice) == 40
    assert apart(felt.dice) and all(felt.layout.tray.holds(die.at) for die in felt.dice)


def test_kept_dice_lie_on_their_apron_where_no_throw_reaches():
    felt = Stage.opened(*[THREE] * 8).all_roll(*"61111111").table.felt
    assert len(felt.dice) == 41 and apart(felt.dice)
    for die in felt.dice:
        assert die.kept and apron(felt.layout.place(die.seat)).holds(die.at)
        assert not felt.layout.tray.holds(die.at)


def test_lone_successes_lie_a_finger_apart_even_at_a_full_table():
    stage = Stage.opened(THREE, *[ONE] * 7)
    first, second = (stage.table.felt.die(die.id) for die in stage.play.entrant(ADA).part("lone"))
    assert abs(first.x - second.x) == 44


@pytest.mark.parametrize("face", [6, 1])
def test_the_largest_opening_pool_stays_apart_on_a_narrow_apron(face):
    stage = Stage.briefed(8)
    stage.table = stage.table.with_rules(winner=ADA, sharers=(BO,))
    stage.do(ADA, PickScenario(0)).all_roll("654321", "654321", *[ONE] * 6).all_roll("6", "1")
    for felt in (stage.table.felt, stage.narrate(face).table.felt):
        assert apart(felt.dice)
        assert all(apron(felt.layout.place(die.seat)).inset(12).holds(die.at) for die in felt.dice)


def test_a_test_sorts_itself_into_the_fifteen_and_the_lone_successes():
    lying = sorted(tray_dice(Stage.arrived().alone("14625").table), key=lambda die: die.x)
    assert [die.face for die in lying] == [6, 5, 4, 2, 1]
    assert lying[3].x - lying[2].x > lying[2].x - lying[1].x


def test_pools_may_outgrow_the_felt_and_come_back():
    stage = Stage.arrived(8, target=240)
    for _ in range(8 * 10):
        stage.alone(ONE)
    assert len(stage.pool(BO)) == 11
    assert len(stage.table.felt.dice) + 13 <= MOST_ON_FELT and apart(stage.table.felt.dice)
    stage.oppose(BO, THREE, "11111")
    pool = {die.id for die in stage.play.entrant(BO).pool}
    assert (len(pool), sum(die.id in pool for die in stage.table.felt.dice)) == (8, 7)
