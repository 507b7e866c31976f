"""Anyone may state a fact. It stands unless someone objects."""

from engine.procedure import Events, Procedure
from engine.prophets import cards
from engine.prophets.questions import OnFact, QuestionRaised
from engine.prophets.state import Fact, ProphetsTable, StoryCard
from engine.prophets.turn import Turn, facts_bought
from engine.prophets.votes.motions import floor_problem
from engine.records import Command, Count, Event, Refusal, SeatId

MOST_OPEN_EACH = 12


class StateFact(Command, frozen=True, tag="state-fact"):
    timing = "free"
    text: str


class ObjectToFact(Command, frozen=True, tag="object-to-fact"):
    timing = "free"
    number: Count


class FactStated(Event, frozen=True, tag="fact-stated"):
    seat: SeatId
    number: int
    text: str
    bought: bool
    """With screen time, so that nobody can object."""


class FactDisputed(Event, frozen=True, tag="fact-disputed"):
    seat: SeatId
    number: int


def statement_problem(table: ProphetsTable, seat: SeatId) -> Refusal | None:
    """May this seat add one more fact or card that others can object to?"""
    if sum(fact.seat == seat for fact in table.rules.facts) >= MOST_OPEN_EACH:
        return f"You have {MOST_OPEN_EACH} new facts already: let a turn pass first."
    return floor_problem(table, seat)


def check(table: ProphetsTable, seat: SeatId, command: StateFact | ObjectToFact) -> Refusal | None:
    if isinstance(command, StateFact):
        return floor_problem(table, seat) if facts_bought(table, seat) else statement_problem(table, seat)
    fact = _open_fact(table, command.number)
    if fact is None:
        return "That fact can no longer be objected to."
    return "It is your own fact." if fact.seat == seat else floor_problem(table, seat)


def decide(table: ProphetsTable, seat: SeatId, command: StateFact | ObjectToFact) -> Events:
    if isinstance(command, StateFact):
        return [FactStated(seat, table.rules.facts_stated + 1, command.text, facts_bought(table, seat) > 0)]
    (fact,) = (fact for fact in table.rules.facts if fact.number == command.number)
    return [FactDisputed(seat, fact.number), QuestionRaised(OnFact(fact.seat, seat, fact.number, fact.text))]


def evolve(table: ProphetsTable, event: FactStated | FactDisputed) -> ProphetsTable:
    if isinstance(event, FactDisputed):
        return table.with_rules(facts=tuple(f for f in table.rules.facts if f.number != event.number))
    table = cards.with_card(
        table, StoryCard(event.number, "fact", "", event.text, event.seat, bought=event.bought)
    )
    if not event.bought:
        return cards.open_to_objection(table, event.number, event.seat, event.text)
    left = list(table.frame(Turn).screen_time)
    left.remove(event.seat)
    return table.with_frame(Turn, screen_time=tuple(left))


def _open_fact(table: ProphetsTable, number: int) -> Fact | None:
    return next((fact for fact in table.rules.facts if fact.number == number), None)


PROCEDURE = Procedure(
    None, StateFact | ObjectToFact, FactStated | FactDisputed, check=check, decide=decide, evolve=evolve
)
