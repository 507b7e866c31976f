"""The client, which follows one host at a time."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import assert_never

from msgspec.structs import replace

from engine.records import NOBODY, Command, Record, SeatId
from engine.seats import AddPlayer
from engine.secrets import Secret
from engine.state import AnyTable
from engine.text import clean, cleaned, one_line
from net.client.probe import HostConnection
from net.client.secrets import OwnSecrets
from net.environment import Environment
from net.protocol import auth, limits
from net.protocol import messages as wire
from net.protocol.codec import Malformed, encode, framed
from net.session import Declined, HandSeen, HoldDenied, Moved, Notice, Reset, Update
from net.storage.format import Chain, linked_records, payload_of, record_after
from net.storage.journal import Journal
from net.storage.replay import AnyReplayState, decode_snapshot, folded, sender_of

log = logging.getLogger(__name__)

_MOST_ANIMATED = 8
_LONGEST_COMMAND = limits.CLIENT_FRAME - 64
_EVERY_MARK = 32
_CHUNK = 60 * 1024


@dataclass(frozen=True)
class PendingCommand:
    message: wire.Submit | wire.SetCode
    ticket: int = 0
    """The session's number for it. The wire's numbers run on across restarts."""
    command: Command | None = None


class Outbox:
    """Numbers a client's commands, and keeps each until a host has answered it."""

    def __init__(self) -> None:
        self._unsent: deque[PendingCommand] = deque()
        self._sent: dict[int, PendingCommand] = {}
        self._number = 0

    def add(self, pending: PendingCommand) -> None:
        self._unsent.append(pending)

    def holds(self, command: Command) -> bool:
        return any(pending.command == command for pending in (*self._sent.values(), *self._unsent))

    def due(self) -> Iterator[wire.Submit | wire.SetCode]:
        """What may be sent now."""
        while self._unsent and len(self._sent) < limits.COMMANDS_IN_FLIGHT:
            self._number += 1
            self._sent[self._number] = pending = self._unsent.popleft()
            yield replace(pending.message, number=self._number)

    def again(self, highest_used: int) -> list[wire.Submit | wire.SetCode]:
        """What must be sent again on a new connection."""
        self._number = max(self._number, highest_used)
        return [replace(pending.message, number=number) for number, pending in self._sent.items()]

    def answered(self, number: int) -> PendingCommand | None:
        return self._sent.pop(number, None)

    def abandon(self) -> list[PendingCommand]:
        abandoned = [*self._sent.values(), *self._unsent]
        self._sent.clear()
        self._unsent.clear()
        return abandoned


@dataclass(frozen=True)
class Credentials:
    """Who a client says that it is, and what it may do."""

    token: bytes
    name: str | None = None
    """The name to take a seat under, if the token holds none. A watcher has none."""
    verifier: bytes = b""
    can_host: bool = True


class Client:
    """Applies a host's moves and sends commands. Its state, copy and outbox outlast a connection."""

    def __init__(
        self,
        credentials: Credentials,
        journal: Journal,
        state: AnyReplayState | None,
        env: Environment,
        emit: Callable[[Update], None],
    ) -> None:
        self.device = auth.device_of(credentials.token)
        self.state = state
        self.roster = wire.Roster()
        self.connection: HostConnection | None = None
        self.live = False
        self.heard = env.clock()
        self.keeps_copy = True
        """False while the journal is that of a host in this process."""
        self.on_farewell: Callable[[wire.Goodbye | wire.Handover], None] = lambda _: None
        self.on_live: Callable[[], None] = lambda: None
        self.on_key: Callable[[], None] = lambda: None
        self._credentials = credentials
        self._journal = journal
        self._env = env
        self._emit = emit
        self._visit = env.entropy(8)
        self._outbox = Outbox()
        self.secrets = OwnSecrets(journal)
        self._heartbeat_at = self.heard
        self._wants_seat = credentials.name is not None
        self._fetching = False
        self._hands: dict[tuple[SeatId, int], wire.Hand] = {}

    @property
    def seats(self) -> tuple[SeatId, ...]:
        return self.state.table.seats_of(self.device) if self.state else ()

    def follow(self, connection: HostConnection, greeting: wire.Greeting) -> None:
        """Say hello to a host that has proved itself."""
        self.connection, self.heard = connection, self._env.clock()
        connection.link.on_data = lambda data: self._read(connection, data)
        connection.link.on_close = lambda _: self.hang_up()
        credentials, key, state = self._credentials, self._journal.header.key, self.state
        verifier = credentials.verifier or (auth.unsealed(state.code, key) if state and key else b"")
        hello = wire.Hello(
            credentials.token,
            self._visit,
            (state.length, state.link) if state else None,
            _marks(self._journal.chain) if self.keeps_copy else (),
            key_proof=auth.proof(key, "player", greeting.nonce) if key else b"",
            code_proof=auth.proof(verifier, "code", greeting.nonce, credentials.token) if verifier else b"",
            watching=credentials.name is None,
            can_host=credentials.can_host,
        )
        self._send(hello)

    def hang_up(self) -> None:
        connection, self.connection = self.connection, None
        self.live = self._fetching = False
        if connection:
            connection.link.close()
        for hand in tuple(self._hands.values()):
            self._see(wire.Hand(hand.seat, hand.hand, hand.x, hand.y, gone=True))

    def tick(self, now: float) -> None:
        if self.connection is None:
            return
        if self.connection.link.local:
            self.heard = now
        elif now - self.heard > limits.HOST_SILENCE:
            self.hang_up()
        elif now - self._heartbeat_at >= limits.HEARTBEAT:
            self._heartbeat_at = now
            self._send(wire.Heartbeat())

    def submit(self, ticket: int, seat: SeatId, command: Command, prompt: int, stack: int) -> None:
        try:
            data = encode(cleaned(command))
        except (TypeError, ValueError, OverflowError):
            data = b""
        if len(data) > _LONGEST_COMMAND:
            self._emit(Declined(ticket, command, f"A move is at most {limits.CLIENT_FRAME // 1024} KiB."))
        elif not (0 <= seat <= 1_000_000 and 0 <= stack <= 1_000_000 and 0 <= prompt <= 2**53):
            self._emit(Declined(ticket, command, "There is no such seat, stack or prompt."))
        else:
            self._outbox.add(PendingCommand(wire.Submit(0, seat, prompt, stack, data), ticket, command))
            self._send_due()

    def set_code(self, verifier: bytes) -> None:
        sealed = auth.sealed(verifier, self._journal.header.key, self._env.entropy(auth.SALT_BYTES))
        self._outbox.add(PendingCommand(wire.SetCode(0, sealed)))
        self._send_due()

    def show_gesture(self, gesture: wire.Hand | wire.Typing) -> None:
        if self.live:
            self._send(gesture)

    def claim(self, seat: SeatId, grant: bool) -> None:
        if self.live:
            self._send(wire.Claim(seat, grant))

    def choose_copy(self, switch: bool) -> None:
        if self.live:
            self._send(wire.ChooseCopy(switch))

    def abandon(self, reason: str) -> None:
        """Answer every command that is still waiting."""
        for pending in self._outbox.abandon():
            self._decline(pending, reason)

    def _send(self, message: Record) -> None:
        if self.connection:
            self.connection.link.send(framed(message))

    def _send_due(self) -> None:
        for message in self._outbox.due() if self.live else ():
            self._send(message)

    def _read(self, connection: HostConnection, data: bytes) -> None:
        self.heard = self._env.clock()
        try:
            for message in connection.reader.feed(data):
                if self.connection is connection:
                    self._receive(message)
        except Malformed:
            self.hang_up()
        except Exception:
            # Forgetting the state makes the host send a fresh one.
            log.exception("A message from the host could not be applied")
            self.state = None
            self.hang_up()

    def _receive(self, message: wire.ToClient) -> None:
        match message:
            case wire.Hand():
                self._see(message)
            case wire.Typing():
                self._emit(wire.Typing(message.seat, clean(message.text or "")))
            case wire.Recorded():
                self._apply(message.record, message.track)
                self._send_due()
            case wire.CommandRefused():
                if pending := self._outbox.answered(message.number):
                    self._decline(pending, one_line(message.reason))
                self._send_due()
            case wire.LetGo():
                self._emit(HoldDenied(message.hand, message.reason))
            case wire.Roster():
                self.roster = message
            case wire.Welcome():
                self._arrive(message)
            case wire.Fetched():
                self._fetching = False
                if self._journal.chain.extend(message.records):
                    self._fetch()
            case wire.Confide():
                self._learn(message.secret)
            case wire.TableKey():
                self._journal.change_header(replace(self._journal.header, key=message.key))
                self.on_key()
            case wire.WantRecords():
                for part in _missing_records(self._journal.chain, message.after):
                    self._send(part)
            case wire.Goodbye() | wire.Handover():
                self.on_farewell(message)
            case wire.Heartbeat() | wire.Greeting():
                pass
            case _:
                assert_never(message)

    def _arrive(self, welcome: wire.Welcome) -> None:
        journal, had_seat = self._journal, bool(self.seats)
        if self.keeps_copy and welcome.common < len(journal.chain):
            journal.rewind(welcome.common)
        if welcome.snapshot:
            known, self.state = self.state, decode_snapshot(journal.header.game, welcome.snapshot)
            self._emit(Reset(self.secrets.seen(self.state.table)))
            if known:
                self.abandon(wire.UNSURE)
        assert self.state
        records = list(linked_records(self.state.link, welcome.records))
        for record in records:
            self._apply(record, b"")
        if len(records) > _MOST_ANIMATED:
            self._emit(Reset(self.secrets.seen(self.state.table)))
        self.live = True
        self._confide(self.state.table)
        for message in self._outbox.again(welcome.number):
            self._send(message)
        self._ask_for_seat(had_seat)
        self._send_due()
        self._fetch()
        self.on_live()

    def _ask_for_seat(self, had_seat: bool) -> None:
        """Take a seat on coming, and again if the old one was freed or lost meanwhile."""
        assert self.state
        name = self._credentials.name
        removed = any(seat.device == self.device for seat in self.state.table.seats)
        if name is not None and not self.seats and (self._wants_seat or (had_seat and not removed)):
            self._wants_seat = True
            if not self._outbox.holds(AddPlayer(name)):
                self.submit(0, NOBODY, AddPlayer(name), 0, 0)
        else:
            self._wants_seat = False

    def _apply(self, record: bytes, track: bytes) -> None:
        before, chain = self.state, self._journal.chain
        if before is None or record_after(before.link, payload_of(record)) != record:
            raise Malformed("a record did not follow on")
        content, self.state = folded(before, record)
        if self.keeps_copy and len(chain) == before.length and chain.tip == before.link:
            chain.append(record)
        pending = self._outbox.answered(content.number) if content.sender == sender_of(self.device) else None
        tables = self.secrets.seen(before.table), self.secrets.seen(self.state.table)
        self._emit(Moved(tables[0], content.move, tables[1], track, pending.ticket if pending else 0))
        if self.live:
            self._confide(self.state.table, before.table)
        if self._wants_seat and self.seats:
            self._wants_seat = False
        if pending and pending.command is None:
            self._emit(Notice("The table’s code is set." if content.code else "The table needs no code now."))

    def _learn(self, secret: Secret) -> None:
        table = self.state and self.secrets.seen(self.state.table)
        self.secrets.keep(secret)
        if self.state and (seen := self.secrets.seen(self.state.table)) != table:
            self._emit(Reset(seen))

    def _confide(self, table: AnyTable, before: AnyTable | None = None) -> None:
        """The host may be a new one, which never knew what is behind these seals."""
        for secret in self.secrets.still_sealed(table, before):
            self._send(wire.Confide(secret))

    def _fetch(self) -> None:
        length = len(self._journal.chain)
        if self.keeps_copy and self.state and length < self.state.length and not self._fetching:
            self._fetching = True
            self._send(wire.Fetch(length))

    def _decline(self, pending: PendingCommand, reason: str) -> None:
        self._emit(Declined(pending.ticket, pending.command, reason) if pending.command else Notice(reason))

    def _see(self, hand: wire.Hand) -> None:
        self._hands[hand.seat, hand.hand] = hand
        if hand.gone:
            del self._hands[hand.seat, hand.hand]
        self._emit(HandSeen(hand))


def _marks(chain: Chain) -> tuple[wire.Mark, ...]:
    """Points by which a host can tell how much of the chain it shares: each near the end, then ever fewer."""
    found, back = [], 0
    while back < len(chain):
        found.append((len(chain) - back, chain.link_at(len(chain) - back)))
        back += 1 if back < _EVERY_MARK else back // 2
    return tuple(found)


def _missing_records(chain: Chain, after: wire.Mark) -> Iterator[wire.MissingRecords]:
    """The records that follow one of the host's, if the chain has that."""
    data = chain.after(after[0])[: limits.COPY_BYTES] if chain.passes(*after) else b""
    for start in range(0, len(data) or 1, _CHUNK):
        yield wire.MissingRecords(data[start : start + _CHUNK], more=start + _CHUNK < len(data))
