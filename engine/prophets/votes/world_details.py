"""Let everyone add to a proposed world, or strike an addition. Each change starts its vote afresh."""

from msgspec.structs import replace

from engine.procedure import Events, Procedure
from engine.prophets.questions import OnWorld
from engine.prophets.sheet import DetailKind, World, WorldDetail
from engine.prophets.state import ProphetsTable
from engine.prophets.votes.vote import Vote
from engine.records import Command, Event, Refusal, SeatId
from engine.text import one_line


class AddToWorld(Command, frozen=True, tag="add-to-world"):
    kind: DetailKind
    text: str


class StrikeFromWorld(Command, frozen=True, tag="strike-from-world"):
    text: str


class WorldAmended(Event, frozen=True, tag="world-amended"):
    seat: SeatId
    world: World


def proposed_world(table: ProphetsTable) -> World | None:
    top = table.top
    return top.question.world if isinstance(top, Vote) and isinstance(top.question, OnWorld) else None


def check(table: ProphetsTable, seat: SeatId, command: AddToWorld | StrikeFromWorld) -> Refusal | None:
    world = proposed_world(table)
    if world is None or seat not in table.playing:
        return "The players add to a world between its proposal and the end of its vote."
    amended = _amended(world, seat, command)
    return "That has been struck already." if amended == world else amended.problem()


def decide(table: ProphetsTable, seat: SeatId, command: AddToWorld | StrikeFromWorld) -> Events:
    world = proposed_world(table)
    return [WorldAmended(seat, _amended(world, seat, command))] if world else []


def evolve(table: ProphetsTable, event: WorldAmended) -> ProphetsTable:
    question = replace(table.frame(Vote).question, world=event.world)
    return table.with_frame(Vote, question=question, ballots=(), step="cast")


def _amended(world: World, seat: SeatId, command: AddToWorld | StrikeFromWorld) -> World:
    if isinstance(command, AddToWorld):
        return replace(
            world, details=(*world.details, WorldDetail(command.kind, one_line(command.text), seat))
        )
    return replace(world, details=tuple(each for each in world.details if each.text != command.text))


PROCEDURE = Procedure(
    None, AddToWorld | StrikeFromWorld, WorldAmended, check=check, decide=decide, evolve=evolve
)
