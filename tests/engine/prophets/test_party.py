"""The Party preset's options, and what changed in every preset beside them."""

import pytest

import assets
import engine
from engine.lobby import SetOptions
from engine.presence import MarkAway
from engine.prophets import acts
from engine.prophets.break_time import feeding
from engine.prophets.break_time.rest import PlayOn
from engine.prophets.ending import Ending, PickUpStory, TellEpilogue
from engine.prophets.options import NO_TIES, PRESETS, RISING_TENSION, SECOND_WIND
from engine.prophets.questions import OnBreak
from engine.prophets.turns.auction import GiveWay, Raise
from engine.prophets.turns.bid import Bidding, StopPlan
from engine.prophets.turns.plan import PassTurn, Planning, StatePlan
from engine.prophets.turns.rounds import Round
from engine.prophets.turns.skipping import SkipTurn, bots_turn
from engine.prophets.turns.traits import ObjectToTrait
from engine.prophets.votes.motions import ProposeBreak
from engine.prophets.votes.vote import CastVote, Vote
from engine.records import NOBODY
from engine.studies.prophets import study
from tests.engine.prophets.staging import ADA, BO, CY, Stage
from tests.engine.tables import table_of


def passes(stage, count):
    for _ in range(count):
        stage.do(stage.top.seat, PassTurn())
    return stage


def test_two_acts_are_a_turn_each_a_break_a_turn_each_and_the_finale():
    stage = Stage(2, ["two-acts"])
    assert acts.progress_text(stage.table) == "Act 1 of 2 · turn 1 of 2 · about 20 min left"
    assert "everyone has had a turn" in stage.why_not(ADA, ProposeBreak())
    stage.quiet_turn().plan().call().holding(ADA).holding(BO).finish_turn()
    assert acts.progress_text(stage.table).startswith("Break after act 1 of 2")
    stage.do(ADA, PlayOn()).do(BO, PlayOn()).quiet_turn()
    assert acts.progress_text(stage.table) == "Act 2 of 2 · turn 2 of 2 · about 5 min left"
    assert isinstance(stage.quiet_turn().top, Ending)


def test_a_story_picked_up_after_its_finale_gets_a_break_and_one_more_act():
    stage = passes(Stage(2, ["one-act"]), 2).holding(ADA).holding(BO)
    stage.do(ADA, TellEpilogue("")).do(BO, TellEpilogue("")).do(ADA, PickUpStory())
    stage.do(ADA, PlayOn()).do(BO, PlayOn())
    assert acts.progress_text(stage.table).startswith("Act 2 of 2")
    assert isinstance(passes(stage, 2).top, Ending)


def test_an_act_does_not_wait_for_a_player_who_is_away():
    assert isinstance(passes(Stage(3, ["one-act"]).do(CY, MarkAway(CY)), 2).top, Ending)


def test_a_table_has_one_number_of_acts():
    refusal = engine.why_not(table_of("prophets", 2), ADA, SetOptions(("one-act", "two-acts")))
    assert refusal == "Choose “One act” or “Two acts”, not both."


def test_second_wind_gives_a_chip_to_each_player_without_plot():
    stage = passes(Stage(3, [SECOND_WIND]).holding(BO).holding(CY), 1)
    assert [stage.chips(seat)[0] for seat in (ADA, BO, CY)] == [3, 1, 1]
    assert stage.top == Planning(BO)


def test_the_bank_adds_one_chip_to_the_first_ante_only():
    stage = Stage(3, [NO_TIES]).plan(1, steps=2).to_round()
    assert stage.stakes == 3
    assert stage.round("666", "111").narrate().bid(1).call(CY).stakes == 2


def test_a_raise_cannot_bring_ties_back():
    stage = Stage(3, [NO_TIES]).plan(1).call(BO, CY).do(CY, Raise(1))
    assert stage.do(BO, GiveWay()).stakes == 3


def test_rising_tension_adds_dice_and_the_leader_of_the_third_round_takes_the_rest():
    stage = Stage(3, [RISING_TENSION]).plan(3).to_round()
    stage.round("611", "111").narrate().round("1111", "6111").narrate()
    stage.round("11111", "11111")
    assert stage.stakes == 4, "level, so nobody takes the rest"
    stage.round("111111", "611111")
    assert (stage.stakes, stage.chips(BO)[1], stage.turn.outcome) == (0, 5, "failed")
    (result,) = (entry for entry in stage.table.story if entry.kind == "result")
    assert (result.text, result.title) == ("The plan fails.", "Ada won 1 chip, Bo 5")


@pytest.mark.parametrize("players", [2, 8])
def test_party_games_between_bots_meet_the_presets_aims(players):
    result = study(players, 64 // players, 1, PRESETS["party"].options, assets.deck, lambda: None)
    overall = result["overall"]
    assert (result["finished"], overall["plans"]) == (result["games"], 128)
    assert 0.5 <= overall["goals_reached"] <= 0.75
    assert overall["rounds_a_twist_p95"] <= 5
    assert (overall["turns_skipped"], overall["ties"]) == (0, 0)


def with_bot(stage, *seats):
    for seat in seats:
        stage.table = stage.table.with_seat(seat, bot=True)
    return stage


def test_a_break_is_offered_once_when_every_person_is_out_of_plot():
    stage = with_bot(Stage(), BO, CY).plan().call().holding(ADA).finish_turn()
    assert (stage.top.question, stage.awaited) == (OnBreak(NOBODY), (ADA, BO, CY))
    assert stage.all_vote(False).quiet_turn().top == Planning(CY)


def test_a_later_step_asks_before_it_takes_the_last_chip():
    stage = Stage().holding(ADA, 2).plan(1, steps=2).to_round().round("661", "111").narrate()
    assert isinstance(stage.top, Bidding)
    assert stage.do(ADA, StopPlan()).chips(ADA) == (1, 2)
    assert "last Plot" in Stage().do(ADA, StatePlan("Go")).why_not(ADA, StopPlan())


def test_steps_that_nobody_opposes_are_told():
    stage = Stage().do(ADA, StatePlan("Rob it", ("Get in", "Get out"))).bid(1).call()
    assert stage.told("result")[-1] == "The goal is reached. Nobody stops the rest: Get in; Get out."


def test_a_trait_can_be_objected_to_until_the_first_throw():
    stage = Stage().plan().to_round()
    assert isinstance(stage.top, Round)
    stage.do(CY, ObjectToTrait(ADA)).do(BO, CastVote(False))
    while isinstance(stage.top, Vote):
        stage.do(stage.awaited[0], engine.make_command(stage.table, "accept-outcome"))
    assert len(stage.table.felt.loose_dice(ADA)) == 2
    assert "until the first throw" in stage.throw(ADA, "11").why_not(CY, ObjectToTrait(BO))


@pytest.mark.parametrize(("held", "wrath", "career"), [(1, 0, 0), (2, 2, 0), (3, 3, 0), (4, 3, 0), (5, 3, 2)])
def test_the_best_meal_spends_no_reward_that_buys_no_die(held, wrath, career):
    meal = feeding.best_meal(Stage().to_feeding(held).table, ADA)
    assert (meal.count("wrath"), meal.count("career")) == (wrath, career)


def test_a_vote_can_be_changed_until_the_last_is_cast():
    stage = Stage().do(ADA, ProposeBreak()).do(BO, CastVote(False))
    assert "already" in stage.why_not(BO, CastVote(False))
    assert not stage.do(BO, CastVote(True)).do(CY, CastVote(True)).table.rules.in_session
    split = Stage().do(ADA, ProposeBreak()).do(BO, CastVote(False)).do(CY, CastVote(True))
    assert "too late" in split.why_not(BO, CastVote(True))


def test_only_a_turn_between_bots_can_be_skipped():
    assert "between bots" in with_bot(Stage(), ADA).plan().call(BO).why_not(CY, SkipTurn())
    stage = with_bot(Stage(), ADA, BO).plan(steps=2).call(BO).do(CY, SkipTurn())
    assert bots_turn(stage.table).skipped
    assert CY in stage.turn.sitting_out


def test_a_program_can_read_traits():
    table = Stage().scoring(ADA, "wrath", 1, 3).table
    scores = engine.scores(table, ADA)
    assert [scores[key] for key in ("wrath", "wrath_maximum", "career", "prophecy")] == [1, 3, 2, 3]
    assert engine.scores(table, 99) == {}


def test_the_lobby_promises_the_minutes_that_the_first_turn_has_left():
    promised = acts.minutes_of_play(Stage(3, until="world").table, 1)
    assert acts.progress_text(Stage(3, ["one-act"]).table).endswith(f"about {promised} min left")
