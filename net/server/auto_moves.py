"""The moves that a host makes by itself: for bots, timers, automatic throws and absent players."""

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
from net.server.branches import Branches
from net.server.claims import Claims
from net.server.command_queue import CommandQueue, QueuedCommand
from net.server.connections import Connection, Connections
from net.server.pacing import Pacing, changes_play
from net.server.presence import Presence
from net.server.throws import Thrower, Throws

log = logging.getLogger(__name__)

_BEFORE_AUTOMATIC_THROW = 0.35
_BEFORE_BOT_THROW = 0.8
_THINKING = 0.8
_BETWEEN_BOTS = 0.35
_AFTER_FAILURE = 1.0


class Chooser(Protocol):
    """What plays a bot's seat."""

    def choose(self, table: AnyTable, seat: SeatId) -> Command | None: ...


class BotsAndTimers:
    """Chooses the next automatic throw, bot's move or expired timer, at a person's pace."""

    def __init__(self, bot: Chooser, pacing: Pacing, throws: Throws) -> None:
        self._bot = bot
        self._pacing = pacing
        self._throws = throws
        self._planned_for: AnyTable | None = None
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
        self._pacing.follow(table, awaited, now)
        self._throws.instant = not self._pacing.haste
        if table is not self._planned_for:
            self._plan_throws(table, now)
            self._planned_for = table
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
            if (now >= due or not self._pacing.haste) and not self._throws.is_throwing(seat):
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
        return (NOBODY, due.command) if now >= self._timer_from + due.seconds * self._pacing.haste else None


@dataclass(frozen=True)
class ServerOptions:
    """How a server plays bots, throws dice and starts play."""

    bot: Chooser
    thrower: Thrower = place_without_physics
    draw: Callable[[int], int] = secrets.randbelow
    pace: float = 1.0
    starts_at: int = 0
    """Play starts by itself once so many seats are ready."""


class AutoMoves:
    """Submits whichever automatic move is due, and keeps everyone told who is present."""

    def __init__(
        self,
        queue: CommandQueue,
        connections: Connections,
        branches: Branches,
        throws: Throws,
        options: ServerOptions,
        now: float,
    ) -> None:
        self.pacing = Pacing(options.pace, now)
        self.presence = Presence(connections.welcomed, options.starts_at)
        self.addresses: tuple[Address, ...] = ()
        self.phone_address = ""
        self.claims = Claims(connections)
        self.roster = Roster()
        self._queue = queue
        self._connections = connections
        self._branches = branches
        self._bots = BotsAndTimers(options.bot, self.pacing, throws)
        self._starts_at = options.starts_at
        self._awaited: tuple[SeatId, ...] | None = None
        self._resting_until = now
        self._failed_at = -1

    def note(self, before: AnyTable, move: Move, after: AnyTable, track: bytes, now: float) -> None:
        self._awaited, self._resting_until = None, now
        self.pacing.note(before, move, after, track, now)
        self._bots.note(before, move, after)
        self.presence.note(before, move, after)

    def rest(self, now: float) -> None:
        """Wait a little, so that a move that fails is not tried again at once."""
        self._resting_until = now + _AFTER_FAILURE

    def tick(self, now: float) -> None:
        table = self._queue.state.table
        try:
            self._make_due_move(table, now)
        except Exception:
            if self._failed_at != table.moves:
                log.exception("The rules failed after move %d", table.moves)
            self._failed_at, self._awaited = table.moves, self._awaited or ()
            self.rest(now)
        self.send_roster(now)

    def send_roster(self, now: float) -> None:
        table, heirs = self._queue.state.table, self.heirs()
        seated = {seat.device for seat in table.seats if seat.status != "left"}
        roster = Roster(
            addresses=self.addresses,
            machines=tuple(dict.fromkeys(connection.link.remote for connection in heirs)),
            heir=table.seats_of(heirs[0].device)[0] if heirs else NOBODY,
            disconnected=self.presence.disconnected,
            overdue=self.presence.overdue(now),
            watchers=len(self._connections.welcomed.keys() - seated),
            paused=self._queue.trouble,
            counting=self._bots.counting(now),
            starts_at=self._starts_at,
            claims=self.claims.seats,
            phone_address=self.phone_address,
            other_copy=self._branches.asked.summary if self._branches.asked else None,
        )
        if roster != self.roster:
            self.roster = roster
            self._connections.broadcast(roster)

    def heirs(self) -> list[Connection]:
        """The connected players who could host, in turn order."""
        seats, welcomed = self._queue.state.table.seats, self._connections.welcomed
        connections = (welcomed.get(seat.device) for seat in seats if seat.status == "playing")
        return [
            each
            for each in connections
            if each and each.hello and each.hello.can_host and not each.link.local
        ]

    def _make_due_move(self, table: AnyTable, now: float) -> None:
        if self._awaited is None:
            self._awaited = waiting_on(table)
        queue, presence = self._queue, self.presence
        presence.watch(table, self._awaited, now)
        still = queue.held or bool(queue.trouble) or presence.deserted(table)
        if still or presence.awaits_reconnection(now):
            self._bots.hold()
        if queue.idle and now >= self._resting_until:
            own = [
                device for device, connection in self._connections.welcomed.items() if connection.link.local
            ]
            claim = self.claims.next_move(table, now)
            intent = (
                Intent(HOST, NOBODY, table.prompt, claim) if claim else presence.next_move(table, own, now)
            )
            if intent := intent or (None if still else self._bots.next_move(table, self._awaited, now)):
                queue.submit(QueuedCommand(intent, automatic=True))
