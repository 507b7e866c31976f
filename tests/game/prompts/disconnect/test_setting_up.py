import pygame

from engine.disconnect.scenario.picking import PickingScenario
from engine.disconnect.setting_up.briefing import Briefing
from engine.disconnect.setting_up.casting import ChooseAgent
from engine.disconnect.setting_up.mission import SetMission
from engine.disconnect.state import experience_of
from engine.lobby import StartGame
from game.library import MISSIONS
from game.prompts.forms.decks import disconnect_deck
from game.prompts.targets import track_box
from game.screens.lobby import LobbyScreen
from net.in_process import InProcessTable
from tests.engine.disconnect.staging import ADA, BO, CY, MISSION, Stage, agent
from tests.game.driving import click, make_app
from tests.game.prompts.desk import Desk


def test_an_agent_a_mission_and_a_scenario_are_one_click_each():
    deck, desk = disconnect_deck(), Desk(Stage(2).do(BO, ChooseAgent(agent(BO))).do(ADA, StartGame()))
    desk.click(deck.agents[0].name).click(deck.missions[1].title).click(deck.missions[1].scenarios[2].title)
    assert desk.stage.table.rules.agent_state(ADA).agent == deck.agents[0]
    assert (desk.stage.play.index, desk.stage.owes(ADA)) == (2, 5)


def test_players_at_one_screen_choose_in_turn_and_one_may_be_the_game_master():
    desk = Desk(Stage(3).do(ADA, StartGame()), (ADA, BO, CY))
    assert desk.sentence.startswith("Ada, choose the Agent")
    desk.click("Surprise me").click("Be the Game Master").click("Surprise me")
    assert desk.sentence.startswith("Bo, choose the Mission")
    desk.click("Surprise me").press("1")
    assert desk.stage.awaited == (ADA, CY)


def test_a_game_master_without_two_agents_is_offered_a_bot():
    desk = Desk(Stage.briefed(2, game_master=ADA)).click("Add a bot")
    assert isinstance(desk.wait(6).stage.table.top, PickingScenario)


def test_a_latecomer_chooses_an_agent_while_the_others_play():
    stage = Stage.arrived(2)
    late = stage.join("Cy", "elsewhere")
    desk = Desk(stage, (late,))
    assert "next Scenario" in desk.sentence
    assert desk.click("Surprise me").stage.table.rules.find_agent_state(late)
    assert "Ada" in desk.sentence


def test_experience_is_dropped_on_a_skill_or_saved():
    stage = Stage(2).do(ADA, ChooseAgent(agent(ADA), 15)).do(BO, ChooseAgent(agent(BO)))
    desk = Desk(stage.do(ADA, SetMission(MISSION)).do(ADA, StartGame()))
    layout = desk.stage.table.felt.layout
    desk.drag(layout.home(experience_of(ADA)), track_box(layout.place(ADA), 2).centre).press("2")
    raised = desk.stage.table.rules.agent_state(ADA).agent
    assert (raised.physical, raised.mental, desk.stage.experience(ADA)) == (2, 2, 5)
    assert isinstance(desk.stage.table.top, Briefing)
    assert isinstance(desk.press("return").stage.table.top, PickingScenario)


def test_a_mission_file_dropped_at_the_briefing_opens_in_the_form():
    stage = Stage(2).do(ADA, ChooseAgent(agent(ADA))).do(BO, ChooseAgent(agent(BO))).do(ADA, StartGame())
    desk = Desk(stage)
    desk.app.step([pygame.event.Event(pygame.DROPFILE, file=str(MISSIONS.save(MISSION)))])
    assert desk.settle().click("Play this Mission").stage.table.rules.mission == MISSION


def test_the_buttons_of_a_form_in_a_dialog_are_in_view_at_the_largest_text():
    stage = Stage(2).do(ADA, ChooseAgent(agent(ADA))).do(BO, ChooseAgent(agent(BO))).do(ADA, StartGame())
    desk = Desk(stage, (BO,), text_size=200).click("Change my Agent…")
    assert desk.app.rect.contains(desk.screen.ui.find("Cancel"))


def test_the_lobby_takes_the_game_master_and_a_dropped_mission_file():
    app, room = make_app(), InProcessTable("disconnect")
    lobby = LobbyScreen(app, room.join("Ada"))
    app.push(lobby)
    click(app, lobby.ui, "Game Master")
    app.step([pygame.event.Event(pygame.DROPFILE, file=str(MISSIONS.save(MISSION)))])
    click(app, lobby.ui, "Play this Mission")
    app.step()
    assert (room.table.rules.game_master, room.table.rules.mission) == (ADA, MISSION)


def test_the_tv_follows_the_setting_up():
    tv = Desk(Stage(2).do(ADA, StartGame()), ())
    for seat, command, text in (
        (BO, ChooseAgent(agent(BO)), "Choose your Agents. Ready: Bo."),
        (ADA, ChooseAgent(agent(ADA)), "What is the Mission?"),
        (ADA, SetMission(MISSION), "The Heist. Where does it begin?"),
    ):
        assert tv.elsewhere(seat, command).prop("stage").state.text == text
