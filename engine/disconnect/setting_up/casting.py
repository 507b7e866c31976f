"""Agents and the Game Master's seat, which may be taken in the lobby or at the table."""

from typing import assert_never

from msgspec.structs import replace

from engine.chips import BANK, owner_of, transfer
from engine.disconnect.roles import FEWEST_AGENTS, agents, game_master
from engine.disconnect.sheet import Agent
from engine.disconnect.state import AgentState, DisconnectTable, experience_of
from engine.procedure import Events, Procedure
from engine.records import NOBODY, Command, Count, Event, Refusal, SeatId
from engine.seats import target_problem
from engine.sheet import folded
from engine.text import one_line


class ChooseAgent(Command, frozen=True, tag="choose-agent"):
    """Play this Agent, with the Experience that it has brought from other tables."""

    timing = "free"
    agent: Agent
    experience: Count = 0


class BeGameMaster(Command, frozen=True, tag="be-game-master"):
    timing = "free"
    on: bool = True


class AgentChosen(Event, frozen=True, tag="agent-chosen"):
    seat: SeatId
    agent: Agent


class GameMasterSet(Event, frozen=True, tag="game-master-set"):
    seat: SeatId


def taken_names(table: DisconnectTable, seat: SeatId) -> list[str]:
    """The names of the other players' Agents."""
    others = {each.id for each in table.seats if each.status != "left"} - {seat}
    return [each.agent.name for each in table.rules.agent_states if each.seat in others]


def needs_agent(table: DisconnectTable, seat: SeatId) -> bool:
    return seat != table.rules.game_master and table.rules.find_agent_state(seat) is None


def check(table: DisconnectTable, seat: SeatId, command: ChooseAgent | BeGameMaster) -> Refusal | None:
    if problem := target_problem(table, seat):
        return problem
    match command:
        case ChooseAgent():
            return _agent_problem(table, seat, command)
        case BeGameMaster(on=True):
            return _game_master_problem(table, seat)
        case BeGameMaster():
            return None if seat == game_master(table) else "You are not the Game Master."
        case _:
            assert_never(command)


def decide(table: DisconnectTable, seat: SeatId, command: ChooseAgent | BeGameMaster) -> Events:
    if isinstance(command, BeGameMaster):
        return [GameMasterSet(seat if command.on else NOBODY)]
    agent, pile = command.agent, experience_of(seat)
    agent = replace(agent, name=one_line(agent.name), corporation=one_line(agent.corporation))
    chips = [*transfer(pile, BANK, table.count(pile)), *transfer(BANK, pile, command.experience)]
    return [AgentChosen(seat, agent), *chips]


def evolve(table: DisconnectTable, event: AgentChosen | GameMasterSet) -> DisconnectTable:
    if isinstance(event, AgentChosen):
        others = (each for each in table.rules.agent_states if each.seat != event.seat)
        return table.with_rules(agent_states=(*others, AgentState(event.seat, event.agent)))
    return table.with_rules(game_master=event.seat)


def advance(table: DisconnectTable) -> Events:
    """The Experience of those who have left goes back to the bank."""
    for pile, count in table.chips.piles.items():
        if owner_of(pile) and target_problem(table, owner_of(pile)):
            return transfer(pile, BANK, count)
    return []


def _agent_problem(table: DisconnectTable, seat: SeatId, command: ChooseAgent) -> Refusal | None:
    if seat == table.rules.game_master:
        return "The Game Master plays no Agent."
    if (table.rules.underway or table.rules.champion) and table.rules.find_agent_state(seat):
        return "An Agent can be changed only at a Mission’s briefing."
    if folded(command.agent.name) in map(folded, taken_names(table, seat)):
        return f"Somebody already plays {command.agent.name}."
    return command.agent.problem(veteran=True)


def _game_master_problem(table: DisconnectTable, seat: SeatId) -> Refusal | None:
    if game_master(table):
        return f"{table.name(game_master(table))} is the Game Master."
    if seat not in table.playing:
        return "You need a seat first."
    if table.rules.underway and seat in agents(table):
        return "An Agent can become the Game Master only between Missions."
    if table.started and len(table.playing) <= FEWEST_AGENTS:
        return f"A Game Master needs {FEWEST_AGENTS} other players: add a bot first."
    return None


PROCEDURE = Procedure(
    commands=ChooseAgent | BeGameMaster,
    events=AgentChosen | GameMasterSet,
    check=check,
    decide=decide,
    evolve=evolve,
    advance=advance,
)
