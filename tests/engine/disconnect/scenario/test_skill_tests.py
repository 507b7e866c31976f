import pytest

from engine.disconnect.roles import still_in
from engine.disconnect.scenario.declaring import DeclareTest
from engine.disconnect.scenario.skill_tests import Defend
from tests.engine.disconnect.staging import ADA, BO, CY, NONE, ONE, THREE, TWO, Stage

MODERATE_CARD, MILD_CARD = 1, 4


def test_the_first_to_arrive_is_solitary_and_the_next_may_oppose_them():
    stage = Stage.opened(TWO, ONE, ONE).narrate().narrate().narrate().narrate()
    stage.refuses(BO, DeclareTest("social", ADA), "Ada has not arrived")
    stage.refuses(BO, DeclareTest("social", BO), "yourself")
    stage.alone(NONE).do(CY, DeclareTest("social", BO))
    assert stage.play.entrant(CY).arrived


@pytest.mark.parametrize(
    ("skill", "aspect", "dice"),
    [("social", 0, 5), ("mental", 0, 4), ("mental", MILD_CARD, 5), ("social", MODERATE_CARD, 7)],
)
def test_the_pool_is_three_dice_plus_the_rating_plus_one_aspect(skill, aspect, dice):
    assert Stage.arrived().do(ADA, DeclareTest(skill, aspect=aspect)).owes(ADA) == dice


def test_a_strong_aspect_adds_three():
    stage = Stage.opened(THREE, ONE).narrate(6).narrate().narrate()
    assert stage.do(BO, DeclareTest("social", aspect=1)).owes(BO) == 8


def test_each_agent_can_exploit_each_aspect_once():
    stage, test = Stage.arrived(2), DeclareTest("mental", aspect=3)
    stage.refuses(ADA, DeclareTest("mental", aspect=4), "no such Aspect")
    stage.do(ADA, test).roll(ADA, NONE).do(BO, test).roll(BO, NONE)
    stage.refuses(ADA, test, "once")
    stage.do(ADA, DeclareTest("social", BO)).refuses(BO, Defend(3), "once")


def test_a_solitary_success_adds_one_used_die_and_pegs_every_success():
    stage = Stage.arrived().alone(THREE).alone(NONE)
    assert [die.part for die in stage.play.entrant(ADA).pool] == ["used"] * 3
    assert (stage.pegs(ADA), stage.pegs(BO), len(stage.pool(BO)), stage.kitty) == (5, 1, 1, 0)


def test_both_sides_roll_the_challengers_skill_each_with_an_aspect():
    stage = Stage.arrived().do(ADA, DeclareTest("mental", BO, MILD_CARD))
    assert (stage.awaited, stage.owes(ADA)) == ((BO,), 0)
    stage.refuses(CY, Defend(), "Nobody is waiting")
    stage.do(BO, Defend(MODERATE_CARD))
    assert (stage.owes(ADA), stage.owes(BO)) == (5, 6)


def test_a_rival_with_no_aspect_left_is_not_asked():
    stage = Stage.arrived(2)
    for number, faces in ((1, "1111111"), (2, "1111111"), (3, "111111")):
        stage.alone(NONE).do(BO, DeclareTest("social", aspect=number)).roll(BO, faces)
    assert stage.do(ADA, DeclareTest("social", BO)).owes(BO) == 5


def test_the_loser_loses_the_difference_and_each_die_becomes_a_chip():
    stage = Stage.arrived().oppose(BO, TWO, THREE)
    assert (len(stage.pool(ADA)), len(stage.pool(BO)), stage.kitty) == (1, 1, 1)


@pytest.mark.parametrize(("against", "pegged"), [(ONE, 0), (TWO, 2), (THREE, 3)])
def test_the_challenger_always_pegs_and_the_rival_unless_beaten(against, pegged):
    stage = Stage.arrived().oppose(BO, TWO, against)
    assert (stage.pegs(ADA), stage.pegs(BO)) == (2 + 2, 1 + pegged)


def test_a_draw_costs_nothing():
    stage = Stage.arrived().oppose(BO, TWO, TWO)
    assert (len(stage.pool(ADA)), len(stage.pool(BO)), stage.kitty) == (2, 1, 0)


def test_an_agent_loses_at_most_all_it_has_and_is_then_out():
    stage = Stage.arrived().oppose(BO, THREE, NONE)
    assert (stage.kitty, still_in(stage.table), stage.awaited) == (1, (ADA, CY), (CY,))
    stage.refuses(CY, DeclareTest("social", BO), "still in the Scenario")


def test_an_agent_with_no_success_yet_is_not_out():
    stage = Stage.opened(ONE, NONE).narrate().roll(BO, NONE).alone(THREE)
    assert (still_in(stage.table), stage.owes(BO)) == ((ADA, BO), 5)
