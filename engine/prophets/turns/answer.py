"""The Protagonist says how the Prophet gets around the twist, and proposes the trait that fits."""

from engine.procedure import Events, Procedure
from engine.prophets.state import ProphetsFrame, ProphetsTable, RolledTrait, is_absent, prophet
from engine.prophets.turn import Turn, completed
from engine.records import Command, Event, Refusal, SeatId


class Answering(ProphetsFrame, frozen=True, tag="answering"):
    calm = True


class AnswerTwist(Command, frozen=True, tag="answer-twist"):
    text: str
    trait: RolledTrait


class AnswerSought(Event, frozen=True, tag="answer-sought"):
    pass


class TwistAnswered(Event, frozen=True, tag="twist-answered"):
    seat: SeatId
    text: str | None
    """None from a player who is away."""
    trait: RolledTrait


AnswerEvent = AnswerSought | TwistAnswered


def waiting_on(table: ProphetsTable) -> tuple[SeatId, ...]:
    return (table.frame(Turn).protagonist,)


def check(table: ProphetsTable, seat: SeatId, command: AnswerTwist) -> Refusal | None:
    return None if seat in waiting_on(table) else "Only the Protagonist answers the twist."


def decide(table: ProphetsTable, seat: SeatId, command: AnswerTwist) -> Events:
    return [TwistAnswered(seat, command.text, command.trait)]


def advance(table: ProphetsTable) -> Events:
    seat = table.frame(Turn).protagonist
    return [TwistAnswered(seat, None, prophet(table, seat).best_trait)] if is_absent(table, seat) else []


def evolve(table: ProphetsTable, event: AnswerEvent) -> ProphetsTable:
    if isinstance(event, AnswerSought):
        return table.pushed(Answering())
    return completed(table, "answer", protagonist_trait=event.trait)


PROCEDURE = Procedure(Answering, AnswerTwist, AnswerEvent, waiting_on, check, decide, evolve, advance)
