"""The Antagonist tells the twist, and proposes the trait that fits it."""

from engine.procedure import Events, Procedure
from engine.prophets.state import ProphetsFrame, ProphetsTable, RolledTrait, is_absent, prophet
from engine.prophets.turn import Turn, completed
from engine.records import Command, Event, Refusal, SeatId


class Twisting(ProphetsFrame, frozen=True, tag="twisting"):
    calm = True


class TellTwist(Command, frozen=True, tag="tell-twist"):
    text: str
    trait: RolledTrait


class TwistSought(Event, frozen=True, tag="twist-sought"):
    pass


class TwistTold(Event, frozen=True, tag="twist-told"):
    seat: SeatId
    text: str | None
    """None from a player who is away."""
    trait: RolledTrait


def waiting_on(table: ProphetsTable) -> tuple[SeatId, ...]:
    return (table.frame(Turn).antagonist,)


def check(table: ProphetsTable, seat: SeatId, command: TellTwist) -> Refusal | None:
    return None if seat in waiting_on(table) else "Only the Antagonist tells the twist."


def decide(table: ProphetsTable, seat: SeatId, command: TellTwist) -> Events:
    return [TwistTold(seat, command.text, command.trait)]


def advance(table: ProphetsTable) -> Events:
    seat = table.frame(Turn).antagonist
    return [TwistTold(seat, None, prophet(table, seat).best_trait)] if is_absent(table, seat) else []


def evolve(table: ProphetsTable, event: TwistSought | TwistTold) -> ProphetsTable:
    if isinstance(event, TwistSought):
        return table.pushed(Twisting())
    return completed(table, "twist", twist=event.text or "", antagonist_trait=event.trait)


PROCEDURE = Procedure(
    Twisting, TellTwist, TwistSought | TwistTold, waiting_on, check, decide, evolve, advance
)
