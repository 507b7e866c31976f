"""Taking moves back, by everyone's consent and never past the last roll.

The state keeps checkpoints, so the event need only say how many moves go, and a save never holds a state.
"""

from typing import assert_never

from msgspec.structs import replace

from engine.procedure import Events, Procedure
from engine.records import CHANGED, Command, Count, Event, Refusal, SeatId
from engine.state import AnyTable, Checkpoint, TakeBack
from engine.story.entries import told
from engine.text import counted

MOST_MOVES = 20
"""Saves depend on this never falling."""


class AskTakeBack(Command, frozen=True, tag="ask-take-back"):
    moves: Count
    seen: Count | None = None
    """The journal's length as the asker saw it, so that a move made meanwhile is not the one to go."""


class AnswerTakeBack(Command, frozen=True, tag="answer-take-back"):
    agree: bool


class TakeBackAsked(Event, frozen=True, tag="take-back-asked"):
    seat: SeatId
    moves: int
    with_minor: bool = False


class TakeBackAgreed(Event, frozen=True, tag="take-back-agreed"):
    seat: SeatId


class TakeBackRefused(Event, frozen=True, tag="take-back-refused"):
    seat: SeatId


class MovesTakenBack(Event, frozen=True, tag="moves-taken-back"):
    seat: SeatId
    moves: int
    with_minor: bool = False
    """Whether `moves` counts minor checkpoints too. In a save of the first release it does not."""


TakeBackEvent = TakeBackAsked | TakeBackAgreed | TakeBackRefused | MovesTakenBack


def remembered(table: AnyTable, before: AnyTable, seat: SeatId, minor: bool = False) -> AnyTable:
    """The table with a checkpoint of how the game stood before a move."""
    checkpoint = Checkpoint(
        seat,
        before.moves,
        before.rules,
        before.stack,
        before.chips,
        before.felt,
        before.options,
        told(before.story),
        minor,
    )
    kept = [*table.checkpoints, checkpoint]
    # An old save may go back over so many major moves, however many minor ones came between.
    if len(kept) > MOST_MOVES and kept[-MOST_MOVES - 1].minor:
        del kept[-MOST_MOVES - 1]
    if not minor and sum(not each.minor for each in kept) > MOST_MOVES:
        del kept[0]
    return replace(table, checkpoints=tuple(kept))


def most_moves(table: AnyTable) -> int:
    """How many moves can be taken back."""
    return min(len(table.checkpoints), MOST_MOVES)


def waiting_on(table: AnyTable) -> tuple[SeatId, ...]:
    agreed = table.take_back.agreed if table.take_back else table.playing
    return tuple(seat.id for seat in table.seats if seat.present and not seat.bot and seat.id not in agreed)


def check(table: AnyTable, seat: SeatId, command: AskTakeBack | AnswerTakeBack) -> Refusal | None:
    if seat not in table.playing:
        return "Only seated players have a say in taking moves back."
    if isinstance(command, AnswerTakeBack):
        if table.take_back is None:
            return "Nobody is asking to take a move back."
        return "You have already agreed." if command.agree and seat in table.take_back.agreed else None
    if table.take_back:
        return "A take-back is already being decided."
    if not table.checkpoints:
        return "There is nothing to take back: a roll always stands."
    if not 1 <= command.moves <= most_moves(table):
        return f"At most {counted(most_moves(table), 'move')} can be taken back."
    return None if command.seen is None or table.checkpoints[-1].moves < command.seen else CHANGED


def decide(table: AnyTable, seat: SeatId, command: AskTakeBack | AnswerTakeBack) -> Events:
    if isinstance(command, AskTakeBack):
        return [TakeBackAsked(seat, command.moves, with_minor=True)]
    return [TakeBackAgreed(seat) if command.agree else TakeBackRefused(seat)]


def advance(table: AnyTable) -> Events:
    asked = table.take_back
    if asked is None:
        return []
    if asked.moves > len(table.checkpoints):
        return [TakeBackRefused(asked.seat)]
    return [] if waiting_on(table) else [MovesTakenBack(asked.seat, asked.moves, asked.with_minor)]


def evolve(table: AnyTable, event: TakeBackEvent) -> AnyTable:
    match event:
        case TakeBackAsked():
            return replace(
                table, take_back=TakeBack(event.seat, event.moves, (event.seat,), event.with_minor)
            )
        case TakeBackAgreed():
            asked = table.take_back
            return replace(table, take_back=asked and replace(asked, agreed=(*asked.agreed, event.seat)))
        case TakeBackRefused():
            return replace(table, take_back=None)
        case MovesTakenBack():
            counted_ones = [
                n for n, each in enumerate(table.checkpoints) if event.with_minor or not each.minor
            ]
            return _restored(table, len(table.checkpoints) - counted_ones[-event.moves])
        case _:
            assert_never(event)


def _restored(table: AnyTable, moves: int) -> AnyTable:
    old = table.checkpoints[-moves]
    return replace(
        table,
        rules=old.rules,
        stack=old.stack,
        chips=old.chips,
        felt=replace(old.felt, next_id=table.felt.next_id),
        options=old.options,
        story=tuple(entry for entry in table.story if entry.number < old.told),
        checkpoints=table.checkpoints[:-moves],
        take_back=None,
    )


PROCEDURE = Procedure(
    commands=AskTakeBack | AnswerTakeBack, events=TakeBackEvent, check=check, decide=decide, evolve=evolve
)
