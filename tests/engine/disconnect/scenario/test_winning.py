from random import Random

import assets
from engine.bots import Bot
from engine.disconnect.debrief import CallMission
from engine.disconnect.scenario.declaring import Declaring
from engine.disconnect.scenario.picking import PickingScenario, PickScenario, open_scenarios
from engine.disconnect.scenario.promises import AnswerOffer, OfferShare, WithdrawOffer
from engine.disconnect.scenario.winning import NarrateEnding, NarratingEnding
from engine.disconnect.setting_up.briefing import Briefing
from engine.disconnect.setting_up.mission import SetMission
from engine.disconnect.state import Share
from engine.ownership import HandToBot
from engine.records import NOBODY
from engine.table import finished
from tests.engine.disconnect.staging import ADA, BO, CY, DI, MISSION, NONE, ONE, THREE, TWO, Stage


def promise(stage, giver, taker, chips):
    return stage.do(giver, OfferShare(taker, chips)).do(taker, AnswerOffer(Share(giver, taker, chips), True))


def ada_beats_everyone(stage):
    """Each of the others loses their one die."""
    while not isinstance(stage.table.top, NarratingEnding):
        rival = next(each.seat for each in stage.play.entrants[1:] if each.pool)
        stage.oppose(rival, ONE, NONE) if stage.awaited == (ADA,) else stage.alone(NONE)
    return stage


def test_the_last_agent_left_takes_the_kitty_narrates_and_picks_the_next_scenario():
    stage = Stage.arrived(2).oppose(BO, NONE, THREE)
    assert (stage.table.top, stage.experience(BO), stage.kitty) == (NarratingEnding(BO, mission=False), 2, 0)
    stage.refuses(ADA, NarrateEnding("Mine"), "Bo won")
    stage.do(BO, NarrateEnding("Bo walks out."))
    assert (stage.table.story[-1].text, stage.awaited) == ("Bo walks out.", (BO,))


def test_the_next_scenario_starts_empty_and_the_winner_rolls_six_dice():
    stage = ada_beats_everyone(Stage.arrived()).do(ADA, NarrateEnding()).do(ADA, PickScenario(1))
    assert [stage.owes(seat) for seat in (ADA, BO, CY)] == [6, 5, 5]
    assert (stage.play.dossier, stage.kitty, stage.pegs(ADA)) == ((), 0, 4)
    stage.all_roll("111111", ONE, NONE).narrate().roll(CY, NONE)
    assert stage.owes(ADA) == 6


def test_a_scenario_is_not_repeated_until_all_have_been_played():
    stage, played = Stage.arrived(2).oppose(BO, ONE, NONE), [0]
    for _ in range(4):
        stage.do(ADA, NarrateEnding())
        if isinstance(stage.table.top, PickingScenario):
            stage.refuses(ADA, PickScenario(played[-1]), "not repeated")
            stage.do(ADA, PickScenario(open_scenarios(stage.table)[-1]))
        played.append(stage.play.index)
        stage.all_roll("333321", ONE).all_roll("1", "2").narrate().narrate().narrate()
        stage.alone(NONE).oppose(ADA, NONE, THREE)
    assert played == [0, 4, 3, 2, 1]
    assert open_scenarios(stage.do(ADA, NarrateEnding()).table) == [0, 1, 2, 3, 4]


def test_promises_are_paid_oldest_first_until_the_kitty_is_empty():
    stage = Stage.arrived(4)
    for taker in (DI, BO, CY):
        promise(stage, ADA, taker, 2)
    ada_beats_everyone(stage)
    assert [stage.experience(seat) for seat in (ADA, BO, CY, DI)] == [0, 1, 0, 2]


def test_only_someone_who_was_paid_has_a_share_and_rolls_six():
    stage = ada_beats_everyone(promise(promise(Stage.arrived(), ADA, CY, 5), ADA, BO, 1))
    stage.do(ADA, NarrateEnding()).do(ADA, PickScenario(1))
    assert [stage.owes(seat) for seat in (ADA, BO, CY)] == [6, 5, 6]


def test_a_losers_promise_and_an_unanswered_offer_pay_nothing():
    stage = ada_beats_everyone(promise(Stage.arrived(), BO, CY, 1).do(ADA, OfferShare(BO, 1)))
    assert [stage.experience(seat) for seat in (ADA, BO, CY)] == [2, 0, 0]


def test_an_agent_who_is_out_can_be_promised_a_share_but_cannot_promise_one():
    stage = Stage.arrived().do(BO, OfferShare(CY, 1)).oppose(BO, ONE, NONE)
    stage.refuses(BO, OfferShare(CY, 1), "still in the Scenario")
    stage.refuses(CY, AnswerOffer(Share(BO, CY, 1), True), "no longer stands")
    assert promise(stage, CY, BO, 1).play.promises == (Share(CY, BO, 1),)


def test_an_offer_can_change_until_it_is_accepted_and_then_it_binds():
    stage = Stage.arrived().do(ADA, OfferShare(BO, 3)).do(ADA, OfferShare(BO, 1))
    stage.refuses(BO, AnswerOffer(Share(ADA, BO, 3), True), "no longer stands")
    stage.refuses(CY, AnswerOffer(Share(ADA, BO, 1), True), "not made to you")
    assert stage.do(ADA, WithdrawOffer(BO)).play.offers == ()
    promise(stage, ADA, BO, 2).refuses(ADA, WithdrawOffer(BO), "binds")
    stage.refuses(ADA, OfferShare(ADA, 1), "another Agent")
    stage.refuses(ADA, OfferShare(BO, 0), "from 1")


def near_the_target(players=3):
    """Ada is one Success short of 10, with a Pool of 1. The Kitty is 2, and it is her turn."""
    stage = Stage.arrived(players, target=10)
    for against in (None, THREE, THREE):
        stage.oppose(BO, TWO, against) if against else stage.alone(THREE)
        while stage.awaited != (ADA,):
            stage.alone(NONE)
    return stage


def test_the_first_to_peg_the_target_wins_the_mission_and_the_kitty_less_promises():
    stage = near_the_target()
    promise(stage.oppose(BO, NONE, NONE), ADA, CY, 1).oppose(CY, ONE, NONE).alone(ONE)
    assert stage.table.top == NarratingEnding(ADA, mission=True)
    assert (stage.experience(ADA), stage.experience(CY)) == (2, 1)
    assert not finished(stage.table)
    assert finished(stage.do(ADA, NarrateEnding()).table)


def test_the_mission_is_won_even_by_an_agent_whom_that_test_put_out():
    stage = near_the_target(2).oppose(BO, ONE, TWO)
    assert (stage.table.top, stage.experience(ADA)) == (NarratingEnding(ADA, mission=True), 3)


def test_the_target_is_checked_only_after_all_have_made_their_opening_roll():
    stage = near_the_target(2).oppose(BO, NONE, ONE).do(BO, NarrateEnding()).do(BO, PickScenario(1))
    assert stage.roll(ADA, ONE).awaited == (BO,)
    assert stage.roll(BO, "111111").table.top == NarratingEnding(ADA, mission=True)


def test_if_several_pass_together_play_goes_on_until_one_leads():
    stage = Stage.arrived(2, target=10)
    stage.oppose(BO, THREE, THREE).alone(ONE).oppose(BO, THREE, THREE).oppose(ADA, TWO, TWO)
    assert (stage.pegs(ADA), stage.pegs(BO)) == (10, 10)
    assert stage.alone(NONE).table.top == Declaring(BO)
    assert stage.alone(ONE).table.top == NarratingEnding(BO, mission=True)


def test_the_next_mission_keeps_agents_and_experience_and_clears_the_board():
    stage = near_the_target(2).alone(ONE).do(ADA, NarrateEnding())
    stage.refuses(BO, CallMission(), "Ada calls")
    assert isinstance(stage.do(ADA, CallMission()).table.top, Briefing)
    stage.do(ADA, SetMission(MISSION)).do(ADA, PickScenario(0))
    assert (stage.pegs(ADA), stage.experience(ADA), stage.owes(ADA)) == (0, 2, 5)
    assert [entry.text for entry in stage.table.story if entry.kind == "part"] == ["Mission 1", "Mission 2"]


def test_a_weaker_bot_accepts_an_offer_at_once_and_then_spares_its_patron():
    stage, bot = Stage.arrived().do(ADA, HandToBot(BO, True)), Bot(assets.deck, Random(1))
    assert stage.do(ADA, OfferShare(BO, 1)).awaited == (ADA, BO)
    stage.do(BO, bot.choose(stage.table, BO)).alone(NONE)
    assert {bot.choose(stage.table, BO).rival for _ in range(40)} == {NOBODY, CY}


def test_an_offer_lapses_once_its_giver_has_made_ten_promises():
    stage = Stage.arrived().do(ADA, OfferShare(CY, 1))
    for _ in range(10):
        stage.do(ADA, OfferShare(BO, 1)).do(BO, AnswerOffer(Share(ADA, BO, 1), accept=True))
    stage.refuses(ADA, OfferShare(BO, 1), "at most 10 promises")
    stage.refuses(CY, AnswerOffer(Share(ADA, CY, 1), accept=True), "no longer stands")
