"""The Party preset, and the rulings that came with it, as a player meets them."""

from engine.ownership import HandToBot
from engine.prophets.options import RISING_TENSION
from engine.prophets.setting_up.world import ProposeWorld
from engine.prophets.turns.call import OfferTwist
from engine.prophets.votes.motions import ProposeMotion
from engine.prophets.votes.vote import Vote
from game.prompts.driver import PromptDriver
from net.in_process import InProcessTable
from tests.engine.prophets.staging import ADA, BO, CY, WORLD, Stage
from tests.game.driving import type_text
from tests.game.prompts.prophets.desk import Desk


def test_the_table_itself_offers_a_break():
    stage = Stage().do(ADA, HandToBot(BO, True), HandToBot(CY, True)).plan().call().holding(ADA)
    desk = Desk(stage.finish_turn())
    assert "out of Plot" in desk.sentence and "The host" not in desk.words
    assert not desk.click("Yes").wait(4).stage.table.rules.in_session


def test_a_vote_is_changed_while_another_is_awaited():
    desk = Desk(Stage().do(BO, ProposeMotion("Tea"))).click("No", "Change my vote to Yes")
    assert desk.stage.top.ballot(ADA).yes


def test_a_trait_is_objected_to_with_the_dice_already_laid_out():
    desk = Desk(Stage().plan().to_round()).click("Object to a trait…", f"{ADA}:object-{BO}")
    assert isinstance(desk.stage.top, Vote)


def test_the_highlighted_meal_puts_two_rewards_into_one_trait():
    assert Desk(Stage().to_feeding(2)).press("space").stage.current(ADA) == (2, 0, 3)
    assert "no more dice" in Desk(Stage().to_feeding(1)).sentence


def test_the_third_round_says_who_would_take_the_rest():
    stage = Stage(3, [RISING_TENSION]).plan(3).to_round().round("611", "111").narrate().round("1111", "1111")
    assert "holds 5. Each 6 wins a chip, and whoever then leads takes the rest" in Desk(stage).sentence
    assert "You would take the rest." in Desk(stage.holding(BO, 1).throws("11111", "51111")).sentence


def test_nobody_is_said_to_take_the_rest_when_the_sixes_leave_none():
    stage = Stage(3, [RISING_TENSION]).plan(1).to_round().round("611", "111").narrate().round("1111", "1111")
    assert Desk(stage.holding(BO, 1).throws("61111", "51111")).sentence.startswith(
        "Sixes: 1 for you, 0 for Bo. Waiting"
    )


def test_a_player_adds_to_a_proposed_world_before_voting():
    desk = Desk(Stage(until="world").do(BO, ProposeWorld(WORLD))).click("draft:world-detail")
    type_text(desk.app, "the sluice")
    assert [each.text for each in desk.click("Add a place").stage.top.question.world.details] == [
        "the sluice"
    ]


def test_alone_with_bots_a_world_waits_for_its_proposer():
    stage = Stage(2, until="world").do(BO, HandToBot(BO, True))
    desk = Desk(stage).click("Lowtide").wait(6).click("Pick another").wait(3)
    desk.click("Much Muttering").wait(6).click("draft:world-detail")
    type_text(desk.app, "the vicar")
    rules = desk.click("Add a person").wait(6).click("Play in this world").stage.table.rules
    assert (rules.world.title, [card.name for card in rules.cards]) == ("Much Muttering", ["the vicar"])


def test_suggestions_depend_on_the_device_and_on_nothing_that_varies_between_runs():
    def dealt(name):
        session = InProcessTable("prophets").join(name)
        session.poll()
        return PromptDriver(session, print, session.close).context.random().random()

    assert dealt("Ada") == dealt("Ada") != dealt("Bo")


def test_a_rival_who_cannot_raise_is_told_why_the_twist_went_to_another():
    desk = Desk(Stage().holding(CY, 1).plan(1), (CY,)).elsewhere(BO, OfferTwist()).press("t")
    assert "you have no Plot to outbid a rival" in " ".join(desk.app.toasts.texts)
