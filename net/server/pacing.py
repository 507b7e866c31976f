"""How long the host waits before an automatic move."""

from typing import NamedTuple

from engine.chips import ChipsMoved
from engine.fold import Move
from engine.games import game_of
from engine.records import SeatId
from engine.state import HOST, AnyTable
from engine.story.entries import StoryEntry, told
from engine.throwing.throw import FRAMES_PER_SECOND
from engine.throwing.track_header import frames

_SECONDS_A_PAYOUT = 0.35
_SECONDS_A_TRANSFER = 0.4
_LONGEST_PAYOUT = 3.0
_LETTERS_A_SECOND = 26
_GLANCE = 0.5
_LONGEST_READ = 8.0
_BOTS_HASTE = 0.4
_BOTS_SECONDS = 10.0
"""After so long the rest of a turn between bots is played at once, which leaves screens time to catch up."""
_BUSINESS = ("note", "vote", "roll", "part", "chapter", "cast", "world")


def changes_play(before: AnyTable, after: AnyTable) -> bool:
    """False for a move that only restacks chips, or changes a seat."""
    return (
        after.prompt != before.prompt
        or after.rules is not before.rules
        or after.stack is not before.stack
        or after.chips is not before.chips
        or after.felt.dice is not before.felt.dice
    )


class _Watched(NamedTuple):
    turn: int
    seconds: float
    until: float


class Pacing:
    """Estimates when the players will have watched and read every move so far."""

    def __init__(self, pace: float, now: float) -> None:
        self.usual_pace = pace
        self.haste = 1.0
        """Shortens every wait while people have only bots to watch. At 0 the dice are not even tumbled."""
        self._watched = _Watched(0, 0.0, now)
        self.settled_at = now
        self._still_at = now

    @property
    def pace(self) -> float:
        """Scales every wait: 1 is a person's pace, and 0 is none."""
        return self.usual_pace * self.haste

    def follow(self, table: AnyTable, awaited: tuple[SeatId, ...], now: float) -> None:
        """Hurry a turn between bots, but not while a person is deciding, nor at a table of bots alone."""
        people = {seat.id for seat in table.seats if seat.present and not seat.bot}
        turn = game_of(table).bots_turn(table) if people and people.isdisjoint(awaited) else None
        number, seconds, seen = self._watched
        if turn is None:
            self.haste, self._watched = 1.0, _Watched(number, seconds, now)
            return
        seconds = seconds + now - seen if turn.number == number else 0.0
        self._watched = _Watched(turn.number, seconds, now)
        self.haste = 0.0 if turn.skipped or seconds >= _BOTS_SECONDS else _BOTS_HASTE
        if not self.haste:
            self.settled_at = self._still_at = min(self.settled_at, now)

    def note(self, before: AnyTable, move: Move, after: AnyTable, track: bytes, now: float) -> None:
        if not changes_play(before, after):
            return
        # However brisk the pace, dice take as long as they take.
        motion = frames(track) / FRAMES_PER_SECOND + _chips_seconds(move) if self.pace else 0
        self._still_at = max(self._still_at, now + motion)
        mover = after.find_seat(move.seat)
        # A person who moves has finished reading.
        unread = 0 if mover and not mover.bot else self.settled_at
        self.settled_at = max(unread, self._still_at + self.pace * _reading_seconds(before, after))


def _chips_seconds(move: Move) -> float:
    transfers = [event for event in move.events if isinstance(event, ChipsMoved)]
    payouts = sum(event.count for event in transfers if event.die)
    return min(payouts * _SECONDS_A_PAYOUT + bool(transfers) * _SECONDS_A_TRANSFER, _LONGEST_PAYOUT)


def _reading_seconds(before: AnyTable, after: AnyTable) -> float:
    added = told(after.story) - told(before.story)
    entries = after.story[-added:] if added > 0 else ()
    lines = [entry.text for entry in entries if entry.kind not in _BUSINESS and _is_news(after, entry)]
    return min(sum(_GLANCE + len(line) / _LETTERS_A_SECOND for line in lines), _LONGEST_READ)


def _is_news(table: AnyTable, entry: StoryEntry) -> bool:
    """Nobody needs time for a line that the only person at the table has just written."""
    people = [seat for seat in table.seats if seat.present and seat.device != HOST]
    return not (len(people) == 1 and people[0].id == entry.seat and not people[0].bot)
