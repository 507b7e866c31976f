from random import Random

import assets
import engine
from engine.bots import Bot
from engine.disconnect.options import SPOILS, SUITED_ASPECTS
from engine.disconnect.scenario.aspects import NarrateAspect
from engine.disconnect.scenario.declaring import DeclareTest
from engine.disconnect.scenario.promises import AnswerOffer, OfferShare, counter_offers
from engine.disconnect.scenario.skill_tests import dice_for
from engine.disconnect.state import Share
from engine.fold import new_table
from tests.engine.disconnect.staging import ADA, BO, CY, NONE, ONE, THREE, Stage


def with_aspects():
    """Each has narrated a Moderate Aspect: Ada's suits Mental, and Bo's the Social that he is best at."""
    stage = Stage.opened(ONE, NONE).under(SUITED_ASPECTS)
    stage.do(ADA, NarrateAspect(stage.play.entrant(ADA).unused[0].id, "A code", "mental"))
    return stage.roll(BO, ONE).alone(NONE).narrate()


def test_a_new_table_has_both_options():
    assert new_table("disconnect", "").options == (SUITED_ASPECTS, SPOILS)


def test_an_aspect_helps_one_skill_and_its_narrator_most():
    stage = with_aspects()
    assert [aspect.skill for aspect in stage.play.dossier] == ["mental", "social"]
    assert [dice_for(stage.table, seat, "mental", 1) for seat in (ADA, BO)] == [7, 6]


def test_an_aspect_that_does_not_suit_adds_nothing_and_is_not_used_up():
    stage = with_aspects().do(ADA, DeclareTest("social", aspect=1))
    assert (stage.owes(ADA), stage.play.entrant(ADA).exploited) == (5, ())


def test_a_rival_with_no_aspect_that_suits_is_not_asked():
    stage = with_aspects().alone(NONE).do(BO, DeclareTest("physical", ADA))
    assert (stage.owes(ADA), stage.owes(BO)) == (4, 4)


def test_the_winner_of_an_opposed_test_gains_a_die():
    assert Stage.arrived().under(SPOILS).oppose(BO, THREE, NONE).pool(ADA) == "416"
    assert Stage.arrived().under(SPOILS).oppose(BO, NONE, ONE).pool(BO) == "33"


def test_a_stronger_bot_asks_for_more_and_a_bot_meets_a_fair_price():
    stage, bot = Stage.arrived().do(BO, OfferShare(ADA, 1)), Bot(assets.deck, Random(1))
    stage.do(ADA, bot.choose(stage.table, ADA))
    assert counter_offers(stage.table, BO) == [Share(BO, ADA, 3)]
    stage.do(BO, bot.choose(stage.table, BO)).do(ADA, bot.choose(stage.table, ADA))
    assert stage.play.promises == (Share(BO, ADA, 3),)
    stage.do(BO, OfferShare(CY, 1)).do(CY, AnswerOffer(Share(BO, CY, 1), False, 9))
    assert bot.choose(stage.table, BO) is None


def test_a_program_can_read_pegs():
    scores = engine.scores(Stage.arrived().table, ADA)
    assert scores == {"pegs": 2, "target": 60, "social": 2, "physical": 1, "mental": 1}
