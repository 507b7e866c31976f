"""Score Successes on the cribbage board, and find who has reached the target."""

from engine.disconnect.roles import agents
from engine.disconnect.state import DisconnectTable, with_agent_state
from engine.procedure import Events, Procedure
from engine.records import NOBODY, Event, SeatId


class Pegged(Event, frozen=True, tag="pegged"):
    seat: SeatId
    count: int


def peg(seat: SeatId, successes: int) -> Events:
    return [Pegged(seat, successes)] if successes else []


def past_the_target(table: DisconnectTable) -> SeatId:
    """Who has pegged the target and leads alone, if anyone."""
    pegs = {seat: table.rules.agent_state(seat).pegs for seat in agents(table)}
    most = max(pegs.values(), default=0)
    leaders = [seat for seat, count in pegs.items() if count == most]
    return leaders[0] if most >= table.rules.target and len(leaders) == 1 else NOBODY


def evolve(table: DisconnectTable, event: Pegged) -> DisconnectTable:
    pegs = table.rules.agent_state(event.seat).pegs
    return with_agent_state(table, event.seat, pegs=pegs + event.count, back_peg=pegs)


PROCEDURE = Procedure(events=Pegged, evolve=evolve)
