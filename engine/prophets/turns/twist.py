"""The Antagonist tells the twist, and proposes the trait that fits it."""

from engine.procedure import Events, Procedure
from engine.prophets import cards
from engine.prophets.state import Pitch, ProphetsFrame, ProphetsTable, RolledTrait, is_absent, prophet
from engine.prophets.turn import Turn, completed
from engine.records import Command, Count, Event, Refusal, SeatId
from engine.text import name_problem, one_line


class Twisting(ProphetsFrame, frozen=True, tag="twisting"):
    calm = True


class TellTwist(Command, frozen=True, tag="tell-twist"):
    text: str
    trait: RolledTrait
    card: Count = 0
    """A card of the story that it brings back."""
    flock: str = ""
    """The name of a Flock member whom it brings in, and who then has a card."""


class TwistSought(Event, frozen=True, tag="twist-sought"):
    pass


class TwistTold(Event, frozen=True, tag="twist-told"):
    seat: SeatId
    text: str | None
    """None from a player who is away."""
    trait: RolledTrait
    card: int = 0


def open_pitches(table: ProphetsTable) -> list[Pitch]:
    """The twists pitched in this turn that nobody has told yet."""
    return [pitch for pitch in table.rules.pitches if pitch.chapter == table.rules.chapter]


def waiting_on(table: ProphetsTable) -> tuple[SeatId, ...]:
    return (table.frame(Turn).antagonist,)


def check(table: ProphetsTable, seat: SeatId, command: TellTwist) -> Refusal | None:
    if seat not in waiting_on(table):
        return "Only the Antagonist tells the twist."
    return name_problem(command.flock) if command.flock else cards.play_problem(table, command.card)


def decide(table: ProphetsTable, seat: SeatId, command: TellTwist) -> Events:
    number = command.card
    added: list[Event] = []
    if known := cards.card_named(table, command.flock):
        number = known.number
    elif command.flock:
        number = table.rules.facts_stated + 1
        added = [cards.CardAdded(seat, number, "flock", one_line(command.flock), command.text)]
    told = TwistTold(seat, command.text, command.trait, number)
    return [*added, told, *cards.played(table, seat, command.text, number)]


def advance(table: ProphetsTable) -> Events:
    seat = table.frame(Turn).antagonist
    return [TwistTold(seat, None, prophet(table, seat).best_trait)] if is_absent(table, seat) else []


def evolve(table: ProphetsTable, event: TwistSought | TwistTold) -> ProphetsTable:
    if isinstance(event, TwistSought):
        return table.pushed(Twisting())
    table = table.with_rules(pitches=tuple(p for p in open_pitches(table) if p.text != event.text))
    return completed(table, "twist", twist=event.text or "", antagonist_trait=event.trait)


PROCEDURE = Procedure(
    Twisting, TellTwist, TwistSought | TwistTold, waiting_on, check, decide, evolve, advance
)
