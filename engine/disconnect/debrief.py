"""Show a finished Mission's result until the next Mission is called."""

from msgspec.structs import replace

from engine.dice import clear_dice
from engine.disconnect.roles import chair_problem
from engine.disconnect.state import AgentState, DisconnectRules, DisconnectTable
from engine.procedure import Events, Procedure
from engine.records import Command, Event, Frame, Refusal, SeatId


class Debrief(Frame, frozen=True, tag="debrief"):
    pass


class CallMission(Command, frozen=True, tag="call-mission"):
    pass


class DebriefBegan(Event, frozen=True, tag="debrief-began"):
    pass


class MissionCalled(Event, frozen=True, tag="mission-called"):
    pass


def begin(table: DisconnectTable) -> Events:
    return [*clear_dice(table.felt.dice), DebriefBegan()]


def check(table: DisconnectTable, seat: SeatId, command: CallMission) -> Refusal | None:
    return chair_problem(table, seat, "calls the next Mission")


def decide(table: DisconnectTable, seat: SeatId, command: CallMission) -> Events:
    return [MissionCalled()]


def evolve(table: DisconnectTable, event: DebriefBegan | MissionCalled) -> DisconnectTable:
    if isinstance(event, DebriefBegan):
        return table.with_rules(play=None).pushed(Debrief())
    old = table.rules
    unpegged = tuple(AgentState(each.seat, each.agent) for each in old.agent_states)
    rules = DisconnectRules(unpegged, old.game_master, target=old.target, missions=old.missions)
    return replace(table.popped(), rules=rules)


PROCEDURE = Procedure(
    Debrief, CallMission, DebriefBegan | MissionCalled, check=check, decide=decide, evolve=evolve
)
