from fractions import Fraction

import pytest

from engine.odds import chance_of_sixes
from engine.presence import SetHabit
from engine.prophets.break_time.recuperation import Recuperation
from engine.prophets.bumps import Bump, FinishBumping, sixes, would_ascend
from engine.prophets.pause import Pause
from engine.prophets.payment import Payment
from engine.prophets.setting_up.cast import MakeProphet
from engine.prophets.setting_up.casting import Casting
from engine.prophets.turns.auction import GiveWay, Raise
from engine.prophets.turns.bid import Bidding, PlaceBid
from engine.prophets.turns.call import OfferTwist, PassTwist, TwistCall
from engine.prophets.turns.narration import Narrating
from engine.prophets.turns.plan import PassTurn, Planning, StatePlan
from engine.prophets.turns.refresh import Refresh, Refreshing
from engine.prophets.turns.rounds import Round
from engine.prophets.turns.twist import Twisting
from engine.rolls import owed_roll
from engine.table import CHANGED, check, intent_of
from tests.engine.prophets.staging import ADA, BO, CY, DI, Stage, sheet


def test_a_plan_has_one_to_five_steps_and_is_the_protagonists_to_state():
    stage = Stage()
    assert [bool(stage.why_not(ADA, StatePlan("Win", ("",) * n))) for n in (0, 1, 5, 6)] == [1, 0, 0, 1]
    assert stage.why_not(BO, StatePlan("Win")) == "It is Ada’s turn."


def test_a_bid_is_at_least_one_and_no_more_than_someone_could_match():
    stage = Stage().holding(ADA, 5).holding(BO, 2).holding(CY, 1).do(ADA, StatePlan("Win"))
    assert [n for n in range(7) if not stage.why_not(ADA, PlaceBid(n))] == [1, 2]


def test_a_bid_with_one_answer_is_not_asked():
    stage = Stage().holding(ADA, 1).do(ADA, StatePlan("Win"))
    assert isinstance(stage.top, TwistCall) and stage.stakes == 1


def test_a_player_with_no_plot_passes_to_the_refresh_step():
    stage = Stage().holding(BO, 0, 0).do(ADA, PassTurn())
    assert stage.top == Planning(CY)
    assert isinstance(stage.holding(ADA, 0, 1).do(CY, PassTurn()).top, Refreshing)


def test_a_bid_of_five_and_one_antagonist_make_stakes_of_ten():
    stage = Stage().holding(ADA, 5).holding(BO, 5).plan(5)
    assert stage.awaited == (BO,) and "costs 5" in stage.why_not(CY, OfferTwist())
    assert stage.call(BO).stakes == 10


def test_the_winner_of_an_auction_pays_the_ante_and_the_bid_and_the_loser_nothing():
    stage = Stage().holding(BO, 5).holding(CY, 5).plan(2).call(BO, CY)
    assert stage.awaited == (CY,)
    stage.do(CY, Raise(1)).do(BO, Raise(2))
    assert "stands" in stage.why_not(BO, GiveWay())
    assert [n for n in range(6) if not stage.why_not(CY, Raise(n))] == [3]
    stage.do(CY, GiveWay())
    assert (stage.turn.antagonist, stage.stakes, stage.chips(BO), stage.chips(CY)) == (BO, 6, (1, 0), (5, 0))


def test_the_first_rival_after_the_protagonist_holds_the_role_and_may_give_way():
    stage = Stage(4).quiet_turn().plan().call(ADA, CY, DI)
    assert stage.top.rivals == (CY, DI, ADA)
    assert stage.do(CY, GiveWay()).do(DI, GiveWay()).turn.antagonist == ADA


def test_a_rival_who_cannot_raise_is_not_asked():
    assert isinstance(Stage().plan(3).call(BO, CY).top, Twisting)


def test_an_untwisted_plan_is_reached_and_its_bid_returned():
    stage = Stage().plan(2, steps=3).call()
    assert (stage.top, stage.awaited, stage.chips(ADA)) == (Narrating("reached"), (ADA,), (3, 0))


def test_each_side_rolls_its_own_current_score_and_at_least_one_die():
    stage = Stage().scoring(ADA, "wrath", 0, 3).scoring(BO, "wrath", 2, 5).plan().to_round()
    assert [owed_roll(stage.table, seat).count for seat in (ADA, BO)] == [1, 2]


@pytest.mark.parametrize(
    ("own", "other", "narrator"), [("611", "111", ADA), ("611", "661", BO), ("611", "611", ADA)]
)
def test_each_six_takes_a_chip_and_more_sixes_narrate(own, other, narrator):
    stage = Stage().plan(3).to_round().round(own, other)
    assert (stage.chips(ADA), stage.chips(BO)) == ((0, own.count("6")), (0, other.count("6")))
    assert (stage.top, stage.awaited) == (Narrating(), (narrator,))
    assert isinstance(stage.narrate().top, Round)


def test_blank_rounds_are_not_narrated_and_after_two_the_dice_throw_themselves():
    stage, automatic = Stage().plan(3).to_round(), []
    for _ in range(3):
        automatic.append(owed_roll(stage.round("111", "111").table, ADA).automatic)
    assert automatic == [False, True, True] and stage.told("narration") == []
    assert not owed_roll(stage.round("611", "111").narrate().table, ADA).automatic


def test_with_more_sixes_than_stakes_the_sides_alternate_from_the_narrator():
    stage = Stage().plan(2).to_round().round("611", "111").narrate()
    assert stage.stakes == 3
    stage.round("661", "666")
    assert (stage.turn.taken[1:], stage.awaited) == ((BO, ADA, BO), (BO,))


def test_the_last_narrator_tells_a_result_judged_on_the_whole_turn():
    stage = Stage().plan(2).to_round().round("666", "111").narrate().round("111", "611")
    assert (stage.top, stage.awaited) == (Narrating("reached"), (BO,))


@pytest.mark.parametrize(("own", "other", "outcome"), [("611", "611", "cost"), ("111", "661", "failed")])
def test_equal_rewards_reach_the_goal_at_a_cost_and_fewer_fail(own, other, outcome):
    assert Stage().plan().to_round().round(own, other).top == Narrating(outcome)


def test_each_twist_uses_a_step_and_all_antagonists_count_together():
    stage = Stage().plan(steps=2).to_round(BO).round("611", "611").narrate()
    assert isinstance(stage.top, Bidding)
    stage.bid(1).to_round(CY).round("111", "661")
    assert (stage.turn.score, stage.top, stage.awaited) == ((1, 3), Narrating("failed"), (CY,))


def test_a_turn_that_ends_on_an_untwisted_step_is_narrated_by_the_protagonist():
    stage = Stage().plan(steps=3).to_round().round("111", "661").narrate().bid(1).call()
    assert (stage.top, stage.awaited) == (Narrating("failed"), (ADA,))


def test_steps_are_dropped_when_the_protagonist_has_no_plot():
    assert Stage().holding(ADA, 1).plan(steps=3).to_round().round("661", "111").top == Narrating("reached")


def test_every_player_may_refresh_up_to_prophecy_in_one_turn():
    stage = Stage().holding(BO, 0, 9).holding(CY, 1, 1).plan().call()
    assert stage.why_not(BO, Refresh(1))
    assert stage.narrate().awaited == (BO, CY)
    stage.do(BO, Refresh(2, done=False))
    assert "only 1 more" in stage.why_not(BO, Refresh(2))
    assert stage.do(BO, Refresh(1, done=False)).awaited == (CY,) and stage.chips(BO) == (3, 6)


def test_a_player_who_kept_their_rewards_is_not_asked_again_but_may_still_refresh():
    stage = Stage().holding(CY, 1, 2).quiet_turn().plan().call().narrate()
    assert stage.top == Planning(CY)
    assert stage.do(CY, Refresh(2)).chips(CY) == (3, 0)


def test_a_player_who_would_have_to_pass_is_asked_to_refresh_again():
    stage = Stage().holding(CY, 0, 2).quiet_turn().plan().call().narrate()
    assert stage.awaited == (CY,) and isinstance(stage.top, Refreshing)


def test_a_break_comes_after_a_lap_in_which_nobody_could_be_opposed():
    stage = Stage().holding(BO).holding(CY).quiet_turn()
    assert isinstance(stage.top, Recuperation)
    assert isinstance(Stage().quiet_turn().quiet_turn().quiet_turn().top, Planning)


def test_an_undisputed_turn_of_five_twisted_steps_asks_a_bystander_two_clicks():
    stage, clicks = Stage().holding(ADA, 5).holding(BO, 6).holding(CY, 3, 2), []
    answers = {TwistCall: PassTwist(whole_turn=True), Refreshing: Refresh(0)}
    do = stage.do

    def watched(seat, *commands):
        do(seat, *commands)
        while CY in stage.awaited:
            clicks.append(answers[type(stage.top)])
            do(CY, clicks[-1])
        return stage

    stage.do = watched
    stage.plan(steps=5)
    for _ in range(5):
        stage.bid(1).to_round().round("111", "111").round("611", "611").narrate()
    assert stage.finish_turn().top == Planning(BO) and len(clicks) == 2


def test_two_chips_make_two_sixes_of_4_4_6_and_four_make_three():
    stage = Stage().holding(ADA, 4, 2).holding(BO, 4).plan(2).to_round().throws("446", "111")
    counts = [len(sixes(stage.table, ADA))]
    counts.append(len(sixes(stage.bump(ADA, 4, plot=2).table, ADA)))
    counts.append(len(sixes(stage.bump(ADA, 4, rewards=1).bump(ADA, 5, rewards=1).table, ADA)))
    assert counts == [1, 2, 3] and stage.chips(BO) == (4, 2)


def test_a_side_that_already_takes_the_whole_stakes_is_asked_to_bump_only_if_it_could_ascend():
    assert Stage().plan().to_round().throws("665", "511").awaited == (BO,)
    assert Stage().plan().to_round().throws("665", "511").bump(BO, 5, plot=1).awaited == (ADA,)
    assert Stage().scoring(ADA, "wrath", 6).plan().to_round().throws("666665", "111").awaited == (ADA,)


def test_a_bump_is_of_ones_own_die_after_both_have_thrown_and_stops_at_six():
    stage = Stage().plan().to_round().throw(ADA, "651")
    five, six = stage.die(ADA, 5).id, stage.die(ADA, 6).id
    assert "both sides" in stage.why_not(ADA, Bump(five, Payment(1)))
    stage.throw(BO, "111")
    assert "stops at 6" in stage.why_not(ADA, Bump(six, Payment(1)))
    assert "your own" in stage.why_not(BO, Bump(five, Payment(1)))
    assert stage.why_not(CY, Bump(five, Payment(1))) and stage.why_not(ADA, Bump(five, Payment(0, 1)))


def test_chips_just_received_may_be_spent_and_a_bump_reopens_the_bumping():
    stage = Stage().plan(2).to_round().throws("511", "411").holding(BO, 1)
    assert stage.awaited == (ADA,)
    late = intent_of(stage.table, BO, FinishBumping())
    stage.do(BO, FinishBumping()).bump(ADA, 5, plot=1)
    assert stage.awaited == (BO,) and check(stage.table, late) == CHANGED
    assert stage.bump(BO, 4, plot=2).turn.taken == (ADA, BO)


def test_habits_spare_a_player_the_throw_and_the_question_of_bumping():
    stage = Stage().do(ADA, SetHabit("never-bump", True), SetHabit("auto-throw", True)).plan().to_round()
    assert owed_roll(stage.table, ADA).automatic
    assert stage.throws("555", "555").awaited == (BO,)


def test_six_sixes_ascend_once_the_turn_is_played_out():
    stage = Stage().scoring(ADA, "wrath", 6).plan().to_round().throws("666665", "111")
    assert would_ascend(stage.table, ADA, Bump(stage.die(ADA, 5).id, Payment(1)))
    assert stage.bump(ADA, 5, plot=1).top == Pause(ADA) and len(stage.told("ascension")) == 1
    assert stage.wait().keep().chips(ADA) == (1, 2)
    stage.finish_turn()
    assert isinstance(stage.top, Casting) and stage.chips(ADA) == (0, 0)
    assert stage.do(ADA, MakeProphet(sheet("Fame", 2, 2, 4))).chips(ADA) == (4, 0)
    assert stage.top == Planning(BO)


def test_a_prophet_already_owned_steps_in_after_an_ascension():
    stage = Stage().scoring(BO, "wrath", 7).do(BO, MakeProphet(sheet("Luck", 3, 3, 2))).plan().to_round()
    stage.throws("111", "6666661").wait().keep().finish_turn()
    assert (stage.prophet(BO).sheet.god, stage.chips(BO), stage.top) == ("Luck", (2, 0), Planning(BO))


def test_the_chance_of_the_number_of_the_best():
    expected = [Fraction(1, 46656), Fraction(1, 7776), Fraction(247, 559872)]
    assert [chance_of_sixes(dice, 6) for dice in (6, 7, 8)] == expected


@pytest.mark.parametrize(("prophecy", "asked"), [(1, True), (2, False)])
def test_a_player_whom_prophecy_stopped_is_asked_to_refresh_again(prophecy, asked):
    stage = Stage(4).scoring(DI, "prophecy", prophecy).holding(DI, 0, 6).plan().call().narrate()
    stage.do(DI, Refresh(1)).plan().call().narrate()
    assert (DI in stage.awaited) == asked
