"""Declare a Skill Test: its skill, its rival if any, and the Aspect to exploit."""

from engine.disconnect import keeping
from engine.disconnect.roles import is_in, opposable, turn_problem
from engine.disconnect.scenario import skill_tests
from engine.disconnect.scenario.skill_tests import aspect_problem
from engine.disconnect.state import DisconnectTable, Skill, with_play
from engine.procedure import Events, Procedure
from engine.records import NOBODY, Command, Count, Event, Frame, Refusal, SeatId


class Declaring(Frame, frozen=True, tag="declaring"):
    seat: SeatId


class DeclareTest(Command, frozen=True, tag="declare-test"):
    """With no rival it is Solitary. `aspect` is the number of the one to exploit, if any."""

    skill: Skill
    rival: Count = NOBODY
    aspect: Count = 0
    text: str = ""


class DeclaringBegan(Event, frozen=True, tag="declaring-began"):
    seat: SeatId


class DeclaringEnded(Event, frozen=True, tag="declaring-ended"):
    pass


def waiting_on(table: DisconnectTable) -> list[SeatId]:
    return [table.frame(Declaring).seat]


def rival_problem(table: DisconnectTable, seat: SeatId, rival: SeatId) -> Refusal | None:
    if rival == NOBODY or rival in opposable(table, seat):
        return None
    if rival == seat:
        return "You cannot oppose yourself."
    if is_in(table, rival):
        return f"{table.name(rival)} has not arrived yet, so cannot be opposed."
    return "Only an Agent who is still in the Scenario can be opposed."


def check(table: DisconnectTable, seat: SeatId, command: DeclareTest) -> Refusal | None:
    return (
        turn_problem(table, seat, table.frame(Declaring).seat)
        or rival_problem(table, seat, command.rival)
        or aspect_problem(table, seat, command.aspect)
    )


def decide(table: DisconnectTable, seat: SeatId, command: DeclareTest) -> Events:
    dice = skill_tests.dice_for(table, seat, command.skill, command.aspect)
    aspect = skill_tests.suiting(table, command.aspect, command.skill)
    test = skill_tests.SkillTestBegan(seat, command.skill, command.rival, aspect, dice, command.text)
    return [*keeping.clear_tray(table), DeclaringEnded(), test]


def advance(table: DisconnectTable) -> Events:
    return [] if table.seat(table.frame(Declaring).seat).present else [DeclaringEnded()]


def evolve(table: DisconnectTable, event: DeclaringBegan | DeclaringEnded) -> DisconnectTable:
    if isinstance(event, DeclaringBegan):
        return with_play(table, turn=event.seat).pushed(Declaring(event.seat))
    return table.popped()


PROCEDURE = Procedure(
    Declaring, DeclareTest, DeclaringBegan | DeclaringEnded, waiting_on, check, decide, evolve, advance
)
