"""Nobody makes a move by typing or double-clicking while the question changes."""

import pytest

from engine.prophets.setting_up.world import ProposeWorld
from engine.prophets.turns.bid import Bidding
from engine.prophets.turns.plan import StatePlan
from engine.prophets.votes.facts import ObjectToFact, StateFact
from engine.prophets.votes.motions import ProposeMotion
from engine.prophets.votes.vote import CastVote
from engine.table import Intent, check, waiting_on
from engine.takeback import AnswerTakeBack, AskTakeBack
from tests.engine.prophets.staging import ADA, BO, CY, WORLD, Stage
from tests.game.driving import mouse, type_keys
from tests.game.prompts.prophets.desk import Desk

INTERRUPTIONS = {
    "vote": ([(BO, ProposeMotion("Tea")), (CY, CastVote(True))], "Yes"),
    "objection": ([(BO, ObjectToFact(1))], "No"),
    "take-back": ([(BO, AskTakeBack(1))], "Refuse"),
}


@pytest.mark.parametrize("kind", INTERRUPTIONS)
def test_a_typist_keeps_the_editor_and_the_focus_and_sees_what_waits(kind):
    moves, answer = INTERRUPTIONS[kind]
    desk = Desk(Stage().holding(BO, 0).holding(CY, 0).do(CY, StateFact("Geese vote."))).press("w")
    type_keys(desk.app, "sail")
    for seat, command in moves:
        desk.elsewhere(seat, command)
    type_keys(desk.app, " north by day")
    desk.press("return")
    assert ADA in waiting_on(desk.room.table) and desk.room.table.interrupted and desk.screen.ui.typing
    desk.click(answer).click("State the plan")
    assert desk.stage.told("plan") == ["sail north by day"]


def test_a_line_that_was_begun_before_a_vote_is_told_after_it():
    desk = Desk(Stage(2).plan().call()).press("w")
    type_keys(desk.app, "and then")
    desk.elsewhere(BO, ProposeMotion("Tea")).click("Yes", "Tell it")
    assert desk.stage.told("narration") == ["and then"]


def test_a_world_is_typed_on_while_another_is_proposed():
    desk = Desk(Stage(until="world")).click("world:write")
    type_keys(desk.app, "bay")
    desk.elsewhere(BO, ProposeWorld(WORLD))
    type_keys(desk.app, " by day")
    assert desk.screen.ui.text("world:title") == "bay by day"
    assert ADA in waiting_on(desk.room.table) and "Yes" in desk.labels


@pytest.mark.parametrize("agreed", [False, True])
def test_a_prompt_is_the_same_after_a_take_back_only_if_nothing_was_taken_back(agreed):
    stage = Stage(2).do(BO, StateFact("Geese vote."))
    plan = Intent(stage.table.seat(ADA).device, ADA, stage.table.prompt, StatePlan("Win"))
    stage.do(BO, AskTakeBack(1)).do(ADA, AnswerTakeBack(agreed))
    assert bool(check(stage.table, plan)) == agreed


def double_click(desk, name):
    aim = desk.screen.ui.find(name).center
    desk.app.step(dt=1)
    for _ in range(2):
        desk.app.step([mouse("down", aim), mouse("up", aim)])
        desk.app.step(dt=0.1)
        desk.app.step(dt=0.1)
    return desk.settle()


def test_double_clicking_pass_at_a_shared_screen_passes_once():
    desk = double_click(Desk(Stage().plan(), (ADA, BO, CY)), "2:Pass")
    assert waiting_on(desk.room.table) == (CY,)


@pytest.mark.parametrize("line", [1, 2, 3])
def test_double_clicking_a_plan_bids_nothing(line):
    assert isinstance(double_click(Desk(Stage()), f"1:line-{line}").stage.top, Bidding)
