"""The moves that the host makes for the game: automatic throws, timers and bots."""

import logging
from typing import Protocol

from engine.dice import DiceThrown
from engine.fold import Move
from engine.records import NOBODY, Command, SeatId
from engine.rolls import owed_roll, plain_throw
from engine.state import HOST, AnyTable
from engine.table import Intent, pause_reason, timer
from net.hosting.pacing import Pacing, changes_play
from net.hosting.throws import Throws

log = logging.getLogger(__name__)

_BEFORE_AUTOMATIC_THROW = 0.35
_BEFORE_BOT_THROW = 0.8
_THINKING = 0.8
_BETWEEN_BOTS = 0.35


class Chooser(Protocol):
    def choose(self, table: AnyTable, seat: SeatId) -> Command | None: ...


class Croupier:
    def __init__(self, bot: Chooser, pacing: Pacing, throws: Throws) -> None:
        self._bot = bot
        self._pacing = pacing
        self._throws = throws
        self._studied: AnyTable | None = None
        self._throw_at: dict[SeatId, float] = {}
        self._asked: dict[SeatId, int] = {}
        """The prompt at which each bot last had its chance to speak up."""
        self._silent: set[SeatId] = set()
        """Awaited bots that had nothing to say to the present state."""
        self._delay = _THINKING
        self._last_bot = NOBODY
        self._timer_from: float | None = None

    def counting(self, now: float) -> bool:
        return self._timer_from is not None and now >= self._timer_from

    def note(self, before: AnyTable, move: Move, after: AnyTable) -> None:
        self._silent.clear()
        if any(isinstance(event, DiceThrown) for event in move.events):
            self._throw_at.pop(move.seat, None)
        if after.prompt_opened != before.prompt_opened:
            self._timer_from = None
        if changes_play(before, after):
            self._delay = _THINKING if after.prompt != before.prompt else _BETWEEN_BOTS

    def hold(self) -> None:
        """Nobody can answer just now, so a timer must start afresh."""
        self._timer_from = None

    def next_move(self, table: AnyTable, awaited: tuple[SeatId, ...], now: float) -> Intent | None:
        if table is not self._studied:
            self._plan_throws(table, now)
            self._studied = table
        choice = self._throw(table, now) or self._bot_move(table, awaited, now) or self._timed(table, now)
        return Intent(HOST, choice[0], table.prompt, choice[1]) if choice else None

    def _plan_throws(self, table: AnyTable, now: float) -> None:
        """Each throw keeps the time it was first given, so that one side does not wait for the other."""
        planned, self._throw_at = self._throw_at, {}
        for seat in table.seats if table.started and not pause_reason(table) else ():
            roll = owed_roll(table, seat.id)
            if roll and (roll.automatic or seat.bot):
                wait = self._pacing.pace * (_BEFORE_AUTOMATIC_THROW if roll.automatic else _BEFORE_BOT_THROW)
                self._throw_at[seat.id] = planned.get(seat.id, max(self._pacing.settled_at + wait, now))

    def _throw(self, table: AnyTable, now: float) -> tuple[SeatId, Command] | None:
        for seat, due in self._throw_at.items():
            if now >= due and not self._throws.is_throwing(seat):
                return seat, plain_throw(table, seat)
        return None

    def _bot_move(
        self, table: AnyTable, awaited: tuple[SeatId, ...], now: float
    ) -> tuple[SeatId, Command] | None:
        if self._throws.busy or now < self._pacing.settled_at + self._pacing.pace * self._delay:
            return None
        bots = [seat.id for seat in table.seats if seat.bot and seat.status == "playing"]
        # Those who are not awaited go first, or the prompt would close before they could speak.
        for seat in sorted(bots, key=lambda seat: (seat in awaited, seat <= self._last_bot, seat)):
            done = seat in self._silent if seat in awaited else self._asked.get(seat) == table.prompt_opened
            if done or seat in self._throw_at:
                continue
            self._asked[seat] = table.prompt_opened
            if command := self._choice(table, seat):
                self._last_bot = seat
                return seat, command
            self._silent.add(seat)
        return None

    def _choice(self, table: AnyTable, seat: SeatId) -> Command | None:
        try:
            return self._bot.choose(table, seat)
        except Exception:
            log.exception("A bot failed at move %d", table.moves)
            return None

    def _timed(self, table: AnyTable, now: float) -> tuple[SeatId, Command] | None:
        due = timer(table)
        if due is None:
            self._timer_from = None
            return None
        if self._timer_from is None:
            self._timer_from = max(now, self._pacing.settled_at)
        return (NOBODY, due.command) if now >= self._timer_from + due.seconds else None
