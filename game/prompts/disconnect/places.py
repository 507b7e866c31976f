"""What a place says about its Agent, and the Agent's whole sheet."""

from engine.disconnect.roles import game_master, is_in
from engine.disconnect.scenario.skill_tests import BASE_DICE, SkillTest
from engine.disconnect.sheet import HIGHEST_RATING
from engine.disconnect.state import SKILLS, DisconnectTable, experience_of, rating
from engine.records import SeatId
from game.prompts.context import Context
from game.prompts.disconnect.scenario import promises
from game.prompts.disconnect.setting_up import experience
from game.prompts.disconnect.words import prospects
from game.prompts.nodes import Column, Node, Row, Run, Text
from game.prompts.prompt import PlaceFacts, TraitTrack
from game.prompts.wording import dice


def facts(table: DisconnectTable, seat: SeatId) -> PlaceFacts:
    agent_state = table.rules.find_agent_state(seat)
    if seat == game_master(table):
        return PlaceFacts("Runs the Mission", role="Game Master")
    if agent_state is None:
        return PlaceFacts("Choosing an Agent")
    agent = agent_state.agent
    tracks = tuple(TraitTrack(skill.title(), rating(agent, skill), HIGHEST_RATING) for skill in SKILLS)
    return PlaceFacts(
        "Agent of", agent.corporation, _role(table, seat), tracks, ((experience_of(seat), "XP"),)
    )


def sheet(at: Context, seat: SeatId) -> Node:
    table, agent_state = at.table, at.table.rules.find_agent_state(seat)
    if seat == game_master(table):
        return Text("The Game Master states the Mission, picks its first Scenario and plays no Agent.")
    if agent_state is None:
        return Text("No Agent yet.", colour="dim")
    agent, chips = agent_state.agent, table.count(experience_of(seat))
    skills = [
        Text(
            [
                Run(f"{skill.title()} {rating(agent, skill)}", bold=True),
                Run(f"  {dice(count)} unaided: {prospects(count)}", "dim"),
            ]
        )
        for skill in SKILLS
        for count in [BASE_DICE + rating(agent, skill)]
    ]
    return Column(
        [
            Text(f"{agent.name}, Agent of {agent.corporation}", "large"),
            *skills,
            Text(f"{agent_state.pegs} of {table.rules.target} pegs, and {chips} Experience."),
            *promises.ledger(at, seat),
            Row(experience.keep_button(at, seat)),
        ]
    )


def _role(table: DisconnectTable, seat: SeatId) -> str:
    play, test = table.rules.play, table.find_frame(SkillTest)
    if seat == table.rules.champion or (seat == table.rules.winner and (play is None or play.over)):
        return "Winner"
    if play is None:
        return ""
    if test and test.rival and seat in (test.challenger.seat, test.rival.seat):
        return "Challenger" if seat == test.challenger.seat else "Defender"
    entrant = play.find_entrant(seat)
    if entrant is None:
        return "Joins next"
    return "Out" if not is_in(table, seat) else "Arrived" if entrant.arrived else ""
