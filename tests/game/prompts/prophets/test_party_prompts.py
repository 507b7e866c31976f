"""The Party preset, and the rulings that came with it, as a player meets them."""

import pytest

from engine.fold import apply_all
from engine.ownership import HandToBot
from engine.prophets import questions
from engine.prophets.options import GENEROUS_BANK, RISING_TENSION
from engine.prophets.questions import QuestionRaised
from engine.prophets.setting_up.cast import MakeProphet
from engine.prophets.setting_up.world import ProposeWorld
from engine.prophets.turns.call import OfferTwist
from engine.prophets.votes.motions import ProposeMotion
from engine.prophets.votes.vote import CastVote, Vote, VoteOpened
from game.prompts.driver import PromptDriver
from net.in_process import InProcessTable
from tests.engine.prophets.staging import ADA, BO, CY, WORLD, Stage, sheet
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


def test_the_tv_follows_the_choice_of_a_world_and_of_prophets():
    tv = Desk(Stage(2, until="world"), ())
    assert tv.prop("stage").state.text == "Where does the story happen?"
    assert tv.elsewhere(ADA, ProposeWorld(WORLD)).sentence.startswith("Ada proposes Lowtown. Waiting for Bo.")
    beat = tv.elsewhere(BO, CastVote(True), MakeProphet(sheet("Fame"))).prop("stage").state
    assert (beat.label, beat.text) == ("Lowtown", "Choose your Prophets. Ready: Bo.")


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (questions.OnFact(ADA, BO, 1, "Geese vote."), "Bo objects to “Geese vote”."),
        (questions.OnFact(ADA, BO, 1, ""), "Bo objects to what Ada said."),
        (questions.OnTrait(ADA, BO), "Bo objects to Ada rolling Wrath."),
        (questions.OnMotion(ADA, "Tea"), "Ada proposes “Tea”."),
        (questions.OnBreak(ADA), "Ada proposes a break."),
        (questions.OnFinish(ADA), "Ada proposes to end the story."),
        (questions.OnOptions(ADA, ()), "Ada proposes to change the options."),
        (questions.OnCommandment(BO, ADA, 0, False), "Bo says that Saint Fame broke “Be seen”."),
    ],
)
def test_every_vote_says_what_it_is_on(question, words):
    table = apply_all(Stage().plan().to_round().table, [QuestionRaised(question), VoteOpened(question)])
    session = InProcessTable("prophets", table=table).join(None)
    session.poll()
    assert PromptDriver(session, print, session.close).offer().prompt.sentence.startswith(f"{words} Waiting")


def test_the_outcome_says_that_a_generous_bank_doubles_the_chips():
    desk = Desk(Stage(3, [GENEROUS_BANK]).plan(1).to_round().round("611", "611"), ())
    assert "Ada won 1 chip, Bo 1; the bank doubles them" in desk.sentence
    assert desk.stage.chips(ADA)[1] == 2
