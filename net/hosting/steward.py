"""What the host does unasked, on every tick: its routine moves, and telling everyone who is there."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass

from engine.felt.placing import place_without_physics
from engine.fold import Move
from engine.records import NOBODY, SeatId
from engine.state import AnyTable
from engine.table import waiting_on
from net.hosting.attendance import Attendance
from net.hosting.clerk import Clerk, Order
from net.hosting.croupier import Chooser, Croupier
from net.hosting.guests import Guest, Guests
from net.hosting.pacing import Pacing
from net.hosting.throws import Throwing, Throws
from net.machine import Address
from net.messages import Roster

log = logging.getLogger(__name__)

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
