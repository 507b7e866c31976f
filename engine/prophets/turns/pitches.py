"""A bystander pitches a twist, which the Antagonist is free to take up. It costs and wins nothing."""

from engine.procedure import Events, Procedure
from engine.prophets.cards import CARD_TEXT_LIMIT
from engine.prophets.state import Pitch, ProphetsTable, player_problem
from engine.prophets.turn import Turn
from engine.prophets.turns.twist import open_pitches
from engine.records import Command, Event, Refusal, SeatId


class PitchTwist(Command, frozen=True, tag="pitch-twist"):
    """A player's new pitch replaces their last."""

    timing = "free"
    text: str


class TwistPitched(Event, frozen=True, tag="twist-pitched"):
    seat: SeatId
    text: str


def check(table: ProphetsTable, seat: SeatId, command: PitchTwist) -> Refusal | None:
    turn = table.find_frame(Turn)
    if turn is None or turn.done in ("pass", "no-twist", "steps", "result") or turn.twists >= len(turn.steps):
        return "There is no step left to twist."
    if seat == turn.protagonist:
        return "It is your own plan."
    if not 0 < len(command.text) <= CARD_TEXT_LIMIT:
        return f"A pitch is 1 to {CARD_TEXT_LIMIT} characters."
    return player_problem(table, seat)


def decide(table: ProphetsTable, seat: SeatId, command: PitchTwist) -> Events:
    return [TwistPitched(seat, command.text)]


def evolve(table: ProphetsTable, event: TwistPitched) -> ProphetsTable:
    others = (pitch for pitch in open_pitches(table) if pitch.seat != event.seat)
    return table.with_rules(pitches=(*others, Pitch(event.seat, table.rules.chapter, event.text)))


PROCEDURE = Procedure(None, PitchTwist, TwistPitched, check=check, decide=decide, evolve=evolve)
