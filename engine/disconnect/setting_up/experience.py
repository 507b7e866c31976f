"""Spending Experience between Missions."""

from msgspec.structs import replace

from engine.chips import BANK, transfer
from engine.disconnect.roles import agent_of, agents
from engine.disconnect.sheet import HIGHEST_RATING, RAISE_COST
from engine.disconnect.state import SKILLS, DisconnectTable, Skill, experience_of, rating, with_agent_state
from engine.procedure import Events, Procedure
from engine.records import Command, Event, Refusal, SeatId


class RaiseSkill(Command, frozen=True, tag="raise-skill"):
    timing = "free"
    skill: Skill


class SkillRaised(Event, frozen=True, tag="skill-raised"):
    seat: SeatId
    skill: Skill
    rating: int


def affordable(table: DisconnectTable, seat: SeatId) -> list[Skill]:
    return [skill for skill in SKILLS if check(table, seat, RaiseSkill(skill)) is None]


def check(table: DisconnectTable, seat: SeatId, command: RaiseSkill) -> Refusal | None:
    if seat not in agents(table):
        return "You play no Agent."
    if table.rules.underway:
        return "Experience is spent between Missions."
    if rating(agent_of(table, seat), command.skill) >= HIGHEST_RATING:
        return f"{command.skill.title()} is already {HIGHEST_RATING}, the highest rating."
    if (chips := table.count(experience_of(seat))) < RAISE_COST:
        return f"A raise costs {RAISE_COST} Experience, and you have {chips}."
    return None


def decide(table: DisconnectTable, seat: SeatId, command: RaiseSkill) -> Events:
    raised = SkillRaised(seat, command.skill, rating(agent_of(table, seat), command.skill) + 1)
    return [*transfer(experience_of(seat), BANK, RAISE_COST), raised]


def evolve(table: DisconnectTable, event: SkillRaised) -> DisconnectTable:
    agent = replace(agent_of(table, event.seat), **{str(event.skill): event.rating})
    return with_agent_state(table, event.seat, agent=agent)


PROCEDURE = Procedure(commands=RaiseSkill, events=SkillRaised, check=check, decide=decide, evolve=evolve)
