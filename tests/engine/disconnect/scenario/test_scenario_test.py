from engine.disconnect.scenario.aspects import NarrateAspect, NarratingAspect
from engine.disconnect.scenario.declaring import Declaring
from engine.disconnect.scenario.fifteen import ChooseFifteen
from engine.disconnect.scenario.first_player import TieBreak
from engine.disconnect.scenario.picking import PickScenario
from engine.disconnect.successes import MILD, MODERATE, STRONG
from tests.engine.disconnect.staging import ADA, BO, CY, NONE, ONE, THREE, TWO, Stage


def ratings(stage):
    return [aspect.rating for aspect in stage.play.dossier]


def test_everyone_opens_the_first_scenario_with_five_dice():
    stage = Stage.briefed().do(ADA, PickScenario(0))
    assert [stage.owes(seat) for seat in (ADA, BO, CY)] == [5, 5, 5]


def test_if_nobody_has_a_success_all_roll_again():
    stage = Stage.opened(NONE, NONE, NONE)
    assert stage.awaited == (ADA, BO, CY)
    assert stage.all_roll(NONE, ONE, NONE).awaited == (BO,)


def test_those_with_successes_keep_their_dice_and_peg():
    stage = Stage.opened(THREE, NONE, TWO)
    assert [stage.pool(seat) for seat in (ADA, BO, CY)] == [THREE, "", TWO]
    assert [stage.pegs(seat) for seat in (ADA, BO, CY)] == [3, 0, 2]


def test_most_successes_plays_first_and_play_goes_clockwise():
    stage, order = Stage.opened(TWO, THREE, TWO), []
    for _ in range(6):
        order += stage.awaited
        stage.narrate()
    assert order == [BO, CY, ADA, BO, CY, ADA]


def test_the_highest_tie_break_die_joins_the_pool_but_is_not_pegged():
    stage = Stage.opened(TWO, ONE, TWO)
    assert stage.awaited == (ADA, CY)
    stage.all_roll("2", "5")
    assert stage.awaited == (CY,)
    assert (stage.pool(ADA), stage.pool(CY), stage.pegs(CY)) == (TWO, TWO + "5", 2)
    assert [die.face for die in stage.play.entrant(CY).unused] == [5, 4, 1]


def test_only_those_tied_for_highest_roll_the_die_again():
    stage = Stage.opened(ONE, ONE, ONE).all_roll("4", "3", "4")
    assert isinstance(stage.table.top, TieBreak)
    assert stage.awaited == (ADA, CY)
    assert stage.all_roll("2", "1").awaited == (ADA,)
    assert stage.pool(ADA) == ONE + "2"


def test_a_lone_die_rates_an_aspect_and_stays_in_the_pool():
    stage = Stage.opened(THREE, ONE).narrate(2, "A loose tile")
    assert (stage.play.dossier[0].text, ratings(stage)) == ("A loose tile", [MILD])
    assert sorted(stage.pool(ADA)) == sorted(THREE)


def test_using_the_highest_die_discards_the_rest_of_the_fifteen():
    stage = Stage.opened(THREE, ONE).narrate(6).narrate()
    assert ratings(stage) == [STRONG, MODERATE]
    assert (sorted(stage.pool(ADA)), stage.pool(BO)) == (["1", "2", "6"], "3")
    assert len(stage.table.felt.dice) == 4


def test_the_other_dice_of_the_fifteen_cannot_be_used():
    stage = Stage.opened(THREE, ONE)
    five = next(die for die in stage.play.entrant(ADA).pool if die.face == 5)
    stage.refuses(ADA, NarrateAspect(five.id), "highest die of the fifteen")
    stage.refuses(BO, NarrateAspect(stage.play.entrant(BO).unused[0].id), "Ada’s turn")


def test_the_roller_may_choose_another_shortest_fifteen_until_a_die_is_used():
    stage = Stage.opened("66543", ONE)
    assert [die.face for die in stage.play.entrant(ADA).unused] == [6, 5, 4]
    stage.refuses(ADA, ChooseFifteen((6, 5, 4, 3)), "as few")
    stage.do(ADA, ChooseFifteen((5, 6, 6)))
    assert [die.face for die in stage.play.entrant(ADA).unused] == [6, 4, 3]
    stage.narrate().refuses(ADA, ChooseFifteen((6, 5, 4)), "before its first Aspect")


def test_the_tie_break_die_cannot_join_the_fifteen():
    stage = Stage.opened(THREE, THREE).all_roll("6", "1")
    stage.refuses(ADA, ChooseFifteen((6, 6, 5)), "as few")
    assert stage.do(ADA, ChooseFifteen((6, 5, 4))).pool(ADA) == THREE + "6"


def test_without_a_success_the_whole_turn_is_another_roll():
    stage = Stage.opened(THREE, NONE)
    assert stage.owes(BO) == 0
    assert stage.narrate().roll(BO, NONE).awaited == (ADA,)
    assert stage.narrate().roll(BO, TWO).awaited == (ADA,)
    assert (stage.pool(BO), stage.pegs(BO)) == (TWO, 2)
    assert stage.narrate().table.top == NarratingAspect(BO)


def test_a_player_who_has_used_every_success_makes_a_skill_test():
    assert Stage.opened(TWO, ONE).narrate().narrate().narrate().table.top == Declaring(BO)
