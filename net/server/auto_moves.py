"""What the host does unasked, on every tick: its routine moves, and telling everyone who is there."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from engine.dice import DiceThrown
from engine.fold import Move
from engine.records import NOBODY, Command, SeatId
from engine.rolls import owed_roll, plain_throw
from engine.state import HOST, AnyTable
from engine.table import Intent, pause_reason, timer, waiting_on
from engine.throwing.placing import place_without_physics
from net.environment import Address
from net.protocol.messages import Roster
from net.server.command_queue import Clerk, Order
from net.server.connections import Guest, Guests
from net.server.pacing import Pacing, changes_play
from net.server.presence import Attendance
from net.server.throws import Throwing, Throws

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


_AFTER_FAILURE = 1.0


@dataclass(frozen=True)
class Staff:
    """Who throws the dice and plays the bots, and how."""

    bot: Chooser
    thrower: Throwing = place_without_physics
    draw: Callable[[int], int] = secrets.randbelow
    pace: float = 1.0
    starts_at: int = 0
    """Play starts by itself once so many seats are ready."""


class Steward:
    def __init__(self, clerk: Clerk, guests: Guests, throws: Throws, staff: Staff, now: float) -> None:
        self.pacing = Pacing(staff.pace, now)
        self.attendance = Attendance(guests.welcomed, staff.starts_at)
        self.addresses: tuple[Address, ...] = ()
        self.roster = Roster()
        self._clerk = clerk
        self._guests = guests
        self._croupier = Croupier(staff.bot, self.pacing, throws)
        self._starts_at = staff.starts_at
        self._awaited: tuple[SeatId, ...] | None = None
        self._resting_until = now
        self._failed_at = -1

    def note(self, before: AnyTable, move: Move, after: AnyTable, track: bytes, now: float) -> None:
        self._awaited, self._resting_until = None, now
        self.pacing.note(before, move, after, track, now)
        self._croupier.note(before, move, after)
        self.attendance.note(before, move, after)

    def rest(self, now: float) -> None:
        """Wait a little, so that a move that fails is not tried again at once."""
        self._resting_until = now + _AFTER_FAILURE

    def tick(self, now: float) -> None:
        table = self._clerk.ledger.table
        try:
            self._attend(table, now)
        except Exception:
            if self._failed_at != table.moves:
                log.exception("The rules failed after move %d", table.moves)
            self._failed_at, self._awaited = table.moves, self._awaited or ()
            self.rest(now)
        self.call_roll(now)

    def call_roll(self, now: float) -> None:
        table, heirs = self._clerk.ledger.table, self.heirs()
        seated = {seat.device for seat in table.seats if seat.status != "left"}
        roster = Roster(
            addresses=self.addresses,
            peers=tuple(dict.fromkeys(guest.link.peer for guest in heirs)),
            heir=table.seats_of(heirs[0].device)[0] if heirs else NOBODY,
            disconnected=self.attendance.disconnected,
            overdue=self.attendance.overdue(now),
            watchers=len(self._guests.welcomed.keys() - seated),
            paused=self._clerk.trouble,
            counting=self._croupier.counting(now),
            starts_at=self._starts_at,
        )
        if roster != self.roster:
            self.roster = roster
            self._guests.broadcast(roster)

    def heirs(self) -> list[Guest]:
        """The connected players who could host, in turn order."""
        seats, welcomed = self._clerk.ledger.table.seats, self._guests.welcomed
        guests = (welcomed.get(seat.device) for seat in seats if seat.status == "playing")
        return [
            each for each in guests if each and each.hello and each.hello.can_host and not each.link.local
        ]

    def _attend(self, table: AnyTable, now: float) -> None:
        if self._awaited is None:
            self._awaited = waiting_on(table)
        clerk, attendance = self._clerk, self.attendance
        attendance.watch(table, self._awaited, now)
        still = clerk.held or bool(clerk.trouble) or attendance.deserted(table)
        if still or attendance.awaits_reconnection(now):
            self._croupier.hold()
        if clerk.idle and now >= self._resting_until:
            own = [device for device, guest in self._guests.welcomed.items() if guest.link.local]
            intent = attendance.next_move(table, own, now)
            if intent := intent or (None if still else self._croupier.next_move(table, self._awaited, now)):
                clerk.submit(Order(intent, routine=True))
