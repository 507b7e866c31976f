"""Stating the Mission and its target, in the lobby or at the briefing."""

from msgspec.structs import replace

from engine.disconnect.roles import chair_problem
from engine.disconnect.sheet import Mission
from engine.disconnect.state import DisconnectTable
from engine.procedure import Events, Procedure
from engine.records import Command, Count, Event, Refusal, SeatId
from engine.text import one_line

LOWEST_TARGET = 10
HIGHEST_TARGET = 240


class SetMission(Command, frozen=True, tag="set-mission"):
    timing = "free"
    mission: Mission


class SetTarget(Command, frozen=True, tag="set-target"):
    timing = "free"
    target: Count


class MissionSet(Event, frozen=True, tag="mission-set"):
    mission: Mission


class TargetSet(Event, frozen=True, tag="target-set"):
    target: int


def check(table: DisconnectTable, seat: SeatId, command: SetMission | SetTarget) -> Refusal | None:
    rules = table.rules
    if isinstance(command, SetMission):
        if rules.underway or rules.champion:
            return "A Mission is stated before it begins."
        return chair_problem(table, seat, "states the Mission") or command.mission.problem()
    if rules.scenarios:
        return "The target is set before the Mission’s first Scenario."
    if not LOWEST_TARGET <= command.target <= HIGHEST_TARGET:
        return f"The target is from {LOWEST_TARGET} to {HIGHEST_TARGET} pegs."
    return chair_problem(table, seat, "sets the target")


def decide(table: DisconnectTable, seat: SeatId, command: SetMission | SetTarget) -> Events:
    if isinstance(command, SetTarget):
        return [TargetSet(command.target)]
    mission = command.mission
    scenarios = tuple(replace(each, title=one_line(each.title)) for each in mission.scenarios)
    return [MissionSet(replace(mission, title=one_line(mission.title), scenarios=scenarios))]


def evolve(table: DisconnectTable, event: MissionSet | TargetSet) -> DisconnectTable:
    if isinstance(event, MissionSet):
        return table.with_rules(mission=event.mission)
    return table.with_rules(target=event.target)


PROCEDURE = Procedure(
    commands=SetMission | SetTarget, events=MissionSet | TargetSet, check=check, decide=decide, evolve=evolve
)
