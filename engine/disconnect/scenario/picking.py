"""Picking the next Scenario."""

from engine.dice import clear_dice
from engine.disconnect.roles import FEWEST_AGENTS, agents, chair
from engine.disconnect.setting_up.briefing import recruiting
from engine.disconnect.state import DisconnectTable, Entrant, ScenarioState
from engine.procedure import Events, Procedure
from engine.records import Command, Count, Event, Frame, Refusal, SeatId

USUAL_DICE = 5
FAVOURED_DICE = 6


class PickingScenario(Frame, frozen=True, tag="picking"):
    pass


class PickScenario(Command, frozen=True, tag="pick-scenario"):
    index: Count


class PickingBegan(Event, frozen=True, tag="picking-began"):
    pass


class ScenarioBegan(Event, frozen=True, tag="scenario-began"):
    picker: SeatId
    index: int
    dice: tuple[tuple[SeatId, int], ...]
    """Each Agent, and how many dice it rolls in the Scenario Test."""


def begin(table: DisconnectTable) -> Events:
    return [*clear_dice(table.felt.dice), PickingBegan()]


def picker(table: DisconnectTable) -> SeatId:
    return table.rules.winner if table.rules.winner in table.present else chair(table)


def open_scenarios(table: DisconnectTable) -> list[int]:
    mission = table.rules.mission
    return [
        index for index in range(len(mission.scenarios) if mission else 0) if index not in table.rules.played
    ]


def waiting_on(table: DisconnectTable) -> list[SeatId]:
    return recruiting(table) or [picker(table)]


def check(table: DisconnectTable, seat: SeatId, command: PickScenario) -> Refusal | None:
    if recruiting(table):
        return f"A Scenario needs {FEWEST_AGENTS} Agents."
    if seat != picker(table):
        return f"{table.name(picker(table))} picks this Scenario."
    if command.index in table.rules.played:
        return "A Scenario is not repeated until all have been played."
    return None if command.index in open_scenarios(table) else "The Mission has no such Scenario."


def decide(table: DisconnectTable, seat: SeatId, command: PickScenario) -> Events:
    favoured = (table.rules.winner, *table.rules.sharers)
    dice = tuple((agent, FAVOURED_DICE if agent in favoured else USUAL_DICE) for agent in agents(table))
    return [ScenarioBegan(seat, command.index, dice)]


def advance(table: DisconnectTable) -> Events:
    choices = open_scenarios(table)
    if len(choices) > 1 or recruiting(table):
        return []
    return decide(table, picker(table), PickScenario(choices[0]))


def evolve(table: DisconnectTable, event: PickingBegan | ScenarioBegan) -> DisconnectTable:
    if isinstance(event, PickingBegan):
        table = table.with_rules(play=None).pushed(PickingScenario())
        return table if open_scenarios(table) else table.with_rules(played=())
    rules, play = table.rules, ScenarioState(event.index, tuple(Entrant(*each) for each in event.dice))
    played = (*rules.played, event.index)
    return table.popped().with_rules(play=play, played=played, scenarios=rules.scenarios + 1)


PROCEDURE = Procedure(
    PickingScenario, PickScenario, PickingBegan | ScenarioBegan, waiting_on, check, decide, evolve, advance
)
