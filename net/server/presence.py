"""Disconnected and idle players, and the moves that keep them from stalling a table."""

from collections.abc import Container, Iterator

from engine.fold import Move
from engine.games import game_of
from engine.lobby import StartGame
from engine.ownership import PassOwnership
from engine.presence import PATIENCE_SECONDS, AwaySet, ComeBack, MarkAway
from engine.records import NOBODY, Command, Refusal, SeatId
from engine.seats import Admit, Remove
from engine.state import HOST, AnyTable, Seat
from engine.table import Intent, why_not
from net.server.pacing import changes_play

LONG_GONE = 90.0
"""After this long a seat is freed, unless the game keeps it."""
_HICCUP = 8.0


class Presence:
    """Times how long each seat has been disconnected or awaited, and proposes the move that is due."""

    def __init__(self, connected: Container[str], starts_at: int) -> None:
        self._connected = connected
        self._starts_at = starts_at
        self._gone_since: dict[SeatId, float] = {}
        self._awaited_since: dict[SeatId, float] = {}
        self._owner_absent: tuple[SeatId, float] | None = None
        self._chose_away: set[SeatId] = set()

    @property
    def disconnected(self) -> tuple[SeatId, ...]:
        return tuple(self._gone_since)

    def overdue(self, now: float) -> tuple[SeatId, ...]:
        return tuple(seat for seat, since in self._awaited_since.items() if now - since >= PATIENCE_SECONDS)

    def deserted(self, table: AnyTable) -> bool:
        people = _people(table)
        return bool(people) and not any(map(self._is_here, people))

    def awaits_reconnection(self, now: float) -> bool:
        """Whether an awaited player lost their connection a moment ago."""
        return any(
            now - since < _HICCUP for seat, since in self._gone_since.items() if seat in self._awaited_since
        )

    def objection(self, table: AnyTable, intent: Intent, now: float) -> Refusal | None:
        command = intent.command
        if not isinstance(command, MarkAway) or intent.device == HOST or intent.seat == table.owner:
            return None
        if command.target in (*table.seats_of(intent.device), *self.overdue(now)):
            return None
        name = table.name(command.target)
        return f"{name} can be marked away once the table has waited {PATIENCE_SECONDS} seconds for them."

    def arrived(self, table: AnyTable, device: str) -> None:
        for seat in table.seats_of(device):
            self._gone_since.pop(seat, None)

    def stirred(self, seat: SeatId) -> None:
        """A player who is typing keeps nobody waiting idly, so the table's patience starts again."""
        self._awaited_since.pop(seat, None)

    def note(self, before: AnyTable, move: Move, after: AnyTable) -> None:
        if changes_play(before, after):
            self._awaited_since.pop(move.seat, None)
        for event in move.events:
            if isinstance(event, AwaySet):
                self._chose_away.discard(event.seat)
                if event.away and after.seat(event.seat).device in self._connected:
                    self._chose_away.add(event.seat)

    def watch(self, table: AnyTable, awaited: tuple[SeatId, ...], now: float) -> None:
        people = _people(table)
        if not table.started and not awaited and len(people) > 1:
            awaited = (table.owner,)
        gone = [seat.id for seat in people if seat.device not in self._connected]
        idle = [seat.id for seat in people if seat.id in awaited and not (seat.bot or seat.away)]
        self._gone_since = {seat: self._gone_since.get(seat, now) for seat in gone}
        self._awaited_since = {seat: self._awaited_since.get(seat, now) for seat in idle}
        owner = table.find_seat(table.owner)
        if owner is None or self._is_here(owner):
            self._owner_absent = None
        elif self._owner_absent is None or self._owner_absent[0] != owner.id:
            self._owner_absent = owner.id, now

    def next_move(self, table: AnyTable, hosts_own: Container[str], now: float) -> Intent | None:
        for seat in _people(table):
            if seat.away and seat.device in self._connected and seat.id not in self._chose_away:
                return Intent(seat.device, seat.id, table.prompt, ComeBack())
        for command in self._due_commands(table, hosts_own, now):
            if why_not(table, NOBODY, command) is None:
                return Intent(HOST, NOBODY, table.prompt, command)
        return None

    def _due_commands(self, table: AnyTable, hosts_own: Container[str], now: float) -> Iterator[Command]:
        here = [seat for seat in _people(table) if self._is_here(seat)]
        if self._owner_absent and now - self._owner_absent[1] >= PATIENCE_SECONDS:
            yield from (PassOwnership(seat.id) for seat in here)
            # With no player left to ask, whoever sits at the host's machine may sort out the seats.
            yield from (Admit(seat.id) for seat in here if seat.device in hosts_own)
        in_play = table.playing if game_of(table).keeps_seats(table) else ()
        for seat, since in self._gone_since.items():
            if now - since >= LONG_GONE and seat not in in_play:
                yield Remove(seat)
            # With nobody here there is nobody to hurry for, and the game waits as it is.
            if now - since >= PATIENCE_SECONDS and here:
                yield MarkAway(seat)
        if not table.started and 0 < self._starts_at <= sum(seat.ready for seat in table.seats):
            yield StartGame()

    def _is_here(self, seat: Seat) -> bool:
        return seat.device in self._connected and not seat.away


def _people(table: AnyTable) -> list[Seat]:
    return [seat for seat in table.seats if seat.device != HOST and seat.status != "left"]
