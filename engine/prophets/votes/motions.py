"""Propose a motion, a break, the end or new options, and queue it until a vote may open."""

from typing import assert_never

from engine.options import options_problem
from engine.procedure import Events, Procedure
from engine.prophets.break_time.breaks import Break
from engine.prophets.break_time.rest import RestingAtBreak
from engine.prophets.ending import Ending
from engine.prophets.options import OPTIONS, SECOND_WIND, act_count
from engine.prophets.questions import (
    OnBreak,
    OnFinish,
    OnMotion,
    OnOptions,
    OnTrait,
    Question,
    QuestionRaised,
)
from engine.prophets.state import ProphetsTable, player_problem, plot, present_players
from engine.prophets.turns.plan import is_between_turns
from engine.prophets.turns.traits import is_before_first_throw
from engine.records import NOBODY, Command, Event, Refusal, SeatId


class ProposeMotion(Command, frozen=True, tag="propose-motion"):
    """Anything else that needs everyone's yes, such as a quarrel about the rules."""

    timing = "free"
    text: str


class ProposeBreak(Command, frozen=True, tag="propose-break"):
    timing = "free"


class ProposeFinish(Command, frozen=True, tag="propose-finish"):
    timing = "free"


class ProposeOptions(Command, frozen=True, tag="propose-options"):
    timing = "free"
    options: tuple[str, ...]


class BreakAgreed(Event, frozen=True, tag="break-agreed"):
    pass


class FinishDecided(Event, frozen=True, tag="finish-decided"):
    agreed: bool


Proposal = ProposeMotion | ProposeBreak | ProposeFinish | ProposeOptions
MotionEvent = QuestionRaised | BreakAgreed | FinishDecided


def floor_problem(table: ProphetsTable, seat: SeatId) -> Refusal | None:
    """May this seat speak up at all?"""
    if table.find_frame(Ending):
        return "The story has reached its end."
    return player_problem(table, seat) or (None if table.rules.session else "The story has not begun yet.")


def due_question(table: ProphetsTable) -> Question | None:
    """The first on the agenda that may interrupt play now."""
    if is_before_first_throw(table) and (objection := _objection(table)):
        return objection
    if not table.rules.agenda or (table.top is not None and not table.top.calm):
        return None
    at_rest = is_between_turns(table) or isinstance(table.top, RestingAtBreak)
    return next((q for q in table.rules.agenda if at_rest or not isinstance(q, OnBreak | OnFinish)), None)


def is_stop_proposed(table: ProphetsTable) -> bool:
    return any(isinstance(question, OnBreak | OnFinish) for question in table.rules.agenda)


def offer_break(table: ProphetsTable) -> Events:
    """Without Plot, people could only watch the bots. The table asks once, until somebody plans again."""
    people = [seat for seat in present_players(table) if not table.seat(seat).bot]
    stranded = people and not any(plot(table, seat) for seat in people)
    looked_after = SECOND_WIND in table.options or act_count(table.options)
    asked = table.rules.break_offered or is_stop_proposed(table)
    return [QuestionRaised(OnBreak(NOBODY))] if stranded and not (looked_after or asked) else []


def check(table: ProphetsTable, seat: SeatId, command: Proposal) -> Refusal | None:
    if problem := floor_problem(table, seat):
        return problem
    question = _question(seat, command)
    alike = [each for each in table.rules.agenda if type(each) is type(question)]
    match command:
        case ProposeMotion():
            return (
                "Your last motion still waits for its vote." if any(q.seat == seat for q in alike) else None
            )
        case ProposeBreak() if not table.rules.in_session:
            return "The table is already at a break."
        case ProposeBreak() if act_count(table.options):
            return "In a story of acts, the break comes once everyone has had a turn."
        case ProposeOptions() if not table.find_frame(Break):
            return "Options are changed at a break."
        case ProposeOptions() if problem := options_problem(OPTIONS, command.options):
            return problem
        case ProposeOptions() if set(command.options) == set(table.options):
            return "Those are the options already."
    return "That has been proposed, and waits for its vote." if alike else None


def decide(table: ProphetsTable, seat: SeatId, command: Proposal) -> Events:
    return [QuestionRaised(_question(seat, command))]


def evolve(table: ProphetsTable, event: MotionEvent) -> ProphetsTable:
    match event:
        case QuestionRaised():
            offered = table.rules.break_offered or event.question == OnBreak(NOBODY)
            return table.with_rules(agenda=(*table.rules.agenda, event.question), break_offered=offered)
        case BreakAgreed():
            return table.with_rules(break_agreed=True)
        case FinishDecided():
            return table.with_rules(finish_agreed=event.agreed, finish_declined=not event.agreed)
        case _:
            assert_never(event)


def _objection(table: ProphetsTable) -> Question | None:
    return next((question for question in table.rules.agenda if isinstance(question, OnTrait)), None)


def _question(seat: SeatId, command: Proposal) -> Question:
    match command:
        case ProposeMotion():
            return OnMotion(seat, command.text)
        case ProposeBreak():
            return OnBreak(seat)
        case ProposeFinish():
            return OnFinish(seat)
        case ProposeOptions():
            return OnOptions(seat, tuple(each.key for each in OPTIONS if each.key in command.options))
        case _:
            assert_never(command)


PROCEDURE = Procedure(None, Proposal, MotionEvent, check=check, decide=decide, evolve=evolve)
