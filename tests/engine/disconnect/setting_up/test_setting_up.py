from msgspec.structs import replace

from engine.disconnect.scenario.picking import PickingScenario, PickScenario
from engine.disconnect.setting_up.briefing import Briefing, SaveExperience
from engine.disconnect.setting_up.casting import BeGameMaster, ChooseAgent
from engine.disconnect.setting_up.experience import RaiseSkill
from engine.disconnect.setting_up.mission import SetMission, SetTarget
from engine.disconnect.sheet import Agent
from engine.lobby import StartGame
from engine.presence import MarkAway
from engine.seats import Remove
from tests.engine.disconnect.staging import ADA, BO, CY, MISSION, Stage, agent


def test_the_briefing_waits_for_every_agent_and_the_mission():
    stage = Stage(2).do(ADA, StartGame())
    assert stage.awaited == (ADA, BO)
    stage.do(ADA, ChooseAgent(agent(ADA))).do(BO, ChooseAgent(agent(BO)))
    assert stage.awaited == (ADA,)
    assert isinstance(stage.do(ADA, SetMission(MISSION)).table.top, PickingScenario)
    assert stage.table.rules.target == 60


def test_an_agent_has_four_points_and_a_name_of_its_own():
    stage = Stage(2).do(ADA, ChooseAgent(agent(ADA)))
    stage.refuses(BO, ChooseAgent(Agent("Zed", "Firm", 1, 1, 1)), "4 points")
    stage.refuses(BO, ChooseAgent(Agent("Zed", "Firm", 4, 0, 0)), "from 0 to 3")
    stage.refuses(BO, ChooseAgent(Agent("", "Firm", 2, 1, 1)), "missing")
    stage.refuses(BO, ChooseAgent(replace(agent(BO), name="ADA")), "already plays")


def test_an_agent_cannot_be_changed_during_a_mission():
    Stage.briefed().refuses(BO, ChooseAgent(agent(9)), "only at a Mission’s briefing")


def test_without_a_game_master_the_owner_does_the_chores_and_plays():
    stage = Stage(2)
    stage.refuses(BO, SetMission(MISSION), "Ada states the Mission")
    stage.refuses(BO, SetTarget(30), "Ada sets the target")
    stage = Stage.briefed(2)
    stage.refuses(BO, PickScenario(0), "Ada picks")
    assert stage.do(ADA, PickScenario(0)).awaited == (ADA, BO)


def test_the_game_master_picks_the_first_scenario_and_has_no_agent():
    stage = Stage.briefed(3, game_master=CY)
    assert stage.awaited == (CY,)
    stage.refuses(CY, ChooseAgent(agent(CY)), "plays no Agent")
    stage.refuses(BO, BeGameMaster(), "Cy is the Game Master")
    assert stage.do(CY, PickScenario(2)).awaited == (ADA, BO)


def test_the_chores_pass_on_when_the_game_master_is_away_or_leaves():
    assert Stage.briefed(3, game_master=CY).do(CY, MarkAway(CY)).awaited == (ADA,)
    assert Stage.briefed(3, game_master=CY).do(CY, Remove(CY)).awaited == (ADA,)


def test_a_game_master_with_one_agent_can_step_down_to_play():
    stage = Stage.briefed(2, game_master=BO)
    assert isinstance(stage.table.top, Briefing)
    assert stage.awaited == (BO,)
    stage.do(BO, BeGameMaster(on=False)).do(BO, ChooseAgent(agent(BO)))
    assert isinstance(stage.table.top, PickingScenario)


def test_a_mission_offers_five_to_ten_scenarios():
    stage = Stage(2)
    stage.refuses(ADA, SetMission(replace(MISSION, scenarios=MISSION.scenarios[:4])), "5 to 10")
    Stage.briefed().refuses(ADA, PickScenario(5), "no such Scenario")


def test_the_target_is_set_before_the_first_scenario():
    stage = Stage.briefed().do(ADA, SetTarget(121))
    stage.refuses(ADA, SetTarget(0), "from 10 to 240")
    stage.do(ADA, PickScenario(0)).refuses(ADA, SetTarget(30), "before")
    assert stage.table.rules.target == 121


def test_five_experience_raises_a_rating_by_one_up_to_three():
    stage = Stage(2).do(ADA, ChooseAgent(agent(ADA), 14)).do(ADA, RaiseSkill("social"))
    stage.refuses(ADA, RaiseSkill("social"), "already 3")
    stage.do(ADA, RaiseSkill("mental")).refuses(
        ADA, RaiseSkill("mental"), "costs 5 Experience, and you have 4"
    )
    assert stage.table.rules.agent_state(ADA).agent == replace(agent(ADA), social=3, mental=2)


def test_the_briefing_waits_for_experience_to_be_spent_or_saved():
    stage = Stage(2).do(ADA, ChooseAgent(agent(ADA))).do(BO, ChooseAgent(agent(BO), 5))
    assert stage.do(ADA, SetMission(MISSION)).do(ADA, StartGame()).awaited == (BO,)
    stage.do(BO, SaveExperience()).refuses(BO, RaiseSkill("mental"), "between Missions")
    assert stage.experience(BO) == 5


def test_experience_goes_with_its_agent():
    stage = Stage(2).do(ADA, ChooseAgent(agent(ADA), 7)).do(ADA, ChooseAgent(agent(9), 2))
    assert stage.experience(ADA) == 2
