import json
from fractions import Fraction
from random import Random

import pytest

import assets
from engine.bots import Bot
from engine.bots.prophets_chips import chance_to_lead
from engine.ownership import HandToBot
from engine.presence import MarkAway
from engine.prophets.break_time.rest import PlayOn
from engine.prophets.bumps import Bump, FinishBumping
from engine.prophets.options import GENEROUS_BANK
from engine.prophets.turns.call import OfferTwist
from engine.prophets.votes.facts import ObjectToFact, StateFact
from engine.prophets.votes.motions import ProposeBreak, ProposeFinish
from engine.prophets.votes.vote import AcceptOutcome, CastVote
from engine.seats import AddBot
from engine.simulation import self_play
from engine.studies.prophets import report, study
from engine.table import finished
from tests.engine.prophets.staging import ADA, BO, CY, Stage


def with_bots(*seats, players=3):
    stage = Stage(players)
    return stage.do(ADA, *(HandToBot(seat, True) for seat in seats))


def choice(stage, seat, seed=0):
    return Bot(assets.deck, Random(seed)).choose(stage.table, seat)


@pytest.mark.parametrize("players", [2, 5])
def test_bots_alone_finish_after_three_game_sessions_and_tell_a_story(players):
    random = Random(players)
    *_, (_, table) = self_play("prophets", players, Bot(assets.deck, random), random)
    assert finished(table) and table.rules.session == 3
    assert sum(entry.kind == "epilogue" for entry in table.story) == players
    assert not any("{" in entry.text for entry in table.story)
    lines = ("plan", "twist", "answer", "narration", "epilogue")
    assert all(entry.text for entry in table.story if entry.kind in lines), "bots cannot speak aloud"


def test_bots_leave_the_world_to_people():
    stage = Stage(2, until="world").do(ADA, AddBot("Cy"))
    assert stage.awaited == (ADA, BO) and choice(stage, CY) is None


def test_people_have_the_first_pick_of_the_gods():
    stage = Stage(2, until="cast").do(ADA, HandToBot(BO, True))
    assert stage.awaited == (ADA,) and choice(stage, BO) is None
    assert stage.do(ADA, choice(stage, ADA)).awaited == (BO,)


def test_a_bot_that_joins_late_makes_a_prophet_unasked():
    stage = Stage(2).do(ADA, AddBot("Cy"))
    assert stage.do(CY, choice(stage, CY)).chips(CY) == (stage.current(CY)[2], 0)


@pytest.mark.parametrize("away", [False, True])
def test_bots_never_propose_to_end_a_persons_story(away):
    stage = with_bots(BO, CY).to_feeding()
    stage.table = stage.table.with_rules(session=5)
    assert choice(stage.do(ADA, MarkAway(ADA)) if away else stage, BO) == PlayOn()


def test_a_bot_on_the_network_asks_to_finish_once_and_takes_no_for_an_answer():
    stage = Stage(2).to_feeding(0, 0).holding(BO, 0, 5)
    stage.table = stage.table.with_rules(session=3)
    assert choice(stage, BO) == ProposeFinish()
    assert choice(stage.do(BO, ProposeFinish()).do(ADA, CastVote(False)), BO) == AcceptOutcome()
    assert choice(stage.do(BO, AcceptOutcome()), BO) == PlayOn()


def test_bots_defer_to_people_on_facts():
    stage = with_bots(BO, CY).do(BO, StateFact("Cats fly.")).do(ADA, ObjectToFact(1))
    assert choice(stage, CY) == CastVote(False)
    assert choice(stage.do(CY, CastVote(False)), BO) == AcceptOutcome()
    assert choice(with_bots(CY).do(ADA, StateFact("Cats fly.")).do(BO, ObjectToFact(1)), CY) == CastVote(True)


def test_a_bot_never_ignores_a_persons_plan():
    assert {choice(with_bots(BO).plan(), BO, seed) for seed in range(4)} == {OfferTwist()}


def test_a_bot_bumps_a_five_but_not_a_two():
    stage = with_bots(BO).holding(BO, 9).plan().to_round()
    table = stage.table
    assert isinstance(choice(stage.throws("611", "511"), BO), Bump)
    stage.table = table
    assert choice(stage.throws("611", "211"), BO) == FinishBumping()


def test_the_chance_to_lead_is_exact():
    assert chance_to_lead(3, 3) == Fraction(1, 2)
    assert chance_to_lead(2, 1) == 1 - chance_to_lead(1, 2) == Fraction(61, 91)


def test_a_study_is_repeatable_and_reports_by_spread_and_option():
    games = []
    result = study(2, 4, 1, [GENEROUS_BANK], assets.deck, lambda: games.append(1))
    assert result == json.loads(json.dumps(study(2, 4, 1, [GENEROUS_BANK], assets.deck, lambda: None)))
    assert (len(games), result["finished"], result["chips_unaccounted"]) == (4, 4, 0)
    assert result["overall"] == result["by_option"]["Generous bank on"]
    assert sum(row["breaks"] for row in result["by_spread"].values()) == 4 * 2 * 3
    assert "4 of 4 games finished" in report(result)


def test_a_bot_saves_its_rewards_once_a_break_is_proposed():
    stage = with_bots(BO).plan().call().holding(BO, 0, 2).narrate()
    assert choice(stage, BO).count == 2
    assert choice(stage.do(ADA, ProposeBreak()), BO).count == 0
