"""Let anyone object to a proposed trait until the first throw. The dice wait a moment for that."""

from typing import assert_never

from engine.procedure import Events, Procedure, Timer
from engine.prophets.questions import OnTrait, QuestionRaised
from engine.prophets.state import (
    ProphetsFrame,
    ProphetsTable,
    RolledTrait,
    player_problem,
    present_players,
    prophet,
)
from engine.prophets.turn import Turn, completed
from engine.prophets.turns.rounds import Round
from engine.records import Command, Count, Event, Refusal, SeatId

WINDOW_SECONDS = 4


class ShowingTraits(ProphetsFrame, frozen=True, tag="showing-traits"):
    calm = True
    nodded: tuple[SeatId, ...] = ()


class Nod(Command, frozen=True, tag="nod"):
    pass


class ObjectToTrait(Command, frozen=True, tag="object-to-trait"):
    timing = "free"  # It must outlive the moment in which the dice are laid out.

    roller: Count


class CloseWindow(Command, frozen=True, tag="close-window"):
    host_only = True


class TraitsShown(Event, frozen=True, tag="traits-shown"):
    pass


class Nodded(Event, frozen=True, tag="nodded"):
    seat: SeatId


class TraitDecided(Event, frozen=True, tag="trait-decided"):
    seat: SeatId
    trait: RolledTrait


class TraitsSettled(Event, frozen=True, tag="traits-settled"):
    pass


TraitsCommand = Nod | CloseWindow
TraitsEvent = TraitsShown | Nodded | TraitDecided | TraitsSettled


def other_trait(trait: RolledTrait) -> RolledTrait:
    return "career" if trait == "wrath" else "wrath"


def is_before_first_throw(table: ProphetsTable) -> bool:
    top = table.top
    unthrown = isinstance(top, Round) and not top.thrown and not table.frame(Turn).rounds
    return unthrown or isinstance(top, ShowingTraits)


def open_to(table: ProphetsTable, seat: SeatId) -> list[SeatId]:
    """The rollers whose trait this seat could object to. With equal dice there is nothing to decide."""
    if not is_before_first_throw(table):
        return []
    settled = (seat, *table.frame(Turn).voted_on)
    sides = ((side, prophet(table, side)) for side in table.frame(Turn).sides if side not in settled)
    return [side for side, roller in sides if roller.dice("wrath") != roller.dice("career")]


def yet_to_nod(table: ProphetsTable) -> list[SeatId]:
    """The table does not wait on them: silence is consent."""
    nodded = table.frame(ShowingTraits).nodded
    return [seat for seat in present_players(table) if seat not in nodded and open_to(table, seat)]


def check(table: ProphetsTable, seat: SeatId, command: TraitsCommand) -> Refusal | None:
    return "Your nod is not needed." if isinstance(command, Nod) and seat not in yet_to_nod(table) else None


def decide(table: ProphetsTable, seat: SeatId, command: TraitsCommand) -> Events:
    return [Nodded(seat) if isinstance(command, Nod) else TraitsSettled()]


def check_objection(table: ProphetsTable, seat: SeatId, command: ObjectToTrait) -> Refusal | None:
    if not is_before_first_throw(table):
        return "A trait can be objected to only until the first throw."
    closed = command.roller not in open_to(table, seat)
    return player_problem(table, seat) or ("That trait is not yours to dispute." if closed else None)


def decide_objection(table: ProphetsTable, seat: SeatId, command: ObjectToTrait) -> Events:
    return [QuestionRaised(OnTrait(command.roller, seat))]


def advance(table: ProphetsTable) -> Events:
    # Two people who talk have not thrown yet when they stop, which leaves time enough to object.
    talking = all(map(table.speaks, table.frame(Turn).sides))
    return [] if yet_to_nod(table) and not talking else [TraitsSettled()]


def timer(table: ProphetsTable) -> Timer:
    return Timer(WINDOW_SECONDS, CloseWindow())


def evolve(table: ProphetsTable, event: TraitsEvent) -> ProphetsTable:
    match event:
        case TraitsShown():
            return table.pushed(ShowingTraits())
        case Nodded():
            return table.with_frame(ShowingTraits, nodded=(*table.frame(ShowingTraits).nodded, event.seat))
        case TraitDecided(seat=seat):
            side = "protagonist_trait" if seat == table.frame(Turn).protagonist else "antagonist_trait"
            return table.with_frame(Turn, **{side: event.trait}, voted_on=(*table.frame(Turn).voted_on, seat))
        case TraitsSettled():
            return completed(table, "traits")
        case _:
            assert_never(event)


OBJECTING = Procedure(commands=ObjectToTrait, check=check_objection, decide=decide_objection)
PROCEDURE = Procedure(
    ShowingTraits,
    TraitsCommand,
    TraitsEvent,
    check=check,
    decide=decide,
    evolve=evolve,
    advance=advance,
    timer=timer,
)
