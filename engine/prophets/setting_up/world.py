"""Agreeing on a world."""

from engine.procedure import Events, Procedure
from engine.prophets.cards import CardAdded
from engine.prophets.questions import OnWorld, QuestionRaised
from engine.prophets.sheet import World
from engine.prophets.state import ProphetsFrame, ProphetsTable
from engine.records import Command, Event, Refusal, SeatId
from engine.text import one_line


class ChoosingWorld(ProphetsFrame, frozen=True, tag="choosing-world"):
    calm = True


class ProposeWorld(Command, frozen=True, tag="propose-world"):
    world: World
    undecided: bool = False


class WorldSought(Event, frozen=True, tag="world-sought"):
    pass


class WorldAgreed(Event, frozen=True, tag="world-agreed"):
    world: World


def waiting_on(table: ProphetsTable) -> tuple[SeatId, ...]:
    """Bots leave the choice to people."""
    return tuple(seat for seat in table.present if not table.seat(seat).bot) or table.present


def check(table: ProphetsTable, seat: SeatId, command: ProposeWorld) -> Refusal | None:
    return command.world.problem() if seat in table.playing else "Only seated players choose the world."


def decide(table: ProphetsTable, seat: SeatId, command: ProposeWorld) -> Events:
    return [QuestionRaised(OnWorld(seat, command.world, command.undecided))]


def agreed(table: ProphetsTable, question: OnWorld) -> Events:
    """What the players added to it becomes the story's first cards."""
    events: list[Event] = [WorldAgreed(question.world)]
    for number, detail in enumerate(question.world.details, table.rules.facts_stated + 1):
        name, text = ("", detail.text) if detail.kind == "fact" else (one_line(detail.text), "")
        author = detail.seat if table.find_seat(detail.seat) else question.seat
        events.append(CardAdded(author, number, detail.kind, name, text))
    return events


def evolve(table: ProphetsTable, event: WorldSought | WorldAgreed) -> ProphetsTable:
    if isinstance(event, WorldSought):
        return table.pushed(ChoosingWorld())
    return table.popped().with_rules(world=event.world)


PROCEDURE = Procedure(
    ChoosingWorld, ProposeWorld, WorldSought | WorldAgreed, waiting_on, check, decide, evolve
)
