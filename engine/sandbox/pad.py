"""The score pad: named rows, a column for each player, and totals. Anyone may write, and the log says who."""

from typing import Annotated

import msgspec

from engine.procedure import Events, Procedure
from engine.records import Command, Count, Event, Refusal, SeatId
from engine.sandbox.state import PadEntry, SandboxTable

MOST_POINTS = 999_999
_MOST_ROWS = 100

Points = Annotated[int, msgspec.Meta(ge=-MOST_POINTS, le=MOST_POINTS)]


class WriteScore(Command, frozen=True, tag="write-score"):
    """Fill a box in one's own column or in `target`'s, or with no points rub it out. Rows count from 0."""

    row: Count
    points: Points | None
    target: Count = 0


class ScoreWritten(Event, frozen=True, tag="score-written"):
    seat: SeatId
    row: int
    target: SeatId
    points: int | None


def rows(table: SandboxTable) -> list[str]:
    setup = table.rules.setup
    used = max((score.row + 1 for score in table.rules.scores), default=0)
    length = min(used + 1, _MOST_ROWS) if setup.pad_grows else 0
    return [*setup.pad, *(f"Round {number + 1}" for number in range(length - len(setup.pad)))]


def points(table: SandboxTable, row: int, seat: SeatId) -> int | None:
    return next((each.points for each in table.rules.scores if (each.row, each.seat) == (row, seat)), None)


def total(table: SandboxTable, seat: SeatId) -> int:
    length = len(rows(table))
    return sum(score.points for score in table.rules.scores if score.seat == seat and score.row < length)


def check(table: SandboxTable, seat: SeatId, command: WriteScore) -> Refusal | None:
    target = command.target or seat
    if command.row >= len(rows(table)) or target not in table.playing:
        return "The pad has no such box." if rows(table) else "This table has no score pad."
    if command.points is None:
        return "That box is empty." if points(table, command.row, target) is None else None
    return None if abs(command.points) <= MOST_POINTS else f"A score is at most {MOST_POINTS:,}."


def decide(table: SandboxTable, seat: SeatId, command: WriteScore) -> Events:
    return [ScoreWritten(seat, command.row, command.target or seat, command.points)]


def evolve(table: SandboxTable, event: ScoreWritten) -> SandboxTable:
    others = [each for each in table.rules.scores if (each.row, each.seat) != (event.row, event.target)]
    written = [] if event.points is None else [PadEntry(event.row, event.target, event.points)]
    return table.with_rules(scores=(*others, *written))


PROCEDURE = Procedure(commands=WriteScore, events=ScoreWritten, check=check, decide=decide, evolve=evolve)
